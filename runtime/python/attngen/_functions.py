"""The operations as functions, which find their kernel from their tensors."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _inference, _libraries
from ._kernel import ASK_FOR_SIMULATOR, Kernel, bounds_of, get_kernel
from ._native import InvalidArgument
from ._spec import KEYS, word_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import AppendKeywords, AttentionKeywords, CalibrateKeywords

# As a keyword of these functions, sink_logits is the tensor.
_KEYS = KEYS.keys() - {"sink_logits", "lse"}

_cached_kernel = functools.lru_cache(maxsize=1024, typed=True)(get_kernel)


class _Call:
    """Sorts one call's keywords into a spec's keys and tensors."""

    def __init__(self, like: Any, device: str | None, keywords: Mapping[str, Any]) -> None:
        self.like, self.device = like, device
        self.stream = _libraries.current_stream(like)
        self.keys: dict[str, Any] = {}
        self.views: dict[str, Any] = {}
        self.workspace = self.inputs = self.plan = None
        for name, value in keywords.items():
            if value is None:
                continue
            if name in _KEYS:
                self.keys[name] = value
            elif name == "workspace":
                self.workspace = value
            elif name == "plan":
                self.plan = value
            elif name == "inputs":
                self.inputs = value
            elif isinstance(value, (int, float, str)):
                raise InvalidArgument(
                    f"{name} is {value!r}, but must be a tensor, as it is no key of a spec"
                )
            else:
                self.add(name, value)

    def add(self, name: str, array: Any) -> None:
        self.views[name] = _libraries.view(name, array, self.stream)

    def kernel(self, inferred: Mapping[str, Any]) -> Kernel:
        name, first = next(iter(self.views.items()))
        device = self.device or os.environ.get("ATTNGEN_DEVICE") or "gpu"
        if device not in ("gpu", "sim"):
            source = "device" if self.device else "ATTNGEN_DEVICE"
            raise InvalidArgument(f'{source} is {device!r}, but must be "gpu" or "sim"')
        if device == "gpu" and not first.device.startswith(("cuda", "rocm")):
            raise InvalidArgument(f"{name} is on {first.device}, not a GPU; {ASK_FOR_SIMULATOR}")
        keys = {**inferred, **self.keys}
        if keys["op"] != inferred["op"]:
            raise InvalidArgument(f"op is {keys['op']!r}, which is not this function's")
        for key, value in self.keys.items():
            if not isinstance(value, (int, float, str)):  # It may not be hashable.
                keys[key] = word_of(key, value)
        return _cached_kernel(device="sim" if device == "sim" else first.device, **keys)

    def output(self, name: str, given: Any, shape: list[int], dtype: str) -> Any:
        if given is None or given is True:
            given = _libraries.empty(name, self.like, shape, dtype)
        self.add(name, given)
        return given

    def launch(self, kernel: Kernel, bounds: Mapping[str, int] | None = None) -> None:
        kernel._launch(
            self.views, self.inputs, self.workspace, self.plan, self.like, self.stream, bounds or {}
        )

    def launch_with_results(
        self,
        kernel: Kernel,
        tokens: int,
        out: Any,
        lse: Any,
        bounds: Mapping[str, int] | None = None,
    ) -> list[Any]:
        spec = kernel.spec
        results = [self.output("out", out, [tokens, spec.heads, spec.v_head_dim], spec.dtype)]
        if spec.lse:
            results.append(self.output("lse", lse, [tokens, spec.heads], "float32"))
        self.launch(kernel, bounds)
        return results


def _wanted(lse: Any) -> bool:
    return lse is not None and lse is not False


def _packed(array: Any) -> Any:
    """[B, L, ...] as [B * L, ...]. The library copies only if no stride steps through both."""
    return array.reshape(array.shape[0] * array.shape[1], *array.shape[2:])


def _pack_batch(tensors: dict[str, Any], out: Any, lse: Any) -> None:
    q = tensors["q"]
    if tensors.get("q_start") is not None or out is not None or hasattr(lse, "__dlpack__"):
        raise InvalidArgument(
            "q_start, out and a tensor for lse need a q of [tokens, heads, head_dim]"
        )
    if tensors.get("kv_index") is None:
        tensors["q_start"] = _libraries.starts("q_start", q, q.shape[0], q.shape[1])
    for name in ("q", "q_rope"):
        if getattr(tensors.get(name), "ndim", 0) == 4:
            tensors[name] = _packed(tensors[name])


def attention(
    q: Any,
    k: Any,
    v: Any = None,
    *,
    out: Any = None,
    lse: Any = False,
    max_q_len: int | None = None,
    max_kv_len: int | None = None,
    device: str | None = None,
    **keywords: Unpack[AttentionKeywords],
) -> Any:
    """Gives `out`, or with `lse` (True, or a tensor to fill) the pair of them.

    `q` is [tokens, heads, head_dim] with `q_start`, or [batch, length, heads, head_dim]. The other
    keywords are the tensors and keys of docs/spec.md. Masks are causal unless `causal=False`.
    `inputs` is a dict of the tensors and numbers that `mask` and `score` name.
    """
    tensors: dict[str, Any] = {"q": q, "k": k, "v": v, "out": out, **keywords}
    batch = tuple(q.shape[:2]) if getattr(q, "ndim", 0) == 4 else None
    if batch:
        _pack_batch(tensors, out, lse)
        max_q_len = batch[1] if max_q_len is None else max_q_len
        if max_q_len < batch[1] and tensors.get("q_len") is None:
            raise InvalidArgument(
                f"max_q_len is {max_q_len}, but q has {batch[1]} tokens a request"
            )
    bounds = bounds_of(max_q_len, max_kv_len, keywords.get("plan"))
    call = _Call(q, device, tensors)
    keys = _inference.attention_keys(call.views, call.keys, bounds.get("max_q_len"))
    kernel = call.kernel(keys | {"lse": _wanted(lse)})
    if kernel.spec.kv_layout == "dense" and not call.views.keys() & {"kv_len", "kv_start"}:
        call.add("kv_len", _libraries.full("kv_len", q, *call.views["k"].shape[:2]))
    if kernel.spec.kv_layout == "indexed" and batch:
        del bounds["max_q_len"]
    results = call.launch_with_results(kernel, call.views["q"].shape[0], out, lse, bounds)
    if batch:
        results = [result.reshape(*batch, *result.shape[1:]) for result in results]
    return tuple(results) if kernel.spec.lse else results[0]


def append(
    k_new: Any,
    v_new: Any,
    slots: Any,
    k: Any,
    v: Any = None,
    *,
    device: str | None = None,
    **keywords: Unpack[AppendKeywords],
) -> None:
    """Writes new rows into the cache `k` and `v`. A latent format has no `v_new` or `v`."""
    tensors = {"k_new": k_new, "v_new": v_new, "slots": slots, "k": k, "v": v}
    call = _Call(k_new, device, {**tensors, **keywords})
    call.launch(call.kernel(_inference.append_keys(call.views, call.keys)))


def calibrate(
    k_new: Any,
    v_new: Any,
    k_scale: Any,
    v_scale: Any,
    calibrated: Any,
    *,
    device: str | None = None,
    **keywords: Unpack[CalibrateKeywords],
) -> None:
    """While `calibrated` is 0, sets the FP8 scales from these rows, and then sets it to 1."""
    scales = {"k_scale": k_scale, "v_scale": v_scale, "calibrated": calibrated}
    call = _Call(k_new, device, {"k_new": k_new, "v_new": v_new, **scales, **keywords})
    call.launch(call.kernel(_inference.calibrate_keys(call.views, call.keys)))


def merge(
    out_parts: Any, lse_parts: Any, *, out: Any = None, lse: Any = False, device: str | None = None
) -> Any:
    """Joins results over disjoint keys, stacked on the first axis. It returns as attention does."""
    call = _Call(out_parts, device, {"out_parts": out_parts, "lse_parts": lse_parts})
    kernel = call.kernel(_inference.merge_keys(call.views) | {"lse": _wanted(lse)})
    results = call.launch_with_results(kernel, call.views["out_parts"].shape[1], out, lse)
    return tuple(results) if kernel.spec.lse else results[0]

"""The operations as functions, which find their kernel from their tensors."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from . import _inference, _inputs, _libraries
from ._kernel import Kernel, get_kernel
from ._native import Call, InvalidArgument, ask_for_simulator

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import AppendKeywords, AttentionKeywords, CalibrateKeywords

_MOST_KERNELS = 1024
_kernels: dict[tuple[object, bytes, bool], Kernel] = {}


def _kernel_for(call: Call, infer: Callable[[Call], dict[str, Any]], lse: bool = False) -> Kernel:
    known = (infer, call.fingerprint, lse)
    if (kernel := _kernels.get(known)) is None:
        if len(_kernels) >= _MOST_KERNELS:
            _kernels.clear()
        kernel = _kernels[known] = _find_kernel(call, infer(call) | {"lse": lse})
    return kernel


def _find_kernel(call: Call, inferred: dict[str, Any]) -> Kernel:
    views = call.views
    name = next(name for name in ("q", "k_new", "out_parts") if name in views)
    device = call.device or "gpu"
    if device not in ("gpu", "sim"):
        raise InvalidArgument(f'device or ATTNGEN_DEVICE is {device!r}, but must be "gpu" or "sim"')
    if device == "gpu" and not views[name].device.startswith(("cuda", "rocm")):
        raise InvalidArgument(f"{name} is on {views[name].device}, not a GPU; {ask_for_simulator}")
    keys = inferred | dict(call.keys)
    if keys["op"] != inferred["op"]:
        raise InvalidArgument(f"op is {keys['op']!r}, which is not this function's")
    for key in keys.keys() & {"mask", "score"}:
        if isinstance(keys[key], str):
            keys[key] = _inputs.read_as_bytes(keys[key], call.byte_inputs)
    return get_kernel(device="sim" if device == "sim" else views[name].device, **keys)


def _launch_for_results(
    kernel: Kernel, call: Call, rows: tuple[int, ...], out: Any, lse: Any
) -> Any:
    """Makes those that were not given."""
    spec = kernel.spec
    if out is None:
        shape = (*rows, spec.heads, spec.v_head_dim)
        out = _libraries.empty("out", call.like, shape, spec.out_dtype or spec.dtype)
        call.add("out", out)
    if lse is True:
        lse = _libraries.empty("lse", call.like, (*rows, spec.heads), "float32")
    if spec.lse:
        call.add("lse", lse)
    kernel._native.launch(call)
    return (out, lse) if spec.lse else out


def _add_lengths(
    kernel: Kernel, call: Call, q: Any, keywords: Mapping[str, Any]
) -> tuple[int, ...]:
    """Those that the shapes imply. Gives the leading axes of the results."""
    layout, batch = kernel.spec.kv_layout, call.batch
    if batch and layout != "indexed":
        call.add("q_start", _libraries.starts("q_start", q, *batch))
    if layout == "dense" and keywords.get("kv_len") is keywords.get("kv_start") is None:
        call.add("kv_len", _libraries.full("kv_len", q, call.extent("k", 0), call.extent("k", 1)))
    return batch or (call.extent("q", 0),)


def _wanted(lse: Any) -> bool:
    return lse is not None and lse is not False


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
    tensors: dict[str, Any] = {
        "q": q,
        "k": k,
        "v": v,
        "out": out,
        "max_q_len": max_q_len,
        "max_kv_len": max_kv_len,
        "device": device,
        **keywords,
    }
    call = Call(tensors, None, True)
    kernel = _kernel_for(call, _inference.attention_keys, _wanted(lse))
    return _launch_for_results(kernel, call, _add_lengths(kernel, call, q, keywords), out, lse)


def index(
    q: Any,
    k: Any,
    weights: Any,
    *,
    logits: Any = None,
    max_kv_len: int | None = None,
    device: str | None = None,
    **keywords: Unpack[AttentionKeywords],
) -> Any:
    """The sparse indexer: float32 `logits`, a row for each token and a column for each key.

    It makes `max_kv_len` columns, or as many as the cache allows. The rest is as in attention.
    """
    tensors = {"q": q, "k": k, "weights": weights, "logits": logits, "max_kv_len": max_kv_len}
    call = Call({**tensors, "device": device, **keywords}, None, True)
    kernel = _kernel_for(call, _inference.index_keys)
    rows = _add_lengths(kernel, call, q, keywords)
    if logits is None:
        shapes = {name: view.shape for name, view in call.views.items()}
        columns = _inference.most_keys(shapes, kernel.spec.kv_layout, max_kv_len)
        logits = _libraries.empty("logits", call.like, (*rows, columns), "float32")
        call.add("logits", logits)
    kernel._native.launch(call)
    return logits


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
    """Writes new rows into the cache `k` and `v`. A latent format has no `v_new` or `v`.

    With `rope`, `positions` and `cos_sin`, it rotates the keys first, and any `q` in place.
    """
    tensors = {"k_new": k_new, "v_new": v_new, "slots": slots, "k": k, "v": v, "device": device}
    call = Call({**tensors, **keywords}, None, True)
    _kernel_for(call, _inference.append_keys)._native.launch(call)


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
    call = Call(
        {"k_new": k_new, "v_new": v_new, **scales, "device": device, **keywords}, None, True
    )
    _kernel_for(call, _inference.calibrate_keys)._native.launch(call)


def merge(
    out_parts: Any,
    lse_parts: Any,
    *,
    out: Any = None,
    lse: Any = False,
    device: str | None = None,
    out_dtype: object = None,
    out_scale: Any = None,
) -> Any:
    """Joins results over disjoint keys, stacked or in two lists. It returns as attention does."""
    keywords = {"out_parts": out_parts, "lse_parts": lse_parts, "out": out, "device": device}
    call = Call({**keywords, "out_dtype": out_dtype, "out_scale": out_scale}, None, True)
    kernel = _kernel_for(call, _inference.merge_keys, _wanted(lse))
    return _launch_for_results(kernel, call, (call.extent("out_parts", 1),), out, lse)

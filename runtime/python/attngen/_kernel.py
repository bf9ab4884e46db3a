"""get_kernel and Kernel, as in C++."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _libraries, _native
from ._inputs import bind_inputs
from ._native import InvalidArgument, Tensor
from ._signature import Signature, bind, check_writable, outer_strides, signature_of
from ._spec import Spec, read_spec, write_keys

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import SpecKeys

ASK_FOR_SIMULATOR = (
    'to run CPU tensors on the simulator, pass device="sim" or set ATTNGEN_DEVICE=sim'
)
_MOST_KEYS, _MOST_INDEX = 2**30 - 1, 2**31 - 1
_SIZES = {
    "append": ("tokens", "capacity"),
    "calibrate": ("tokens",),
    "merge": ("tokens", "parts"),
}
_ATTENTION_SIZES = ("tokens", "requests", "capacity", "kv_index_width", "extra_kv_index_width")


class Kernel:
    """A loaded kernel, from get_kernel. Any thread may launch it."""

    def __init__(self, native: _native.Kernel) -> None:
        self._native = native
        self._signatures: dict[frozenset[str], Signature] = {}
        self._inputs = native.inputs
        self.spec: Spec = read_spec(native.spec)
        self.target = native.target
        self.device = native.device  #: Where its tensors must be: "cpu" for the simulator.
        self.cache_key = native.cache_key
        self.schedule = native.schedule

    def __repr__(self) -> str:
        return f"<attngen.Kernel {self._native.spec} for {self.target} on {self.device}>"

    def workspace_bytes(
        self,
        *,
        requests: int = 0,
        tokens: int,
        max_q_len: int | None = None,
        max_kv_len: int | None = None,
    ) -> int:
        """Enough for any launch within these limits. May be 0."""
        if requests == 0 and tokens > 0 and self._has_requests():
            raise InvalidArgument("requests must be given: the workspace depends on it")
        sizes = {"requests": requests, "tokens": tokens, **bounds_of(max_q_len, max_kv_len)}
        return self._native.workspace_bytes(sizes)

    def launch(
        self,
        *,
        stream: Any = None,
        workspace: Any = None,
        max_q_len: int | None = None,
        max_kv_len: int | None = None,
        inputs: Mapping[str, Any] | None = None,
        **tensors: Any,
    ) -> None:
        """Checks the tensors, which go by their names in docs/spec.md, and enqueues.

        Without a `stream` it takes the current one, and may then also make its own `workspace`.
        `inputs` holds what the spec's mask and score name.
        """
        arrays = {name: array for name, array in tensors.items() if array is not None}
        like = next(iter(arrays.values()), None)
        if stream is None:
            handle = _libraries.current_stream(like)
        elif self.device == "cpu":
            raise InvalidArgument("stream was given, but CPU tensors have none")
        else:
            # The library would reuse a workspace of ours in the order of another stream.
            handle, like = _libraries.stream_handle(stream), None
            named = inputs.values() if isinstance(inputs, Mapping) else ()
            _libraries.order_after_torch([*arrays.values(), *named, workspace], handle)
        views = {name: _libraries.view(name, array, handle) for name, array in arrays.items()}
        self._launch(views, inputs, workspace, like, handle, bounds_of(max_q_len, max_kv_len))

    def _launch(
        self,
        views: Mapping[str, Tensor],
        inputs: Mapping[str, Any] | None,
        workspace: Any,
        like: Any,
        stream: int,
        bounds: Mapping[str, int],
    ) -> None:
        signature = self._signature(frozenset(views))
        for name, tensor in views.items():
            self._check_device(name, tensor)
        named, numbers = bind_inputs(self._inputs, inputs, stream)
        for name, tensor, _ in named:
            self._check_device(name, tensor)
        axes, arguments = bind(signature, views)
        names = _SIZES.get(self.spec.op, _ATTENTION_SIZES)
        sizes = {name: axes[name] for name in names if name in axes}
        if "capacity" in sizes:
            sizes["capacity"] = max(sizes["capacity"], 1)
        for prefix in ("", "extra_"):
            # The library takes a width of 0 for none, and then wants none of that source.
            if sizes.get(f"{prefix}kv_index_width") == 0:
                arguments = [
                    a for a in arguments if not a[0].startswith((f"{prefix}k", f"{prefix}v"))
                ]
        if "slots" in views:
            sizes["slot_bytes"] = views["slots"].element_bytes
        sizes.update({**_extents(views), **bounds})
        scratch = None
        if self.spec.op not in _SIZES:
            self._bound_keys(axes, sizes)
            scratch = self._workspace(workspace, like, stream, sizes)
        elif workspace is not None:
            raise InvalidArgument(f"workspace would be ignored with op={self.spec.op}")
        self._native.launch(sizes, arguments, named, numbers, scratch, stream)

    def _has_requests(self) -> bool:
        return self.spec.op not in _SIZES and self.spec.kv_layout != "indexed"

    def _signature(self, given: frozenset[str]) -> Signature:
        if (signature := self._signatures.get(given)) is None:
            signature = self._signatures[given] = signature_of(self._native, given)
        return signature

    def _check_device(self, name: str, tensor: Tensor) -> None:
        if tensor.device == self.device:
            return
        place = "the simulator, which takes CPU tensors" if self.device == "cpu" else self.device
        hint = f"; {ASK_FOR_SIMULATOR}" if tensor.device == "cpu" else ""
        raise InvalidArgument(f"{name} is on {tensor.device}, but the kernel is on {place}{hint}")

    def _bound_keys(self, axes: Mapping[str, int], sizes: dict[str, int]) -> None:
        """No request has more keys than its tensors can hold."""
        held = None
        if "page_table_width" in axes:
            held = axes["page_table_width"] * self.spec.page_size
        elif self.spec.kv_layout in ("dense", "ragged"):
            held = axes.get("capacity", axes.get("rows"))
        elif "kv_index_width" in axes and "extra_kv_index_entries" not in axes:
            held = axes["kv_index_width"] + axes.get("extra_kv_index_width", 0)
        if held is not None and "max_kv_len" not in sizes:
            sizes["max_kv_len"] = min(max(held, 1), _MOST_KEYS)

    def _workspace(
        self, given: Any, like: Any, stream: int, sizes: dict[str, int]
    ) -> Tensor | None:
        if given is None:
            if (needed := self._native.workspace_bytes(sizes)) == 0:
                return None
            if like is None:
                raise InvalidArgument(f"with a stream, give a workspace too, of {needed} bytes")
            given = _libraries.empty(f"a workspace of {needed} bytes", like, (needed,), "uint8")
        tensor = _libraries.view("workspace", given, stream)
        self._check_device("workspace", tensor)
        check_writable("workspace", tensor)
        if outer_strides("workspace", tensor) or not tensor.shape:
            raise InvalidArgument(f"workspace has shape {tensor.shape}, but must have one axis")
        return tensor


def _extents(views: Mapping[str, Tensor]) -> dict[str, int]:
    """What keeps a bad length or slot out of other requests' memory."""
    extents = {"page_table_width": views["page_table"].shape[-1]} if "page_table" in views else {}
    for prefix in ("", "extra_"):
        if (pool := views.get(f"{prefix}k")) is not None:
            extents[f"{prefix}pool_size"] = 0 if 0 in pool.shape else pool.shape[0]
        if f"{prefix}kv_index_start" in views:
            extents[f"{prefix}kv_index_entries"] = views[f"{prefix}kv_index"].shape[0]
    return {name: min(extent, _MOST_INDEX) for name, extent in extents.items()}


def bounds_of(max_q_len: int | None, max_kv_len: int | None) -> dict[str, int]:
    bounds = {}
    for name, bound in (("max_q_len", max_q_len), ("max_kv_len", max_kv_len)):
        if bound is None:
            continue
        if not hasattr(bound, "__index__"):
            raise InvalidArgument(f"{name} is {bound!r}, but must be a whole number")
        if not 0 <= bound <= sys.maxsize:
            raise InvalidArgument(f"{name} is {bound}, but must be from 0 to {sys.maxsize}")
        bounds[name] = min(int(bound), _MOST_KEYS) or 1  # To the library, 0 is no bound.
    return bounds


def get_kernel(
    spec: str | Spec = "",
    /,
    *,
    device: object = None,
    target: str | None = None,
    strict: bool = False,
    **keys: Unpack[SpecKeys],
) -> Kernel:
    """Compiles a kernel, or finds it in the cache. Other threads run meanwhile.

    `spec` is a preset, any spec's text or a Spec, and the keywords override its keys. `device` is
    "gpu", "cuda:1" or "sim"; by default it is the current GPU, unless ATTNGEN_DEVICE is "sim".
    """
    place = re.fullmatch(r"(sim)|(?:gpu|cuda|rocm)(?::(\d{1,4}))?", str(device))
    if device is not None and place is None:
        hint = f"; {ASK_FOR_SIMULATOR}" if str(device) == "cpu" else ""
        raise InvalidArgument(f'device is {device!r}, but must be "gpu", "cuda:N" or "sim"{hint}')
    simulator = None if place is None else place[1] is not None
    ordinal = int(place[2]) if place and place[2] else None
    text = write_keys(vars(spec)) if isinstance(spec, Spec) else spec
    return Kernel(_native.Kernel(f"{text}\n{write_keys(keys)}", simulator, ordinal, target, strict))

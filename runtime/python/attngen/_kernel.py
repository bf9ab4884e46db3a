"""get_kernel and Kernel, as in C++."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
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
_PLANNED = {
    "q_start",
    "q_len",
    "kv_len",
    "shared_prefix_len",
    "kv_index_start",
    "extra_kv_index_start",
}


@dataclass(frozen=True)
class Plan:
    """How a step's work is dealt out, from Kernel.plan. It serves all kernels of the same shape."""

    native: _native.Plan
    bounds: Mapping[str, int]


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
        return self._native.workspace_bytes(self._limits(requests, tokens, max_q_len, max_kv_len))

    def plan_bytes(
        self,
        *,
        requests: int = 0,
        tokens: int,
        max_q_len: int | None = None,
        max_kv_len: int | None = None,
    ) -> int:
        """Enough for any plan within these limits."""
        return self._native.plan_bytes(self._limits(requests, tokens, max_q_len, max_kv_len))

    def plan(
        self,
        *,
        tokens: int,
        stream: Any = None,
        buffer: Any = None,
        max_q_len: int | None = None,
        max_kv_len: int | None = None,
        kv_index_width: int = 0,
        extra_kv_index_width: int = 0,
        inputs: Mapping[str, Any] | None = None,
        **tensors: Any,
    ) -> Plan:
        """Deals out the work of a step with `tokens` rows of q, from its lengths and starts.

        Launches that are given the plan take their bounds from it.
        """
        views, like, handle = self._view(tensors, stream, inputs, buffer)
        if unused := sorted(views.keys() - _PLANNED):
            raise InvalidArgument(f"a plan takes no {unused[0]}, only lengths and starts")
        signature = signature_of(self._native, frozenset(views), whole=False)
        axes, arguments, named, numbers = self._bind(signature, views, inputs, handle)
        if axes.get("tokens", tokens) != tokens:
            raise InvalidArgument(f"tokens is {tokens}, but the starts are of {axes['tokens']}")
        bounds = bounds_of(max_q_len, max_kv_len)
        sizes = {"requests": axes.get("requests", 0), "tokens": tokens, **bounds}
        sizes |= {"kv_index_width": kv_index_width, "extra_kv_index_width": extra_kv_index_width}
        if buffer is None:
            needed = self._native.plan_bytes(sizes)
            if like is None:
                raise InvalidArgument(
                    f"with a stream or no tensor, give a buffer of {needed} bytes"
                )
            buffer = _libraries.empty(f"a plan of {needed} bytes", like, (needed,), "uint8")
        room = self._scratch("buffer", buffer, handle)
        return Plan(self._native.plan(sizes, arguments, named, numbers, room, handle), bounds)

    def launch(
        self,
        *,
        stream: Any = None,
        workspace: Any = None,
        plan: Plan | None = None,
        max_q_len: int | None = None,
        max_kv_len: int | None = None,
        inputs: Mapping[str, Any] | None = None,
        **tensors: Any,
    ) -> None:
        """Checks the tensors, which go by their names in docs/spec.md, and enqueues.

        Without a `stream` it takes the current one, and may then also make its own `workspace`.
        `inputs` holds what the spec's mask and score name.
        """
        views, like, handle = self._view(tensors, stream, inputs, workspace)
        bounds = bounds_of(max_q_len, max_kv_len, plan)
        self._launch(views, inputs, workspace, plan, like, handle, bounds)

    def _view(
        self, tensors: Mapping[str, Any], stream: Any, inputs: Any, scratch: Any
    ) -> tuple[dict[str, Tensor], Any, int]:
        """Also gives any array whose library may allocate for us, and the stream."""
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
            _libraries.order_after_torch([*arrays.values(), *named, scratch], handle)
        views = {name: _libraries.view(name, array, handle) for name, array in arrays.items()}
        return views, like, handle

    def _bind(
        self, signature: Signature, views: Mapping[str, Tensor], inputs: Any, stream: int
    ) -> tuple[dict[str, int], list[Any], list[Any], list[Any]]:
        for name, tensor in views.items():
            self._check_device(name, tensor)
        named, numbers = bind_inputs(self._inputs, inputs, stream)
        for name, tensor, _ in named:
            self._check_device(name, tensor)
        return *bind(signature, views), named, numbers

    def _launch(
        self,
        views: Mapping[str, Tensor],
        inputs: Mapping[str, Any] | None,
        workspace: Any,
        plan: Plan | None,
        like: Any,
        stream: int,
        bounds: Mapping[str, int],
    ) -> None:
        signature = self._signature(frozenset(views))
        axes, arguments, named, numbers = self._bind(signature, views, inputs, stream)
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
            if plan is None:
                self._bound_keys(axes, sizes)
            scratch = self._workspace(workspace, like, stream, sizes)
        elif workspace is not None:
            raise InvalidArgument(f"workspace would be ignored with op={self.spec.op}")
        native_plan = None if plan is None else plan.native
        try:
            self._native.launch(sizes, arguments, named, numbers, scratch, native_plan, stream)
        except InvalidArgument as error:
            if scratch is not None or not str(error).startswith("the workspace"):
                raise
            needed = self._native.workspace_bytes(sizes)
            raise InvalidArgument(
                f"with a stream, give a workspace too, of {needed} bytes"
            ) from None

    def _limits(
        self, requests: int, tokens: int, max_q_len: int | None, max_kv_len: int | None
    ) -> dict[str, int]:
        has_requests = self.spec.op not in _SIZES and self.spec.kv_layout != "indexed"
        if requests == 0 and tokens > 0 and has_requests:
            raise InvalidArgument("requests must be given: the size depends on it")
        return {"requests": requests, "tokens": tokens, **bounds_of(max_q_len, max_kv_len)}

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
            if like is None or (needed := self._native.workspace_bytes(sizes)) == 0:
                return None
            given = _libraries.empty(f"a workspace of {needed} bytes", like, (needed,), "uint8")
        return self._scratch("workspace", given, stream)

    def _scratch(self, name: str, given: Any, stream: int) -> Tensor:
        tensor = _libraries.view(name, given, stream)
        self._check_device(name, tensor)
        check_writable(name, tensor)
        if outer_strides(name, tensor) or not tensor.shape:
            raise InvalidArgument(f"{name} has shape {tensor.shape}, but must have one axis")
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


def bounds_of(max_q_len: int | None, max_kv_len: int | None, plan: object = None) -> dict[str, int]:
    if plan is not None and not isinstance(plan, Plan):
        raise InvalidArgument(f"plan is a {type(plan).__name__}, but must come from Kernel.plan")
    bounds = {} if plan is None else dict(plan.bounds)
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

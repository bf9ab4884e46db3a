"""get_kernel and Kernel, as in C++."""

from __future__ import annotations

import copy
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _libraries, _native
from ._native import Call, InvalidArgument, Plan, Tensor, ask_for_simulator
from ._spec import Spec, read_spec, write_keys

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import SpecKeys


class Kernel:
    """A loaded kernel, from get_kernel. Any thread may launch it."""

    def __init__(self, native: _native.Kernel) -> None:
        self._native = native
        self._bound: dict[str, Tensor] = {}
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
        return self._native.workspace_bytes(requests, tokens, max_q_len, max_kv_len)

    def plan_bytes(
        self,
        *,
        requests: int = 0,
        tokens: int,
        max_q_len: int | None = None,
        max_kv_len: int | None = None,
    ) -> int:
        """Enough for any plan within these limits."""
        return self._native.plan_bytes(requests, tokens, max_q_len, max_kv_len)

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
        tensors.update(workspace=buffer, max_q_len=max_q_len, max_kv_len=max_kv_len, inputs=inputs)
        call = Call(tensors, None if stream is None else self._enter(stream, tensors), False)
        return self._native.plan(call, tokens, (kv_index_width, extra_kv_index_width))

    def bind(self, **tensors: Any) -> Kernel:
        """This kernel, with tensors that all its launches use, such as a layer's cache and scales.

        It keeps their memory, and sees what is written to it. A launch may name others instead.
        """
        kernel = copy.copy(self)
        kernel._bound = self._bound | {
            name: _libraries.view(name, array, _libraries.current_stream(array))
            for name, array in tensors.items()
            if array is not None
        }
        return kernel

    def launch(self, *, stream: Any = None, **keywords: Any) -> None:
        """Checks the tensors, which go by their names in docs/spec.md, and enqueues.

        Without a `stream` it takes the current one, and may then also make its own `workspace`.
        The other keywords are `plan`, `max_q_len`, `max_kv_len`, and the `inputs` that the spec's
        mask and score name.
        """
        given = self._bound | keywords if self._bound else keywords
        self._native.launch_with(given, None if stream is None else self._enter(stream, given))

    def _enter(self, stream: Any, keywords: Mapping[str, Any]) -> int:
        if self.device == "cpu":
            raise InvalidArgument("stream was given, but CPU tensors have none")
        handle, inputs = _libraries.stream_handle(stream), keywords.get("inputs")
        named = inputs.values() if isinstance(inputs, Mapping) else ()
        _libraries.order_after_torch([*keywords.values(), *named], handle)
        return handle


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
        hint = f"; {ask_for_simulator}" if str(device) == "cpu" else ""
        raise InvalidArgument(f'device is {device!r}, but must be "gpu", "cuda:N" or "sim"{hint}')
    simulator = None if place is None else place[1] is not None
    ordinal = int(place[2]) if place and place[2] else None
    text = write_keys(vars(spec)) if isinstance(spec, Spec) else spec
    return Kernel(_native.Kernel(f"{text}\n{write_keys(keys)}", simulator, ordinal, target, strict))

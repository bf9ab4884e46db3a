"""What the engines' back ends share: kernels compiled ahead, and one plan for a step's layers."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import Any

import torch

from ._kernel import Kernel, get_kernel
from ._native import Plan, rope_columns

_MOST_DECODE_TOKENS = 16


def kernel_on(device: Any, **keys: Any) -> Kernel:
    """For a torch device."""
    return get_kernel(device=device if device.type == "cuda" else None, **keys)


class LayerKernels:
    """A layer's attention for any step: decode for each of `decode_lengths`, and else prefill."""

    def __init__(
        self,
        device: Any,
        keys: Mapping[str, Any],
        decode_lengths: Iterable[int],
        prefills: bool = True,
    ) -> None:
        lengths = sorted(set(decode_lengths))
        self._decodes = [
            (length, kernel_on(device, op="decode", q_tokens=length, **keys))
            for length in lengths
            if length <= _MOST_DECODE_TOKENS
        ]
        prefills |= len(self._decodes) < len(lengths)
        self._longest = (
            kernel_on(device, op="prefill", **keys) if prefills else self._decodes[-1][1]
        )

    def bind(self, **tensors: Any) -> LayerKernels:
        bound = copy.copy(self)
        bound._decodes = [(length, kernel.bind(**tensors)) for length, kernel in self._decodes]
        bound._longest = self._longest.bind(**tensors)
        return bound

    def for_length(self, max_q_len: int) -> Kernel:
        for length, kernel in self._decodes:
            if max_q_len <= length:
                return kernel
        return self._longest


class Step:
    """One batch's lengths. The first layer of each kind plans, inside any graph that holds it."""

    def __init__(
        self,
        q_start: Any,
        kv_len: Any,
        max_q_len: int,
        max_kv_len: int | None = None,
        **places: Any,
    ) -> None:
        self.max_q_len = max_q_len
        self.places = places
        self._lengths = {"q_start": q_start, "kv_len": kv_len}
        self._bounds: dict[str, Any] = {"max_q_len": max_q_len, "max_kv_len": max_kv_len}
        self._plans: dict[tuple[str, int], tuple[Plan, set[object]]] = {}

    def forget_plans(self) -> None:
        """For lengths that have changed in place."""
        self._plans.clear()

    def attend(
        self,
        kernels: LayerKernels,
        layer: object,
        q: Any,
        inputs: Mapping[str, Any] | None = None,
        **tensors: Any,
    ) -> None:
        """A `layer` that comes again begins another pass, such as the capture after a warm-up."""
        kernel = kernels.for_length(self.max_q_len)
        kind = kernel.cache_key, q.shape[0]
        plan, layers = self._plans.get(kind, (None, set()))
        if plan is None or layer in layers:
            plan = kernel.plan(tokens=kind[1], inputs=inputs, **self._lengths, **self._bounds)
            layers = set()
            self._plans[kind] = plan, layers
        layers.add(layer)
        kernel.launch(q=q, plan=plan, inputs=inputs, **self._lengths, **self.places, **tensors)


def latent_rows(name: str, rows: Any, rope: Any) -> dict[str, Any]:
    """Tensors in two parts, which are joined only if no kernel reads them apart."""
    if rope is None or rope.shape[-1] == 0:
        return {name: rows}
    if rope.shape[-1] == rope_columns and rows.shape[-1] % rope_columns == 0:
        return {name: rows, f"{name}_rope": rope}
    return {name: torch.cat([rows, rope], -1)}

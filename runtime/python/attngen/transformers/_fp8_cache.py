"""A transformers cache that holds FP8."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache
from transformers.cache_utils import DynamicLayer, DynamicSlidingWindowLayer

from .._native import InvalidArgument
from ..torch import append, calibrate

_TYPES = {
    "e4m3": torch.float8_e4m3fn,
    "e5m2": torch.float8_e5m2,
    "e4m3fnuz": torch.float8_e4m3fnuz,
    "e5m2fnuz": torch.float8_e5m2fnuz,
}


def scale_of(states: Tensor) -> Tensor | None:
    """A model hands attention nothing of its cache but the states, so they carry their scale."""
    if states.element_size() > 1:
        return None
    if not hasattr(states, "attngen_scale"):
        raise InvalidArgument("this model changes what its cache gives, so it cannot use Fp8Cache")
    return states.attngen_scale


def _also_on_scales(name: str) -> Any:
    def method(self: Fp8Cache, *arguments: Any, **keywords: Any) -> None:
        getattr(DynamicCache, name)(self, *arguments, **keywords)
        if self._token_scales is not None:
            getattr(self._token_scales, name)(*arguments, **keywords)

    return method


class Fp8Cache(DynamicCache):  # type: ignore[misc]
    """A DynamicCache of half the size, for a model whose attention is attngen's.

    With kv_scale="tensor" or "head", each layer is calibrated on its first tokens, unless `scales`
    gives a (k_scale, v_scale) for each layer. Scales outlast reset().
    """

    def __init__(
        self,
        config: Any,
        kv_dtype: str | torch.dtype = "e4m3",
        kv_scale: str = "token",
        scales: Sequence[tuple[Any, Any]] | None = None,
    ) -> None:
        super().__init__(config=config)
        if config.get_text_config(decoder=True)._attn_implementation != "attngen":
            raise InvalidArgument('Fp8Cache needs a model with attn_implementation="attngen"')
        for layer in self.layers:
            if type(layer) not in (DynamicLayer, DynamicSlidingWindowLayer):
                raise InvalidArgument(f"Fp8Cache cannot stand in for a {type(layer).__name__}")
        if kv_dtype not in (*_TYPES, *_TYPES.values()):
            raise InvalidArgument(
                f"kv_dtype is {kv_dtype!r}, but must be one of {', '.join(_TYPES)}"
            )
        if kv_scale not in ("tensor", "head", "token"):
            raise InvalidArgument(f"kv_scale is {kv_scale!r}, but must be tensor, head or token")
        if scales is not None and (kv_scale == "token" or len(scales) != len(self.layers)):
            raise InvalidArgument(
                f"scales needs kv_scale tensor or head, and {len(self.layers)} pairs"
            )
        self._dtype = _TYPES.get(kv_dtype, kv_dtype)
        self._per_head = kv_scale == "head"
        self._fixed_scales = scales
        self._layer_scales: dict[int, list[Tensor]] = {}
        # As [batch, 1, length, kv_heads], which a cache grows, slides and reorders like the keys.
        self._token_scales = DynamicCache(config=config) if kv_scale == "token" else None

    reset = _also_on_scales("reset")
    crop = _also_on_scales("crop")
    reorder_cache = _also_on_scales("reorder_cache")
    batch_repeat_interleave = _also_on_scales("batch_repeat_interleave")
    batch_select_indices = _also_on_scales("batch_select_indices")
    activate_past_recording = _also_on_scales("activate_past_recording")

    def update(
        self,
        key_states: Tensor,
        value_states: Tensor,
        layer_idx: int,
        *arguments: Any,
        **keywords: Any,
    ) -> tuple[Tensor, Tensor]:
        new = [states.transpose(1, 2) for states in (key_states, value_states)]
        k_new, v_new = (states.flatten(0, 1) for states in new)
        # Bytes, since not every PyTorch operator takes FP8.
        stored = [states.new_empty(states.shape, dtype=torch.uint8) for states in new]
        if self._token_scales is None:
            scales = self._scales_of_layer(layer_idx, k_new, v_new)
        else:
            scales = [states.new_empty(states.shape[:3], dtype=torch.float32) for states in new]
        slots = torch.arange(k_new.shape[0], device=k_new.device)
        append(
            k_new, v_new, slots, *stored, k_scale=scales[0], v_scale=scales[1], kv_dtype=self._dtype
        )

        if self._token_scales is not None:
            held = self._token_scales.update(scales[0][:, None], scales[1][:, None], layer_idx)
            scales = [scale[:, 0] for scale in held]
        held = super().update(
            *(rows.transpose(1, 2) for rows in stored), layer_idx, *arguments, **keywords
        )
        keys, values = (rows.view(self._dtype) for rows in held)
        keys.attngen_scale, values.attngen_scale = scales
        return keys, values

    def _scales_of_layer(self, layer: int, k_new: Tensor, v_new: Tensor) -> list[Tensor]:
        if layer not in self._layer_scales:
            ones = k_new.new_ones(k_new.shape[1] if self._per_head else 1, dtype=torch.float32)
            first = (1.0, 1.0) if self._fixed_scales is None else self._fixed_scales[layer]
            scales = [ones * torch.as_tensor(scale).to(ones) for scale in first]
            self._layer_scales[layer] = [*scales, k_new.new_zeros(1, dtype=torch.int32)]
        k_scale, v_scale, calibrated = self._layer_scales[layer]
        if self._fixed_scales is None:
            calibrate(k_new, v_new, k_scale, v_scale, calibrated)
        return [k_scale, v_scale]

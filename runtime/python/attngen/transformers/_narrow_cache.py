"""A transformers cache that holds 8 or 4 bits a value."""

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
    "int8": torch.int8,
}
#: The columns that share a scale, in the types of 4 bits.
_GROUPS = {"nvfp4": 16, "mxfp4": 32}
_ALIGNMENT = 16
#: What calibration makes of the largest values, which leaves later ones room to double.
_INT8_RANGES = {"k_range": 64, "v_range": 64}


def keywords_of(states: Tensor) -> dict[str, Any]:
    """A model hands attention nothing of its cache but the states, so they carry their scales."""
    if states.element_size() > 1:
        return {}
    if not hasattr(states, "attngen_keywords"):
        raise InvalidArgument(
            "this model changes what its cache gives, so it cannot use NarrowCache"
        )
    return dict(states.attngen_keywords)


def _also_on_scales(name: str) -> Any:
    def method(self: NarrowCache, *arguments: Any, **keywords: Any) -> None:
        getattr(DynamicCache, name)(self, *arguments, **keywords)
        if self._token_scales is not None:
            getattr(self._token_scales, name)(*arguments, **keywords)

    return method


class NarrowCache(DynamicCache):  # type: ignore[misc]
    """A DynamicCache of bytes, for a model whose attention is attngen's.

    With kv_scale="tensor" or "head", each layer is calibrated on its first tokens, unless `scales`
    gives a (k_scale, v_scale) for each layer. Scales outlast reset().
    """

    def __init__(
        self,
        config: Any,
        kv_dtype: str | torch.dtype = "e4m3",
        kv_scale: str | None = None,
        scales: Sequence[tuple[Any, Any]] | None = None,
    ) -> None:
        super().__init__(config=config)
        if config.get_text_config(decoder=True)._attn_implementation != "attngen":
            raise InvalidArgument('NarrowCache needs a model with attn_implementation="attngen"')
        for layer in self.layers:
            if type(layer) not in (DynamicLayer, DynamicSlidingWindowLayer):
                raise InvalidArgument(f"NarrowCache cannot stand in for a {type(layer).__name__}")
        if kv_dtype not in (*_TYPES, *_TYPES.values(), *_GROUPS):
            raise InvalidArgument(
                f"kv_dtype is {kv_dtype!r}, but must be one of {', '.join([*_TYPES, *_GROUPS])}"
            )
        if kv_dtype == "mxfp4" and (kv_scale, scales) != (None, None):
            raise InvalidArgument("mxfp4 has scales of its own, and takes no kv_scale or scales")
        self._group = _GROUPS.get(kv_dtype)
        if kv_scale is None:
            kv_scale = "tensor" if self._group else "token"
        if self._group and kv_scale != "tensor":
            raise InvalidArgument(f"kv_scale is {kv_scale!r}, but nvfp4 takes only tensor")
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
        stored = [self._empty_rows(states) for states in new]
        scales: Sequence[Tensor | None] = None, None
        if self._token_scales is not None:
            scales = [states.new_empty(states.shape[:3], dtype=torch.float32) for states in new]
        elif self._dtype != "mxfp4":
            scales = self._scales_of_layer(layer_idx, k_new, v_new)
        slots = torch.arange(k_new.shape[0], device=k_new.device)
        k, v = map(self._views, "kv", stored, new, scales)
        append(k_new, v_new, slots, **k | v)

        if self._token_scales is not None:
            held = self._token_scales.update(
                *(x[:, None] for x in (k["k_scale"], v["v_scale"])), layer_idx
            )
            scales = [scale[:, 0] for scale in held]
        held = super().update(
            *(rows.transpose(1, 2) for rows in stored), layer_idx, *arguments, **keywords
        )
        k, v = map(self._views, "kv", (rows.transpose(1, 2) for rows in held), new, scales)
        keys, values = k.pop("k").transpose(1, 2), v.pop("v").transpose(1, 2)
        keys.attngen_keywords, values.attngen_keywords = k, v
        return keys, values

    def _empty_rows(self, new: Tensor) -> Tensor:
        """Bytes, since not every PyTorch operator takes FP8. Block scales follow their codes."""
        size = new.shape[-1]
        if self._group:
            size = -(-(size // 2 + size // self._group) // _ALIGNMENT) * _ALIGNMENT
        return new.new_empty((*new.shape[:-1], size), dtype=torch.uint8)

    def _views(self, name: str, rows: Tensor, new: Tensor, scale: Tensor | None) -> dict[str, Any]:
        views = {f"{name}_scale": scale, "kv_dtype": self._dtype}
        if not self._group:
            return views | {name: rows.view(self._dtype)}
        codes, scales = new.shape[-1] // 2, new.shape[-1] // self._group
        blocks = rows[..., codes : codes + scales]
        return views | {name: rows[..., :codes], f"{name}_block_scale": blocks}

    def _scales_of_layer(self, layer: int, k_new: Tensor, v_new: Tensor) -> list[Tensor]:
        if layer not in self._layer_scales:
            ones = k_new.new_ones(k_new.shape[1] if self._per_head else 1, dtype=torch.float32)
            first = (1.0, 1.0) if self._fixed_scales is None else self._fixed_scales[layer]
            scales = [ones * torch.as_tensor(scale).to(ones) for scale in first]
            self._layer_scales[layer] = [*scales, k_new.new_zeros(1, dtype=torch.int32)]
        k_scale, v_scale, calibrated = self._layer_scales[layer]
        if self._fixed_scales is None:
            ranges = _INT8_RANGES if self._dtype == torch.int8 else {}
            calibrate(k_new, v_new, k_scale, v_scale, calibrated, **ranges)
        return [k_scale, v_scale]

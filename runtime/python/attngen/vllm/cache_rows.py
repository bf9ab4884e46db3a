"""What a row of a plain cache holds: a token's K and V of one head, and then any scales."""

from __future__ import annotations

from typing import Any

import torch

from .common import fp8_type

_ALIGNMENT = 16
_NVFP4_GROUP = 16


def _aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT


class CacheRows:
    """Unlike vLLM's own for these types, they are aligned, and so take the widest loads."""

    def __init__(self, kv_cache_dtype: str, head_size: int, head_size_v: int) -> None:
        self.scales_tokens = kv_cache_dtype.endswith("per_token_head")
        self._sizes = [head_size, head_size_v]
        self._names = ["k", "v"]
        self._elements = self.kv_dtype = fp8_type(kv_cache_dtype)
        if kv_cache_dtype.startswith("int8"):
            self._elements = self.kv_dtype = torch.int8
        if kv_cache_dtype == "nvfp4":
            self._elements, self.kv_dtype = torch.uint8, "nvfp4"
            self._sizes = [size // each for each in (2, _NVFP4_GROUP) for size in self._sizes]
            self._names += ["k_block_scale", "v_block_scale"]
        elif self.scales_tokens:
            self._sizes += [4, 4]
            self._names += ["k_scale", "v_scale"]

    @property
    def size_bytes(self) -> int:
        """Of a row that has scales."""
        return _aligned(_aligned(self._sizes[0]) + sum(self._sizes[1:]))

    def views(self, cache: Any) -> dict[str, Any]:
        """It is [pages, kv_heads, slots, a row], with any order of strides."""
        rows = cache.transpose(1, 2)
        rows = rows if self._elements is None else rows.view(self._elements)
        views, start = {}, 0
        for name, size in zip(self._names, self._sizes):
            views[name] = rows[..., start : start + size]
            start = _aligned(size) if name == "k" and len(self._names) > 2 else start + size
        if self.scales_tokens:
            for name in ("k_scale", "v_scale"):
                views[name] = views[name].view(torch.float32)[..., 0]
        return views

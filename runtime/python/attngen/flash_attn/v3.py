"""FlashAttention 3's calls: import this in place of flash_attn_interface."""

from __future__ import annotations

from typing import Any

from torch import Tensor

from .. import flash_attn as _calls
from . import get_scheduler_metadata
from ._checks import check_shape
from ._versions import reordered

__all__ = [
    "flash_attn_func",
    "flash_attn_qkvpacked_func",
    "flash_attn_varlen_func",
    "flash_attn_with_kvcache",
    "get_scheduler_metadata",
]

_DESCALES = "q_descale k_descale v_descale"
_MASK = "window_size attention_chunk softcap"
_OPTIONS = f"""softmax_scale causal qv {_DESCALES} {_MASK} num_splits pack_gqa deterministic
    sm_margin return_attn_probs"""


def _packed(qkv: Tensor, num_heads_q: int | None = None, **keywords: Any) -> Any:
    if qkv.ndim != 4 or num_heads_q is None:
        return _calls.flash_attn_qkvpacked_func(qkv, **keywords)
    kv_heads = max((qkv.shape[2] - num_heads_q) // 2, 1)
    check_shape("qkv", qkv, "batch_size", "seqlen", num_heads_q + 2 * kv_heads, "headdim")
    return _calls.flash_attn_func(*qkv.split([num_heads_q, kv_heads, kv_heads], 2), **keywords)


flash_attn_qkvpacked_func = reordered(
    _packed,
    f"""qkv softmax_scale causal {_DESCALES} {_MASK} deterministic num_heads_q sm_margin
    return_attn_probs""",
    3,
)
flash_attn_func = reordered(_calls.flash_attn_func, f"q k v {_OPTIONS}", 3)
flash_attn_varlen_func = reordered(
    _calls.flash_attn_varlen_func,
    f"q k v cu_seqlens_q cu_seqlens_k max_seqlen_q max_seqlen_k seqused_q seqused_k {_OPTIONS}",
    3,
)
flash_attn_with_kvcache = reordered(
    _calls.flash_attn_with_kvcache,
    f"""q k_cache v_cache k v qv rotary_cos rotary_sin cache_seqlens cache_batch_idx cache_leftpad
    page_table cu_seqlens_q cu_seqlens_k_new max_seqlen_q rotary_seqlens {_DESCALES} softmax_scale
    causal {_MASK} rotary_interleaved scheduler_metadata num_splits pack_gqa sm_margin
    return_softmax_lse""",
    3,
)

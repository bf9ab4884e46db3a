"""FlashAttention 2's calls, which also take the keywords of version 3 and of vLLM's fork.

The modules v3 and vllm have those versions' order of arguments. Results are always deterministic.
"""

from __future__ import annotations

from typing import Any

from torch import Tensor

from .._native import InvalidArgument
from ._attend import attend
from ._checks import check_shape, either, number
from ._kvcache import flash_attn_with_kvcache
from ._rows import Rows, dense

__all__ = [
    "flash_attn_func",
    "flash_attn_kvpacked_func",
    "flash_attn_qkvpacked_func",
    "flash_attn_varlen_func",
    "flash_attn_varlen_kvpacked_func",
    "flash_attn_varlen_qkvpacked_func",
    "flash_attn_with_kvcache",
    "get_scheduler_metadata",
]


def _results(out: Tensor, lse: Tensor | None, with_probabilities: bool) -> Any:
    """As without dropout there, the probabilities are empty."""
    if with_probabilities:
        return out, lse, out.new_empty(0)
    return out if lse is None else (out, lse)


def flash_attn_func(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    dropout_p: float = 0.0,
    softmax_scale: float | None = None,
    causal: bool = False,
    window_size: Any = (-1, -1),
    softcap: float = 0.0,
    alibi_slopes: Tensor | None = None,
    deterministic: bool = False,
    return_attn_probs: bool = False,
    *,
    return_softmax_lse: bool = False,
    **shared: Any,
) -> Any:
    """Of [batch_size, seqlen, nheads, headdim]."""
    queries = Rows("q", q)
    check_shape("k", k, queries.requests, "seqlen_k", "nheads_k", "headdim")
    results = attend(
        queries,
        k,
        v,
        {"kv_len": queries.count(k.shape[1])},
        lse=bool(return_attn_probs or return_softmax_lse),
        dropout_p=dropout_p,
        softmax_scale=softmax_scale,
        causal=causal,
        window_size=window_size,
        softcap=softcap,
        alibi_slopes=alibi_slopes,
        **shared,
    )
    return _results(*results, return_attn_probs)


def flash_attn_varlen_func(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    cu_seqlens_q: Tensor | None = None,
    cu_seqlens_k: Tensor | None = None,
    max_seqlen_q: int | None = None,
    max_seqlen_k: int | None = None,
    dropout_p: float = 0.0,
    softmax_scale: float | None = None,
    causal: bool = False,
    window_size: Any = (-1, -1),
    softcap: float = 0.0,
    alibi_slopes: Tensor | None = None,
    deterministic: bool = False,
    return_attn_probs: bool = False,
    block_table: Tensor | None = None,
    *,
    page_table: Tensor | None = None,
    seqused_q: Tensor | None = None,
    seqused_k: Tensor | None = None,
    return_softmax_lse: bool = False,
    **shared: Any,
) -> Any:
    """Of [total, nheads, headdim]; or, for a tensor with no cu_seqlens or table, of a batch."""
    queries = Rows("q", q, "cu_seqlens_q", cu_seqlens_q)
    table = either("block_table", block_table, "page_table", page_table)
    keys: dict[str, Any] = {"page_table": table, "max_kv_len": number(max_seqlen_k)}
    if cu_seqlens_q is not None:
        keys["max_q_len"] = number(max_seqlen_q)
    if cu_seqlens_k is not None:
        check_shape("cu_seqlens_k", cu_seqlens_k, queries.requests + 1)
        seqused_k = cu_seqlens_k.diff() if seqused_k is None else seqused_k
        if table is None:
            keys.update(kv_layout="ragged", kv_start=dense(cu_seqlens_k[:-1]))
    elif seqused_k is None and table is None and k.ndim == 4:
        seqused_k = queries.count(k.shape[1])
    if seqused_k is None:
        raise InvalidArgument("cu_seqlens_k or seqused_k must be given")
    for ours, name, used in (("q_len", "seqused_q", seqused_q), ("kv_len", "seqused_k", seqused_k)):
        if used is not None:
            check_shape(name, used, queries.requests)
            keys[ours] = dense(used)
    results = attend(
        queries,
        k,
        v,
        keys,
        lse=bool(return_attn_probs or return_softmax_lse),
        dropout_p=dropout_p,
        softmax_scale=softmax_scale,
        causal=causal,
        window_size=window_size,
        softcap=softcap,
        alibi_slopes=alibi_slopes,
        is_cache=table is not None,
        **shared,
    )
    return _results(*results, return_attn_probs)


def flash_attn_qkvpacked_func(qkv: Tensor, *arguments: Any, **keywords: Any) -> Any:
    """The other arguments are flash_attn_func's."""
    check_shape("qkv", qkv, "batch_size", "seqlen", 3, "nheads", "headdim")
    q, k, v = qkv.unbind(2)
    return flash_attn_func(q, k, v, *arguments, **keywords)


def flash_attn_kvpacked_func(q: Tensor, kv: Tensor, *arguments: Any, **keywords: Any) -> Any:
    """The other arguments are flash_attn_func's."""
    check_shape("kv", kv, "batch_size", "seqlen", 2, "nheads_k", "headdim")
    k, v = kv.unbind(2)
    return flash_attn_func(q, k, v, *arguments, **keywords)


def flash_attn_varlen_qkvpacked_func(
    qkv: Tensor, cu_seqlens: Tensor, max_seqlen: int, *arguments: Any, **keywords: Any
) -> Any:
    """The other arguments are flash_attn_varlen_func's, from dropout_p on."""
    check_shape("qkv", qkv, "total", 3, "nheads", "headdim")
    q, k, v = qkv.unbind(1)
    return flash_attn_varlen_func(
        q, k, v, cu_seqlens, cu_seqlens, max_seqlen, max_seqlen, *arguments, **keywords
    )


def flash_attn_varlen_kvpacked_func(q: Tensor, kv: Tensor, *arguments: Any, **keywords: Any) -> Any:
    """The other arguments are flash_attn_varlen_func's."""
    check_shape("kv", kv, "total_k", 2, "nheads_k", "headdim")
    k, v = kv.unbind(1)
    return flash_attn_varlen_func(q, k, v, *arguments, **keywords)


def get_scheduler_metadata(
    batch_size: int,
    max_seqlen_q: int,
    max_seqlen_k: int,
    num_heads_q: int,
    num_heads_kv: int,
    headdim: int,
    cache_seqlens: Tensor,
    *arguments: Any,
    **keywords: Any,
) -> Tensor:
    """Empty, as each call plans on the device. Kernel.plan makes one plan for many layers."""
    return cache_seqlens.new_empty(0)

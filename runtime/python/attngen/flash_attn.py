"""FlashAttention 2's two inference calls, with its signatures and conventions."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ._native import InvalidArgument
from ._spec import ENDLESS
from .torch import append, attention

__all__ = ["flash_attn_varlen_func", "flash_attn_with_kvcache"]


def _refuse(unsupported: bool, what: str) -> None:
    if unsupported:
        raise InvalidArgument(f"attngen does not support {what}")


def _check_shape(name: str, tensor: Tensor, *axes: int | str) -> None:
    sizes = zip(tensor.shape, axes)
    if tensor.ndim != len(axes) or any(
        not isinstance(axis, str) and size != axis for size, axis in sizes
    ):
        wanted = ", ".join(map(str, axes))
        raise InvalidArgument(f"{name} has shape {list(tensor.shape)}, but must be [{wanted}]")


def _mask_keys(causal: bool, window_size: tuple[int, int]) -> dict[str, Any]:
    """A side of the window leaves out the query's own key, and has no end if it is negative."""
    left, right = (-1 if side >= ENDLESS - 1 else side for side in window_size)
    if causal or right == 0:
        return {"causal": True, "window": max(left + 1, 0)}
    if left == right or max(left, right) < 0:
        return {"causal": False, "window": max(left + 1, 0)}
    sides = [f"kv_pos >= q_pos - {left}"] * (left >= 0) + [f"kv_pos <= q_pos + {right}"] * (
        right >= 0
    )
    return {"causal": False, "mask": " && ".join(sides)}


def _slope_keys(
    slopes: Tensor | None, requests: int, heads: int, causal_lse: bool
) -> dict[str, Any]:
    if slopes is None:
        return {}
    _refuse(causal_lse, "the lse of causal ALiBi, which FlashAttention shifts in each row")
    if slopes.ndim == 1:
        return {"alibi_slopes": slopes}
    _check_shape("alibi_slopes", slopes, requests, heads)
    score = "score - float.slopes[batch, head] * abs(q_pos - kv_pos)"
    return {"score": score, "inputs": {"slopes": slopes}}


def _their_lse(lse: Tensor) -> Tensor:
    """Heads come before tokens, and a row that sees no key has +inf."""
    return lse.masked_fill(lse == -torch.inf, torch.inf).transpose(-1, -2).contiguous()


def _dense_rows(tensor: Tensor) -> Tensor:
    return tensor if tensor.stride(-1) == 1 else tensor.contiguous()


def flash_attn_varlen_func(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    dropout_p: float = 0.0,
    softmax_scale: float | None = None,
    causal: bool = False,
    window_size: tuple[int, int] = (-1, -1),
    softcap: float = 0.0,
    alibi_slopes: Tensor | None = None,
    deterministic: bool = False,
    return_attn_probs: bool = False,
    block_table: Tensor | None = None,
) -> Any:
    """The result is always deterministic. As without dropout there, the probabilities are empty."""
    _refuse(dropout_p != 0, "dropout_p other than 0")
    _check_shape("q", q, "total_q", "nheads", "headdim")
    _check_shape("cu_seqlens_q", cu_seqlens_q, "batch_size + 1")
    _check_shape("cu_seqlens_k", cu_seqlens_k, cu_seqlens_q.shape[0])
    mask = _mask_keys(causal, window_size)
    results = attention(
        _dense_rows(q),
        _dense_rows(k),
        _dense_rows(v),
        q_start=cu_seqlens_q,
        kv_len=cu_seqlens_k[1:] - cu_seqlens_k[:-1],
        kv_start=cu_seqlens_k[:-1] if block_table is None else None,
        page_table=block_table,
        kv_layout="ragged" if block_table is None else "paged",
        max_q_len=_number(max_seqlen_q),
        max_kv_len=_number(max_seqlen_k),
        scale=softmax_scale,
        softcap=softcap,
        lse=bool(return_attn_probs),
        **mask,
        **_slope_keys(
            alibi_slopes,
            cu_seqlens_q.shape[0] - 1,
            q.shape[1],
            return_attn_probs and mask["causal"],
        ),
    )
    return (results[0], _their_lse(results[1]), q.new_empty(0)) if return_attn_probs else results


def _number(length: int | Tensor) -> Any:
    return length.item() if isinstance(length, Tensor) else length


def _append_at(
    lengths: Tensor, k: Tensor, v: Tensor, k_cache: Tensor, v_cache: Tensor, pages: Tensor | None
) -> None:
    positions = lengths[:, None].long() + torch.arange(k.shape[1], device=k.device)
    page_size = k_cache.shape[1]
    if pages is None:
        pages = torch.arange(k.shape[0], device=k.device)[:, None]
    # A token past the end is skipped, and its request then gets NaN.
    fits = (positions >= 0) & (positions < pages.shape[1] * page_size)
    entries = torch.nn.functional.pad(pages, (0, 1)).gather(
        1, (positions // page_size).where(fits, 0)
    )
    slots = (entries.long() * page_size + positions % page_size).where(fits, -1)
    append(
        _dense_rows(k).flatten(0, 1),
        _dense_rows(v).flatten(0, 1),
        slots.flatten(),
        k_cache,
        v_cache,
    )


def flash_attn_with_kvcache(
    q: Tensor,
    k_cache: Tensor,
    v_cache: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    rotary_cos: Tensor | None = None,
    rotary_sin: Tensor | None = None,
    cache_seqlens: int | Tensor | None = None,
    cache_batch_idx: Tensor | None = None,
    cache_leftpad: Tensor | None = None,
    block_table: Tensor | None = None,
    softmax_scale: float | None = None,
    causal: bool = False,
    window_size: tuple[int, int] = (-1, -1),
    softcap: float = 0.0,
    rotary_interleaved: bool = True,
    num_splits: int = 0,
    alibi_slopes: Tensor | None = None,
    return_softmax_lse: bool = False,
) -> Any:
    """Writes `k` and `v`, if given, into the cache at `cache_seqlens`, and then attends."""
    _refuse(
        rotary_cos is not None or rotary_sin is not None,
        "rotary_cos and rotary_sin; rotate q and k first",
    )
    places = {
        "cache_batch_idx": cache_batch_idx,
        "cache_leftpad": cache_leftpad,
        "block_table": block_table,
    }
    given = [name for name, place in places.items() if place is not None]
    _refuse(len(given) > 1, " together with ".join(given))
    _check_shape("q", q, "batch_size", "seqlen", "nheads", "headdim")
    requests = q.shape[0]
    own_rows = block_table is None and cache_batch_idx is None
    _check_shape(
        "k_cache", k_cache, requests if own_rows else "blocks", "seqlen", "nheads_k", "headdim"
    )
    if cache_batch_idx is not None:
        _check_shape("cache_batch_idx", cache_batch_idx, requests)
    pages = block_table if cache_batch_idx is None else cache_batch_idx[:, None]

    if (k is None) != (v is None) or (k is not None and cache_seqlens is None):
        raise InvalidArgument("k, v and cache_seqlens must be given together to add to the cache")
    if cache_seqlens is None:
        cache_seqlens = k_cache.shape[1] * (1 if pages is None else pages.shape[1])
    lengths = cache_seqlens
    if not isinstance(lengths, Tensor):
        lengths = torch.full(
            (requests,), max(min(lengths, ENDLESS), -ENDLESS), dtype=torch.int32, device=q.device
        )
    _check_shape("cache_seqlens", lengths, requests)
    mask = _mask_keys(causal, window_size)
    slopes = _slope_keys(alibi_slopes, requests, q.shape[2], return_softmax_lse and mask["causal"])
    if k is not None and v is not None:
        _check_shape("k", k, requests, "seqlen_new", "nheads_k", "headdim")
        _check_shape("v", v, requests, k.shape[1], "nheads_k", "headdim")
        _append_at(lengths, k, v, k_cache, v_cache, pages)
        lengths = lengths.clamp(max=ENDLESS) + k.shape[1]  # The sum must not wrap.

    results = attention(
        _dense_rows(q),
        k_cache,
        v_cache,
        kv_len=(lengths if cache_leftpad is None else lengths - cache_leftpad).contiguous(),
        kv_start=cache_leftpad,
        page_table=pages,
        scale=softmax_scale,
        softcap=softcap,
        split_k=num_splits or "auto",
        lse=bool(return_softmax_lse),
        **mask,
        **slopes,
    )
    return (results[0], _their_lse(results[1])) if return_softmax_lse else results

"""flash_attn_with_kvcache."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._native import InvalidArgument
from .._spec import ENDLESS
from ..torch import append
from ._attend import attend, sides_of
from ._checks import check_shape, either, number
from ._rows import Rows, readable, rotated


def _slots(new: Rows, lengths: Tensor, page_size: int, pages: Tensor | None) -> Tensor:
    owners, indices = new.places()
    positions = lengths[owners].long() + indices
    # A token past the end is skipped, and its request then gets NaN.
    capacity = page_size * (1 if pages is None else pages.shape[1])
    fits = (positions >= 0) & (positions < capacity) & (indices < new.lengths()[owners])
    if pages is not None:
        entries = (positions // page_size).where(fits, 0)
        owners = torch.nn.functional.pad(pages, (0, 1))[owners, entries]
    return (owners.long() * page_size + positions % page_size).where(fits, -1).flatten()


def _append(new: list[Tensor], slots: Tensor, caches: list[Tensor]) -> None:
    for name, rows, cache in zip("kv", new, caches):
        check_shape(name, rows, slots.shape[0], *cache.shape[2:])
    scales = {}
    if caches[0].element_size() == 1:  # The new rows are stored as they are.
        new = [rows.bfloat16() for rows in new]
        scales = dict.fromkeys(("k_scale", "v_scale"), slots.new_ones(1, dtype=torch.float32))
    k, v = (readable(cache) for cache in caches)
    append(readable(new[0]), readable(new[1]), slots, k, v, **scales)
    for cache, written in zip(caches, (k, v)):
        if written is not cache:
            cache.copy_(written[..., : cache.shape[-1]])


def _pages(table: Tensor | None, rows: Tensor | None, requests: int) -> Tensor | None:
    """A dense cache whose rows are chosen is one of a page for each request."""
    if rows is None:
        return table
    check_shape("cache_batch_idx", rows, requests)
    return rows[:, None] if table is None else table[rows]


def _lengths(given: int | Tensor | None, cache: Tensor, pages: Tensor | None, q: Rows) -> Tensor:
    if isinstance(given, Tensor):
        check_shape("cache_seqlens", given, q.requests)
        return given.contiguous()
    capacity = cache.shape[1] * (1 if pages is None else pages.shape[1])
    length = capacity if given is None else max(min(given, ENDLESS), -ENDLESS)
    return q.count(length)


def _check_tables(cos: Tensor | None, sin: Tensor | None, columns: int, has_keys: bool) -> None:
    if cos is None or sin is None or not has_keys:
        raise InvalidArgument("rotary_cos and rotary_sin must be given together, and with k and v")
    check_shape("rotary_cos", cos, "seqlen_ro", "rotary_dim / 2")
    check_shape("rotary_sin", sin, *cos.shape)
    if 2 * cos.shape[1] > columns or cos.shape[0] == 0:
        raise InvalidArgument(
            f"rotary_cos has shape {list(cos.shape)}, but needs rows of at most {columns // 2}"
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
    window_size: Any = (-1, -1),
    softcap: float = 0.0,
    rotary_interleaved: bool = True,
    num_splits: Any = 0,
    alibi_slopes: Any = None,
    return_softmax_lse: bool = False,
    *,
    page_table: Tensor | None = None,
    cu_seqlens_q: Tensor | None = None,
    cu_seqlens_k_new: Tensor | None = None,
    max_seqlen_q: int | None = None,
    rotary_seqlens: Tensor | None = None,
    **shared: Any,
) -> Any:
    """Writes `k` and `v`, if given, into the cache at `cache_seqlens`, and then attends."""
    if num_splits is None or isinstance(num_splits, Tensor):  # FlashAttention has slopes first.
        num_splits, alibi_slopes = alibi_slopes or 0, num_splits
    queries = Rows("q", q, "cu_seqlens_q", cu_seqlens_q)
    table = either("block_table", block_table, "page_table", page_table)
    pages = _pages(table, cache_batch_idx, queries.requests)
    if pages is None or k_cache.ndim != 4:
        first = queries.requests if pages is None else "blocks"
        check_shape("k_cache", k_cache, first, "seqlen", "nheads_k", "headdim")
    lengths = _lengths(cache_seqlens, k_cache, pages, queries)
    if (k is None) != (v is None) or (k is not None and cache_seqlens is None):
        raise InvalidArgument("k, v and cache_seqlens must be given together to add to the cache")
    if rotary_cos is not None or rotary_sin is not None:
        _check_tables(rotary_cos, rotary_sin, q.shape[-1], k is not None)

    if k is not None and v is not None:
        new = Rows("k", k, "cu_seqlens_k_new", cu_seqlens_k_new)
        if new.requests != queries.requests:
            raise InvalidArgument(f"k has {new.requests} requests, but q has {queries.requests}")
        if rotary_cos is not None and rotary_sin is not None:
            starts = lengths if rotary_seqlens is None else rotary_seqlens
            # With no mask, all of a request's queries stand at its first new position.
            masks = sides_of(causal, window_size) != (None, None) or shared.get("attention_chunk")
            for rows, advances in ((new, True), (queries, masks)):
                owners, indices = rows.places()
                positions = starts[owners] + (indices if advances else 0)
                rows.given = rotated(
                    rows.given, rotary_cos, rotary_sin, positions, rotary_interleaved
                )
        check_shape("v", v, *k.shape[:-1], v_cache.shape[-1])
        _append(
            [new.given.flatten(0, -3), v.flatten(0, -3)],
            _slots(new, lengths, k_cache.shape[1], pages),
            [k_cache, v_cache],
        )
        lengths = lengths.clamp(max=ENDLESS) + new.lengths()  # The sum must not wrap.

    keys = {"kv_len": lengths, "page_table": pages}
    if cache_leftpad is not None and pages is None:
        keys, cache_leftpad = {"kv_len": lengths - cache_leftpad, "kv_start": cache_leftpad}, None
    if cu_seqlens_q is not None:
        keys["max_q_len"] = number(max_seqlen_q)
    out, lse = attend(
        queries,
        k_cache,
        v_cache,
        keys,
        lse=bool(return_softmax_lse),
        softmax_scale=softmax_scale,
        causal=causal,
        window_size=window_size,
        softcap=softcap,
        alibi_slopes=alibi_slopes,
        num_splits=num_splits,
        leftpad=cache_leftpad,
        is_cache=True,
        **shared,
    )
    return (out, lse) if return_softmax_lse else out

"""The keywords of the package's functions, for type checkers and editors."""

from collections.abc import Mapping
from typing import Any, TypedDict

from ._native import Plan

Tensor = Any

class _Keys(TypedDict, total=False):
    op: str | None
    heads: int | None
    kv_heads: int | None
    head_dim: int | None
    v_head_dim: int | None
    dtype: object
    kv_dtype: object
    q_dtype: object
    kv_scale: str | None
    kv_layout: str | None
    page_size: int | None
    kv_format: str | None
    causal: bool | None
    window: int | None
    sink_tokens: int | None
    chunk: int | None
    softcap: float | None
    alibi: bool | None
    scale: float | None
    q_tokens: int | None
    split_k: int | str | None
    shared_prefix: bool | None
    k_range: float | None
    v_range: float | None
    q_range: float | None
    mask: str | None
    score: str | None
    sink_dtype: object
    extra_kv_format: str | None
    v_scale_order: str | None
    kv_align: int | None
    out_dtype: object
    part_dtype: object
    rope: str | None
    rope_dim: int | None
    rope_dtype: object

class SpecKeys(_Keys, total=False):
    sink_logits: bool | None
    lse: bool | None

class _Cache(_Keys, total=False):
    k_scale: Tensor
    v_scale: Tensor
    k_rope: Tensor
    k_block_scale: Tensor
    v_block_scale: Tensor

class AttentionKeywords(_Cache, total=False):
    q_start: Tensor
    q_len: Tensor
    q_scale: Tensor
    q_rope: Tensor
    kv_len: Tensor
    kv_start: Tensor
    page_table: Tensor
    page_start: Tensor
    shared_prefix_len: Tensor
    sink_logits: Tensor
    alibi_slopes: Tensor
    kv_index: Tensor
    kv_index_start: Tensor
    extra_k: Tensor
    extra_v: Tensor
    extra_k_rope: Tensor
    extra_k_scale: Tensor
    extra_v_scale: Tensor
    extra_k_block_scale: Tensor
    extra_v_block_scale: Tensor
    out_scale: Tensor
    extra_kv_index: Tensor
    extra_kv_index_start: Tensor
    workspace: Tensor
    plan: Plan | None
    inputs: Mapping[str, Tensor | float] | None

class AppendKeywords(_Cache, total=False):
    k_new_rope: Tensor
    saturated: Tensor
    q: Tensor
    positions: Tensor
    cos_sin: Tensor

class CalibrateKeywords(_Keys, total=False):
    slots: Tensor
    q: Tensor
    q_rope: Tensor
    q_scale: Tensor
    k_new_rope: Tensor

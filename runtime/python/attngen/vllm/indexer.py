"""The sparse indexer in vLLM: it writes its own cache, scores the keys and lists the best."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

import torch
from vllm import envs
from vllm.forward_context import get_forward_context
from vllm.model_executor.models.deepseek_v2 import DeepseekV32IndexerCache
from vllm.platforms import current_platform
from vllm.v1.attention import backend as base

from .._kernel import Kernel
from .._serving import kernel_on
from .common import Abilities, CacheBinding, most_keys

_CUDA_LAYERS = "vllm.models.deepseek_v32.attention"


@dataclass
class Metadata:
    query_start_loc: Any
    seq_lens: Any
    block_table: Any
    slot_mapping: Any
    num_actual_tokens: int
    columns: int


class IndexerBuilder(base.AttentionMetadataBuilder):  # type: ignore[misc]
    _cudagraph_support = base.AttentionCGSupport.ALWAYS

    def __init__(
        self, kv_cache_spec: Any, layer_names: list[str], vllm_config: Any, device: Any
    ) -> None:
        super().__init__(kv_cache_spec, layer_names, vllm_config, device)
        for name in layer_names:
            cache = vllm_config.compilation_config.static_forward_context[name]
            cache.scorer.prepare(device, kv_cache_spec.block_size, vllm_config.model_config.dtype)

    def build(
        self,
        common_prefix_len: int,
        common_attn_metadata: Any,
        fast_build: bool = False,
        is_captured: bool = False,
    ) -> Metadata:
        batch = common_attn_metadata
        table = batch.block_table_tensor[: len(batch.seq_lens)]
        columns = most_keys(batch.max_seq_len, table, self.kv_cache_spec.block_size, is_captured)
        return Metadata(
            batch.query_start_loc,
            batch.seq_lens,
            table,
            batch.slot_mapping,
            batch.num_actual_tokens,
            columns,
        )

    def build_for_cudagraph_capture(self, common_attn_metadata: Any) -> Metadata:
        return self.build(0, common_attn_metadata, is_captured=True)


class IndexerBackend(Abilities, base.AttentionBackend):  # type: ignore[misc]
    @staticmethod
    def get_builder_cls() -> type[IndexerBuilder]:
        return IndexerBuilder


class Scorer:
    """Of one layer. A page of its cache holds all its FP8 keys, and then their scales."""

    def __init__(self, heads: int, head_dim: int, count: int) -> None:
        self._keys = {"heads": heads, "head_dim": head_dim, "kv_format": "mla", "kv_scale": "token"}
        self._head_dim, self._count = head_dim, count

    def prepare(self, device: Any, page_size: int, dtype: Any) -> None:
        fp8 = current_platform.fp8_dtype()
        keys = {**self._keys, "page_size": page_size, "dtype": dtype, "kv_dtype": fp8}
        kernels = (
            kernel_on(device, op="append", **keys),
            kernel_on(device, op="index", q_dtype=fp8, **keys),
        )

        def bind(cache: Any) -> list[Kernel]:
            pages, key_bytes = cache.view(len(cache), -1), page_size * self._head_dim
            k = pages[:, :key_bytes].view(fp8).unflatten(1, (page_size, 1, -1))
            scales = pages[:, key_bytes:].view(torch.float32)[..., None]
            return [kernel.bind(k=k, k_scale=scales) for kernel in kernels]

        self._bound = CacheBinding(bind)

    def run(self, cache: Any, batch: Metadata, q: Any, k: Any, weights: Any, lists: Any) -> None:
        append, index = self._bound(cache)
        tokens, starts = batch.num_actual_tokens, batch.query_start_loc
        if k is not None:
            append.launch(k_new=k[:tokens, None].contiguous(), slots=batch.slot_mapping[:tokens])
        lists[: len(q)] = -1
        count = min(self._count, batch.columns)
        most_rows = max(1, _most_logits() // max(batch.columns, 1))
        for first in range(0, tokens, most_rows):
            rows = slice(first, min(first + most_rows, tokens))
            q_start, kv_len = starts, batch.seq_lens
            if most_rows < tokens:  # A request that goes on after these rows has fewer keys so far.
                q_start = starts.clamp(rows.start, rows.stop) - first
                kv_len = (kv_len - (starts[1:] - rows.stop).clamp(min=0)).clamp(min=0)
            logits = q.new_empty(rows.stop - first, batch.columns, dtype=torch.float32)
            index.launch(
                q=q[rows],
                weights=weights[rows].float(),
                logits=logits,
                q_start=q_start,
                kv_len=kv_len,
                page_table=batch.block_table,
            )
            best = logits.topk(count, sorted=envs.VLLM_BATCH_INVARIANT)
            lists[rows, :count] = best.indices.masked_fill(best.values == -torch.inf, -1)


def _most_logits() -> int:
    return int(envs.VLLM_SPARSE_INDEXER_MAX_LOGITS_MB * 2**20) // 4


def _pick_keys(name: str, q: Any, k: Any, weights: Any, lists: Any) -> None:
    context = get_forward_context()
    if isinstance(context.attn_metadata, dict):
        cache = context.no_compile_layers[name]
        cache.scorer.run(cache.kv_cache, context.attn_metadata[name], q, k, weights, lists)
    else:  # vLLM is measuring the model's memory.
        q.new_empty(_most_logits(), dtype=torch.float32)


_operator = torch.library.custom_op(
    "attngen::pick_keys",
    _pick_keys,
    mutates_args=["lists"],
    schema="(str name, Tensor q, Tensor? k, Tensor weights, Tensor(a!) lists) -> ()",
)


class Operator(torch.nn.Module):  # type: ignore[misc]
    """In place of vLLM's SparseAttnIndexer."""

    def __init__(self, theirs: Any) -> None:
        super().__init__()
        self._name, self.topk_indices_buffer = theirs.k_cache.prefix, theirs.topk_indices_buffer
        self.topk_backend, self.logits_dtype = theirs.topk_backend, theirs.logits_dtype

    def forward(self, hidden_states: Any, q: Any, k: Any, weights: Any) -> Any:
        _operator(self._name, q, k, weights, self.topk_indices_buffer)
        return self.topk_indices_buffer

    forward_hip = forward


class Cache(DeepseekV32IndexerCache):  # type: ignore[misc]
    def get_attn_backend(self) -> type[IndexerBackend]:
        return IndexerBackend


def take_over(indexer: Any) -> Any:
    """vLLM has no choice of back ends for it. Gives the buffer of its lists."""
    theirs = indexer.indexer_op
    is_known = type(indexer.k_cache).__name__ in (
        "DeepseekV32IndexerCache",
        "DeepseekV32ROCmIndexerCache",
    )
    if not is_known or theirs.use_fp4_cache or theirs.quant_block_size != indexer.head_dim:
        raise ValueError(f"attngen does not support this model's {type(indexer).__name__}")
    indexer.k_cache.__class__ = Cache
    indexer.k_cache.scorer = Scorer(indexer.n_head, indexer.head_dim, indexer.topk_tokens)
    indexer.indexer_op = Operator(theirs)
    if layers := sys.modules.get(_CUDA_LAYERS):
        layers.sparse_attn_indexer = _in_place_of_function  # type: ignore[attr-defined]
    return theirs.topk_indices_buffer


def _in_place_of_function(
    _states: Any,
    name: str,
    _cache: Any,
    q: Any,
    _q_scale: Any,
    k: Any,
    weights: Any,
    *others: Any,
    **_: Any,
) -> None:
    """CUDA's layers call a function, and not the operator. They have written the keys already."""
    _operator(name, q, k, weights, others[-1])

"""Sparse latent attention, as in DeepSeek-V3.2: a token sees the keys that its indexer picks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from vllm.config import get_current_vllm_config
from vllm.v1.attention import backend as base

from .._kernel import Kernel
from .._serving import kernel_on, latent_rows
from . import calibration, indexer
from .common import Abilities, CacheBinding, fp8_type, new_latent_rows, split_k


@dataclass
class Metadata:
    block_table: Any
    requests: Any  #: Each token's.
    # vLLM's layer reads these. To it every token decodes, as each has a list of its own.
    num_actual_tokens: int
    num_decode_tokens: int
    num_decodes: int
    query_start_loc: Any
    seq_lens: Any
    num_prefills: int = 0
    decode: None = None
    prefill: None = None
    shardq: None = None


class SparseBuilder(base.AttentionMetadataBuilder):  # type: ignore[misc]
    _cudagraph_support = base.AttentionCGSupport.ALWAYS

    def __init__(
        self, kv_cache_spec: Any, layer_names: list[str], vllm_config: Any, device: Any
    ) -> None:
        super().__init__(kv_cache_spec, layer_names, vllm_config, device)
        most = vllm_config.scheduler_config.max_num_batched_tokens
        self._tokens = torch.arange(most, dtype=torch.int32, device=device)
        self._requests = torch.zeros(most, dtype=torch.int64, device=device)
        for name in layer_names:
            layer = vllm_config.compilation_config.static_forward_context[name]
            layer.impl.prepare(layer, device)

    def build(
        self, common_prefix_len: int, common_attn_metadata: Any, fast_build: bool = False
    ) -> Metadata:
        batch = common_attn_metadata
        tokens, starts = batch.num_actual_tokens, batch.query_start_loc
        # Padding goes with the last request. Its lists are empty.
        requests = torch.searchsorted(
            starts[1:-1], self._tokens[:tokens], right=True, out=self._requests[:tokens]
        )
        return Metadata(
            batch.block_table_tensor,
            requests,
            tokens,
            tokens,
            batch.num_reqs,
            starts,
            batch.seq_lens,
        )


class SparseImpl(base.MLAAttentionImpl):  # type: ignore[misc]
    is_sparse = True
    supports_dense_mha_prefill = supports_pcp = supports_dcp = False

    def __init__(
        self,
        num_heads: int,
        head_size: int,
        scale: float,
        kv_cache_dtype: str,
        kv_lora_rank: int,
        sliding_window: int | None = None,
        topk_indices_buffer: Any = None,
        **others: Any,
    ) -> None:
        config = get_current_vllm_config()
        objections = {
            "a window": sliding_window is not None,
            "HiSparse": config.attention_config.hisparse_config is not None,
            "calibration": calibration.is_asked_for(config),
            "sinks": others.get("sinks") is not None,
        }
        for what, objects in objections.items():
            if objects:
                raise ValueError(f"attngen does not support sparse MLA with {what}")
        self.num_heads, self.head_size, self.scale = num_heads, head_size, float(scale)
        self.kv_cache_dtype, self.kv_lora_rank = kv_cache_dtype, kv_lora_rank
        self._is_packed = kv_cache_dtype == "fp8_ds_mla"
        self._fp8 = None if self._is_packed else fp8_type(kv_cache_dtype)
        if others.get("indexer") is not None:
            topk_indices_buffer = indexer.take_over(others["indexer"])
        self.topk_indices_buffer = topk_indices_buffer

    def record_logical_topk_ready(self) -> None:
        """The lists are made on the stream that reads them."""

    def prepare(self, layer: Any, device: Any) -> None:
        """Compiles all that the layer will launch."""
        if getattr(layer, "indexer_op", None) is not None:  # ROCm's layer has a second one.
            layer.indexer_op = layer.indexer.indexer_op
        keys = {"heads": self.num_heads, "head_dim": self.head_size, "dtype": layer.act_dtype}
        keys.update(v_head_dim=self.kv_lora_rank, kv_layout="indexed", kv_dtype=self._fp8)
        keys.update(kv_format="dsv32" if self._is_packed else "mla")
        append = kernel_on(device, op="append", **keys)
        attend = kernel_on(device, op="decode", scale=self.scale, split_k=split_k(), **keys)

        def bind(cache: Any) -> tuple[Kernel, Kernel]:
            k = (cache.view(self._fp8) if self._fp8 else cache)[:, :, None]
            return append.bind(k=k), attend.bind(k=k)

        self._bound = CacheBinding(bind)

    def do_kv_cache_update(
        self,
        kv_c_normed: Any,
        k_pe: Any,
        kv_cache: Any,
        slot_mapping: Any,
        kv_cache_dtype: str,
        k_scale: Any,
        skip_scale: bool = False,
    ) -> None:
        if kv_cache.numel() > 0:
            tensors = new_latent_rows(kv_c_normed, k_pe, slot_mapping)
            self._bound(kv_cache)[0].launch(k_scale=k_scale if self._fp8 else None, **tensors)

    def forward_mqa(
        self, q: Any, kv_c_and_k_pe_cache: Any, attn_metadata: Metadata, layer: Any
    ) -> tuple[Any, None]:
        tensors = latent_rows("q", *q) if isinstance(q, tuple) else {"q": q}
        tokens, page_size = len(tensors["q"]), layer.kv_cache.shape[1]
        keys = self.topk_indices_buffer[:tokens]
        pages = attn_metadata.block_table[attn_metadata.requests[:tokens, None], keys // page_size]
        rows = torch.where(keys >= 0, pages * page_size + keys % page_size, -1)
        out = tensors["q"].new_empty(tokens, self.num_heads, self.kv_lora_rank)
        scale = layer._k_scale if self._fp8 else None
        self._bound(layer.kv_cache)[1].launch(kv_index=rows, k_scale=scale, out=out, **tensors)
        return out, None


class SparseBackend(Abilities, base.AttentionBackend):  # type: ignore[misc]
    supported_kv_cache_dtypes: ClassVar[list[str]] = [
        *("auto", "float16", "bfloat16"),
        *("fp8", "fp8_e4m3", "fp8_ds_mla"),
    ]

    @staticmethod
    def get_impl_cls() -> type[SparseImpl]:
        return SparseImpl

    @staticmethod
    def get_builder_cls() -> type[SparseBuilder]:
        return SparseBuilder

    @classmethod
    def is_mla(cls) -> bool:
        return True

    is_sparse = is_mla

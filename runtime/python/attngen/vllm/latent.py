"""Latent attention: decode over the cache in place, and prefill over the keys that vLLM expands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from vllm.config import get_current_vllm_config
from vllm.model_executor.layers.attention import mla_attention as base
from vllm.v1.attention.backend import AttentionCGSupport, max_decode_query_len
from vllm.v1.attention.backends.mla.prefill.base import MLAPrefillBackend
from vllm.v1.attention.backends.mla.prefill.registry import MLAPrefillBackendEnum

from .._kernel import Kernel
from .._serving import LayerKernels, Step, kernel_on, latent_rows
from . import calibration
from .common import (
    Abilities,
    CacheBinding,
    decode_lengths,
    fp8_type,
    most_keys,
    new_latent_rows,
    split_k,
)


@dataclass
class DecodeMetadata(base.MLACommonDecodeMetadata):  # type: ignore[misc]
    block_table: Any
    seq_lens: Any
    dcp_tot_seq_lens: Any
    step: Step


class LatentBuilder(base.MLACommonMetadataBuilder):  # type: ignore[misc]
    """vLLM cuts the prompts' contexts on the host, so only decoding batches have whole graphs."""

    _cudagraph_support = AttentionCGSupport.UNIFORM_BATCH
    query_len_support = base.QueryLenSupport.VARLEN

    def __init__(
        self, kv_cache_spec: Any, layer_names: list[str], vllm_config: Any, device: Any
    ) -> None:
        super().__init__(kv_cache_spec, layer_names, vllm_config, device)
        if self.q_data_type != vllm_config.model_config.dtype:
            raise ValueError("attngen does not support use_prefill_query_quantization with MLA")
        self._is_captured = False
        lengths = [
            min(length, self.reorder_batch_threshold) for length in decode_lengths(vllm_config)
        ]
        for name in layer_names:
            layer = vllm_config.compilation_config.static_forward_context[name]
            layer.impl.prepare(layer, device, kv_cache_spec.block_size, lengths)
        if isinstance(self._prefill_backend, LatentPrefill):
            self._prefill_backend.prepare(device)

    @classmethod
    def get_varlen_cudagraph_max_query_len(cls, vllm_config: Any, kv_cache_spec: Any) -> int:
        is_shard = vllm_config.parallel_config.decode_context_parallel_size > 1
        return 1 if is_shard else int(max_decode_query_len(vllm_config))

    def build_for_cudagraph_capture(self, common_attn_metadata: Any) -> Any:
        self._is_captured = True
        try:
            return super().build_for_cudagraph_capture(common_attn_metadata)
        finally:
            self._is_captured = False

    def _build_decode(
        self,
        block_table_tensor: Any,
        seq_lens_device: Any,
        max_seq_len: int,
        query_start_loc_cpu: Any,
        query_start_loc_device: Any,
        num_decode_tokens: int,
        max_query_len: int,
        dcp_tot_seq_lens_device: Any,
    ) -> DecodeMetadata:
        keys = most_keys(max_seq_len, block_table_tensor, self.page_size, self._is_captured)
        step = Step(
            query_start_loc_device,
            seq_lens_device,
            max_query_len,
            keys,
            page_table=block_table_tensor,
        )
        return DecodeMetadata(block_table_tensor, seq_lens_device, dcp_tot_seq_lens_device, step)


class LatentImpl(base.MLACommonImpl):  # type: ignore[misc]
    can_return_lse_for_decode = True
    supports_dcp = True
    supports_pcp = False

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.supports_quant_query_input = False
        self._fp8 = fp8_type(self.kv_cache_dtype)
        config = get_current_vllm_config()
        # The layer reads this next, so that the one flag chooses both halves.
        if config.attention_config.mla_prefill_backend is None:
            config.attention_config.mla_prefill_backend = MLAPrefillBackendEnum["ATTNGEN"]
        calibrates = calibration.is_asked_for(config) and self._fp8
        self._calibration = calibration.Calibration(config) if calibrates else None

    def process_weights_after_loading(self, act_dtype: Any) -> None:
        if self._calibration:
            self._calibration.restart()

    def prepare(self, layer: Any, device: Any, page_size: int, lengths: list[int]) -> None:
        """Compiles all that the layer will launch on its cache."""
        rows = {"heads": self.num_heads * self.dcp_world_size, "head_dim": self.head_size}
        rows.update(v_head_dim=self.kv_lora_rank, dtype=layer.act_dtype, kv_format="mla")
        keys = {**rows, "page_size": page_size, "kv_dtype": self._fp8}
        append = kernel_on(device, op="append", **keys)
        if self._calibration:
            self._calibration.prepare(device, rows)
        keys.update(scale=self.scale, lse=self.need_to_return_lse_for_decode, split_k=split_k())
        lengths = [max(lengths)] if keys["split_k"] == "invariant" else lengths
        decode = LayerKernels(device, keys, lengths, prefills=False)

        def bind(cache: Any) -> tuple[Kernel, LayerKernels]:
            k = (cache.view(self._fp8) if self._fp8 else cache)[:, :, None]
            return append.bind(k=k), decode.bind(k=k)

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
        if kv_cache.numel() == 0:
            return
        tensors = new_latent_rows(kv_c_normed, k_pe, slot_mapping)
        tensors["k_scale"] = k_scale if self._fp8 else None
        if self._calibration:
            self._calibration.launch(**tensors)
        self._bound(kv_cache)[0].launch(**tensors)

    def forward_mqa(
        self, q: Any, kv_c_and_k_pe_cache: Any, attn_metadata: Any, layer: Any
    ) -> tuple[Any, Any]:
        tensors = latent_rows("q", *q) if isinstance(q, tuple) else {"q": q}
        rows = tensors["q"].shape[:2]
        out = tensors["q"].new_empty(*rows, self.kv_lora_rank)
        lse = (
            out.new_empty(rows, dtype=torch.float32) if self.need_to_return_lse_for_decode else None
        )
        # vLLM gives a new view of an FP8 cache each time.
        is_own = kv_c_and_k_pe_cache.data_ptr() == layer.kv_cache.data_ptr()
        kernels = self._bound(layer.kv_cache if is_own else kv_c_and_k_pe_cache)[1]
        scale = layer._k_scale if self._fp8 else None
        attn_metadata.decode.step.attend(kernels, self, out=out, lse=lse, k_scale=scale, **tensors)
        return out, lse


class LatentPrefill(MLAPrefillBackend):  # type: ignore[misc]
    """A builder's copy of this serves all its layers, and never in a graph."""

    @staticmethod
    def get_name() -> str:
        return "ATTNGEN"

    def supports_out(self) -> bool:
        return True

    def prepare(self, device: Any) -> None:
        keys = {"heads": self.num_heads, "head_dim": self.qk_nope_head_dim + self.qk_rope_head_dim}
        keys.update(
            v_head_dim=self.v_head_dim,
            dtype=self.vllm_config.model_config.dtype,
            kv_layout="ragged",
        )
        keys.update(scale=self.scale, split_k=split_k(), lse=True)
        self._kernels = {
            causal: LayerKernels(device, {**keys, "causal": causal}, []) for causal in (True, False)
        }

    def prepare_metadata(self, prefill_metadata: Any) -> None:
        super().prepare_metadata(prefill_metadata)
        starts, longest = prefill_metadata.query_start_loc, prefill_metadata.max_query_len
        self._new_tokens = Step(starts, starts.diff(), longest, longest, kv_start=starts[:-1])
        self._chunks: dict[int, Step] = {}

    def _attend(
        self, step: Step, causal: bool, q: Any, k: Any, v: Any, out: Any
    ) -> tuple[Any, Any]:
        out = q.new_empty(*q.shape[:2], self.v_head_dim) if out is None else out
        lse = q.new_empty(q.shape[1], q.shape[0], dtype=torch.float32)
        step.attend(self._kernels[causal], object(), q, k=k, v=v, out=out, lse=lse.T)
        return out, lse

    def run_prefill_new_tokens(
        self,
        q: Any,
        k: Any,
        v: Any,
        return_softmax_lse: bool,
        out: Any = None,
        output_scale: Any = None,
    ) -> Any:
        if output_scale is not None:
            raise NotImplementedError("attngen does not quantise its output")
        results = self._attend(self._new_tokens, True, q, k, v, out)
        return results if return_softmax_lse else results[0]

    def run_prefill_context_chunk(
        self, chunk: Any, q: Any, k: Any, v: Any, out: Any = None
    ) -> tuple[Any, Any]:
        if chunk.index not in self._chunks:
            starts = chunk.cu_seq_lens
            self._chunks[chunk.index] = Step(
                chunk.query_start_loc,
                starts.diff(),
                chunk.max_query_len,
                chunk.max_seq_len,
                kv_start=starts[:-1],
            )
        return self._attend(self._chunks[chunk.index], False, q, k, v, out)


class LatentBackend(Abilities, base.MLACommonBackend):  # type: ignore[misc]
    supported_kv_cache_dtypes: ClassVar[list[str]] = [
        "auto",
        "float16",
        "bfloat16",
        "fp8",
        "fp8_e4m3",
    ]

    @staticmethod
    def get_impl_cls() -> type[LatentImpl]:
        return LatentImpl

    @staticmethod
    def get_builder_cls() -> type[LatentBuilder]:
        return LatentBuilder

    @classmethod
    def validate_configuration(cls, *arguments: Any, **keywords: Any) -> list[str]:
        reasons: list[str] = super().validate_configuration(*arguments, **keywords)
        if keywords.get("use_mla") is False:
            reasons.append("ATTNGEN_MHA is the back end for these layers")
        return reasons

"""The back end for all attention that is not latent: what it declares, and each step's metadata."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import torch
from vllm.v1.attention import backend as base

from .._serving import Step
from .cache_rows import CacheRows
from .common import Abilities, most_keys
from .layer import NO_CACHE, PlainImpl
from .masks import Causality, MaskInputs


@dataclass
class Metadata:
    step: Step
    causality: Causality
    inputs: dict[str, Any]
    # Other parts of vLLM read these from any back end's metadata.
    num_actual_tokens: int
    max_query_len: int
    query_start_loc: Any
    max_seq_len: int
    seq_lens: Any
    block_table: Any
    slot_mapping: Any


class PlainBuilder(base.AttentionMetadataBuilder):  # type: ignore[misc]
    """Making it compiles all the kernels of its layers."""

    _cudagraph_support = base.AttentionCGSupport.ALWAYS

    def __init__(
        self, kv_cache_spec: Any, layer_names: list[str], vllm_config: Any, device: Any
    ) -> None:
        super().__init__(kv_cache_spec, layer_names, vllm_config, device)
        layers = [
            vllm_config.compilation_config.static_forward_context[name] for name in layer_names
        ]
        self._has_cache = layers[0].attn_type not in NO_CACHE
        self._is_shard = layers[0].impl.dcp_world_size > 1 and kv_cache_spec.dcp_sharded
        self._is_by_request = vllm_config.model_config.is_diffusion
        self._inputs = MaskInputs(vllm_config, device)
        most_requests = vllm_config.scheduler_config.max_num_batched_tokens
        self._own_lengths = torch.zeros(most_requests, dtype=torch.int32, device=device)
        self._is_captured = False
        self.supports_draft_decode_metadata_update = not (self._is_shard or self._inputs.restages)
        for layer in layers:
            layer.impl.prepare(
                layer,
                vllm_config,
                device,
                kv_cache_spec.block_size,
                self._is_shard,
                self._causalities(layer),
            )

    def _causalities(self, layer: Any) -> list[Causality]:
        """Those that its steps will have."""
        is_encoder = any("EncoderOnly" in kind.__name__ for kind in type(self).__mro__)
        if is_encoder or layer.attn_type != base.AttentionType.DECODER:
            return [Causality.TWO_WAY]
        if self._is_by_request:
            return [Causality.BY_REQUEST]
        return [Causality.CAUSAL] + [Causality.TWO_WAY] * layer.impl.may_be_two_way

    def build(
        self, common_prefix_len: int, common_attn_metadata: Any, fast_build: bool = False
    ) -> Metadata:
        batch = common_attn_metadata
        starts, table = batch.query_start_loc, batch.block_table_tensor
        if self._has_cache:
            lengths = batch.dcp_local_seq_lens if self._is_shard else batch.seq_lens
            keys = most_keys(
                batch.max_seq_len, table, self.kv_cache_spec.block_size, self._is_captured
            )
            step = Step(
                starts, lengths, batch.max_query_len, keys, page_table=table[: len(lengths)]
            )
        else:
            lengths = torch.sub(starts[1:], starts[:-1], out=self._own_lengths[: len(starts) - 1])
            step = Step(
                starts, lengths, batch.max_query_len, batch.max_query_len, kv_start=starts[:-1]
            )
        causality = Causality.BY_REQUEST
        if isinstance(batch.causal, bool) and not self._is_by_request:
            causality = Causality.CAUSAL if batch.causal else Causality.TWO_WAY
        return Metadata(
            step,
            causality,
            self._inputs.of(batch, causality),
            batch.num_actual_tokens,
            batch.max_query_len,
            starts,
            batch.max_seq_len,
            batch.seq_lens,
            table,
            batch.slot_mapping,
        )

    def build_for_cudagraph_capture(self, common_attn_metadata: Any) -> Metadata:
        self._is_captured = True
        try:
            return self.build(0, common_attn_metadata)
        finally:
            self._is_captured = False

    def update_draft_decode_metadata(self, metadata: Metadata) -> None:
        metadata.step.forget_plans()


def _yes(*_: Any) -> bool:
    return True


class PlainBackend(Abilities, base.AttentionBackend):  # type: ignore[misc]
    supported_kv_cache_dtypes: ClassVar[list[str]] = [
        *("auto", "float16", "bfloat16"),
        *("fp8", "fp8_e4m3", "fp8_e5m2", "fp8_per_token_head", "int8_per_token_head", "nvfp4"),
    ]
    forward_includes_kv_cache_update = False

    supports_alibi_sqrt = supports_attn_type = supports_mm_prefix = staticmethod(_yes)
    supports_non_causal = supports_per_head_quant_scales = supports_rswa = staticmethod(_yes)
    supports_sink = supports_sliding_window = staticmethod(_yes)

    @staticmethod
    def get_impl_cls() -> type[PlainImpl]:
        return PlainImpl

    @staticmethod
    def get_builder_cls() -> type[PlainBuilder]:
        return PlainBuilder

    @classmethod
    def supports_head_size_v(cls, head_size: int, head_size_v: int) -> bool:
        return cls.supports_combination(head_size_v) is None

    @classmethod
    def customize_spec(cls, spec: Any) -> Any:
        mode = spec.kv_quant_mode
        if spec.state_content_bytes is not None or not (mode.is_per_token_head or mode.is_nvfp4):
            return spec
        rows = CacheRows(mode.name.lower(), spec.head_size, spec.head_size_v)
        return replace(spec, state_content_bytes=rows.size_bytes)

    @classmethod
    def validate_configuration(cls, *arguments: Any, **keywords: Any) -> list[str]:
        reasons: list[str] = super().validate_configuration(*arguments, **keywords)
        if keywords.get("use_dcp") and keywords.get("attn_type") != base.AttentionType.DECODER:
            reasons.append("attngen shards only a decoder's own keys for DCP")
        if keywords.get("use_mla"):
            reasons.append("ATTNGEN_MLA is the back end for these layers")
        return reasons

"""One layer of attention that is not latent."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
from vllm.config import get_current_vllm_config
from vllm.distributed import get_dcp_group
from vllm.logger import init_logger
from vllm.model_executor.layers.quantization.utils.quant_utils import kFp8StaticTensorSym
from vllm.platforms import current_platform
from vllm.v1.attention.backend import AttentionImpl, AttentionType
from vllm.v1.attention.ops.dcp import cp_lse_ag_out_rs, dcp_a2a_lse_reduce

from .._functions import append
from .._kernel import Kernel
from .._serving import LayerKernels, kernel_on
from .._visibility import Positions
from . import calibration
from .cache_rows import CacheRows
from .common import CacheBinding, decode_lengths, fp8_type, split_k
from .masks import Causality, Visibility

if TYPE_CHECKING:
    from .backend import Metadata

NO_CACHE = (AttentionType.ENCODER, AttentionType.ENCODER_ONLY)

_logger = init_logger("vllm.attngen")


#: With whether the output is FP8.
_Variant = tuple[Causality, bool]


@dataclass
class _Bound:
    """A layer's kernels, with its cache."""

    tensors: dict[str, Any]
    append: Kernel
    attention: dict[_Variant, LayerKernels]


class PlainImpl(AttentionImpl):  # type: ignore[misc]
    can_return_lse_for_decode = True
    supports_dcp = True
    supports_mtp_with_cp_non_trivial_interleave_size = True

    def __init__(
        self,
        num_heads: int,
        head_size: int,
        scale: float,
        num_kv_heads: int | None = None,
        alibi_slopes: list[float] | None = None,
        sliding_window: int | None = None,
        kv_cache_dtype: str = "auto",
        logits_soft_cap: float | None = None,
        attn_type: str = AttentionType.DECODER,
        kv_sharing_target_layer_name: str | None = None,
        sinks: Any = None,
        use_alibi_sqrt: bool = False,
        chunk_lookback: int = -1,
        **others: Any,
    ) -> None:
        unsupported = [name for name, value in others.items() if value is not None]
        if unsupported or chunk_lookback >= 0:
            raise ValueError(
                f"attngen does not support this model's {(*unsupported, 'chunk_lookback')[0]}"
            )
        self.num_heads, self.num_kv_heads = num_heads, num_kv_heads or num_heads
        self.head_size, self.scale, self.logits_soft_cap = head_size, float(scale), logits_soft_cap
        self.alibi_slopes, self.use_alibi_sqrt, self.sinks = alibi_slopes, use_alibi_sqrt, sinks
        self.sliding_window, self.kv_cache_dtype, self.attn_type = (
            sliding_window,
            kv_cache_dtype,
            attn_type,
        )
        self.kv_sharing_target_layer_name = kv_sharing_target_layer_name
        is_fp8 = attn_type not in NO_CACHE and fp8_type(kv_cache_dtype)
        config = get_current_vllm_config()
        self.may_be_two_way: bool = config.attention_config.use_non_causal
        self._calibration = None
        if calibration.is_asked_for(config) and is_fp8 and kv_sharing_target_layer_name is None:
            self._calibration = calibration.Calibration(config)

    def process_weights_after_loading(self, act_dtype: Any) -> None:
        if self._calibration:
            self._calibration.restart()

    def prepare(
        self,
        layer: Any,
        config: Any,
        device: Any,
        page_size: int,
        is_shard: bool,
        causalities: list[Causality],
    ) -> None:
        """Compiles all that the layer will launch."""
        self._config, self._device, self._is_shard = config, device, is_shard
        layers = config.compilation_config.static_forward_context
        self._writer = layers[self.kv_sharing_target_layer_name or layer.layer_name]
        rows = {"heads": self.num_heads, "kv_heads": self.num_kv_heads, "head_dim": self.head_size}
        rows.update(v_head_dim=layer.head_size_v, dtype=layer.act_dtype)
        cache_dtype = "auto" if self.attn_type in NO_CACHE else self.kv_cache_dtype
        self._rows = CacheRows(cache_dtype, self.head_size, layer.head_size_v)
        scale = "head" if self._writer._k_scale.numel() > 1 else "tensor"
        cache = {"page_size": page_size, "kv_dtype": self._rows.kv_dtype}
        cache["kv_scale"] = "token" if self._rows.scales_tokens else self._rows.kv_dtype and scale
        if self.attn_type in NO_CACHE:
            cache = {"kv_layout": "ragged"}
        else:
            self._append = kernel_on(device, op="append", **rows, **cache)
        if self._calibration:
            self._calibration.prepare(device, {**rows, "kv_scale": scale})

        at, parallel = Positions(), config.parallel_config
        self._keys = {
            **rows,
            **cache,
            "scale": self.scale,
            "softcap": self.logits_soft_cap,
            "split_k": split_k(),
        }
        if is_shard:
            at = Positions.of_shard(
                self.dcp_world_size, self.dcp_rank, parallel.cp_kv_cache_interleave_size
            )
            self._keys.update(heads=self.num_heads * self.dcp_world_size, lse=True)
            self._combine = (
                dcp_a2a_lse_reduce if parallel.dcp_comm_backend == "a2a" else cp_lse_ag_out_rs
            )
        elif self.sinks is not None:
            self._keys.update(sink_logits=True, sink_dtype=self.sinks.dtype)
        self._prepare_slopes(at)
        self._visibility = Visibility(
            at,
            self.sliding_window,
            config.model_config.rswa_window,
            config.model_config.is_mm_prefix_lm and layer.use_mm_prefix,
            layer.mm_prefix_clamp_sliding_window,
        )
        self._kernels: dict[_Variant, LayerKernels] = {}
        self._input_names: dict[Causality, set[str]] = {}
        fuses = config.compilation_config.pass_config.fuse_attn_quant
        for causality in causalities:
            self._compile(causality, False)
            if fuses and self.fused_output_quant_supported(kFp8StaticTensorSym):
                self._compile(causality, True)

    def _prepare_slopes(self, at: Positions) -> None:
        self._slopes = None
        if self.alibi_slopes is None:
            return
        self._slopes = torch.tensor(self.alibi_slopes, dtype=torch.float32, device=self._device)
        if self._is_shard:
            self._slopes = get_dcp_group().all_gather(self._slopes, dim=0)
        if self.use_alibi_sqrt or self._is_shard:
            distance = f"sqrt({at.distance()})" if self.use_alibi_sqrt else at.distance()
            self._keys["score"] = f"score - float.slopes[head] * {distance}"
        else:
            self._keys["alibi"] = True

    def _compile(self, causality: Causality, quantises: bool) -> None:
        keys = self._keys | self._visibility.keys(causality)
        keys["out_dtype"] = current_platform.fp8_dtype() if quantises else None
        # Decode and prefill round differently, so an invariant result comes from the second alone.
        decodes = self.attn_type not in NO_CACHE and keys["split_k"] != "invariant"
        lengths = decode_lengths(self._config) if decodes else []
        slopes = self._slopes if keys.get("alibi") else None
        self._kernels[causality, quantises] = LayerKernels(self._device, keys, lengths).bind(
            alibi_slopes=slopes
        )
        text = f"{keys.get('mask')} {keys.get('score')}"
        self._input_names[causality] = set(re.findall(r"\.(\w+)\[", text))
        self._bound = CacheBinding(self._bind)

    def _bind(self, cache: Any) -> _Bound:
        tensors = self._rows.views(cache)
        attention = {variant: kernels.bind(**tensors) for variant, kernels in self._kernels.items()}
        return _Bound(tensors, self._append.bind(**tensors), attention)

    def _scales(self) -> dict[str, Any]:
        if self._rows.kv_dtype is None or self._rows.scales_tokens:
            return {}
        return {"k_scale": self._writer._k_scale, "v_scale": self._writer._v_scale}

    def do_kv_cache_update(
        self, layer: Any, key: Any, value: Any, kv_cache: Any, slot_mapping: Any
    ) -> None:
        if self.attn_type in NO_CACHE or kv_cache.numel() == 0:
            return
        if (tokens := slot_mapping.shape[0]) != key.shape[0]:
            key, value, slot_mapping = key[:tokens], value[:tokens], slot_mapping[: key.shape[0]]
        tensors = {"k_new": key, "v_new": value, "slots": slot_mapping, **self._scales()}
        if self._calibration:
            self._calibration.launch(**tensors)
        self._bound(kv_cache).append.launch(**tensors)

    def fused_rope_kvcache_supported(self) -> bool:
        """Calibration must see the rotated keys before they are stored."""
        return self.attn_type not in NO_CACHE and self._calibration is None

    def do_rope_and_kv_cache_update(
        self,
        layer: Any,
        query: Any,
        key: Any,
        value: Any,
        positions: Any,
        cos_sin_cache: Any,
        is_neox: bool,
        kv_cache: Any,
        layer_slot_mapping: Any,
    ) -> None:
        """`key` itself stays as it is, since `forward` reads only the cache."""
        if kv_cache.numel() == 0:
            return
        tokens = min(len(layer_slot_mapping), len(key))
        append(
            key[:tokens],
            value[:tokens],
            layer_slot_mapping[:tokens],
            q=query[:tokens],
            positions=positions[:tokens],
            cos_sin=cos_sin_cache,
            rope="neox" if is_neox else "interleaved",
            kv_dtype=self._rows.kv_dtype,
            **self._bound(kv_cache).tensors,
            **self._scales(),
        )

    def fused_output_quant_supported(self, quant_key: Any) -> bool:
        return bool(quant_key == kFp8StaticTensorSym and self.dcp_world_size == 1)

    def forward(
        self,
        layer: Any,
        query: Any,
        key: Any,
        value: Any,
        kv_cache: Any,
        attn_metadata: Metadata | None,
        output: Any,
        output_scale: Any = None,
        output_block_scale: Any = None,
    ) -> Any:
        if output_block_scale is not None:
            raise NotImplementedError("attngen quantises its output only by one static scale")
        if attn_metadata is None:  # vLLM is measuring the model's memory.
            return output.zero_()
        causality = attn_metadata.causality
        variant = causality, output_scale is not None
        if variant not in self._kernels:
            _logger.warning(
                "attngen compiles %s attention, which it did not foresee", causality.name
            )
            self._compile(*variant)
        if self.attn_type in NO_CACHE:
            kernels, tensors = self._kernels[variant], {"k": key, "v": value}
        else:
            kernels, tensors = self._bound(kv_cache).attention[variant], self._scales()
        if names := self._input_names[causality]:
            tensors["inputs"] = {
                name: attn_metadata.inputs.get(name, self._slopes) for name in names
            }
        if self._is_shard:
            return self._attend_to_shards(attn_metadata, kernels, query, tensors, output)
        attn_metadata.step.attend(
            kernels,
            self,
            query,
            out=output,
            out_scale=output_scale,
            sink_logits=self.sinks,
            **tensors,
        )
        return output

    def _attend_to_shards(
        self,
        metadata: Metadata,
        kernels: LayerKernels,
        query: Any,
        tensors: dict[str, Any],
        output: Any,
    ) -> Any:
        """Each rank takes all the group's queries through its own keys, and `lse` joins them."""
        group = get_dcp_group()
        queries = group.all_gather(query.contiguous(), dim=1)
        out = output.new_empty(*queries.shape[:2], output.shape[-1])
        lse = out.new_empty(out.shape[:2], dtype=torch.float32)
        metadata.step.attend(kernels, self, queries, out=out, lse=lse, **tensors)
        out, lse = self._combine(out, lse, group, return_lse=True)
        if self.sinks is None:
            return output.copy_(out)
        return output.copy_(out * torch.sigmoid(lse - self.sinks)[..., None])

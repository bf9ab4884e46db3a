"""One attention layer of an SGLang model, and its kernels."""

from __future__ import annotations

import logging
from typing import Any

import torch
from sglang.srt.layers.radix_attention import AttentionType
from sglang.srt.runtime_context import get_exec

from .._kernel import Kernel
from .._serving import LayerKernels, kernel_on
from .batches import tree_mask

_CACHE_TYPES = (
    *(torch.bfloat16, torch.float16),
    *(torch.float8_e4m3fn, torch.float8_e4m3fnuz, torch.float8_e5m2, torch.float8_e5m2fnuz),
)

_logger = logging.getLogger(__name__)


def _unsupported(module: Any, runner: Any, keys: Any) -> str | None:
    has_images = runner.model_config.is_multimodal
    objections = {
        "cross attention": module.is_cross_attention,
        "attention both ways within images": has_images
        and module.attn_type == AttentionType.DECODER_BIDIRECTIONAL,
        "chunked attention": module.use_irope,
        "a temperature by position": module.xai_temperature_len > 0,
        "windows anchored at their start": module.window_anchor_at_start,
        f"an output of {module.out_dtype}": module.out_dtype not in (None, runner.dtype),
        f"a cap by {module.logit_capping_method}": module.logit_capping_method != "tanh",
        f"a cache of {keys.dtype} {list(keys.shape)}": keys.ndim != 3
        or keys.dtype not in _CACHE_TYPES,
        "a scale on latent keys": runner.use_mla_backend and module.k_scale_float not in (None, 1),
    }
    return next((what for what, objects in objections.items() if objects), None)


class Layer:
    """Making it compiles its kernels: for steps of these many queries, with a tree and without."""

    def __init__(
        self, module: Any, owner: Any, runner: Any, lengths: list[int], tree_lengths: list[int]
    ) -> None:
        pools = runner.token_to_kv_pool.layer_router
        cache = pools.layer(module.layer_id).key()
        if what := _unsupported(module, runner, cache):
            raise ValueError(f"attngen does not support {what}, which layer {module.layer_id} has")
        self.pool = pools.route(module.layer_id).sub_pool
        # A latent model also has layers that attend to the keys that it has expanded.
        self.is_expanded = runner.use_mla_backend and module.qk_head_dim != cache.shape[-1]
        self.is_latent = runner.use_mla_backend and not self.is_expanded
        self._device, self._page_size = cache.device, runner.page_size
        self._lengths = {False: [] if self.is_expanded else lengths, True: tree_lengths}
        self.window = module.sliding_window_size + 1 if module.sliding_window_size >= 0 else None
        self._keys = {
            "heads": module.tp_q_head_num,
            "kv_heads": module.tp_k_head_num,
            "dtype": runner.dtype,
        }
        self._keys.update(head_dim=module.qk_head_dim, v_head_dim=module.v_head_dim)
        self._scales = {}
        if self.is_expanded:
            self._keys["kv_layout"] = "ragged"
        else:
            self._keys.update(page_size=self._page_size, kv_dtype=cache.dtype)
            self._keys["kv_format"] = "mla" if self.is_latent else "plain"
            self._append = kernel_on(self._device, op="append", **self._keys)
        if cache.element_size() == 1 and not self.is_expanded:
            scales = {"k_scale": module.k_scale_float, "v_scale": module.v_scale_float}
            for name in ["k_scale"] if self.is_latent else scales:
                self._scales[name] = cache.new_full((1,), scales[name] or 1, dtype=torch.float32)
        is_invariant = get_exec().deterministic.enable_deterministic_inference
        self._keys.update(
            scale=module.scaling, softcap=module.logit_cap or None, window=self.window
        )
        self._keys["causal"] = module.attn_type != AttentionType.ENCODER_ONLY
        self._keys["split_k"] = "invariant" if is_invariant else "auto"

        # A model passes its sinks only when it runs.
        weights = owner.named_parameters(recurse=False)
        sinks = next((weight.dtype for name, weight in weights if "sink" in name), None)
        self._kernels: dict[tuple[bool, Any], LayerKernels] = {}
        self._bound: dict[tuple[int, bool, Any], tuple[Kernel, LayerKernels]] = {}
        for has_tree in {False, bool(tree_lengths) and not self.is_expanded}:
            self._compile(has_tree, sinks)

    def _compile(self, has_tree: bool, sinks: Any) -> None:
        keys = {**self._keys, "sink_logits": sinks is not None, "sink_dtype": sinks}
        if has_tree:
            keys.update(causal=False, window=None, mask=tree_mask(self.window))
        # Decode and prefill round differently, so an invariant result comes from the second alone.
        lengths = self._lengths[has_tree] if keys["split_k"] == "auto" else []
        self._kernels[has_tree, sinks] = LayerKernels(
            self._device, keys, lengths, prefills=not (has_tree and lengths)
        )

    def attention(self, has_tree: bool, sinks: Any) -> LayerKernels:
        kind = has_tree, None if sinks is None else sinks.dtype
        if kind not in self._kernels:
            _logger.warning("attngen compiles attention with sinks of %s, unforeseen", kind[1])
            self._compile(*kind)
        return self._kernels[kind]

    def on_cache(self, cache: Any, has_tree: bool, sinks: Any) -> tuple[Kernel, LayerKernels]:
        """Append and attention. A draft may be given its target's cache."""
        keys = cache.key()
        kind = keys.data_ptr(), has_tree, None if sinks is None else sinks.dtype
        if kind not in self._bound:
            rows = {"k": keys} if self.is_latent else {"k": keys, "v": cache.value()}
            slots = len(keys) // self._page_size * self._page_size
            pages = {
                name: x[:slots].unflatten(0, (-1, self._page_size)) for name, x in rows.items()
            }
            tensors = pages | self._scales
            self._bound[kind] = (
                self._append.bind(**tensors),
                self.attention(has_tree, sinks).bind(**tensors),
            )
        return self._bound[kind]

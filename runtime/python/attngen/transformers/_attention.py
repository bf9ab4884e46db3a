"""The function that a model's attention layers call."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._native import InvalidArgument
from ..torch import attention
from . import _masks
from ._fp8_cache import scale_of

# Layers also pass on whatever the model was given, so an unknown keyword cannot be an error.
_UNSUPPORTED = ("head_mask", "indices", "block_indices", "sinks")


def _by_token(states: Tensor) -> Tensor:
    return (states if states.stride(-1) == 1 else states.contiguous()).transpose(1, 2)


def _on(device: torch.device, value: Any) -> Any:
    """A model may be spread over devices."""
    if isinstance(value, dict):
        return {name: _on(device, entry) for name, entry in value.items()}
    return value.to(device) if isinstance(value, Tensor) else value


def _mask_keywords(
    module: Any, mask: Any, query: Tensor, key: Tensor, given: dict[str, Any]
) -> dict[str, Any]:
    if isinstance(mask, _masks.Mask):
        lengths = query.shape[2], key.shape[2]
        if mask.lengths is not None and mask.lengths != lengths:
            raise InvalidArgument(
                f"the mask is for {mask.lengths} queries and keys, but the layer has {lengths}"
            )
        return mask.keywords
    if mask is not None:
        whole = (*query.shape[:3], key.shape[2])
        if mask.ndim != 4 or any(size not in (1, full) for size, full in zip(mask.shape, whole)):
            raise InvalidArgument(
                f"the mask has shape {list(mask.shape)}, but must broadcast to {list(whole)}"
            )
        return _masks.of_tensor(mask)
    if given.get("cu_seq_lens_q") is not None:
        raise InvalidArgument("attngen does not support cu_seq_lens_q with no attention mask")
    causal = given.get("is_causal")
    causal = getattr(module, "is_causal", True) if causal is None else causal
    if given.get("sliding_window") and not causal:
        raise InvalidArgument("attngen needs an attention mask for a two-sided sliding_window")
    return {"causal": bool(causal), "window": given.get("sliding_window")}


def _with_bias(keywords: dict[str, Any], bias: Tensor) -> dict[str, Any]:
    inputs = {**keywords.get("inputs", {}), "bias": bias.float()}
    slot = "kv_pos"
    if "kv_start" in keywords:
        inputs["start"], slot = keywords["kv_start"], "int.start[batch] + kv_pos"
    score = (
        f"{keywords.get('score', 'score')} + float.bias[batch, head, {_masks.QUERY_ROW}, {slot}]"
    )
    return {**keywords, "score": score, "inputs": inputs}


def attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Any = None,
    dropout: float = 0.0,
    scaling: float | None = None,
    softcap: float | None = None,
    s_aux: Tensor | None = None,
    position_bias: Tensor | None = None,
    **given: Any,
) -> tuple[Tensor, None]:
    """Takes [batch, heads, length, head_dim], and gives [batch, length, heads, head_dim]."""
    if dropout:
        raise InvalidArgument("attngen has no dropout; call model.eval()")
    if given.get("output_attentions"):
        raise InvalidArgument('attngen gives no attention weights; use attn_implementation="eager"')
    for name in _UNSUPPORTED:
        if given.get(name) is not None:
            raise InvalidArgument(f"attngen does not support this model's {name}")
    if query.dtype not in (torch.bfloat16, torch.float16):
        raise InvalidArgument(
            f"the queries are {query.dtype}; load the model with dtype=torch.bfloat16 or float16"
        )
    keywords = _mask_keywords(module, attention_mask, query, key, given)
    if position_bias is not None:
        keywords = _with_bias(keywords, position_bias)
    out = attention(
        _by_token(query),
        _by_token(key),
        _by_token(value),
        k_scale=scale_of(key),
        v_scale=scale_of(value),
        sink_logits=None if s_aux is None else s_aux.float(),
        scale=scaling,
        softcap=softcap,
        **_on(query.device, keywords),
    )
    return out, None

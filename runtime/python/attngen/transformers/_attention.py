"""The function that a model's attention layers call."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._native import InvalidArgument
from ..torch import attention
from . import _masks
from ._mask_object import Mask
from ._narrow_cache import keywords_of

# Layers also pass on whatever the model was given, so an unknown keyword cannot be an error.
_UNSUPPORTED = ("head_mask", "block_indices", "sinks")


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
    if isinstance(mask, Mask):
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
    if "q_start" in keywords:
        raise InvalidArgument("attngen does not support a position bias over packed sequences")
    inputs = {**keywords.get("inputs", {}), "bias": bias.float().contiguous()}
    slot = "kv_pos"
    if "kv_start" in keywords:
        inputs["start"], slot = keywords["kv_start"], "int.start[batch] + kv_pos"
    score = (
        f"{keywords.get('score', 'score')} + float.bias[batch, head, {_masks.QUERY_ROW}, {slot}]"
    )
    return {**keywords, "score": score, "inputs": inputs}


def _listed(indices: Tensor, mask: Any, key: Tensor, value: Tensor) -> dict[str, Any]:
    """`indices` are each query's keys, or -1. They come to count through one pool, in place."""
    requests, heads, length, _ = key.shape
    listed = (indices >= 0) & (indices < length)
    if mask is not None:  # Some versions also list keys that it hides.
        flags = (
            mask[:, 0].expand(requests, indices.shape[1], -1).gather(-1, indices.long() * listed)
        )
        listed &= flags > torch.finfo(flags.dtype).min if flags.is_floating_point() else flags
    firsts = torch.arange(requests, device=key.device)[:, None, None] * (heads * length)
    keywords = {"kv_index": (indices + firsts).where(listed, -1).int().flatten(0, 1)}
    for name, states in (("k", key.contiguous()), ("v", value.contiguous())):
        columns = states.shape[-1]
        shape = ((requests - 1) * heads + 1) * length, heads, columns
        keywords[name] = states.as_strided(shape, (columns, length * columns, 1))
    return keywords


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
    indices: Tensor | None = None,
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
    if torch.is_autocast_enabled(query.device.type):
        dtype = torch.get_autocast_dtype(query.device.type)
        query, key, value = (
            x if x.element_size() == 1 else x.to(dtype) for x in (query, key, value)
        )
    if query.dtype not in (torch.bfloat16, torch.float16):
        raise InvalidArgument(
            f"the queries are {query.dtype}; load the model with dtype=torch.bfloat16 or float16, "
            "or use autocast"
        )
    tensors = {"q": _by_token(query), "k": _by_token(key), "v": _by_token(value)}
    if indices is not None and indices.ndim == 3 and position_bias is None:
        keywords = _listed(indices, attention_mask, key, value)
    elif indices is not None and attention_mask is None:
        raise InvalidArgument(f"attngen does not support indices of shape {list(indices.shape)}")
    else:
        keywords = _mask_keywords(module, attention_mask, query, key, given)
    if position_bias is not None:
        keywords = _with_bias(keywords, position_bias)
    if "q_start" in keywords:
        tensors = {name: states.flatten(0, 1) for name, states in tensors.items()}
    out = attention(
        **tensors | _on(query.device, keywords),
        **keywords_of(key) | keywords_of(value),
        sink_logits=s_aux,
        scale=scaling,
        softcap=softcap,
    )
    return out.view(query.shape[0], query.shape[2], *out.shape[-2:]), None

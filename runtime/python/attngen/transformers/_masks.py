"""A model's mask as lengths and keys of a spec, made once for each forward pass."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import torch
from transformers import masking_utils as masks
from transformers.utils.import_utils import is_tracing

QUERY_ROW = "q_pos - (kv_len - q_len)"


@dataclass
class Mask:
    """Stands where a mask tensor would."""

    keywords: dict[str, Any]  # For attention.
    lengths: tuple[int, int] | None = None  # Of the queries and keys that it was made for.

    ndim = 4  # So that transformers takes it for a finished mask.


def of_tensor(mask: torch.Tensor) -> dict[str, Any]:
    """[batch, heads, queries, keys], of flags or addends. Clamped indices broadcast it."""
    entry = f"mask[batch, head, {QUERY_ROW}, kv_pos]"
    if not mask.is_floating_point():
        return {"causal": False, "mask": f"int.{entry} != 0", "inputs": {"mask": mask.int()}}
    # A hidden key has the type's least value, which is finite.
    bias = mask.float().masked_fill(mask <= torch.finfo(mask.dtype).min, -torch.inf)
    keys = {"mask": f"float.{entry} > -inf", "score": f"score + float.{entry}"}
    return {"causal": False, **keys, "inputs": {"mask": bias}}


def _is_made_by(function: Any, example: Any) -> bool:
    return getattr(function, "__code__", None) is example.__code__


_CONJUNCTION = masks.and_masks()
_WINDOW = masks.sliding_window_overlay(1)
_TWO_SIDED_WINDOW = masks.sliding_window_bidirectional_overlay(1)


def _keys_of(function: Any) -> dict[str, Any] | None:
    """None unless the mask is one of those that transformers itself defines and a spec has."""
    if function is masks.causal_mask_function:
        return {"causal": True}
    if function is masks.bidirectional_mask_function:
        return {"causal": False}
    terms = function.__closure__[0].cell_contents if _is_made_by(function, _CONJUNCTION) else []
    if len(terms) == 2:
        overlay, base = terms
        if base is masks.causal_mask_function and _is_made_by(overlay, _WINDOW):
            return {"causal": True, "window": overlay.__closure__[0].cell_contents}
        if base is masks.bidirectional_mask_function and _is_made_by(overlay, _TWO_SIDED_WINDOW):
            return {"causal": False, "window": overlay.__closure__[0].cell_contents + 1}
    return None


def _padded(keys: dict[str, Any], end: torch.Tensor, real: torch.Tensor) -> dict[str, Any]:
    """`real` flags the slots that are no padding, and the keys lie before slot `end`."""
    slots = torch.arange(real.shape[1], device=real.device)
    real = real & (slots < end[:, None])
    start = torch.minimum((real.cumsum(1) == 0).sum(1, dtype=torch.int32), end)
    stop = start + real.sum(1, dtype=torch.int32)
    # Only padding sees the padding to its right, and a plain two-sided mask has no positions.
    shortens = not keys["causal"] and "window" not in keys
    if (
        not is_tracing(real)  # Under a compiler or a stream's capture, values cannot be read.
        and (keys["causal"] or shortens)
        and torch.equal(real, (slots >= start[:, None]) & (slots < stop[:, None]))
    ):
        return {"kv_start": start, "kv_len": (stop if shortens else end) - start}
    return {"kv_len": end, "mask": "int.real[batch, kv_pos] != 0", "inputs": {"real": real.int()}}


def describe_mask(**arguments: Any) -> Mask:
    """Takes the arguments of transformers' sdpa_mask."""
    padding = arguments.get("attention_mask")
    if isinstance(padding, Mask):
        return padding
    keys = _keys_of(arguments.get("mask_function", masks.causal_mask_function))
    if keys == {"causal": False} and padding is None:
        return Mask(keys)
    lengths = q_length, kv_length = arguments["q_length"], arguments["kv_length"]
    q_offset, kv_offset = arguments.get("q_offset", 0), arguments.get("kv_offset", 0)
    # A static cache has empty slots after the queries' own keys, which only causality hides.
    if keys is None or (not keys["causal"] and "window" in keys and q_length != kv_length):
        never_skipped = {"allow_is_causal_skip": False, "allow_is_bidirectional_skip": False}
        return Mask(of_tensor(masks.sdpa_mask(**{**arguments, **never_skipped})), lengths)
    end = torch.zeros(arguments["batch_size"], dtype=torch.int32, device=arguments.get("device"))
    end += q_offset + q_length - kv_offset if keys["causal"] else kv_length
    if padding is None:
        return Mask({**keys, "kv_len": end}, lengths)
    padding = masks.prepare_padding_mask(padding, kv_length, kv_offset)
    real = padding[:, kv_offset : kv_offset + kv_length].bool()
    return Mask({**keys, **_padded(keys, end, real)}, lengths)

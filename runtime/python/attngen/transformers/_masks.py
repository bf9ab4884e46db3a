"""A model's mask as lengths and keys of a spec, made once for each forward pass."""

from __future__ import annotations

import functools
import sys
from typing import Any

import torch
from transformers import masking_utils as masks
from transformers.utils.import_utils import is_tracing

from .._native import InvalidArgument
from ._mask_object import LazyMask, Mask, TracedMask

QUERY_ROW = "q_pos - (kv_len - q_len)"


def of_tensor(mask: torch.Tensor) -> dict[str, Any]:
    """[batch, heads, queries, keys], of flags or addends. Clamped indices broadcast it."""
    entry = f"mask[batch, head, {QUERY_ROW}, kv_pos]"
    if not mask.is_floating_point():
        return {
            "causal": False,
            "mask": f"bool.{entry}",
            "inputs": {"mask": mask.bool().contiguous()},
        }
    # A hidden key has the type's least value, which is finite.
    bias = mask.float().masked_fill(mask <= torch.finfo(mask.dtype).min, -torch.inf).contiguous()
    keys = {"mask": f"float.{entry} > -inf", "score": f"score + float.{entry}"}
    return {"causal": False, **keys, "inputs": {"mask": bias}}


def _made_by(function: Any, maker: str) -> dict[str, Any] | None:
    """The arguments with which transformers' `maker` made this function, if it did."""
    is_made = getattr(function, "__qualname__", "").startswith(f"{maker}.<locals>.")
    if not is_made or function.__module__ != masks.__name__:
        return None
    cells = (cell.cell_contents for cell in function.__closure__)
    return dict(zip(function.__code__.co_freevars, cells))


def _terms(function: Any) -> list[Any]:
    if both := _made_by(function, "and_masks"):
        return [term for part in both["mask_functions"] for term in _terms(part)]
    # It restarts the positions for each sequence, which only a chunk would notice.
    if remapped := _made_by(function, "remap_positions_for_packed_sequence"):
        terms = _terms(remapped["mask_function"])
        return [*terms, remapped["position_ids"]]
    return [function]


def _facts_of(function: Any) -> dict[str, Any] | None:
    """None unless the mask joins only terms that transformers itself defines and a spec can say."""
    facts: dict[str, Any] = {"causal": False}
    for term in _terms(function):
        if isinstance(term, torch.Tensor):
            facts["positions"] = term
        elif term is masks.causal_mask_function:
            facts["causal"] = True
        elif made := _made_by(term, "sliding_window_overlay"):
            facts.update(
                window=min(made["sliding_window"], facts.get("window", sys.maxsize)),
                is_one_sided=True,
            )
        elif made := _made_by(term, "sliding_window_bidirectional_overlay"):
            facts["window"] = min(made["sliding_window"] + 1, facts.get("window", sys.maxsize))
        elif (made := _made_by(term, "chunked_overlay")) and "chunk" not in facts:
            facts.update(
                chunk=made["chunk_size"], left_padding=made["left_padding"], is_one_sided=True
            )
        elif (made := _made_by(term, "packed_sequence_mask_function")) and "sequences" not in facts:
            facts["sequences"] = made["packed_sequence_mask"]
        elif term is not masks.bidirectional_mask_function:
            return None
    return None if facts.pop("is_one_sided", False) and not facts["causal"] else facts


def _also(keywords: dict[str, Any], condition: str, **inputs: torch.Tensor) -> dict[str, Any]:
    mask = f"{keywords['mask']} && {condition}" if "mask" in keywords else condition
    inputs = {name: tensor.int().contiguous() for name, tensor in inputs.items()}
    return {**keywords, "mask": mask, "inputs": {**keywords.get("inputs", {}), **inputs}}


def _chunked(keywords: dict[str, Any], chunk: int, shifts: torch.Tensor) -> dict[str, Any]:
    """`shifts` are the positions of the first keys. The window skips most of what is hidden."""
    same = " == ".join(f"({at} + int.shift[batch]) // {chunk}" for at in ("q_pos", "kv_pos"))
    return _also(
        {**keywords, "window": min(chunk, keywords.get("window", chunk))}, same, shift=shifts
    )


def _packed(keys: dict[str, Any], facts: dict[str, Any]) -> dict[str, Any]:
    """Each sequence becomes a request, if their number can be read."""
    sequences, chunk = facts["sequences"], facts.get("chunk")
    positions = facts.get("positions", torch.arange(sequences.shape[1], device=sequences.device))
    if chunk:  # Each chunk is then a sequence of its own.
        chunks = (positions - facts["left_padding"][:, None]) // chunk
        sequences = sequences + (chunks.diff(prepend=chunks[:, :1]) != 0).cumsum(1)
    if is_tracing(sequences):
        return _also(
            keys, "int.sequence[batch, q_pos] == int.sequence[batch, kv_pos]", sequence=sequences
        )
    begins = sequences.diff(prepend=sequences[:, :1] - 1) != 0
    starts = torch.nn.functional.pad(begins.flatten(), (0, 1), value=True).nonzero()[:, 0].int()
    lengths = starts.diff()
    return {
        **keys,
        "q_start": starts,
        "kv_start": starts[:-1],
        "kv_len": lengths,
        "max_q_len": int(lengths.max()),
    }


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
    return {"kv_len": end, "mask": "bool.real[batch, kv_pos]", "inputs": {"real": real}}


def _keywords(arguments: dict[str, Any]) -> dict[str, Any] | None:
    """None if only a tensor can hold the mask."""
    facts = _facts_of(arguments.get("mask_function", masks.causal_mask_function))
    padding, q_length, kv_length = (
        arguments.get(name) for name in ("attention_mask", "q_length", "kv_length")
    )
    # A static cache has empty slots after the queries' own keys, which only causality hides.
    if facts is None or (not facts["causal"] and "window" in facts and q_length != kv_length):
        return None
    keys: dict[str, Any] = {name: facts[name] for name in ("causal", "window") if name in facts}
    if "sequences" in facts:
        return _packed(keys, facts) if padding is None and q_length == kv_length else None
    if "positions" in facts:
        return None
    if keys == {"causal": False} and padding is None:
        return keys
    q_offset, kv_offset = arguments.get("q_offset", 0), arguments.get("kv_offset", 0)
    end = torch.zeros(arguments["batch_size"], dtype=torch.int32, device=arguments.get("device"))
    end += q_offset + q_length - kv_offset if keys["causal"] else kv_length
    keywords = {**keys, "kv_len": end}
    if padding is not None:
        padding = masks.prepare_padding_mask(padding, kv_length, kv_offset)
        keywords |= _padded(keys, end, padding[:, kv_offset : kv_offset + kv_length].bool())
    if "chunk" not in facts:
        return keywords
    shifts = kv_offset + keywords.get("kv_start", 0) - facts["left_padding"]
    if not is_tracing(shifts) and not shifts.any():
        return {**keywords, "chunk": facts["chunk"]}
    return _chunked(keywords, facts["chunk"], shifts)


def _check_model_calls_attention(config: Any) -> None:
    model = sys.modules.get(type(config).__module__.replace(".configuration_", ".modeling_"))
    is_own = type(config).__module__.startswith("transformers.models.")
    if is_own and model is not None and not hasattr(model, "ALL_ATTENTION_FUNCTIONS"):
        raise InvalidArgument(
            f"{config.model_type} has an attention of its own, which transformers cannot replace; "
            'use attn_implementation="eager"'
        )


def describe_mask(**arguments: Any) -> Any:
    """Takes the arguments of transformers' sdpa_mask."""
    if isinstance(arguments.get("attention_mask"), Mask):
        return arguments["attention_mask"]
    arguments.update(allow_is_causal_skip=False, allow_is_bidirectional_skip=False)
    lengths = arguments["q_length"], arguments["kv_length"]
    keywords = _keywords(arguments)
    fits_any = keywords is not None and keywords.keys() == {"causal"}
    keywords = keywords or of_tensor(masks.sdpa_mask(**arguments))
    if torch.compiler.is_compiling():
        return TracedMask(keywords, None if fits_any else lengths)
    _check_model_calls_attention(arguments.get("config"))
    # A static cache moves its offset in place.
    arguments = {
        name: x.clone() if name.endswith("offset") and torch.is_tensor(x) else x
        for name, x in arguments.items()
    }
    dtype = arguments.get("dtype") or torch.float32
    element = torch.empty((), dtype=dtype, device=arguments.get("device"))
    mask = element.expand(arguments["batch_size"], 1, *lengths).as_subclass(LazyMask)
    mask.keywords, mask.lengths = keywords, None if fits_any else lengths
    mask.dense = functools.cache(lambda: masks.eager_mask(**arguments))
    return mask

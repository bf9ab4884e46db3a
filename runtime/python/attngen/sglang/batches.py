"""A batch of SGLang's as lengths, and a tree of drafts as the inputs of a mask."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import torch
from sglang.kernels.ops.speculative.spec_tree import TreeMaskMode
from sglang.srt.speculative.eagle_utils import default_tree_mask_mode

_ROW, _PREFIX = "q_pos - (kv_len - q_len)", "int.prefix[batch]"


def tree_mask(window: int | None) -> str:
    """A draft sees its request's `prefix` keys, and the later ones that `tree` flags."""
    mask = f"(kv_pos < {_PREFIX} || bool.tree[batch, {_ROW}, kv_pos - {_PREFIX}])"
    if window is None:
        return mask
    oldest = f"{_PREFIX} - {window - 1}"
    in_window = f"kv_pos >= {_PREFIX} || kv_pos >= {oldest} + int.depth[batch, {_ROW}]"
    return f"{mask} && kv_pos >= {oldest} && ({in_window})"


@dataclass
class Lengths:
    q_start: Any
    kv_len: Any
    max_q_len: int
    most_later_keys: int = 0  # Than the batch's seq_lens.
    tree: dict[str, Any] = field(default_factory=dict)


def _uniform(batch: Any, queries: int, later_keys: Any, most_later_keys: int) -> Lengths:
    kept = batch.seq_lens[: batch.batch_size]
    starts = torch.arange(
        0, len(kept) * queries + 1, queries, dtype=torch.int32, device=kept.device
    )
    return Lengths(starts, (kept + later_keys).int(), queries, most_later_keys)


def _with_tree(lengths: Lengths, batch: Any, flags: Any) -> Lengths:
    depth = flags.sum(-1, dtype=torch.int32) - 1
    lengths.tree = {
        "prefix": batch.seq_lens[: batch.batch_size].int(),
        "tree": flags,
        "depth": depth,
    }
    return lengths


def _draft_flags(mask: Any, prefixes: Any, drafts: int, is_eagle: bool) -> Any:
    """[requests, drafts, drafts], from rows that may begin with a flag for each earlier key."""
    indices = torch.arange(drafts, device=prefixes.device)
    if mask is None:
        return (indices[:, None] >= indices).repeat(len(prefixes), 1, 1)
    if is_eagle and default_tree_mask_mode() == TreeMaskMode.QLEN_ONLY:
        prefixes = torch.zeros_like(prefixes)
    widths = prefixes + drafts
    firsts = (widths.cumsum(0) - widths) * drafts + prefixes
    entries = (firsts[:, None] + widths[:, None] * indices)[..., None] + indices
    # A graph's padding requests lie past the mask.
    return mask.flatten()[entries.clamp(max=mask.numel() - 1)].bool()


def of_batch(batch: Any, drafts: int, verifies_trees: bool, is_eagle: bool) -> Lengths:
    mode, speculation = batch.forward_mode, batch.spec_info
    if mode.is_decode_or_idle():
        return _uniform(batch, 1, 0, 0)
    if getattr(speculation, "num_tokens_per_req", 0) > 0:
        drafts = speculation.num_tokens_per_req
    if mode.is_target_verify():
        lengths = _uniform(batch, drafts, drafts, drafts)
        if not verifies_trees:
            return lengths
        prefixes = batch.seq_lens[: batch.batch_size]
        return _with_tree(
            lengths, batch, _draft_flags(speculation.custom_mask, prefixes, drafts, is_eagle)
        )
    if mode.is_draft_extend_v2():
        return _uniform(batch, drafts, 0, 0)
    queries, on_host = batch.extend_seq_lens, batch.extend_seq_lens_cpu
    starts = torch.nn.functional.pad(queries.cumsum(0, dtype=torch.int32), (1, 0))
    return Lengths(starts, batch.seq_lens.int(), int(max(queries if on_host is None else on_host)))


def of_draft_step(batch: Any, step: int, steps: int, branches: int) -> Lengths:
    """The branches are one request's queries, so that its earlier keys are read once for all."""
    later_keys = (branches - 1) * steps + step + 1
    lengths = _uniform(batch, branches, later_keys, later_keys)
    if branches == 1:
        return lengths
    # Each branch has a slot for each step, as SGLang allows trees only in pages of one.
    device = lengths.kv_len.device
    slots, rows = (torch.arange(count, device=device) for count in (branches * steps, branches))
    own = (slots // steps == rows[:, None]) & (slots % steps <= step)
    return _with_tree(lengths, batch, own.expand(batch.batch_size, -1, -1))

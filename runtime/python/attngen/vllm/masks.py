"""Which keys a query of vLLM's sees, as a spec's keys, and the tensors that those read."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from vllm.utils.torch_utils import async_tensor_h2d

from .._visibility import Positions

_ROW = "int.starts[batch] + q_pos - (kv_len - q_len)"


class Causality(enum.Enum):
    CAUSAL = enum.auto()
    TWO_WAY = enum.auto()
    BY_REQUEST = enum.auto()


@dataclass(frozen=True)
class Visibility:
    """Of one layer."""

    at: Positions
    window: int | None
    window_after_prompt: int | None  # It hides no key of the prompt.
    sees_images: bool  # Whose tokens see each other both ways.
    window_hides_images: bool

    def keys(self, causality: Causality) -> dict[str, Any]:
        at, is_causal = self.at, causality is Causality.CAUSAL
        is_plain = at == Positions() and not (self.sees_images or self.window_after_prompt)
        if is_plain and causality is not Causality.BY_REQUEST:
            return {"causal": is_causal, "window": self.window}
        before = self.window - 1 if self.window and not self.window_after_prompt else None
        conditions = at.within(before, 0 if is_causal else before)
        if causality is Causality.BY_REQUEST:
            conditions.append(f"(int.causal[batch] == 0 || {at.within(None, 0)[0]})")
        if self.window_after_prompt:
            recent = " && ".join(at.within(self.window_after_prompt - 1, None))
            conditions.append(f"({at.key} < int.prompt[batch] || {recent})")
        mask = " && ".join(conditions)
        if mask and self.sees_images:
            # No image is longer than `reach`, and so the keys beyond it are skipped.
            image = at.within("int.reach[0]", "int.reach[0]")
            image += [f"{at.key} >= int.first[{_ROW}]", f"{at.key} <= int.last[{_ROW}]"]
            image += at.within(before if self.window_hides_images else None, None)
            mask += " || " + " && ".join(image)
        return {"causal": False, "mask": mask}


class MaskInputs:
    """Buffers that keep their addresses, for graphs."""

    def __init__(self, config: Any, device: Any) -> None:
        self._sees_images = config.model_config.is_mm_prefix_lm
        self._sees_prompts = config.model_config.rswa_window is not None
        self._most_tokens = config.scheduler_config.max_num_batched_tokens
        self._ranges = torch.zeros(
            1 + 2 * self._most_tokens * self._sees_images, dtype=torch.int32, device=device
        )
        self._causal, self._prompt = self._ranges.new_zeros(2, self._most_tokens)

    @property
    def restages(self) -> bool:
        return bool(self._sees_images or self._sees_prompts)

    def of(self, batch: Any, causality: Causality) -> dict[str, Any]:
        requests = batch.num_reqs
        inputs = {"total": batch.seq_lens, "starts": batch.query_start_loc}
        if causality is Causality.BY_REQUEST:
            self._causal[:requests] = (
                batch.causal[:requests] if torch.is_tensor(batch.causal) else batch.causal
            )
            inputs["causal"] = self._causal
        if self._sees_prompts:
            prompts = batch.seq_lens if batch.rswa_prefix_lens is None else batch.rswa_prefix_lens
            self._prompt[:requests].copy_(prompts[:requests], non_blocking=True)
            inputs["prompt"] = self._prompt
        if self._sees_images:
            async_tensor_h2d(self._image_ranges(batch), out=self._ranges)
            reach, first, last = self._ranges.split([1, self._most_tokens, self._most_tokens])
            inputs.update(reach=reach, first=first, last=last)
        return inputs

    def _image_ranges(self, batch: Any) -> Any:
        """The longest image, and for each query the first and the last position of its own."""
        table = np.zeros(len(self._ranges), np.int32)
        first, last = table[1:].reshape(2, -1)
        last[:] = -1
        starts = batch.query_start_loc_cpu.numpy()
        for request, ranges in (batch.mm_req_doc_ranges or {}).items():
            begin, end = starts[request : request + 2]
            # The bound is exact for a request that is still in its prompt.
            shift = end - int(batch.seq_lens_cpu_upper_bound[request])
            for low, high in ranges:
                rows = slice(max(low + shift, begin), max(min(high + 1 + shift, end), 0))
                if rows.start < rows.stop:
                    first[rows], last[rows], table[0] = low, high, max(table[0], high - low)
        return table

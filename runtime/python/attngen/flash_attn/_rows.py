"""Rows of queries, keys and values, in the forms that kernels read."""

from __future__ import annotations

import torch
from torch import Tensor

from ._checks import check_rank


class Rows:
    """Requests' tokens: [total, heads, columns] with their starts, or else a batch of four axes."""

    def __init__(
        self, name: str, given: Tensor, starts_name: str = "", starts: Tensor | None = None
    ) -> None:
        self.given, self.given_starts = given, starts
        if starts is None:
            check_rank(name, given, "batch_size, seqlen, nheads, headdim", 4)
            self.requests: int = given.shape[0]
        else:
            check_rank(name, given, "total, nheads, headdim", 3)
            check_rank(starts_name, starts, "batch_size + 1", 1)
            self.given_starts, self.requests = dense(starts), starts.shape[0] - 1

    def count(self, value: int) -> Tensor:
        """The same for each request."""
        return self.given.new_full((self.requests,), value, dtype=torch.int32)

    def lengths(self) -> Tensor:
        starts = self.given_starts
        return self.count(self.given.shape[1]) if starts is None else starts.diff()

    def places(self) -> tuple[Tensor, Tensor]:
        """Each token's request, and its index there. Padding counts on from the last request."""
        shape, starts = self.given.shape[:-2], self.given_starts
        first, last = (torch.arange(n, device=self.given.device) for n in (shape[0], shape[-1]))
        if starts is None:
            return first[:, None].expand(shape), last.expand(shape)
        owners = torch.searchsorted(starts[1:-1], first.int(), right=True)
        return owners, first - starts[owners]


def dense(tensor: Tensor) -> Tensor:
    return tensor if tensor.stride()[-1] == 1 else tensor.contiguous()


def is_readable(tensor: Tensor) -> bool:
    columns: int = tensor.shape[-1]
    return columns >= 16 and columns % 8 == 0 and tensor.stride()[-1] == 1


def readable(tensor: Tensor) -> Tensor:
    """Itself, or a copy whose rows are contiguous, and padded to a width that kernels take."""
    if is_readable(tensor):
        return tensor
    columns = tensor.shape[-1]
    padded = tensor.new_zeros((*tensor.shape[:-1], max(16, (columns + 7) // 8 * 8)))
    padded[..., :columns] = tensor
    return padded


def rotated(rows: Tensor, cos: Tensor, sin: Tensor, positions: Tensor, interleaved: bool) -> Tensor:
    """Turns the pairs of the first columns, which are neighbours or else half of them apart."""
    pairs = cos.shape[1]
    positions = positions.clamp(0, cos.shape[0] - 1)
    cos, sin = (table[positions].unsqueeze(-2).float() for table in (cos, sin))
    first, second = slice(pairs), slice(pairs, 2 * pairs)
    if interleaved:
        first, second = slice(0, 2 * pairs, 2), slice(1, 2 * pairs, 2)
    x, y = rows[..., first].float(), rows[..., second].float()
    result = rows.clone()
    result[..., first], result[..., second] = x * cos - y * sin, x * sin + y * cos
    return result

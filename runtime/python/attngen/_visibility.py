"""Masks and scores over positions that are not a request's own, as expressions."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Positions:
    """A query's and a key's place in the whole sequence."""

    query: str = "q_pos"
    key: str = "kv_pos"
    is_shard: bool = False

    @staticmethod
    def of_shard(ranks: int, rank: int, run: int = 1) -> Positions:
        """Where ranks take `run` keys in turn. The input `total` has the whole lengths."""
        key = f"(kv_pos * {ranks} + {rank})"
        if run > 1:
            key = f"((kv_pos // {run} * {ranks} + {rank}) * {run} + kv_pos % {run})"
        return Positions("(q_pos + (int.total[batch] - kv_len))", key, True)

    def within(self, before: int | str | None, after: int | str | None) -> list[str]:
        """The conditions for a key to lie at most so far before and after the query."""
        sides = []
        if before is not None:
            sides.append(f"{self.key} >= {self.query} - {before}")
        if after is not None:
            sides.append(f"{self.key} <= {self.query} + {after}")
        # These two change nothing, but can be read as intervals, which spares most keys the rest.
        if self.is_shard and after is not None:
            sides[-1] = f"(kv_pos <= q_pos || {sides[-1]})"
        if self.is_shard and before is not None:
            sides.append(f"kv_pos >= q_pos - {before}")
        return sides

    def distance(self) -> str:
        return f"abs({self.query} - {self.key})"

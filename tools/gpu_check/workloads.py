"""The problems that the GPU check times. All are causal, with pages of 16."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple


class Group(NamedTuple):
    """Requests of equal lengths."""

    requests: int
    q_len: int
    kv_len: int


@dataclass(frozen=True)
class Workload:
    name: str
    groups: tuple[Group, ...]
    heads: int = 32
    kv_heads: int = 8
    head_dim: int = 128
    window: int = 0
    fp8: bool = False
    fp8_queries: bool = False

    @property
    def is_decode(self) -> bool:
        return all(group.q_len == 1 for group in self.groups)

    @property
    def spec(self) -> str:
        return (
            f"op={'decode' if self.is_decode else 'prefill'} heads={self.heads} "
            f"kv_heads={self.kv_heads} head_dim={self.head_dim} window={self.window} "
            f"kv_dtype={'e4m3' if self.fp8 else 'bf16'} "
            f"q_dtype={'e4m3' if self.fp8_queries else 'bf16'}"
        )

    @property
    def requests(self) -> str:
        return ",".join(f"{count}*{q_len}:{kv_len}" for count, q_len, kv_len in self.groups)

    def with_fp8(self) -> Workload:
        return replace(self, name=f"{self.name}-fp8", fp8=True)

    def shrunk(self) -> Workload:
        """The same structure, small enough for the simulator."""
        groups = tuple(
            Group(min(count, 3), max(q_len // 128, 1), kv_len // 128)
            for count, q_len, kv_len in self.groups
        )
        group_size = self.heads // self.kv_heads
        return replace(
            self, groups=groups, heads=2 * group_size, kv_heads=2, window=self.window // 128
        )


def workloads(rehearsal: bool) -> list[Workload]:
    """The most telling come first, since the deadline may cut the list short."""
    main = [
        Workload("decode-uniform", (Group(32, 1, 4096),)),
        Workload("prefill-4k", (Group(1, 4096, 4096),)),
        Workload("decode-skewed", (Group(1, 1, 32768), Group(63, 1, 512))),
        Workload("decode-one-long", (Group(1, 1, 32768),)),
    ]
    more = [
        Workload("prefill-4k-fp8-queries", (Group(1, 4096, 4096),), fp8=True, fp8_queries=True),
        Workload("decode-many-short", (Group(256, 1, 512),)),
        Workload("decode-dim-64", (Group(32, 1, 4096),), heads=64, head_dim=64),
        Workload("prefill-batch", (Group(8, 1024, 1024),)),
        Workload("prefill-chunked", (Group(1, 512, 8192),)),
        Workload("prefill-window", (Group(1, 8192, 8192),), window=1024),
        Workload("prefill-dim-256", (Group(1, 4096, 4096),), heads=16, head_dim=256),
    ]
    chosen = [*main, *(workload.with_fp8() for workload in main), *more]
    return [workload.shrunk() for workload in chosen] if rehearsal else chosen

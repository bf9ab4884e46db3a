"""The problems that the GPU check times. All are causal but the sparse ones."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

LATENT_COLUMNS, ROPE_COLUMNS = 512, 64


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
    softcap: float = 0
    fp8: bool = False
    fp8_queries: bool = False
    kv_format: str = "plain"
    sparse: bool = False  # Each query token lists all of its request's rows, in its own order.
    appends: bool = False  # It only writes the query tokens' keys.
    more_keys: str = ""  # With any, no peer has a kernel for it.

    @property
    def is_latent(self) -> bool:
        return self.kv_format != "plain"

    @property
    def is_decode(self) -> bool:
        return self.max_q_len <= 2

    @property
    def max_q_len(self) -> int:
        return max(group.q_len for group in self.groups)

    @property
    def max_kv_len(self) -> int:
        return max(group.kv_len for group in self.groups)

    @property
    def v_head_dim(self) -> int:
        return LATENT_COLUMNS if self.is_latent else self.head_dim

    @property
    def page_size(self) -> int:
        """vLLM's."""
        return 64 if self.is_latent else 16

    @property
    def spec(self) -> str:
        keys = {
            "op": "append" if self.appends else "decode" if self.is_decode else "prefill",
            "heads": self.heads,
            "kv_heads": self.kv_heads,
            "head_dim": self.head_dim,
            "v_head_dim": self.is_latent and self.v_head_dim,
            "kv_format": self.is_latent and self.kv_format,
            "kv_layout": self.sparse and "indexed",
            "page_size": not self.sparse and self.page_size,
            "q_tokens": self.is_decode and self.max_q_len > 1 and self.max_q_len,
            "window": self.window,
            "softcap": self.softcap,
            "kv_dtype": self.fp8 and "e4m3",
            "q_dtype": self.fp8_queries and "e4m3",
        }
        return " ".join(f"{key}={value}" for key, value in keys.items() if value) + (
            self.more_keys and f" {self.more_keys}"
        )

    @property
    def requests(self) -> str:
        return ",".join(f"{count}*{q_len}:{kv_len}" for count, q_len, kv_len in self.groups)

    def with_fp8(self) -> Workload:
        return replace(self, name=f"{self.name}-fp8", fp8=True)

    def shrunk(self) -> Workload:
        """The same structure, small enough for the simulator."""
        groups = tuple(
            Group(min(count, 2), q_len if q_len <= 2 else q_len // 512 + 2, kv_len // 128)
            for count, q_len, kv_len in self.groups
        )
        kv_heads = min(self.kv_heads, 2)
        heads = kv_heads * self.heads // self.kv_heads
        return replace(
            self, groups=groups, heads=heads, kv_heads=kv_heads, window=self.window // 128
        )


def _latent(name: str, group: Group, heads: int = 128) -> Workload:
    return Workload(name, (group,), heads, 1, LATENT_COLUMNS + ROPE_COLUMNS, kv_format="mla")


def _indexer(name: str, group: Group) -> Workload:
    keys = "op=index kv_scale=token page_size=64"
    return Workload(name, (group,), 64, 1, fp8=True, fp8_queries=True, more_keys=keys)


def workloads(rehearsal: bool) -> list[Workload]:
    """The most telling come first, since the deadline may cut the list short."""
    main = [
        Workload("decode-uniform", (Group(32, 1, 4096),)),
        Workload("prefill-4k", (Group(1, 4096, 4096),)),
        Workload("decode-skewed", (Group(1, 1, 32768), Group(63, 1, 512))),
        Workload("decode-one-long", (Group(1, 1, 32768),)),
    ]
    sparse_decode = _latent("sparse-decode-fp8", Group(64, 1, 2048))
    wide_prefill = Workload("prefill-dim-256", (Group(1, 4096, 4096),), heads=16, head_dim=256)
    more = [
        Workload("mixed", (Group(1, 2048, 4096), Group(48, 1, 2048))),
        _latent("latent-decode", Group(64, 1, 4096)),
        _latent("latent-decode-16-heads", Group(64, 1, 4096), heads=16),
        replace(sparse_decode, kv_format="dsv32", sparse=True),
        replace(_latent("sparse-prefill", Group(1, 1024, 2048)), sparse=True),
        Workload("prefill-4k-fp8-queries", (Group(1, 4096, 4096),), fp8=True, fp8_queries=True),
        Workload("mixed-skewed", (Group(31, 1, 2048), Group(1, 1, 32768), Group(1, 512, 512))),
        Workload("mixed-rank", (Group(127, 1, 1024), Group(1, 1024, 4096)), heads=8, kv_heads=1),
        Workload("decode-one-long-rank", (Group(1, 1, 32768),), heads=8, kv_heads=1),
        _latent("latent-decode-one-long", Group(1, 1, 8192), heads=16),
        replace(_latent("latent-decode-all-fp8", Group(64, 1, 4096)), fp8=True, fp8_queries=True),
        Workload("prefill-dim-64", (Group(1, 4096, 4096),), heads=64, head_dim=64),
        Workload("prefill-dim-512", (Group(1, 4096, 4096),), heads=16, kv_heads=2, head_dim=512),
        replace(wide_prefill, name="prefill-dim-256-fp8-queries", fp8=True, fp8_queries=True),
        Workload("decode-one-short", (Group(1, 1, 1024),)),
        Workload("decode-many-short", (Group(256, 1, 512),)),
        Workload("decode-dim-64", (Group(32, 1, 4096),), heads=64, head_dim=64),
        Workload("decode-softcap", (Group(16, 1, 4096),), heads=16, head_dim=256, softcap=50),
        _latent("latent-decode-2-tokens", Group(64, 2, 4096)),
        Workload("prefill-batch", (Group(8, 1024, 1024),)),
        Workload("prefill-chunked", (Group(1, 512, 8192),)),
        Workload("prefill-window", (Group(1, 8192, 8192),), window=1024),
        wide_prefill,
        Workload("prefill-softcap", (Group(1, 4096, 4096),), heads=16, head_dim=256, softcap=50),
        Workload("append", (Group(1, 4096, 4096),), appends=True),
        Workload("append-fp8", (Group(1, 4096, 4096),), fp8=True, appends=True),
        Workload("append-rope", (Group(1, 4096, 4096),), appends=True, more_keys="rope=neox"),
        *(
            replace(base, name=f"{base.name}-{kind}", more_keys=f"kv_dtype={kind}")
            for base in main[:2]
            for kind in ("int8", "nvfp4", "mxfp4")
        ),
        *(
            replace(sparse_decode, name=name, head_dim=LATENT_COLUMNS, sparse=True, more_keys=keys)
            for name, keys in [
                ("sparse-decode-584", "kv_format=dsv4_584"),
                ("sparse-decode-two-formats", "kv_format=dsv41_fp8 extra_kv_format=dsv41_fp4"),
            ]
        ),
        _indexer("index-decode", Group(64, 1, 16384)),
        _indexer("index-prefill", Group(1, 1024, 8192)),
    ]
    chosen = [*main, *(workload.with_fp8() for workload in main), *more]
    return [workload.shrunk() for workload in chosen] if rehearsal else chosen

"""What the plain and the latent back end share."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import torch
from vllm import envs
from vllm.platforms import current_platform
from vllm.v1.attention.backend import MultipleOf, max_decode_query_len

from .._native import Error
from .._serving import kernel_on, latent_rows

Bound = TypeVar("Bound")


class Abilities:
    """Of both back ends."""

    @staticmethod
    def get_name() -> str:
        return "ATTNGEN"

    @staticmethod
    def get_supported_kernel_block_sizes(kv_cache_spec: Any = None) -> list[Any]:
        return [MultipleOf(1)]

    @classmethod
    def supports_batch_invariance(cls) -> bool:
        return True

    @classmethod
    def supports_combination(cls, head_size: int, *others: Any, **keywords: Any) -> str | None:
        """The library says why it cannot use the device, or heads of this size."""
        device = torch.device(current_platform.device_type)
        try:
            kernel_on(device, op="merge", heads=1, head_dim=head_size)
        except Error as error:
            return f"attngen: {error}"
        return None


def fp8_type(kv_cache_dtype: str) -> Any:
    """None for a cache of 16 bits."""
    if kv_cache_dtype == "fp8_e5m2":
        return torch.float8_e5m2
    return current_platform.fp8_dtype() if kv_cache_dtype.startswith("fp8") else None


def split_k() -> str:
    return "invariant" if envs.VLLM_BATCH_INVARIANT else "auto"


def decode_lengths(config: Any) -> list[int]:
    return [1, 1 + config.num_speculative_tokens, max_decode_query_len(config)]


def most_keys(max_seq_len: int, table: Any, page_size: int, is_captured: bool) -> int:
    """A graph is replayed with any lengths."""
    held: int = table.shape[1] * page_size
    return held if is_captured else min(max_seq_len, held)


def new_latent_rows(rows: Any, rope: Any, slot_mapping: Any) -> dict[str, Any]:
    """As `append` takes them. Either the rows or the slots may be padded."""
    slots = slot_mapping.flatten()[: len(rows)]
    return {"slots": slots, **latent_rows("k_new", rows[: len(slots), None], rope[: len(slots)])}


class CacheBinding(Generic[Bound]):
    """What `bind` makes of a layer's cache, for as long as vLLM keeps that cache."""

    def __init__(self, bind: Callable[[Any], Bound]) -> None:
        self._bind = bind
        self._held: list[tuple[weakref.ref[Any], Bound]] = []

    def __call__(self, cache: Any) -> Bound:
        held = self._held
        if not held or held[0][0]() is not cache:
            # An alias, as views of the tensor itself would keep it alive.
            held[:] = [(weakref.ref(cache, lambda _: held.clear()), self._bind(cache.detach()))]
        return held[0][1]

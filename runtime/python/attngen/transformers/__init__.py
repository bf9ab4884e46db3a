"""Importing this makes attn_implementation="attngen" known to transformers."""

# ruff: noqa: E402 - an older transformers would fail in these imports, and less clearly.
from .. import _versions

_versions.require("transformers")

from transformers import AttentionInterface, AttentionMaskInterface

from ._attention import attend
from ._masks import describe_mask
from ._narrow_cache import NarrowCache

__all__ = ["Fp8Cache", "NarrowCache"]

Fp8Cache = NarrowCache

AttentionInterface.register("attngen", attend)
AttentionMaskInterface.register("attngen", describe_mask)

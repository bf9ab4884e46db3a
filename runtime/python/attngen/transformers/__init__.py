"""Importing this makes attn_implementation="attngen" known to transformers."""

# ruff: noqa: E402 - an older transformers would fail in these imports, and less clearly.
from .. import _versions

_versions.require("transformers")

from transformers import AttentionInterface, AttentionMaskInterface

from ._attention import attend
from ._fp8_cache import Fp8Cache
from ._masks import describe_mask

__all__ = ["Fp8Cache"]

AttentionInterface.register("attngen", attend)
AttentionMaskInterface.register("attngen", describe_mask)

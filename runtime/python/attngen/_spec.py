"""A spec's keys as Python values, to and from the text that the library reads."""

from __future__ import annotations

import numbers
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ._native import InvalidArgument

FP8_TYPES = ("e4m3", "e5m2", "e4m3fnuz", "e5m2fnuz")
#: No two positions are this far apart, so a longer window, chunk or run of sinks means the same.
ENDLESS = 2**30


@dataclass(frozen=True)
class Spec:
    """What a kernel computes, with every default filled in. docs/spec.md defines the keys."""

    op: str
    heads: int
    kv_heads: int
    head_dim: int
    v_head_dim: int
    kv_dtype: str
    q_dtype: str
    scale: float
    dtype: str = "bf16"
    kv_scale: str = "tensor"
    kv_layout: str = "paged"
    page_size: int = 16
    kv_format: str = "plain"
    causal: bool = True
    window: int = 0
    sink_tokens: int = 0
    sink_logits: bool = False
    chunk: int = 0
    softcap: float = 0.0
    alibi: bool = False
    q_tokens: int = 1
    split_k: int | str = "auto"
    lse: bool = False
    k_range: float = 200.0
    v_range: float = 100.0
    q_range: float = 200.0
    mask: str = ""
    score: str = ""


_READERS: dict[str, Any] = {
    "str": str,
    "int": int,
    "float": float,
    "bool": lambda text: text == "true",
    "int | str": lambda text: int(text) if text.isdigit() else text,
}


def read_spec(text: str) -> Spec:
    """Of a resolved spec, as the library prints it."""
    words = (word.split("=", 1) for word in shlex.split(text))
    return Spec(**{key: _READERS[Spec.__annotations__[key]](value) for key, value in words})


def write_keys(keys: Mapping[str, object]) -> str:
    """None stands for the default."""
    return " ".join(
        f"{key}={word_of(key, value)}" for key, value in keys.items() if value is not None
    )


def word_of(key: str, value: object) -> str:
    if key in ("mask", "score"):
        if not isinstance(value, str):
            raise InvalidArgument(f"{key} must be an expression's text, not {type(value).__name__}")
        # A comment would hide the closing quote, and a quote would end the value early.
        lines = [line.partition("#")[0] for line in value.splitlines()]
        if stray := re.search("['\"]", "".join(lines)):
            raise InvalidArgument(f"{key} holds the quote {stray[0]}, which no expression does")
        return "'" + "\n".join(lines) + "'"
    if key in ("window", "chunk", "sink_tokens") and isinstance(value, numbers.Integral):
        value = ENDLESS if int(value) > ENDLESS else value
    # NumPy's types are classes, and torch's and NumPy's dtypes print as their names.
    text = value.__name__ if isinstance(value, type) else str(value)
    if not re.fullmatch(r"[\w.+-]+", text):
        raise InvalidArgument(f"{key} is {text[:60]!r}, but must be one number, flag or name")
    return text

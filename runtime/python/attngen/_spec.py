"""A spec's keys as Python values, to and from the text that the library reads."""

from __future__ import annotations

import numbers
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, make_dataclass
from typing import TYPE_CHECKING, Any

from ._foreign import refuse_keyword
from ._native import InvalidArgument, SpecKey, spec_keys

FP8_TYPES = ("e4m3", "e5m2", "e4m3fnuz", "e5m2fnuz")
#: No two positions are this far apart, so a longer window, chunk or run of sinks means the same.
ENDLESS = 2**30


KEYS = {key.name: key for key in spec_keys()}


def _read(key: SpecKey, text: str) -> object:
    if not text and key.name not in ("mask", "score"):
        return None
    if key.is_flag:
        return text == "true"
    if key.takes_reals:
        return float(text)
    return int(text) if key.takes_counts and text.isdigit() else text


def _field(key: SpecKey) -> Any:
    kinds = {"int": key.takes_counts, "str": key.takes_names, "float": key.takes_reals}
    annotation = " | ".join(kind for kind, taken in kinds.items() if taken) or "bool"
    default = () if key.default_value is None else (_read(key, key.default_value),)
    return (key.name, annotation, *default)


if TYPE_CHECKING:

    @dataclass(frozen=True, init=False)
    class Spec:
        def __init__(self, *values: Any, **keys: Any) -> None: ...
        def __getattr__(self, key: str) -> Any: ...

else:
    # The keys without a default come first.
    Spec = make_dataclass("Spec", sorted(map(_field, KEYS.values()), key=len), frozen=True)
    Spec.__module__ = __name__
    Spec.__doc__ = "What a kernel computes, with every default filled in. See docs/spec.md."


def read_spec(text: str) -> Spec:
    """Of a resolved spec, as the library prints it."""
    words = (word.split("=", 1) for word in shlex.split(text))
    return Spec(**{key: _read(KEYS[key], value) for key, value in words})


def write_keys(keys: Mapping[str, object]) -> str:
    """None stands for the default."""
    return " ".join(
        f"{key}={word_of(key, value)}" for key, value in keys.items() if value is not None
    )


def word_of(key: str, value: object) -> str:
    refuse_keyword(key)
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

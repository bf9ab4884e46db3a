"""The tensors and numbers that a spec's mask and score name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import InvalidArgument


def as_dict(inputs: object) -> dict[Any, Any]:
    if not isinstance(inputs, Mapping):
        raise InvalidArgument(f"inputs must be a dict by name, not {type(inputs).__name__}")
    return dict(inputs)


def read_as_bytes(expression: str, names: Iterable[str]) -> str:
    for name in names:
        expression = re.sub(rf"\b(?i:int)\.(?={re.escape(name)}\s*\[)", "byte.", expression)
    return expression

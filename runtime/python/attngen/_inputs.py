"""The tensors and numbers that a spec's mask and score name."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from typing import Any

from . import _libraries
from ._native import InvalidArgument, Tensor
from ._signature import outer_strides


def bind_inputs(
    declared: Mapping[str, tuple[bool, int]], given: Mapping[str, Any] | None, stream: int
) -> tuple[list[tuple[str, Tensor, list[int]]], list[tuple[str, float, bool]]]:
    """The library itself names an input that is missing, unknown or of the wrong rank."""
    if given is not None and not isinstance(given, Mapping):
        raise InvalidArgument(f"inputs must be a dict by name, not {type(given).__name__}")
    tensors, scalars = [], []
    for name, value in (given or {}).items():
        if not isinstance(name, str):
            raise InvalidArgument(f"inputs has the key {name!r}, which is no name")
        is_float, _ = declared.get(name, (True, 0))
        if isinstance(value, numbers.Real):
            scalars.append((name, float(value), is_float))
            continue
        tensor = _libraries.view(name, value, stream)
        if not tensor.shape:
            raise InvalidArgument(
                f"{name} has no axes: pass a number, or give it one axis and read it as {name}[0]"
            )
        dtype = "float32" if is_float else "int32"
        if name in declared and tensor.dtype != dtype:
            raise InvalidArgument(f"{name} is {tensor.dtype}, but must be {dtype}")
        tensors.append((name, tensor, outer_strides(name, tensor)))
    return tensors, scalars

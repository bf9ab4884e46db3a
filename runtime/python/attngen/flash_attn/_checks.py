"""What FlashAttention's calls check, and say, before attngen sees their arguments."""

from __future__ import annotations

import warnings
from typing import Any

import torch
from torch import Tensor

from .._native import InvalidArgument


def check_rank(name: str, tensor: Tensor, axes: str, rank: int) -> None:
    if tensor.ndim != rank:
        raise InvalidArgument(f"{name} has shape {list(tensor.shape)}, but must be [{axes}]")


def check_shape(name: str, tensor: Tensor, *axes: int | str) -> None:
    shape = tensor.shape
    if shape == axes:
        return
    fits = len(shape) == len(axes)
    for size, axis in zip(shape, axes):
        fits = fits and (isinstance(axis, str) or size == axis)
    if not fits:
        wanted = ", ".join(map(str, axes))
        raise InvalidArgument(f"{name} has shape {list(shape)}, but must be [{wanted}]")


def either(name: str, value: Any, other_name: str, other: Any) -> Any:
    """Of an argument that the versions spell differently."""
    if value is not None and other is not None:
        raise InvalidArgument(f"{name} and {other_name} are the same argument; give one")
    return other if value is None else value


def number(value: Any) -> Any:
    return value if type(value) is int or not isinstance(value, Tensor) else value.item()


def warn(message: str) -> None:
    if not torch.compiler.is_compiling():
        warnings.warn(f"attngen: {message}", stacklevel=2)

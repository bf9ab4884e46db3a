"""The tensors that a spec takes. The library sees only addresses, so they are checked here."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Union

from ._native import InvalidArgument, Kernel, Tensor, TensorAxis

# A size, or the name of one that the first tensor to have it settles.
Axis = Union[int, str]
Shape = tuple[Axis, ...]

_ONE_FEWER = {"requests + 1": "requests", "tokens + 1": "tokens"}


@dataclass(frozen=True)
class Parameter:
    shape: Shape
    dtypes: tuple[str, ...]
    written: bool


Signature = dict[str, Parameter]


def _axis(axis: TensorAxis) -> Axis:
    if axis.extent is not None:
        return axis.extent
    return f"{axis.name} + {axis.surplus}" if axis.surplus else axis.name


def signature_of(kernel: Kernel, given: frozenset[str], whole: bool = True) -> Signature:
    """Of the tensors that are given. If `whole`, they must be all that the kernel needs."""
    signature = {}
    for tensor in kernel.signature(sorted(given)):
        shape = tuple(map(_axis, tensor.axes))
        if tensor.name in given:
            signature[tensor.name] = Parameter(shape, tuple(tensor.types), tensor.is_written)
        elif whole and tensor.is_required:
            raise InvalidArgument(
                f"{tensor.name} is missing: this kernel needs it, as {tensor.types[0]} "
                f"[{', '.join(map(str, shape))}]"
            )
    return signature


def bind(
    signature: Signature, tensors: Mapping[str, Tensor]
) -> tuple[dict[str, int], list[tuple[str, Tensor, list[int]]]]:
    """Gives the sizes of the named axes, and each tensor with the strides of its outer axes."""
    sizes: dict[str, int] = {}
    arguments = []
    for name, parameter in signature.items():
        tensor = tensors[name]
        if tensor.dtype not in parameter.dtypes:
            allowed = " or ".join(parameter.dtypes)
            raise InvalidArgument(f"{name} is {tensor.dtype}, but must be {allowed}")
        _check_shape(name, tensor.shape, parameter.shape, sizes)
        if parameter.written:
            check_writable(name, tensor)
        arguments.append((name, tensor, outer_strides(name, tensor)))
    return sizes, arguments


def _check_shape(name: str, shape: list[int], wanted: Shape, sizes: dict[str, int]) -> None:
    if not shape and wanted == (1,):
        return
    fits = len(shape) == len(wanted)
    for size, axis in zip(shape, wanted) if fits else ():
        if isinstance(axis, int):
            fits &= size == axis
        elif axis in _ONE_FEWER:
            fits &= size > 0 and sizes.setdefault(_ONE_FEWER[axis], size - 1) == size - 1
        else:
            fits &= sizes.setdefault(axis, size) == size
    if not fits:
        known = {**sizes, **{a: sizes[b] + 1 for a, b in _ONE_FEWER.items() if b in sizes}}
        axes = (f"{axis} = {known[axis]}" if axis in known else str(axis) for axis in wanted)
        raise InvalidArgument(f"{name} has shape {shape}, but must be [{', '.join(axes)}]")


def check_writable(name: str, tensor: Tensor) -> None:
    if not tensor.writable:
        raise InvalidArgument(f"{name} is read-only, but this kernel writes it")
    shape, strides = tensor.shape, tensor.stride_bytes
    if 0 in strides and 0 not in shape and any(n > 1 and not s for n, s in zip(shape, strides)):
        raise InvalidArgument(f"{name} is broadcast along an axis, but this kernel writes it")


def outer_strides(name: str, tensor: Tensor) -> list[int]:
    shape, strides, element_bytes = tensor.shape, tensor.stride_bytes, tensor.element_bytes
    if not shape:
        return []
    if 0 in shape:
        shape = [1] * (len(shape) - 1) + [shape[-1]]
    elif shape[-1] > 1 and strides[-1] != element_bytes:
        raise InvalidArgument(
            f"{name}'s last axis must be contiguous, but has a stride of {strides[-1]} bytes"
        )
    # A library may give any stride to an axis that has one entry.
    return [
        stride if shape[axis] > 1 else math.prod(shape[axis + 1 :]) * element_bytes
        for axis, stride in enumerate(strides[:-1])
    ]

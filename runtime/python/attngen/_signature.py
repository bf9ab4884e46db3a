"""The tensors that a spec takes. The library sees only addresses, so they are checked here."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Union

from ._native import InvalidArgument, Tensor
from ._spec import FP8_TYPES, Spec

# A size, or the name of one that the first tensor to have it settles.
Axis = Union[int, str]
Shape = tuple[Axis, ...]

ROPE_COLUMNS = 64
_PACKED_BYTES = {"dsv32": 656, "dsv4": 512}
_INDEX, _FLOAT, _SLOT = ("int32",), ("float32",), ("int64", "int32")
_PACKED = ("uint8", "int8", "e4m3")
_ONE_FEWER = {"requests + 1": "requests", "tokens + 1": "tokens"}


@dataclass(frozen=True)
class Parameter:
    shape: Shape
    dtypes: tuple[str, ...]
    optional: bool = False
    written: bool = False


Signature = dict[str, Parameter]


def signature_of(spec: Spec, given: frozenset[str]) -> Signature:
    """Some shapes depend on which optional tensors are given."""
    if spec.op == "append":
        return _append(spec, given)
    if spec.op == "calibrate":
        return _calibrate(spec, given)
    if spec.op == "merge":
        return _merge(spec)
    return _attention(spec, given)


def _typed(dtype: str) -> tuple[str, ...]:
    return (dtype, "uint8") if dtype in FP8_TYPES else (dtype,)


def _rows(spec: Spec, name: str, outer: Shape, dtype: str, given: frozenset[str]) -> Signature:
    """Queries or keys, whose last columns may lie apart in a latent format."""
    rope = f"{name}_rope"
    if dtype in _PACKED_BYTES:
        rows = {name: Parameter((*outer, _PACKED_BYTES[dtype]), _PACKED)}
        if dtype == "dsv4":
            rows[rope] = Parameter((*outer, ROPE_COLUMNS), ("bf16",))
        return rows
    columns = spec.head_dim - (ROPE_COLUMNS if rope in given else 0)
    rows = {name: Parameter((*outer, columns), _typed(dtype))}
    if spec.kv_format != "plain" and dtype not in FP8_TYPES:
        rows[rope] = Parameter((*outer, ROPE_COLUMNS), (dtype,), optional=True)
    return rows


def _scales(spec: Spec, pool: Shape = (), prefix: str = "") -> Signature:
    shape = {"tensor": (1,), "head": (spec.kv_heads,), "token": (*pool, spec.kv_heads)}
    names = ("k_scale", "v_scale") if spec.kv_format == "plain" else ("k_scale",)
    return {prefix + name: Parameter(shape[spec.kv_scale], _FLOAT) for name in names}


def _cache(spec: Spec, given: frozenset[str], prefix: str = "") -> Signature:
    pool: Shape = (f"{prefix}rows",)
    if spec.kv_layout == "paged":
        pool = ("pages", spec.page_size)
    elif spec.kv_layout in ("dense", "ring"):
        pool = ("requests", "capacity")
    stored = spec.kv_format if spec.kv_format in _PACKED_BYTES else spec.kv_dtype
    cache = _rows(spec, f"{prefix}k", (*pool, spec.kv_heads), stored, given)
    if spec.kv_format == "plain":
        cache[f"{prefix}v"] = Parameter((*pool, spec.kv_heads, spec.v_head_dim), _typed(stored))
    return cache | (_scales(spec, pool, prefix) if stored in FP8_TYPES else {})


def _lists(given: frozenset[str], name: str, start: str, owners: str) -> Signature:
    """One list for each request or token: rows of one width, or flat with their starts."""
    flat = start in given
    return {
        name: Parameter((f"{name}_entries",) if flat else (owners, f"{name}_width"), _INDEX),
        start: Parameter((f"{owners} + 1",), _INDEX, optional=True),
    }


def _places(spec: Spec, given: frozenset[str]) -> Signature:
    if spec.kv_layout == "indexed":
        places = _lists(given, "kv_index", "kv_index_start", "tokens") | _cache(spec, given)
        if any(name.startswith("extra_") for name in given):
            places |= _lists(given, "extra_kv_index", "extra_kv_index_start", "tokens")
            places |= _cache(spec, given, "extra_")
        return places
    places = {
        "q_start": Parameter(("requests + 1",), _INDEX),
        "q_len": Parameter(("requests",), _INDEX, optional=True),
        "kv_len": Parameter(("requests",), _INDEX),
    }
    if spec.kv_layout == "paged":
        places |= _lists(given, "page_table", "page_start", "requests")
    elif spec.kv_layout != "ring":
        places["kv_start"] = Parameter(("requests",), _INDEX, optional=spec.kv_layout == "dense")
    return places | _cache(spec, given)


def _results(spec: Spec) -> Signature:
    rows = ("tokens", spec.heads)
    results = {"out": Parameter((*rows, spec.v_head_dim), (spec.dtype,), written=True)}
    return results | ({"lse": Parameter(rows, _FLOAT, written=True)} if spec.lse else {})


def _attention(spec: Spec, given: frozenset[str]) -> Signature:
    stored = "dsv4" if (spec.kv_format, spec.q_dtype) == ("dsv4", "e4m3") else spec.q_dtype
    signature = _rows(spec, "q", ("tokens", spec.heads), stored, given)
    if stored in FP8_TYPES:
        signature["q_scale"] = Parameter((1,), _FLOAT)
    for name, used in (("sink_logits", spec.sink_logits), ("alibi_slopes", spec.alibi)):
        if used:
            signature[name] = Parameter((spec.heads,), _FLOAT)
    return signature | _places(spec, given) | _results(spec)


def _new_rows(spec: Spec, given: frozenset[str]) -> Signature:
    outer = ("tokens", spec.kv_heads)
    rows = _rows(spec, "k_new", outer, spec.dtype, given)
    if spec.kv_format == "plain":
        rows["v_new"] = Parameter((*outer, spec.v_head_dim), (spec.dtype,))
    return rows | {"slots": Parameter(("tokens",), _SLOT, optional=spec.op == "calibrate")}


def _append(spec: Spec, given: frozenset[str]) -> Signature:
    signature = _new_rows(spec, given)
    for name, parameter in _cache(spec, given).items():
        written = not name.endswith("_scale") or spec.kv_scale == "token"
        signature[name] = replace(parameter, written=written)
    if spec.kv_dtype in FP8_TYPES:
        signature["saturated"] = Parameter((2,), ("int64", "uint64"), optional=True, written=True)
    return signature


def _calibrate(spec: Spec, given: frozenset[str]) -> Signature:
    signature = _new_rows(spec, given)
    results = _scales(spec) | {"calibrated": Parameter((1,), _INDEX)}
    if given & {"q", "q_rope", "q_scale"}:
        signature |= _rows(spec, "q", ("tokens", spec.heads), spec.dtype, given)
        results["q_scale"] = Parameter((1,), _FLOAT)
    return signature | {name: replace(result, written=True) for name, result in results.items()}


def _merge(spec: Spec) -> Signature:
    rows = ("parts", "tokens", spec.heads)
    parts = {
        "out_parts": Parameter((*rows, spec.v_head_dim), (spec.dtype,)),
        "lse_parts": Parameter(rows, _FLOAT),
    }
    return parts | _results(spec)


def check_names(signature: Signature, given: frozenset[str]) -> None:
    if unused := sorted(given - signature.keys()):
        raise InvalidArgument(
            f"this kernel takes no {unused[0]}; its tensors are {', '.join(signature)}"
        )
    for name, parameter in signature.items():
        if not parameter.optional and name not in given:
            raise InvalidArgument(
                f"{name} is missing: this kernel needs it, as {parameter.dtypes[0]} "
                f"[{', '.join(map(str, parameter.shape))}]"
            )


def bind(
    signature: Signature, tensors: Mapping[str, Tensor]
) -> tuple[dict[str, int], list[tuple[str, Tensor, list[int]]]]:
    """Gives the sizes of the named axes, and each tensor with the strides of its outer axes."""
    sizes: dict[str, int] = {}
    arguments = []
    for name, parameter in signature.items():
        if (tensor := tensors.get(name)) is None:
            continue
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

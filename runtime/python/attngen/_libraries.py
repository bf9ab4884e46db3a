"""What DLPack leaves to each array library: its current stream, and making new tensors."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ._native import InvalidArgument, Tensor

_DLPACK_CUDA = (2, 13)
_DLPACK_ROCM = 10
_LEGACY_CUDA_STREAM = 1  # DLPack forbids 0 for CUDA.
_ARRAY_TYPES = (("torch", "Tensor"), ("cupy", "ndarray"), ("numpy", "ndarray"))
_LONG_NAMES = {"bf16": "bfloat16", "f16": "float16", "f32": "float32", "e4m3": "float8_e4m3fn"} | {
    name: f"float8_{name}" for name in ("e5m2", "e4m3fnuz", "e5m2fnuz")
}


class NeedsGradient(InvalidArgument):
    """A tensor requires a gradient, which attngen has none of."""


def _library_of(array: object) -> str | None:
    """It imports none: whoever has a tensor has imported its library."""
    for name, kind in _ARRAY_TYPES:
        if isinstance(array, getattr(sys.modules.get(name), kind, ())):
            return name
    return None


def torch_tensor_type() -> Any:
    """None until a PyTorch with DLPack's C functions is imported."""
    kind = getattr(sys.modules.get("torch"), "Tensor", None)
    return kind if hasattr(kind, "__dlpack_c_exchange_api__") else None


def current_stream(array: Any) -> int:
    """The default stream, for a library that has no current one."""
    library = _library_of(array)
    if library == "torch" and array.is_cuda:
        # torch.cuda.current_stream takes longer than the rest of a launch.
        return int(sys.modules["torch"]._C._cuda_getCurrentRawStream(array.get_device()))
    if library == "cupy":
        return int(sys.modules["cupy"].cuda.get_current_stream(array.device.id).ptr)
    return 0


def stream_handle(stream: Any) -> int:
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if not isinstance(handle, int) or not 0 <= handle < 2**64:
        raise InvalidArgument(f"stream is {stream!r}, but must be a stream or its address")
    return handle


def order_after_torch(arrays: Iterable[Any], stream: int) -> None:
    """Makes `stream` wait for what PyTorch has enqueued, as DLPack does for other libraries."""
    tensor = next((a for a in arrays if _library_of(a) == "torch" and a.is_cuda), None)
    if tensor is None:
        return
    cuda = sys.modules["torch"].cuda
    current = cuda.current_stream(tensor.device)
    is_default = stream in (0, _LEGACY_CUDA_STREAM)
    if current.cuda_stream == (0 if is_default else stream):
        return
    given = (
        cuda.default_stream(tensor.device)
        if is_default
        else cuda.ExternalStream(stream, device=tensor.device)
    )

    def captures(which: Any) -> bool:
        with cuda.stream(which):
            return bool(cuda.is_current_stream_capturing())

    # A wait that crossed the edge of a capture would ruin it.
    if captures(given) == captures(current):
        given.wait_stream(current)


def view(name: str, array: Any, stream: int) -> Tensor:
    """Shares the array's memory, which will be used on `stream`."""
    if not hasattr(array, "__dlpack__"):
        raise InvalidArgument(f"{name} must be a DLPack tensor, not {type(array).__name__}")
    is_torch = _library_of(array) == "torch"
    if is_torch and array.requires_grad and sys.modules["torch"].is_grad_enabled():
        raise NeedsGradient(
            f"{name} requires a gradient, and attngen has none; use torch.no_grad()"
        )
    try:
        return Tensor(_torch_capsule(array) if is_torch else _capsule(array, stream))
    except (BufferError, RuntimeError) as error:
        raise InvalidArgument(f"{name} cannot be used in place: {error}") from None


def _torch_capsule(tensor: Any) -> object:
    torch = sys.modules["torch"]
    if tensor.is_neg():
        raise BufferError("its negation is pending; call resolve_neg()")
    # Unlike __dlpack__, this takes a tensor of a device that is not the current one. The alias
    # keeps the memory, even if the tensor is given other data.
    return torch.utils.dlpack.to_dlpack(tensor.detach())


def _capsule(array: Any, stream: int) -> object:
    kind = array.__dlpack_device__()[0]
    on_gpu = kind in _DLPACK_CUDA or kind == _DLPACK_ROCM
    default = _LEGACY_CUDA_STREAM if kind in _DLPACK_CUDA else 0
    consumer = (stream or default) if on_gpu else None
    try:
        return array.__dlpack__(stream=consumer, max_version=(1, 1), copy=False)
    except TypeError:  # A library from before DLPack 1.0.
        return array.__dlpack__(stream=consumer)


def _make(name: str, like: Any, function: str, *arguments: object, dtype: str) -> Any:
    library = _library_of(like)
    if library is None:
        raise InvalidArgument(
            f"{name} must be given: attngen cannot make a tensor of type {type(like).__name__}"
        )
    module = sys.modules[library]
    kind = getattr(module, _LONG_NAMES.get(dtype, dtype), None)
    if kind is None:
        raise InvalidArgument(f"{name} would be {dtype}, which {library} lacks")
    make = getattr(module, function)
    if library == "cupy":
        with like.device:
            return make(*arguments, dtype=kind)
    place = {"device": like.device} if library == "torch" else {}
    return make(*arguments, dtype=kind, **place)


def empty(name: str, like: Any, shape: Sequence[int], dtype: str) -> Any:
    if _library_of(like) == "torch":
        torch = sys.modules["torch"]
        return like.new_empty(*shape, dtype=getattr(torch, _LONG_NAMES.get(dtype, dtype)))
    return _make(name, like, "empty", tuple(shape), dtype=dtype)


def scratch(like: Any, size: int) -> Any:
    return empty(f"a buffer of {size} bytes", like, (size,), "uint8")


def packed(array: Any) -> Any:
    """[B, L, ...] as [B * L, ...]."""
    return array.reshape(array.shape[0] * array.shape[1], *array.shape[2:])


def full(name: str, like: Any, count: int, value: int) -> Any:
    return _make(name, like, "full", (count,), value, dtype="int32")


def starts(name: str, like: Any, count: int, length: int) -> Any:
    """Of `count` runs of one length, with the end of the last."""
    if length == 0:
        return full(name, like, count + 1, 0)
    if _library_of(like) == "torch":
        torch = sys.modules["torch"]
        return torch.arange(0, (count + 1) * length, length, dtype=torch.int32, device=like.device)
    return _make(name, like, "arange", 0, (count + 1) * length, length, dtype="int32")

"""What stands where a model expects its mask tensor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch.utils._pytree import tree_map_only

from .._native import InvalidArgument

_PROPERTIES = ("shape", "ndim", "dtype", "device", "layout", "requires_grad", "is_cuda", "_base")
_DESCRIBES = {
    *(getattr(torch.Tensor, name).__get__ for name in _PROPERTIES),
    *(
        torch.Tensor.size,
        torch.Tensor.stride,
        torch.Tensor.storage_offset,
        torch.Tensor.dim,
        torch.Tensor.is_floating_point,
    ),
}


class Mask:
    """Keywords for attention. With a `q_start`, the batch is one run of packed sequences."""

    keywords: dict[str, Any]
    lengths: tuple[int, int] | None  # Of the queries and keys that it was made for.


class TracedMask(Mask):
    """For torch.compile, which cannot make a tensor of a class of ours."""

    ndim = 4  # So that transformers takes it for a finished mask.

    def __init__(self, keywords: dict[str, Any], lengths: tuple[int, int] | None) -> None:
        self.keywords, self.lengths = keywords, lengths

    @classmethod
    def __torch_function__(cls, *_: Any, **__: Any) -> Any:
        raise InvalidArgument("this model computes with its mask, so attngen cannot compile it")


class LazyMask(torch.Tensor, Mask):  # type: ignore[misc]
    """It has no elements until a model computes with it, and is then eager attention's mask."""

    dense: Callable[[], torch.Tensor]

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        keywords = keywords or {}
        moves = function is torch.Tensor.to and isinstance(arguments[0], cls)
        if function is torch.Tensor.contiguous or (
            moves and not _names_type(*arguments[1:], *keywords.values())
        ):
            return arguments[0]  # Attention moves what it needs.
        if function not in _DESCRIBES:
            arguments, keywords = tree_map_only(
                cls, lambda mask: mask.dense(), (arguments, keywords)
            )
        with torch._C.DisableTorchFunctionSubclass():
            return function(*arguments, **keywords)


def _names_type(*arguments: Any) -> bool:
    return any(isinstance(argument, (torch.dtype, torch.Tensor)) for argument in arguments)

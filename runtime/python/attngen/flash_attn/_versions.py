"""FlashAttention's later versions order the same arguments differently."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def reordered(function: Callable[..., Any], order: str, fa_version: int) -> Callable[..., Any]:
    """`function`, with its positional arguments in this order, and no probabilities returned."""
    names = order.split()

    def call(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) > len(names):
            raise TypeError(f"{function.__name__} takes at most {len(names)} positional arguments")
        keywords.setdefault("fa_version", fa_version)
        results = function(**dict(zip(names, arguments)), **keywords)
        return results[:2] if isinstance(results, tuple) else results

    call.__name__ = call.__qualname__ = function.__name__
    call.__doc__ = f"{function.__name__}({', '.join(names)})"
    return call

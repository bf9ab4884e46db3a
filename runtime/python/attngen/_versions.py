"""The oldest versions of other libraries that attngen is tested with."""

import importlib
import re

_LEAST = {"torch": (2, 11), "transformers": (5, 8)}


def require(name: str) -> None:
    version = str(importlib.import_module(name).__version__)
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < _LEAST[name]:
        least = ".".join(map(str, _LEAST[name]))
        raise ImportError(f"attngen needs {name} {least} or later, but this is {version}")

"""Attention kernels, generated at run time. See docs/python.md."""

from ._functions import append, attention, calibrate, index, merge
from ._kernel import Kernel, get_kernel
from ._native import CacheMiss, DriverError, Error, InvalidArgument, Plan
from ._native import version as __version__
from ._spec import Spec

__all__ = [
    "CacheMiss",
    "DriverError",
    "Error",
    "InvalidArgument",
    "Kernel",
    "Plan",
    "Spec",
    "__version__",
    "append",
    "attention",
    "calibrate",
    "get_kernel",
    "index",
    "merge",
]

"""The kernels from vLLM's wheel, with stand-ins for the little that they want of the rest of it."""

from __future__ import annotations

import ctypes
import enum
import importlib
import logging
import os
import sys
import types
from typing import Any

import torch


class KVQuantMode(enum.IntEnum):
    NONE = 0
    FP8_PER_TENSOR = 1
    INT8_PER_TOKEN_HEAD = 2
    FP8_PER_TOKEN_HEAD = 3
    INT4_PER_TOKEN_HEAD = 4


def _stand_in(name: str, **members: Any) -> None:
    module = sys.modules[f"vllm.{name}"] = types.ModuleType(f"vllm.{name}")
    vars(module).update(members)


def _is_family(capability: int) -> bool:
    nvidia = torch.cuda.is_available() and not torch.version.hip
    return bool(nvidia and torch.cuda.get_device_capability()[0] == capability // 10)


def _load_driver() -> None:
    """The libraries link against it. With no GPU, a toolkit's stub lets them load."""
    stub = f"{os.environ.get('CUDA_HOME', '/usr/local/cuda')}/lib64/stubs/libcuda.so"
    try:
        ctypes.CDLL("libcuda.so.1" if torch.cuda.is_available() else stub, ctypes.RTLD_GLOBAL)
    except OSError as error:
        raise ImportError(error) from None


def flash_attention_3() -> Any:
    library = importlib.import_module("vllm.vllm_flash_attn")
    _load_driver()
    importlib.import_module(f"{library.__name__}._vllm_fa3_C")  # The interface hides its failure.
    return importlib.import_module(f"{library.__name__}.flash_attn_interface")


def flash_mla() -> Any:
    library = importlib.import_module("vllm.third_party.flashmla")
    _load_driver()
    return importlib.import_module(f"{library.__name__}.flash_mla_interface")


def triton_attention() -> Any:
    triton = importlib.import_module("triton")
    platform = types.SimpleNamespace(
        fp8_dtype=lambda: torch.float8_e4m3fn,
        is_cuda=lambda: not torch.version.hip,
        is_rocm=lambda: False,  # The kernel asks only to find Radeon cards.
        is_xpu=lambda: False,
        is_device_capability_family=_is_family,
    )
    _stand_in("envs", VLLM_BATCH_INVARIANT=False)
    _stand_in("logger", init_logger=logging.getLogger)
    _stand_in("platforms", current_platform=platform)
    _stand_in("triton_utils", triton=triton, tl=triton.language)
    _stand_in("v1.kv_cache_interface", KVQuantMode=KVQuantMode)
    return importlib.import_module("vllm.v1.attention.ops.triton_unified_attention")

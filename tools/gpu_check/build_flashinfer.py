"""Compiles the FlashInfer modules that some workloads will call. It needs nvcc, and no GPU."""

from __future__ import annotations

import argparse
import functools
import importlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from entrants import BUILT_ON_THE_HOST, entrants
from workloads import Workload, workloads

MODULES_AT_ONCE = 4


def builder(name: str, workload: Workload) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    """The function that FlashInfer's own call would compile by, and its arguments."""
    bf16, dim = torch.bfloat16, workload.head_dim
    cache = torch.float8_e4m3fn if workload.fp8 else bf16
    if name == "xqa":
        group = workload.heads // workload.kv_heads
        arguments = (bf16, cache, workload.page_size, dim, group, False, bf16, 1, False)
        return importlib.import_module("flashinfer.xqa").get_xqa_module, arguments
    build = importlib.import_module("flashinfer.prefill").get_batch_prefill_module
    no_rope_or_variants = (0, False, False, False, False)
    backend = name.removeprefix("flashinfer-")
    return build, (backend, bf16, cache, bf16, torch.int32, dim, dim, *no_rope_or_variants)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="+")
    names = parser.parse_args().workloads
    builders = dict.fromkeys(
        builder(name, workload)
        for workload in workloads(rehearsal=False)
        for name in entrants(workload)
        if workload.name in names and name in BUILT_ON_THE_HOST
    )
    with ThreadPoolExecutor(MODULES_AT_ONCE) as pool:
        builds = [pool.submit(functools.partial(build, *given)) for build, given in builders]
    for build in builds:
        build.result()


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""The host's time for one Python call, with the driver's launch left out.

Run it with a Python that has attngen and PyTorch. A library finds its simulator beside itself, so
this runs itself again on a copy, beside which a driver that launches nothing has that name.
"""

from __future__ import annotations

import argparse
import importlib.resources
import os
import shutil
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

SIMULATOR = "libattngen_sim_cuda.so"
REQUESTS, PAGES = 8, 64


def calls() -> dict[str, Callable[[], object]]:
    """A decode step of Llama-3 8B's layer."""
    import attngen.flash_attn
    import attngen.torch
    import torch

    q = torch.zeros(REQUESTS, 32, 128, dtype=torch.bfloat16)
    batch, out = q[:, None], torch.empty_like(q)
    k, v = q.new_zeros(2, REQUESTS * PAGES, 16, 8, 128)
    k_new, v_new = q.new_zeros(2, REQUESTS, 8, 128)
    slots, q_start = torch.arange(REQUESTS), torch.arange(REQUESTS + 1, dtype=torch.int32)
    lengths = q_start.new_full((REQUESTS,), 1000)
    table = torch.arange(REQUESTS * PAGES, dtype=torch.int32).view(REQUESTS, PAGES)
    step = {"q_start": q_start, "kv_len": lengths, "page_table": table, "max_q_len": 1}
    kernel = attngen.get_kernel("llama3-8b-decode")
    size = kernel.workspace_bytes(requests=REQUESTS, tokens=REQUESTS)
    workspace = torch.empty(size, dtype=torch.uint8)
    timed = {
        "torch.empty": lambda: torch.empty(8, 32, 128),
        "Kernel.launch": lambda: kernel.launch(q=q, k=k, v=v, out=out, workspace=workspace, **step),
        "attention": lambda: attngen.attention(q, k, v, **step),
        "attngen.torch.attention": lambda: attngen.torch.attention(q, k, v, **step),
        "flash_attn_with_kvcache": lambda: attngen.flash_attn.flash_attn_with_kvcache(
            batch, k, v, cache_seqlens=lengths, block_table=table, causal=True
        ),
        "append": lambda: attngen.append(k_new, v_new, slots, k, v),
    }
    if hasattr(kernel, "bind"):  # An older release may be measured.
        layer = kernel.bind(k=k, v=v, workspace=workspace)
        timed["Kernel.launch, bound"] = lambda: layer.launch(q=q, out=out, **step)
    return timed


def measure(rounds: int) -> None:
    timed = calls()
    least = dict.fromkeys(timed, float("inf"))
    for _ in range(rounds):
        for name, call in timed.items():
            least[name] = min(least[name], timeit.timeit(call, number=200) / 200)
    for name, seconds in least.items():
        print(f"{name:26} {seconds * 1e6:6.1f} us")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lib", type=Path, help="the build's folder of libraries")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.here:
        return measure(arguments.rounds)
    with tempfile.TemporaryDirectory() as folder:
        package, lib = Path(str(importlib.resources.files("attngen"))), Path(folder, "lib")
        shutil.copytree(
            package, Path(folder, "attngen"), ignore=shutil.ignore_patterns("bin", "lib")
        )
        lib.mkdir()
        library = shutil.copy((arguments.lib / "libattngen.so").resolve(), lib)
        shutil.copy(arguments.lib / "libattngen_no_launch.so", lib / SIMULATOR)
        preloaded = f"{(arguments.lib / SIMULATOR).resolve()} {library}"
        variables = {
            **os.environ,
            "LD_PRELOAD": preloaded,
            "ATTNGEN_DEVICE": "sim",
            "PYTHONPATH": folder,
        }
        subprocess.run([sys.executable, *sys.argv, "--here"], env=variables, check=True)


if __name__ == "__main__":
    main()

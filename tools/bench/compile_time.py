#!/usr/bin/env python3
"""Times cold compiles, from a new process to a cubin, and gives their peak memory. Needs ptxas."""

import argparse
import os
import statistics
import sys
import time

PRESETS = (
    "llama3-8b-decode",
    "llama3-8b-decode-fp8",
    "llama3-8b-prefill",
    "llama3-8b-prefill-fp8",
    "gemma2-9b-local-prefill-fp8",
)
RUNS = 5


def compile_once(command: list[str]) -> tuple[float, float]:
    """Seconds of wall time, and the peak MB of attngen or ptxas, whichever is more."""
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attngen", help="the attngen program")
    parser.add_argument("specs", nargs="*", default=PRESETS)
    parser.add_argument("--target", default="sm_90a")
    args = parser.parse_intermixed_args()
    for spec in args.specs:
        options = ["--target", args.target, "--format", "binary", "-o", os.devnull]
        runs = [compile_once([args.attngen, "emit", spec, *options]) for _ in range(RUNS)]
        seconds, megabytes = zip(*runs, strict=True)
        print(f"{spec:32}{statistics.median(seconds):6.2f} s{max(megabytes):6.0f} MB")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Counts the SASS instructions in one trip of attngen's inner loops. A count is not a time.

Decode is counted per KiB of KV loaded, and prefill per 128 x 128 tile of scores at head
dimension 128. Needs ptxas and nvdisasm, and no GPU.
"""

import argparse
import subprocess

from sass_loops import MATRIX, inner_matrix_loop

PRESETS = ("llama3-8b-decode", "llama3-8b-decode-fp8", "llama3-8b-prefill", "llama3-8b-prefill-fp8")
WIDE_COPY_KIB = 32 * 16 / 1024
MMA_PER_TILE = 2 * 128**3 / (16 * 8 * 16)


def count(attngen: str, preset: str, target: str) -> float:
    command = [attngen, "emit", preset, "--target", target, "--format", "isa"]
    path = inner_matrix_loop(subprocess.check_output(command, text=True))
    if "decode" in preset:
        copies = sum(op.startswith("LDGSTS") and ".128" in op for op in path)
        return len(path) / (copies * WIDE_COPY_KIB)
    return len(path) / (sum(bool(MATRIX.match(op)) for op in path) / MMA_PER_TILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attngen", help="the attngen program")
    parser.add_argument("targets", nargs="*", default=["sm_80", "sm_89", "sm_90a", "sm_120"])
    args = parser.parse_args()
    print(f"{'':24}" + "".join(f"{target:>9}" for target in args.targets))
    for preset in PRESETS:
        counts = (count(args.attngen, preset, target) for target in args.targets)
        print(f"{preset:24}" + "".join(f"{figure:9.0f}" for figure in counts))


if __name__ == "__main__":
    main()

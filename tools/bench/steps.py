#!/usr/bin/env python3
"""Counts whole serving steps on the simulator. A count is not a time.

The path is each kernel's instructions on its busiest SM, added up. Balance is that over an even
share, and the products and the memory's traffic are over the least that the step needs.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import compilers

RANK = "heads=8 kv_heads=1 head_dim=128"
STEPS = {
    "Prompt": (f"op=prefill {RANK}", "2048:2048"),
    "Chunk": (f"op=prefill {RANK}", "512:4096"),
    "Mixed": (f"op=prefill {RANK}", "127*1:1024,512:4096"),
    "Skewed": ("llama3-8b-prefill", "31*1:512,1:32768,512:512"),
    "Many decodes": (f"op=decode {RANK}", "2048*1:128"),
    "One long decode": (f"op=decode {RANK}", "1:32768"),
    "MLA, 16 heads": ("deepseek-v3-decode heads=16", "1:8192"),
    "MLA, 128 heads": ("deepseek-v3-decode", "8*1:4096"),
}


def figures(attngen: Path, card: str, spec: str, requests: str) -> str:
    command = [str(attngen), "bench", spec, "--target", card, "--device", "sim"]
    with tempfile.TemporaryDirectory() as scratch:
        output = subprocess.check_output(
            [*command, "--requests", requests, "--json"], env=compilers.environment(Path(scratch))
        )
    (batch,) = json.loads(output)["batches"]
    counts = batch["counts"]
    return (
        f"{counts['busiest_sm_instructions']:>9}{counts['balance']:>9.2f}"
        f"{counts['matrix_flops'] / batch['least_flops']:>10.2f}"
        f"{counts['dram_read_bytes'] / batch['least_bytes']:>8.2f}{counts['plan_instructions']:>8}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attngen", type=Path, help="the attngen program")
    parser.add_argument("cards", nargs="*", default=["h100", "mi300x"])
    args = parser.parse_args()
    print(f"{'':26}{'path':>9}{'balance':>9}{'products':>10}{'memory':>8}{'plan':>8}")
    for card in args.cards:
        for name, step in STEPS.items():
            print(f"{card:8}{name:18}{figures(args.attngen, card, *step)}", flush=True)


if __name__ == "__main__":
    main()

"""Prints what the card manages in a plain copy and a plain matrix product, as JSON."""

from __future__ import annotations

import json
import statistics

import torch
from rounds import time_rounds

COPY_BYTES = 1 << 30
MATRIX_SIDE = 8192


def main() -> None:
    source = torch.randint(256, (COPY_BYTES,), dtype=torch.uint8, device="cuda")
    copy_us = statistics.median(time_rounds(torch.empty_like(source).copy_, [source]))
    factors = torch.randn(2, MATRIX_SIDE, MATRIX_SIDE, dtype=torch.bfloat16, device="cuda")
    product_us = statistics.median(time_rounds(lambda a, b: a @ b.T, list(factors)))
    rates = {
        "copy_tb_per_s": 2 * COPY_BYTES / copy_us / 1e6,  # Read and written.
        "bf16_tflop_per_s": 2 * MATRIX_SIDE**3 / product_us / 1e6,
    }
    print(json.dumps({"status": "ok", **rates}))


if __name__ == "__main__":
    main()

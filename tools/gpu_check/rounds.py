"""Times launches through PyTorch, by the method of tools/harness/timing.cpp; keep the two alike."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import torch

ROUNDS = 7
LAUNCHES_PER_ROUND = 16
L2_MULTIPLE = 4
INFINITY_CACHE_BYTES = 256 << 20  # Behind the L2 caches of MI300 and MI350, and not reported.
HEAD_START_BYTES = 256 << 20
HEAD_START_FILLS = 64


def time_rounds(launch: Callable[..., Any], inputs: Sequence[Any]) -> list[float]:
    """Microseconds per launch in each round, sorted. No launch finds its inputs in the L2 cache."""
    l2_bytes = torch.cuda.get_device_properties(0).L2_cache_size
    if torch.version.hip:
        l2_bytes = max(l2_bytes, INFINITY_CACHE_BYTES)
    copies = L2_MULTIPLE * l2_bytes // sum(tensor.nbytes for tensor in inputs) + 2
    rotation = itertools.cycle(
        [[x.clone() for x in inputs] for _ in range(min(copies, LAUNCHES_PER_ROUND + 1))]
    )
    scratch = torch.empty(HEAD_START_BYTES, dtype=torch.uint8, device="cuda")
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    times_us = []
    for _ in range(ROUNDS):
        # While the GPU is busy filling, the host enqueues the round, so its own speed is not timed.
        for _ in range(HEAD_START_FILLS):
            scratch.zero_()
        launch(*next(rotation))
        start.record()
        for _ in range(LAUNCHES_PER_ROUND):
            launch(*next(rotation))
        stop.record()
        stop.synchronize()
        times_us.append(start.elapsed_time(stop) * 1000 / LAUNCHES_PER_ROUND)
    return sorted(times_us)

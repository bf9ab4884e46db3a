"""Checks and times contenders on one workload's data, and prints a line of JSON for each."""

from __future__ import annotations

import argparse
import statistics
import warnings
from typing import Any

import torch
from batches import Batch
from contenders import CONTENDERS, Setting
from entrants import OURS
from processes import REASON_CHARACTERS, print_result
from rounds import time_rounds
from workloads import workloads

TOLERANCE = 0.01
FP8_TOLERANCE = 0.125  # Most peers round both queries and weights to FP8 over such a cache.
# What a library raises for a device that it lacks or a shape that it refuses.
REFUSALS = (RuntimeError, AssertionError, ValueError)

Result = dict[str, Any]


def try_setting(setting: Setting, batch: Batch) -> Result:
    error = batch.worst_error(setting.as_rows(setting.attend(*setting.inputs)))
    result: Result = {"status": "ok", "setting": setting.label, "worst_error": min(error, 1e9)}
    if error > (FP8_TOLERANCE if batch.workload.fp8 else TOLERANCE):
        return {**result, "status": "failed", "reason": f"a row is off by {error:.3g} of its norm"}
    if batch.device == "cuda":
        result["times_us"] = time_rounds(setting.attend, setting.inputs)
        result["median_us"] = statistics.median(result["times_us"])
    return result


def outcome_of(error: Exception, name: str, batch: Batch) -> Result:
    status = "failed"
    if name != OURS and isinstance(error, ImportError):
        status = "unavailable"
    elif name != OURS and isinstance(error, REFUSALS) and batch.device == "cpu":
        status = "needs a GPU"
    return {"status": status, "reason": f"{type(error).__name__}: {error}"[:REASON_CHARACTERS]}


def best_result(name: str, batch: Batch) -> Result:
    results = []
    try:
        for setting in CONTENDERS[name](batch):
            results.append(try_setting(setting, batch))
    except Exception as error:  # The settings before it still count.
        results.append(outcome_of(error, name, batch))
    best = min(results, key=lambda result: (result["status"] != "ok", result.get("median_us", 0)))
    return {**best, "other_settings": [result for result in results if result is not best]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=[workload.name for workload in workloads(False)])
    parser.add_argument("contenders", nargs="+", choices=CONTENDERS)
    parser.add_argument("--rehearse", action="store_true", help="a small shape, on the CPU")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.set_grad_enabled(False)
    (workload,) = (w for w in workloads(arguments.rehearse) if w.name == arguments.workload)
    batch = Batch(workload, "cpu" if arguments.rehearse else "cuda")
    for name in arguments.contenders:
        print_result(name, best_result(name, batch))
        if not arguments.rehearse:
            torch.cuda.synchronize()  # A fault that was caught must still end the process.


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Tests attngen on this machine's GPU, times it beside its peers, and tunes it."""

from __future__ import annotations

import argparse
import fnmatch
import os
import shutil
import signal
import sys
import time
from pathlib import Path

from checking_stages import Doctor, KernelTests, Model, PythonTests, Sanitizer
from processes import Runner
from report import Report
from stage import BUNDLE, Host, Stage
from timing_stages import Peers, Rates, Timings, Tuning
from workloads import workloads

# In the order in which they matter.
STAGES = (KernelTests, Timings, Rates, Peers, Model, PythonTests, Sanitizer, Tuning)
STAGE_NAMES = [Doctor.name, *(stage.name for stage in STAGES)]


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--output", type=Path, default=Path("gpu-check.json"), help="the report")
    add("--seconds", type=float, default=570, help="the deadline (default: 570)")
    add("--limit", type=float, default=60, help="seconds until a test has hung (default: 60)")
    add("--stages", type=words, default=STAGE_NAMES, help=f"of {','.join(STAGE_NAMES)}")
    add("--workloads", type=words, default=["*"], help="names or patterns, as in 'decode-*,mixed'")
    add("--model", type=Path, help="the folder of a pretrained model")
    add("--python", default=sys.executable, help="an interpreter with PyTorch")
    add("--rehearse", action="store_true", help="small shapes on the simulator, and no times")
    arguments = parser.parse_args()
    for option, seconds in (("--seconds", arguments.seconds), ("--limit", arguments.limit)):
        if not 0 < seconds < 86400:
            parser.error(f"{option} is {seconds}, but must be positive and under a day")
    for name in {*(arguments.stages or [""])} - {*STAGE_NAMES}:
        parser.error(f"--stages has '{name}', but the stages are {', '.join(STAGE_NAMES)}")
    known = [workload.name for workload in workloads(arguments.rehearse)]
    for pattern in arguments.workloads or [""]:
        if not fnmatch.filter(known, pattern):
            parser.error(f"--workloads has '{pattern}', which is none of {', '.join(known)}")
    if arguments.model and not (arguments.model / "config.json").is_file():
        parser.error(f"--model {arguments.model} holds no config.json")
    if arguments.output.exists() and not arguments.output.is_file():
        parser.error(f"--output {arguments.output} is not a regular file")
    if not os.access(arguments.output.parent, os.W_OK):
        parser.error(f"cannot write in {arguments.output.parent}")
    if not shutil.which(arguments.python):
        parser.error(f"--python {arguments.python} is not a program")
    if not (BUNDLE / "bin").is_dir():
        parser.error("this runs from an unpacked bundle; tools/gpu_check/pack makes one")
    return arguments


def search_path(variable: str, *folders: Path) -> str:
    return ":".join(filter(None, [*map(str, folders), os.environ.get(variable)]))


def make_host(arguments: argparse.Namespace) -> Host:
    report = Report(arguments.output, (BUNDLE / "id").read_text().strip(), arguments.rehearse)
    environment = {
        "ATTNGEN_CACHE_DIR": "none",
        "ATTNGEN_TUNING_FILE": "none",
        "ATTNGEN_STRICT": "0",
        "ATTNGEN_DEVICE": "sim" if arguments.rehearse else "gpu",
        "HF_HUB_OFFLINE": "1",
        "LD_LIBRARY_PATH": search_path("LD_LIBRARY_PATH", BUNDLE / "lib"),
        "PYTHONPATH": search_path("PYTHONPATH", BUNDLE / "python", BUNDLE / "peers"),
        # FlashInfer looks for ninja, which a virtual environment has beside its Python.
        "PATH": search_path("PATH", Path(str(shutil.which(arguments.python))).absolute().parent),
    }
    runner = Runner(environment, arguments.limit, time.monotonic() + arguments.seconds, report.warn)
    chosen = [
        workload
        for workload in workloads(arguments.rehearse)
        if any(fnmatch.fnmatch(workload.name, pattern) for pattern in arguments.workloads)
    ]
    packed_model = BUNDLE / "model" if (BUNDLE / "model").is_dir() else None
    return Host(
        runner,
        report,
        arguments.rehearse,
        arguments.python,
        chosen,
        arguments.model or packed_model,
    )


def take_turns(stages: list[Stage], runner: Runner) -> None:
    """Each gets its share of the time that is left. What that cuts off comes round again."""
    while runner.has_time() and (stages := [stage for stage in stages if not stage.is_done]):
        for index, stage in enumerate(stages):
            share = stage.share / sum(later.share for later in stages[index:])
            if runner.has_time():
                stage.advance(time.monotonic() + share * (runner.deadline - time.monotonic()))


def main() -> int:
    arguments = parse_arguments()
    host = make_host(arguments)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: setattr(host.runner, "deadline", 0))

    doctor = Doctor(host)
    stages: list[Stage] = [kind(host) for kind in STAGES if kind.name in arguments.stages]
    try:
        host.note_clocks("at the start")
        take_turns([doctor], host.runner)
        if doctor.lacks_device:
            problem = host.device["problem"]
            print(f"no device to check: {problem} (--rehearse needs no GPU)", file=sys.stderr)
        else:
            take_turns(stages, host.runner)
    finally:
        for stage in stages:
            stage.close()
    status = host.report.finish()
    for failure in host.report.document["failed"]:
        print(f"failed: {failure}")
    print(f"{status}; the report is {arguments.output}")
    return 0 if status == "ok" else 1


if __name__ == "__main__":
    sys.exit(main())

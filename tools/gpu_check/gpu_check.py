#!/usr/bin/env python3
"""Tests attngen's kernels on this machine's GPU, and times them beside PyTorch's."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from workloads import Workload, workloads

BUNDLE = Path(__file__).resolve().parent
PEERS = ("sdpa-flash", "sdpa-cudnn", "sdpa-efficient", "flex", "sdpa-math")
MAX_TEST_SHARDS = 8
LARGE_MEMORY_TESTS = "*FourGiB*"
REHEARSED_TESTS = "Seeded/*:Merge.*"
# The share of the time by which each phase must end. What one leaves over goes to the next.
TIMINGS_END, TESTS_END = 0.3, 0.65

Json = Any


class Outcome(NamedTuple):
    status: int | None  # None if the deadline stopped it.
    stdout: str
    stderr: str

    @property
    def reason(self) -> str:
        return self.stderr.strip()[-600:] or f"exit status {self.status}"


def run_all(jobs: list[tuple[list[str], dict[str, str]]], deadline: float) -> list[Outcome]:
    """Runs (command, extra environment) pairs side by side, and keeps what a stopped one wrote."""
    if time.monotonic() >= deadline:
        return [Outcome(None, "", "")] * len(jobs)

    def stop(process: subprocess.Popen[bytes]) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    with contextlib.ExitStack() as cleanup:
        started = []
        for command, extra in jobs:
            logs = [cleanup.enter_context(tempfile.TemporaryFile()) for _ in range(2)]
            process = subprocess.Popen(
                command,
                env={**os.environ, **extra},
                stdin=subprocess.DEVNULL,
                stdout=logs[0],
                stderr=logs[1],
                start_new_session=True,
            )
            cleanup.callback(stop, process)
            started.append((process, logs))
        outcomes = []
        for process, logs in started:
            status = None
            try:
                status = process.wait(max(deadline - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                stop(process)
            for log in logs:
                log.seek(0)
            outcomes.append(Outcome(status, *(log.read().decode(errors="replace") for log in logs)))
        return outcomes


def summarise_tests(outcomes: list[Outcome]) -> Json:
    """From GoogleTest's running output, which unlike its report survives a crash or a deadline."""
    text = "\n".join(outcome.stdout for outcome in outcomes)
    pattern = r"^\[ RUN +\] (\S+)\n(.*?)^\[ +(OK|FAILED|SKIPPED) +\] \1\b"
    results = [
        match
        for outcome in outcomes
        for match in re.findall(pattern, outcome.stdout, re.MULTILINE | re.DOTALL)
    ]
    failures = {name: log[:2000] for name, log, verdict in results if verdict == "FAILED"}
    crashes = [
        f"{outcome.stdout[-300:]}{outcome.reason}"
        for outcome in outcomes
        if outcome.status and " FAILED TEST" not in outcome.stdout
    ]
    stopped = any(outcome.status is None for outcome in outcomes)
    passed = sum(verdict == "OK" for _, _, verdict in results)
    failed = bool(failures or crashes) or not (passed or stopped)
    return {
        "status": "failed" if failed else "out of time" if stopped else "ok",
        "passed": passed,
        "skipped": sum(verdict == "SKIPPED" for _, _, verdict in results),
        "unfinished": sum(map(int, re.findall(r"Running (\d+) tests? from", text))) - len(results),
        "failures": failures,
        "crashes": crashes,
    }


class Check:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.start = time.monotonic()
        self.seconds: float = arguments.seconds
        self.rehearsal: bool = arguments.rehearse
        self.python: str = arguments.python
        self.output: Path = arguments.output
        self.workloads = workloads(self.rehearsal)
        library_path = filter(None, [str(BUNDLE / "lib"), os.environ.get("LD_LIBRARY_PATH")])
        self.environment = {
            "ATTNGEN_CACHE_DIR": "none",
            "ATTNGEN_DEVICE": "sim" if self.rehearsal else "gpu",
            "LD_LIBRARY_PATH": ":".join(library_path),
        }
        self.report: Json = {"status": "running", "rehearsal": self.rehearsal, "workloads": {}}

    def deadline(self, share: float = 1) -> float:
        return self.start + share * self.seconds

    def save(self) -> None:
        staged = self.output.with_name(f"{self.output.name}.tmp")
        staged.write_text(json.dumps(self.report, indent=2) + "\n")
        staged.replace(self.output)

    def run_program(self, name: str, arguments: list[str], deadline: float) -> Outcome:
        return run_all([([str(BUNDLE / "bin" / name), *arguments], self.environment)], deadline)[0]

    def find_device(self) -> str | None:
        """Returns what is wrong, if anything."""
        done = self.run_program("attngen", ["doctor", "--json"], self.deadline())
        if not done.stdout:
            return "out of time" if done.status is None else done.reason
        self.report["machine"] = json.loads(done.stdout)
        device = self.report["machine"]["simulator" if self.rehearsal else "gpu"]
        if not device["found"]:
            return f"{device['problem']} (--rehearse needs no GPU)"
        self.report["device"] = device["name"]
        print(f"device: {device['name']}", flush=True)
        return None

    def borrow_hip(self) -> bool:
        """A container may have no ROCm but the copy inside PyTorch."""
        script = "import importlib.util; print(importlib.util.find_spec('torch').origin)"
        done = run_all([([self.python, "-c", script], {})], self.deadline())[0]
        copies = sorted(Path(done.stdout.strip()).parent.glob("lib/libamdhip64*"))
        if done.status != 0 or not copies or os.environ.get("ATTNGEN_HIP_DRIVER"):
            return False
        self.environment["ATTNGEN_HIP_DRIVER"] = str(copies[0])
        return True

    def record(self, workload: Workload, who: str, result: Json) -> None:
        entry = self.report["workloads"].setdefault(
            workload.name, {"spec": workload.spec, "requests": workload.requests}
        )
        entry[who] = result
        shown = result["status"]
        if "times_us" in result:
            median_us = result["median_us"] = statistics.median(result["times_us"])
            shown = f"{median_us:9.1f} us"
            if "bytes" in entry["attngen"]:
                result["gb_per_s"] = entry["attngen"]["bytes"] / median_us / 1e3
                result["tflop_per_s"] = entry["attngen"]["flops"] / median_us / 1e6
                shown += f" {result['gb_per_s']:7.0f} GB/s {result['tflop_per_s']:6.1f} TFLOP/s"
        print(f"{workload.name:22} {who:15} {shown}", flush=True)
        self.save()

    def time_attngen(self) -> None:
        for workload in self.workloads:
            arguments = [workload.spec, workload.requests]
            done = self.run_program("attngen-time", arguments, self.deadline(TIMINGS_END))
            result = json.loads(done.stdout) if done.status == 0 else {"status": "out of time"}
            if done.status:
                result = {"status": "failed", "reason": done.reason}
            self.record(workload, "attngen", result)

    def run_tests(self) -> None:
        """Compiling takes most of the time, so several processes share the card."""
        shards = min(len(os.sched_getaffinity(0)), MAX_TEST_SHARDS)
        program = str(BUNDLE / "bin" / "attngen-kernel-tests")
        specs = 4 if self.rehearsal else 20 * shards
        environment = {**self.environment, "ATTNGEN_TEST_SPECS": str(specs), "GTEST_COLOR": "no"}
        chosen = REHEARSED_TESTS if self.rehearsal else "*"
        jobs = [
            (
                [program, f"--gtest_filter={chosen}-{LARGE_MEMORY_TESTS}"],
                {**environment, "GTEST_TOTAL_SHARDS": str(shards), "GTEST_SHARD_INDEX": str(i)},
            )
            for i in range(shards)
        ]
        # One at a time, or a small card runs out of memory.
        jobs.append(([program, f"--gtest_filter={LARGE_MEMORY_TESTS}"], environment))
        tests = self.report["tests"] = summarise_tests(run_all(jobs, self.deadline(TESTS_END)))
        print(f"kernel tests: {tests['status']}; {tests['passed']} passed", flush=True)
        self.save()

    def find_pytorch(self) -> bool:
        script = "import torch; print(torch.__version__)"
        if not self.rehearsal:
            script += "; assert torch.cuda.is_available(), 'PyTorch finds no GPU'"
        done = run_all([([self.python, "-c", script], {})], self.deadline())[0]
        if done.status == 0:
            self.report["pytorch"] = {"status": "ok", "version": done.stdout.strip()}
        else:
            reason = "out of time" if done.status is None else done.reason.splitlines()[-1]
            self.report["pytorch"] = {"status": "unavailable", "reason": reason}
            print(f"PyTorch is left out: {reason}", flush=True)
        return done.status == 0

    def time_peer(self, name: str) -> None:
        command = [self.python, str(BUNDLE / "peers.py"), name]
        done = run_all([(command + ["--rehearse"] * self.rehearsal, {})], self.deadline())[0]
        lines = re.findall(r'^\{"workload".*\}$', done.stdout, re.MULTILINE)
        results = {result.pop("workload"): result for result in map(json.loads, lines)}
        absent = {"status": "out of time"}
        if done.status is not None:
            absent = {"status": "unavailable", "reason": done.reason}
        for workload in self.workloads:
            if not workload.fp8:
                self.record(workload, name, results.get(workload.name, absent))

    def verdict(self) -> str:
        """Of attngen alone: a peer that is missing or wrong is only reported."""
        ours = [entry["attngen"] for entry in self.report["workloads"].values()]
        statuses = {result["status"] for result in (*ours, self.report["tests"])}
        return next(status for status in ("failed", "out of time", "ok") if status in statuses)

    def run(self) -> int:
        problem = self.find_device()
        if problem and not self.rehearsal and self.borrow_hip():
            problem = self.find_device()
        if problem:
            print(f"no device to check: {problem}", file=sys.stderr)
            return 1
        self.time_attngen()
        self.run_tests()
        if self.find_pytorch():
            for name in PEERS:
                self.time_peer(name)
        self.report["status"] = self.verdict()
        self.save()
        print(f"{self.report['status']}; the report is {self.output}")
        return 0 if self.report["status"] == "ok" else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("gpu-check.json"), help="the report")
    parser.add_argument("--seconds", type=float, default=450, help="the deadline (default: 450)")
    parser.add_argument("--python", default=sys.executable, help="an interpreter with PyTorch")
    parser.add_argument(
        "--rehearse", action="store_true", help="small shapes on the simulator, and no times"
    )
    arguments = parser.parse_args()
    if not 0 < arguments.seconds < 86400:
        parser.error(f"--seconds is {arguments.seconds}, but must be positive and under a day")
    if arguments.output.exists() and not arguments.output.is_file():
        parser.error(f"--output {arguments.output} is not a regular file")
    if not os.access(arguments.output.parent, os.W_OK):
        parser.error(f"cannot write in {arguments.output.parent}")
    if not shutil.which(arguments.python):
        parser.error(f"--python {arguments.python} is not a program")
    if not (BUNDLE / "bin").is_dir():
        parser.error("this runs from an unpacked bundle; tools/gpu_check/pack makes one")
    return Check(arguments).run()


if __name__ == "__main__":
    sys.exit(main())

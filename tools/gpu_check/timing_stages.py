"""The stages that say how fast attngen is. Each has the card to itself."""

from __future__ import annotations

import functools
import json
import statistics
import time

from entrants import BUILT_ON_THE_HOST, OURS, entrants
from processes import Json, Process
from stage import BUNDLE, Host, Stage, printed_json, program
from workloads import Workload

TUNED_PRESETS = (
    "llama3-8b-decode",
    "llama3-8b-decode-fp8",
    "llama3-8b-prefill",
    "llama3-8b-prefill-fp8",
    "deepseek-v3-decode",
    "gpt-oss-global-decode",
    "gpt-oss-global-prefill",
    "gemma2-9b-global-prefill",
)
TUNED_TILINGS = 16


class Rates(Stage):
    name, share, needs_pytorch = "rates", 0.5, True

    def run(self, items: list[str], until: float) -> None:
        if self.host.rehearsal:
            self.record(self.name, {"status": "unavailable", "reason": "it needs a GPU"})
            return
        result = self.runner.run(self.host.script("rates.py"), printed_json)
        self.host.note_clocks("after a matrix product")
        self.record(self.name, result)

    def counts(self, item: str) -> bool:
        return bool(self.results[item]["status"] != "failed")


class Timed(Stage):
    """Its items are WORKLOAD/WHO."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.workloads = {workload.name: workload for workload in host.workloads}

    def describe(self, item: str, result: Json) -> str | None:
        return f"{result['median_us']:9.1f} us" if "median_us" in result else str(result["status"])

    def publish(self) -> None:
        for item, result in self.results.items():
            name, _, who = item.partition("/")
            if workload := self.workloads.get(name):
                known = {"spec": workload.spec, "requests": workload.requests}
                self.document["workloads"].setdefault(name, known)[who] = result
        self.host.report.draw()


class Timings(Timed):
    """attngen alone, with no Python in the way."""

    name, share = "timings", 3

    def items(self) -> list[str]:
        return [f"{name}/attngen" for name in self.workloads]

    def run(self, items: list[str], until: float) -> None:
        for item in items:
            workload = self.workloads[item.partition("/")[0]]
            if self.runner.has_time(until):
                command = [program("attngen-time"), workload.spec, workload.requests]
                self.record(item, self.runner.run(command, self._read))
        self.host.note_clocks(f"after {self.name}")

    @staticmethod
    def _read(process: Process) -> Json:
        if process.status != 0:
            return process.failure()
        result = json.loads(process.stdout)
        if "times_us" in result:
            median_us = result["median_us"] = statistics.median(result["times_us"])
            result["graph_median_us"] = statistics.median(result["graph_times_us"])
            result["gb_per_s"] = result["bytes"] / median_us / 1e3
            result["tflop_per_s"] = result["flops"] / median_us / 1e6
        return result


class Peers(Timed):
    """attngen and its peers, on the same data. FlashInfer compiles while earlier stages run."""

    name, share, needs_pytorch = "peers", 5, True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._environment = {"FLASHINFER_WORKSPACE_BASE": str(BUNDLE / "peers")}
        self._compiler: Process | None = None
        if host.rehearsal:
            self._environment.update(FLASHINFER_CUDA_ARCH_LIST="9.0a")
        elif (BUNDLE / "peers/flashinfer").is_dir():
            command = ["nice", *host.script("build_flashinfer.py", *self.workloads)]
            self._compiler = self.runner.start(command, **self._environment)

    def items(self) -> list[str]:
        return [f"{name}/{who}" for name, w in self.workloads.items() for who in entrants(w)]

    def counts(self, item: str) -> bool:
        """A peer that is missing, wrong or cut off is only noted."""
        return item == self.name or item.endswith(OURS)

    def run(self, items: list[str], until: float) -> None:
        for workload in self.workloads.values():
            ready = [
                who
                for who in entrants(workload)
                if f"{workload.name}/{who}" in items and not self._is_compiling(who)
            ]
            command = functools.partial(self._command, workload)
            record = functools.partial(self._record, workload)
            self.runner.run_in_turn(ready, command, record, until, self._environment)
        if self.pending == items:
            time.sleep(1)  # Only the compiler is left to wait for.
        else:
            self.host.note_clocks(f"after {self.name}")

    def close(self) -> None:
        if self._compiler:
            self._compiler.stop()

    def _is_compiling(self, who: str) -> bool:
        busy = self._compiler is not None and self._compiler.status is None
        return busy and who in BUILT_ON_THE_HOST

    def _command(self, workload: Workload, names: list[str]) -> list[str]:
        rehearse = ["--rehearse"] * self.host.rehearsal
        return self.host.script("contest.py", workload.name, *names, *rehearse)

    def _record(self, workload: Workload, who: str, result: Json) -> None:
        self.record(f"{workload.name}/{who}", result)


class Tuning(Stage):
    name, share = "tuning", 4

    def items(self) -> list[str]:
        return list(TUNED_PRESETS[:1] if self.host.rehearsal else TUNED_PRESETS)

    def run(self, items: list[str], until: float) -> None:
        for preset in items:
            if self.runner.has_time(until):
                self.record(preset, self._sweep(preset))

    def publish(self) -> None:
        super().publish()
        rows = "".join(result.get("rows", "") for result in self.results.values())
        self.host.report.beside(".rows.def").write_text(rows, encoding="utf-8")

    def _sweep(self, preset: str) -> Json:
        rows = self.host.report.beside(".rows.tmp")
        command = [program("attngen"), "tune", preset, "--json", "--rows", str(rows)]
        command += ["--file", str(self.host.report.beside(".tuning.json"))]
        command += ["--timeout", str(max(int(self.runner.limit_seconds) // 2, 1))]
        small = ["--tilings", "2", "--requests", "1:256"]
        command += small if self.host.rehearsal else ["--tilings", str(TUNED_TILINGS)]

        def read(process: Process) -> Json:
            if process.status != 0:
                return process.failure()
            sweep = {"status": "ok", **json.loads(process.stdout), "rows": rows.read_text("utf-8")}
            rows.unlink()
            for trial in sweep["trials"]:
                if trial["failure"]:  # The tuner goes on, but a legal tiling must be right.
                    sweep.update(status="failed", reason=f"{trial['config']}: {trial['failure']}")
            return sweep

        return self.runner.run(command, read, limits=4)

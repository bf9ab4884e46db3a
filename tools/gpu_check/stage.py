"""What the stages share: the host, and keeping their items' results in the report."""

from __future__ import annotations

import functools
import json
import os
import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from processes import OUT_OF_TIME, Json, Process, Runner
from report import Report, worst_of
from workloads import Workload

BUNDLE = Path(__file__).resolve().parent
PROCESSES_AT_ONCE = min(len(os.sched_getaffinity(0)), 8)
CLOCKS = "clocks.sm,clocks.max.sm,clocks.mem,power.draw,power.limit,temperature.gpu"
CLOCK_QUERIES = (
    ["nvidia-smi", f"--query-gpu={CLOCKS},clocks_throttle_reasons.active", "--format=csv"],
    ["rocm-smi", "--showclocks", "--showpower", "--showtemp", "--csv"],
)

Job = TypeVar("Job")


def program(name: str) -> str:
    return str(BUNDLE / "bin" / name)


def printed_json(process: Process) -> Json:
    """Of a script whose last line is its result."""
    last_line = process.stdout.strip().rpartition("\n")[2]
    return json.loads(last_line) if process.status == 0 else process.failure()


def printed_text(process: Process) -> Json:
    return {"status": "ok", "text": process.stdout} if process.status == 0 else process.failure()


def side_by_side(run: Callable[[Job], None], jobs: Iterable[Job]) -> None:
    with ThreadPoolExecutor(PROCESSES_AT_ONCE) as pool:
        list(pool.map(run, jobs))


@dataclass
class Host:
    runner: Runner
    report: Report
    rehearsal: bool
    python: str
    workloads: list[Workload]
    model: Path | None

    def script(self, name: str, *arguments: str) -> list[str]:
        return [self.python, "-B", str(BUNDLE / name), *arguments]

    @property
    def device(self) -> Json:
        """What `attngen doctor` said of it."""
        machine = self.report.document.get("machine", {})
        return machine.get("simulator" if self.rehearsal else "gpu", {})

    @functools.cached_property
    def pytorch(self) -> Json:
        script = "import torch; print(torch.__version__)"
        if not self.rehearsal:
            script += "; assert torch.cuda.is_available(), 'PyTorch finds no GPU'"
        found = self.runner.run([self.python, "-c", script], printed_text)
        if found["status"] == "failed":
            found = {"status": "unavailable", "reason": found["reason"].splitlines()[-1]}
        elif found["status"] == "ok":
            found = {"status": "ok", "version": found["text"].strip()}
        self.report.document["pytorch"] = found
        return found

    def note_clocks(self, moment: str) -> None:
        for query in CLOCK_QUERIES:
            if not self.rehearsal and shutil.which(query[0]):
                said = self.runner.run(query, printed_text, limits=0.2)
                lines = said.get("text", said["status"]).strip().splitlines()
                self.report.document.setdefault("clocks", {})[moment] = lines


class Stage:
    """Some items, each of which has a result. Those that are not yet run are out of time."""

    name: str
    share: float  # Of the time, beside the other stages' shares.
    needs_pytorch = False

    def __init__(self, host: Host) -> None:
        self.host, self.runner, self.document = host, host.runner, host.report.document
        self.results: dict[str, Json] = {}
        self._begun = False
        self.document["stages"][self.name] = {"status": OUT_OF_TIME, "failed": []}

    def items(self) -> list[str]:
        return [self.name]

    def run(self, items: list[str], until: float) -> None:
        """Records each of them, but begins none after `until`."""
        raise NotImplementedError

    def publish(self) -> None:
        """Puts the results where the report has them."""
        self.document[self.name] = self.results.get(self.name, self.results)

    def counts(self, item: str) -> bool:
        """Whether the verdict depends on it."""
        return True

    def describe(self, item: str, result: Json) -> str | None:
        return str(result["status"])

    def close(self) -> None:
        """Ends what it has left running."""

    @property
    def pending(self) -> list[str]:
        return [item for item, result in self.results.items() if result["status"] == OUT_OF_TIME]

    @property
    def is_done(self) -> bool:
        return self._begun and not self.pending

    def advance(self, until: float) -> None:
        if not self._begun:
            self._begun = True
            if self.needs_pytorch and self.host.pytorch["status"] != "ok":
                self.record(self.name, self.host.pytorch)
                return
            self.results.update({item: {"status": OUT_OF_TIME} for item in self.items()})
            self._save()
        if self.pending:
            self.run(self.pending, until)

    def record(self, item: str, result: Json) -> None:
        with self.host.report.lock:
            self.results[item] = result
            reason = result.get("reason", "").strip().partition("\n")[0][:120]
            if shown := self.describe(item, result):
                print(f"{self.name:9} {item:42} {shown} {reason}".rstrip(), flush=True)
            self._save()

    def _save(self) -> None:
        ours = {item: r["status"] for item, r in self.results.items() if self.counts(item)}
        statuses = set(ours.values())
        self.document["stages"][self.name] = {
            "status": "unavailable" if statuses == {"unavailable"} else worst_of(statuses),
            "failed": [item for item, status in ours.items() if status == "failed"],
            "unfinished": len(self.pending),
        }
        self.publish()
        self.host.report.save()

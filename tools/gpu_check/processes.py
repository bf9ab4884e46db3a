"""Child processes with time limits, so that a hang or a fault costs only its own result."""

from __future__ import annotations

import contextlib
import json
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

Json = Any
Record = Callable[[str, Json], None]

OUT_OF_TIME = "out of time"
POLL_SECONDS = 0.05
KILL_SECONDS = 5  # A process that is stuck in a driver may outlast SIGKILL.
REASON_CHARACTERS = 1500


def _text_of(log: IO[bytes]) -> str:
    """Leaves the offset alone, since the child shares it."""
    return os.pread(log.fileno(), os.fstat(log.fileno()).st_size, 0).decode(errors="replace")


class Process:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._logs = [tempfile.TemporaryFile() for _ in range(2)]  # noqa: SIM115
        self._child = subprocess.Popen(
            command,
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            stdout=self._logs[0],
            stderr=self._logs[1],
            start_new_session=True,
        )

    @property
    def status(self) -> int | None:
        return self._child.poll()

    @property
    def stdout(self) -> str:
        return _text_of(self._logs[0])

    @property
    def stderr(self) -> str:
        return _text_of(self._logs[1])

    def stop(self) -> None:
        """Ends what it started, too."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._child.pid, signal.SIGKILL)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(KILL_SECONDS)

    def failure(self, cause: str = "") -> Json:
        if not cause:
            status = self.status or 0
            cause = f"exit status {status}" if status >= 0 else f"{signal.strsignal(-status)}"
        said = (self.stderr.strip() or self.stdout.strip())[-REASON_CHARACTERS:]
        return {"status": "failed", "reason": f"{cause}: {said}" if said else cause}


def results_in_json_lines(text: str) -> dict[str, Json]:
    lines = re.findall(r'^\{"item".*\}\n', text, re.MULTILINE)
    return {result.pop("item"): result for result in map(json.loads, lines)}


def print_result(item: str, result: Json) -> None:
    """For a child: what results_in_json_lines reads. Libraries may have left a line unfinished."""
    print("\n" + json.dumps({"item": item, **result}), flush=True)


@dataclass
class Runner:
    environment: dict[str, str]
    limit_seconds: float
    deadline: float
    on_warning: Callable[[str], None]

    def has_time(self, until: float = float("inf")) -> bool:
        return time.monotonic() < min(until, self.deadline)

    def start(self, command: Sequence[str], **environment: str) -> Process:
        return Process(command, {**self.environment, **environment})

    def _end(self, process: Process) -> None:
        process.stop()
        for warning in re.findall(r"^attngen: warning: (.*)", process.stderr, re.MULTILINE):
            self.on_warning(warning)

    def _hung(self, process: Process, limit_seconds: float) -> Json:
        return process.failure(f"hung, and was stopped after {limit_seconds:g} s")

    def run(
        self,
        command: Sequence[str],
        read: Callable[[Process], Json],
        limits: float = 1,
        **environment: str,
    ) -> Json:
        """What `read` makes of the ended process, which may take that many `limits`."""
        until = time.monotonic() + limits * self.limit_seconds
        process = self.start(command, **environment)
        try:
            while process.status is None and self.has_time(until):
                time.sleep(POLL_SECONDS)
            if process.status is not None:
                return read(process)
            if self.has_time():
                return self._hung(process, limits * self.limit_seconds)
            return {"status": OUT_OF_TIME}
        except ValueError:  # It ended without its JSON.
            return process.failure()
        finally:
            self._end(process)

    def run_in_turn(
        self,
        items: Sequence[str],
        command_for: Callable[[list[str]], list[str]],
        record: Record,
        until: float,
        environment: Mapping[str, str] | None = None,
        parse: Callable[[str], dict[str, Json]] = results_in_json_lines,
    ) -> None:
        """One process takes the items in order. If one stops it, another takes over the rest.

        No item is begun after `until`.
        """
        left = list(items)
        while left and self.has_time(until):
            process = self.start(command_for(left), **(environment or {}))
            try:
                self._follow(process, left, record, until, parse)
            finally:
                self._end(process)

    def _follow(
        self,
        process: Process,
        left: list[str],
        record: Record,
        until: float,
        parse: Callable[[str], dict[str, Json]],
    ) -> None:
        patience = time.monotonic() + self.limit_seconds
        while self.has_time():
            ended = process.status is not None
            results = parse(process.stdout)
            while left and left[0] in results:
                item = left.pop(0)
                record(item, results[item])
                # A fault on a GPU spoils its context, so whatever follows would fail too.
                if results[item]["status"] == "failed" or not self.has_time(until):
                    return
                patience = time.monotonic() + self.limit_seconds
            if ended or not self.has_time(patience):
                failure = process.failure() if ended else self._hung(process, self.limit_seconds)
                if left:
                    record(left.pop(0), failure)
                elif process.status != 0:
                    record(f"the exit after {list(results)[-1]}", failure)
                return
            time.sleep(POLL_SECONDS)

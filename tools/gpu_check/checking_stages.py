"""The stages that say whether attngen is right on this device."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from pathlib import Path

from processes import OUT_OF_TIME, REASON_CHARACTERS, Json, Process
from report import worst_of
from stage import PROCESSES_AT_ONCE, Stage, printed_json, printed_text, program, side_by_side

LARGE_MEMORY_TESTS = "FourGiB"
REHEARSED_KERNEL_TESTS = "Seeded/*:Merge.*"
REHEARSED_PYTHON_TESTS = ["test_streams"]
PYTHON_TESTS = [
    "test_streams",
    "test_functions",
    "test_engine_tensors",
    "test_formats",
    "test_operators",
    "test_flash_attn",
    "test_latent",
    "test_expressions",
    "test_transformers",
]
SANITIZERS = ("memcheck", "racecheck")


class Doctor(Stage):
    name, share = "doctor", 1

    def run(self, items: list[str], until: float) -> None:
        result = self._examine()
        if self.lacks_device and not self.host.rehearsal and self._borrow_hip():
            result = self._examine()
        self.record(self.name, result)

    def publish(self) -> None:
        self.document[self.name] = self.results[self.name]

    @property
    def lacks_device(self) -> bool:
        return self.host.device.get("found") is False

    def _examine(self) -> Json:
        # A kernel that hangs must meet doctor's own limit first, which names it.
        seconds = str(max(int(self.runner.limit_seconds) // 2, 1))
        command = [program("attngen"), "doctor", "--json", "--timeout", seconds]
        return self.runner.run(command, self._read, limits=3)

    def _read(self, process: Process) -> Json:
        self.document["machine"] = json.loads(process.stdout)
        device = self.host.device
        if device["found"]:
            self.document["device"] = device["name"]
        for kernel in device.get("kernels", []):
            for warning in kernel.get("warnings", []):
                self.host.report.warn(warning)
        if device["works"]:
            return {"status": "ok"}
        return {"status": "failed", "reason": device["problem"]}

    def _borrow_hip(self) -> bool:
        """A container may have no ROCm but the copy inside PyTorch."""
        script = (
            "import importlib.util, os; assert not os.environ.get('ATTNGEN_HIP_DRIVER');"
            "print(importlib.util.find_spec('torch').origin)"
        )
        found = self.runner.run([self.host.python, "-c", script], printed_text)
        if found["status"] != "ok":
            return False
        for copy in sorted(Path(found["text"].strip()).parent.glob("lib/libamdhip64*"))[:1]:
            self.runner.environment["ATTNGEN_HIP_DRIVER"] = str(copy)
        return "ATTNGEN_HIP_DRIVER" in self.runner.environment


class Tests(Stage):
    """Compiling takes most of a test's time, so several processes share the card."""

    def names(self) -> Json:
        raise NotImplementedError

    def run_shard(self, items: list[str], until: float) -> None:
        raise NotImplementedError

    def items(self) -> list[str]:
        listed = self.names()
        if listed["status"] != "ok":
            self.record("listing them", listed)
        return list(listed.get("names", []))

    def run(self, items: list[str], until: float) -> None:
        # Those that need much memory take turns, or a small card runs out of it.
        places = [0 if LARGE_MEMORY_TESTS in item else i for i, item in enumerate(items)]
        shards = [
            [item for item, place in zip(items, places) if place % PROCESSES_AT_ONCE == shard]
            for shard in range(PROCESSES_AT_ONCE)
        ]
        side_by_side(lambda shard: self.run_shard(shard, until), shards)
        counts = self.document[self.name]
        print(f"{self.name:9} {counts['passed']} passed, {counts['unfinished']} to go", flush=True)

    def describe(self, item: str, result: Json) -> str | None:
        return None if result["status"] in ("ok", "skipped") else str(result["status"])

    def publish(self) -> None:
        statuses = [result["status"] for result in self.results.values()]
        self.document[self.name] = {
            "status": "unavailable" if statuses == ["unavailable"] else worst_of(statuses),
            "passed": statuses.count("ok"),
            "skipped": statuses.count("skipped"),
            "unfinished": statuses.count(OUT_OF_TIME),
            "failures": {
                item: result["reason"]
                for item, result in self.results.items()
                if result["status"] == "failed"
            },
        }


def results_of_gtest(text: str) -> dict[str, Json]:
    """From its running output, which unlike its report survives a crash."""
    pattern = r"^\[ RUN +\] (\S+)\n(.*?)^\[ +(OK|FAILED|SKIPPED) +\] \1\b"
    return {
        name: {"status": verdict.lower(), "reason": log[:REASON_CHARACTERS]}
        for name, log, verdict in re.findall(pattern, text, re.MULTILINE | re.DOTALL)
    }


class KernelTests(Tests):
    name, share = "tests", 4

    @property
    def _environment(self) -> dict[str, str]:
        specs = 4 if self.host.rehearsal else 20 * PROCESSES_AT_ONCE
        return {"ATTNGEN_TEST_SPECS": str(specs), "GTEST_COLOR": "no"}

    def _command(self, patterns: list[str]) -> list[str]:
        return [program("attngen-kernel-tests"), f"--gtest_filter={':'.join(patterns)}"]

    def names(self) -> Json:
        command = self._command([REHEARSED_KERNEL_TESTS if self.host.rehearsal else "*"])
        listed = self.runner.run(
            [*command, "--gtest_list_tests"], printed_text, 1, **self._environment
        )
        suites = re.findall(
            r"^(\S+\.)(?: .*)?\n((?:  .*\n)+)", listed.get("text", ""), re.MULTILINE
        )
        names = [suite + line.split()[0] for suite, lines in suites for line in lines.splitlines()]
        return {**listed, "names": names}

    def run_shard(self, items: list[str], until: float) -> None:
        self.runner.run_in_turn(
            items, self._command, self.record, until, self._environment, results_of_gtest
        )


class PythonTests(Tests):
    name, share, needs_pytorch = "python", 2, True

    def _command(self, arguments: list[str]) -> list[str]:
        return self.host.script("python_tests.py", *arguments)

    def names(self) -> Json:
        modules = REHEARSED_PYTHON_TESTS if self.host.rehearsal else PYTHON_TESTS
        return self.runner.run(self._command(["--list", *modules]), printed_json)

    def run_shard(self, items: list[str], until: float) -> None:
        self.runner.run_in_turn(items, self._command, self.record, until)


class Model(Stage):
    name, share, needs_pytorch = "model", 1, True

    def run(self, items: list[str], until: float) -> None:
        device = "cpu" if self.host.rehearsal else "cuda"
        command = self.host.script(
            "generate.py", device, *map(str, filter(None, [self.host.model]))
        )
        with tempfile.TemporaryDirectory() as cache:
            result = self.runner.run(command, printed_json, limits=3, ATTNGEN_CACHE_DIR=cache)
            if result["status"] == "ok":
                listing = [program("attngen"), "cache", "list", "--json"]
                result.update(self.runner.run(listing, self._kernels, ATTNGEN_CACHE_DIR=cache))
        self.record(self.name, result)

    @staticmethod
    def _kernels(process: Process) -> Json:
        """What an empty cache has gained shows that the model ran on attngen."""
        keys = [entry["key"] for entry in json.loads(process.stdout)["entries"]]
        kernels = sorted(key.partition(" attngen=")[0] for key in keys)
        if {kernel.split()[0] for kernel in kernels} >= {"op=prefill", "op=decode"}:
            return {"kernels": kernels}
        return {"status": "failed", "reason": f"the model used only these kernels: {kernels}"}


class Sanitizer(Stage):
    """compute-sanitizer, on the kernels that `attngen doctor` tried."""

    name, share = "sanitizer", 1

    @property
    def _kernels(self) -> dict[str, Json]:
        return {kernel["name"]: kernel for kernel in self.host.device.get("kernels", [])}

    def items(self) -> list[str]:
        if self.host.rehearsal or not self.host.device.get("target", "").startswith("sm_"):
            obstacle = "it needs an NVIDIA GPU"
        elif not shutil.which("compute-sanitizer"):
            obstacle = "compute-sanitizer is not on the PATH"
        else:
            return [f"{tool}/{name}" for tool in SANITIZERS for name in self._kernels]
        self.record(self.name, {"status": "unavailable", "reason": obstacle})
        return []

    def run(self, items: list[str], until: float) -> None:
        def check(item: str) -> None:
            tool, name = item.split("/")
            command = ["compute-sanitizer", "--tool", tool, "--error-exitcode", "9"]
            command += [program("attngen"), "run", *self._kernels[name]["arguments"]]
            if self.runner.has_time(until):
                self.record(item, self.runner.run(command, self._read))

        side_by_side(check, items)

    @staticmethod
    def _read(process: Process) -> Json:
        said = "\n".join(re.findall(r"^=========.*", process.stdout, re.MULTILINE))
        if "Device not supported" in said:
            return {"status": "unavailable", "reason": "compute-sanitizer refuses this device"}
        if process.status == 0:
            return {"status": "ok"}
        return process.failure(said[:REASON_CHARACTERS])

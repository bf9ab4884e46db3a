#!/usr/bin/env python3
"""Measures the CPU time in which a fresh process gets a kernel's binary. Needs ptxas, and no GPU.

Each figure is the least of several runs, and includes the processes that the compiler starts.
"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import compilers

KERNELS = ("decode", "decode-fp8", "prefill")
RUNS = 9
COLUMNS = ("attngen s", "MB", "Triton s", "MB", "ratio", "miss ms", "hit ms", "miss/hit")


def run_process(command: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """CPU seconds, and the peak MB of its largest process. NaN if it fails."""
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, environment), 0)
    if status != 0:
        return float("nan"), float("nan")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def measure(attngen: Path, triton: str, kernel: str, target: str) -> dict[str, float]:
    """The compilers take turns, so that a change in the machine's load meets both."""
    lookup = [str(attngen.with_name("attngen-cache-time")), compilers.spec(kernel, target), target]
    runs: dict[str, list[float]] = defaultdict(list)
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as scratch:
            binary, environment = Path(scratch, "kernel"), compilers.environment(Path(scratch))
            commands = {"attngen": compilers.attngen_command(attngen, kernel, target, binary)}
            if triton:
                commands["Triton"] = compilers.triton_command(triton, kernel, target, binary)
            for name, command in commands.items():
                seconds, megabytes = run_process(command, environment)
                runs[name].append(seconds)
                runs[f"{name} MB"].append(megabytes)
            for wanted in ("miss", "hit"):
                found, cpu_ms = subprocess.check_output(lookup, env=environment, text=True).split()
                if found != wanted:
                    sys.exit(f"{kernel} for {target} was a {found}, where a {wanted} was due")
                runs[wanted].append(float(cpu_ms))
    return defaultdict(lambda: float("nan"), {name: min(each) for name, each in runs.items()})


def main() -> None:
    args = compilers.parse_arguments(__doc__, ("sm_90a",))
    print(f"{'':20}" + "".join(f"{column:>10}" for column in COLUMNS))
    for target in args.targets:
        for kernel in KERNELS:
            least = measure(args.attngen, args.triton, kernel, target)
            line = (
                f"{target:8}{kernel:12}{least['attngen']:10.2f}{least['attngen MB']:10.0f}"
                f"{least['Triton']:10.2f}{least['Triton MB']:10.0f}"
                f"{least['attngen'] / least['Triton']:10.2f}"
                f"{least['miss']:10.0f}{least['hit']:10.2f}{least['miss'] / least['hit']:10.0f}"
            )
            print(line.replace("nan", "  -"), flush=True)


if __name__ == "__main__":
    main()

"""Packs the build in ATTNGEN_BUILD_DIR, and rehearses the bundle away from the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

PACK = Path(__file__).resolve().parents[2] / "tools" / "gpu_check" / "pack"


class Bundle(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        archive = cls.folder / "bundle.tar.gz"
        command = [PACK, os.environ["ATTNGEN_BUILD_DIR"], archive, "--python", sys.executable]
        subprocess.run(command, check=True)
        subprocess.run(["tar", "xzf", archive], cwd=cls.folder, check=True)

    def plant(self, name: str, cases: str) -> None:
        """Puts a script in front of one of the bundle's programs, for this test."""
        program = self.folder / "attngen-gpu-check/bin" / name
        real = program.rename(program.with_suffix(".real"))
        self.addCleanup(real.replace, program)
        program.write_text(f'#!/bin/sh\ncase "$*" in {cases} esac\nexec "{real}" "$@"\n')
        program.chmod(0o755)

    def check(self, arguments: str, status: int, **environment: str) -> tuple[str, Any]:
        """Returns the messages, and the report if there is one."""
        output = self.folder / f"{self.id()}.json"
        program = self.folder / "attngen-gpu-check" / "run"
        done = subprocess.run(
            [sys.executable, program, "--output", output, *arguments.split()],
            cwd=self.folder,
            env={
                "PATH": os.defpath,
                "ATTNGEN_PTXAS": "none",
                "ATTNGEN_CUDA_DRIVER": str(self.folder / "no-driver.so"),
                **environment,
            },
            capture_output=True,
            text=True,
            check=False,
        )
        report = json.loads(output.read_text()) if output.exists() else None
        self.assertEqual(done.returncode, status, f"{done.stdout}{done.stderr}{report}")
        return done.stderr, report

    def test_a_rehearsal_checks_everything_and_reports_no_time(self) -> None:
        chosen = "decode-skewed-fp8,mixed,sparse-decode-fp8,append"
        _, report = self.check(f"--rehearse --workloads {chosen}", status=0)
        simulator = report["machine"]["simulator"]
        self.assertEqual(report["device"], simulator["name"])
        self.assertTrue(Path(simulator["library"]).is_relative_to(self.folder.resolve()))
        for stage in ("doctor", "tests", "timings", "peers", "model", "python", "tuning"):
            self.assertEqual(
                report["stages"][stage], {"status": "ok", "failed": [], "unfinished": 0}
            )
        self.assertGreater(min(report["tests"]["passed"], report["python"]["passed"]), 0)
        mixed = report["workloads"]["mixed"]
        self.assertEqual(
            [mixed[who]["status"] for who in ("sdpa-flash", "fa3")], ["ok", "unavailable"]
        )
        self.assertEqual(len(report["model"]["kernels"]), 2)
        self.assertNotRegex(json.dumps(report["workloads"]), r'_us"|_per_s"')
        self.assertIn("ATTNGEN_TILES(nvidia, ", (self.folder / f"{self.id()}.rows.def").read_text())
        self.assertIn("| mixed |  | right (", (self.folder / f"{self.id()}.md").read_text())

    def test_stages_run_apart_share_a_report_and_need_no_pytorch(self) -> None:
        for stages in ("timings", "peers"):
            arguments = f"--rehearse --python false --stages {stages}"
            _, report = self.check(arguments, status=0, ATTNGEN_SIM_TARGET="gfx942")
        self.assertEqual(report["machine"]["simulator"]["target"], "gfx942")
        self.assertGreater(len(report["workloads"]), 20)
        self.assertEqual({w["attngen"]["status"] for w in report["workloads"].values()}, {"ok"})
        self.assertEqual(report["stages"]["peers"]["status"], "unavailable")

    def test_a_hang_and_a_fault_are_named_and_cost_only_themselves(self) -> None:
        self.plant("attngen", "doctor*) kill -SEGV $$;;")
        self.plant("attngen-time", "*head_dim=64*) sleep 999;; *softcap*) kill -SEGV $$;;")
        once = "mkdir hung 2>/dev/null && sleep 999; mkdir died 2>/dev/null && kill -BUS $$"
        self.plant("attngen-kernel-tests", f"*list_tests) ;; *) {once};;")
        arguments = "--rehearse --stages tests,timings --workloads decode-* --limit 10"
        _, report = self.check(arguments, status=1)
        self.assertEqual(report["status"], "failed")
        self.assertIn("Segmentation fault", report["doctor"]["reason"])

        results = {name: entry["attngen"] for name, entry in report["workloads"].items()}
        self.assertIn("hung", results.pop("decode-dim-64")["reason"])
        self.assertIn("Segmentation fault", results.pop("decode-softcap")["reason"])
        self.assertEqual([result["status"] for result in results.values()], ["ok"] * 12)
        self.assertIn("timings: decode-dim-64/attngen", report["failed"])

        tests = report["tests"]
        reasons = sorted(tests["failures"].values())
        self.assertEqual(reasons, ["Bus error", "hung, and was stopped after 10 s"])
        self.assertLessEqual(
            {f"tests: {name}" for name in tests["failures"]}, set(report["failed"])
        )
        self.assertEqual(tests["unfinished"], 0)
        self.assertGreater(tests["passed"], 8)

    def test_on_a_gpu_it_times_launches_and_runs_the_sanitizer(self) -> None:
        tools = self.folder / "tools"
        tools.mkdir()
        (tools / "compute-sanitizer").write_text(
            '#!/bin/sh\ncase "$*" in *racecheck*op=merge*) echo "========= Race"; exit 9;; esac\n'
        )
        (tools / "nvidia-smi").write_text("#!/bin/sh\necho 1980 MHz\n")
        for tool in tools.iterdir():
            tool.chmod(0o755)
        _, report = self.check(
            "--stages timings,sanitizer --workloads decode-one-short",
            status=1,
            ATTNGEN_CUDA_DRIVER=os.environ["MOCK_GPU"],
            PATH=f"{tools}:{os.defpath}",
        )
        self.assertEqual(report["failed"], ["sanitizer: racecheck/merge"])
        self.assertEqual(report["sanitizer"]["memcheck/prefill"], {"status": "ok"})
        self.assertEqual(report["clocks"]["after timings"], ["1980 MHz"])
        result = report["workloads"]["decode-one-short"]["attngen"]
        self.assertEqual(result["gb_per_s"], result["bytes"] / result["median_us"] / 1e3)
        self.assertEqual(len(result["graph_times_us"]), len(result["times_us"]))

    def test_the_deadline_stops_it_and_is_no_success(self) -> None:
        start = time.monotonic()
        _, report = self.check("--rehearse --seconds 1", status=1)
        self.assertLess(time.monotonic() - start, 10)
        self.assertEqual(report["status"], "out of time")

    def test_without_a_gpu_it_says_why(self) -> None:
        messages, report = self.check("--python false", status=1)
        self.assertIn("no-driver.so", messages)
        self.assertEqual(report["failed"], ["doctor: doctor"])

    def test_bad_arguments_are_named(self) -> None:
        for arguments in ("--stages tests,timing", "--workloads decoder*", "--model absent"):
            messages, report = self.check(arguments, status=2)
            self.assertIn(arguments.replace(",", " ").split()[-1], messages)
            self.assertIsNone(report)

    def test_without_a_driver_it_tries_the_hip_inside_pytorch(self) -> None:
        packages = self.folder / "packages"
        (packages / "torch" / "lib").mkdir(parents=True)
        (packages / "torch" / "__init__.py").touch()
        (packages / "torch" / "lib" / "libamdhip64.so").touch()
        messages, _ = self.check("", status=1, PYTHONPATH=str(packages))
        self.assertIn("torch/lib/libamdhip64.so", messages)


if __name__ == "__main__":
    unittest.main()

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
        subprocess.run([PACK, os.environ["ATTNGEN_BUILD_DIR"], archive], check=True)
        subprocess.run(["tar", "xzf", archive], cwd=cls.folder, check=True)

    def check(self, arguments: str, status: int, **environment: str) -> tuple[str, Any]:
        """Returns the messages, and the report if there is one."""
        output = self.folder / f"{self.id()}.json"
        program = self.folder / "attngen-gpu-check" / "run"
        done = subprocess.run(
            [sys.executable, program, "--output", output, *arguments.split()],
            cwd=self.folder,
            env={
                "PATH": os.defpath,
                "ATTNGEN_CACHE_DIR": "none",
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
        for target in ("sm_90a", "gfx942"):
            with self.subTest(target):
                self.rehearse(target)

    def rehearse(self, target: str) -> None:
        _, report = self.check("--rehearse --python false", status=0, ATTNGEN_SIM_TARGET=target)
        simulator = report["machine"]["simulator"]
        self.assertEqual(simulator["target"], target)
        self.assertEqual(report["device"], simulator["name"])
        self.assertTrue(Path(simulator["library"]).is_relative_to(self.folder.resolve()))
        self.assertGreater(report["tests"]["passed"], 0)
        self.assertEqual(report["tests"]["unfinished"], 0)
        self.assertEqual({w["attngen"]["status"] for w in report["workloads"].values()}, {"ok"})
        self.assertEqual(report["pytorch"]["status"], "unavailable")
        self.assertNotRegex(json.dumps(report), r'_us"|_per_s"')

    def test_the_deadline_stops_it_and_is_no_success(self) -> None:
        start = time.monotonic()
        self.check("--rehearse --seconds 2", status=1)
        self.assertLess(time.monotonic() - start, 10)

    def test_without_a_gpu_it_says_why_and_writes_nothing(self) -> None:
        messages, report = self.check("", status=1)
        self.assertIn("no-driver.so", messages)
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

"""`attngen doctor` on the mock GPU, with a fault in one kernel."""

import json
import os
import unittest

from test_cli import CliTest


class Doctor(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["ATTNGEN_CUDA_DRIVER"] = os.environ["MOCK_GPU"]
        self.environment["ATTNGEN_CACHE_DIR"] = str(self.folder / "cache")

    def test_a_kernel_that_fails_is_named_and_the_others_are_tried(self) -> None:
        kernels = {kernel["name"]: kernel for kernel in self.report("doctor")["gpu"]["kernels"]}
        self.assertIn("refused a cubin", kernels["decode"]["warnings"][0])
        spec = kernels["prefill-fp8-queries"]["arguments"][0]
        victim = self.report(f"explain {spec}")["entry_points"][0]
        self.environment["MOCK_GPU_VICTIM"] = str(victim["shared_bytes"])
        for fault, cause in {
            "skip": "disagrees with the float64 reference",
            "crash": "signal 6",
            "hang": "stopped after 8 s",
        }.items():
            self.environment["MOCK_GPU_FAULT"] = fault
            done = self.attngen("doctor --timeout 8 --json", status=1)
            self.assertIn("on the GPU, these kernels fail: prefill-fp8-queries\n", done.stderr)
            tried = json.loads(done.stdout)["gpu"]["kernels"]
            self.assertEqual([kernel["name"] for kernel in tried], list(kernels))
            (problem,) = (kernel["problem"] for kernel in tried if not kernel["works"])
            self.assertIn(cause, problem)


if __name__ == "__main__":
    unittest.main()

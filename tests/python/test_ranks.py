"""The example that shards a context, as two processes that talk by gloo on the loopback."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/python"
# A file takes the place of torchrun, which would import torch once more and need a free port.
RANK = """
import sys, torch, context_parallel
meeting = f"file://{sys.argv[1]}"
torch.distributed.init_process_group("gloo", meeting, rank=int(sys.argv[2]), world_size=2)
context_parallel.run(torch.device("cpu"))
torch.distributed.destroy_process_group()
"""


class Ranks(unittest.TestCase):
    def test_two_ranks_agree_with_unsharded_attention(self):
        with tempfile.TemporaryDirectory() as folder:
            options = {"cwd": EXAMPLES, "env": {**os.environ, "GLOO_SOCKET_IFNAME": "lo"}}
            command = [sys.executable, "-B", "-c", RANK, f"{folder}/meeting"]
            ranks = [
                subprocess.Popen([*command, rank], stdout=subprocess.PIPE, text=True, **options)
                for rank in "01"
            ]
            for process in ranks:
                self.addCleanup(process.kill)
            for rank, process in enumerate(ranks):
                self.assertIn(f"rank {rank} of 2 agrees", process.communicate(timeout=300)[0])
                self.assertEqual(process.returncode, 0)

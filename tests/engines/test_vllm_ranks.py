"""Two processes of vLLM share one model."""

import unittest

from models import TOLERANCE, saved
from vllm_engine import Engine

CONTEXT = {"tensor_parallel_size": 2, "decode_context_parallel_size": 2}


class Ranks(unittest.TestCase):
    def check(self, name, **options):
        with Engine(saved(name), **options) as engine:
            self.assertLess(engine.error(), TOLERANCE)

    def test_tensor_parallel(self):
        self.check("llama", tensor_parallel_size=2)

    def test_context_parallel(self):
        self.check("one_kv_head", **CONTEXT)


class MoreRanks(unittest.TestCase):
    """For `ctest -C All`."""

    check = Ranks.check

    def test_pipeline_parallel(self):
        self.check("gemma2", pipeline_parallel_size=2)

    def test_context_parallel_in_runs(self):
        self.check("one_kv_head", **CONTEXT, cp_kv_cache_interleave_size=4)

    def test_latent_context_parallel(self):
        self.check("deepseek_v3", **CONTEXT)

"""Real SGLang, with its own scheduler, against transformers. Each check must also catch a fault."""

import unittest

import faults
from models import FP8_TOLERANCE, TOLERANCE, saved
from sglang_engine import Engine, in_child, through_graph_hooks

# isort: split
from sglang_drafts import checking_drafts, steps_checked


def drafting(path, branches):
    return {
        "speculative_algorithm": "STANDALONE",
        "speculative_draft_model_path": path,
        "speculative_num_steps": 3,
        "speculative_eagle_topk": branches,
        "speculative_num_draft_tokens": 4 if branches == 1 else 8,
    }


class Models(unittest.TestCase):
    def check(self, engine, *planted, tolerance=TOLERANCE):
        self.assertLess(engine.error(), tolerance)
        facts = engine.facts
        for fault in planted:
            self.assertGreater(engine.error(fault), tolerance)
        return facts

    @in_child
    def test_llama_in_chunks_and_from_the_radix_cache(self):
        with Engine(saved("llama")) as engine:
            self.assertGreater(self.check(engine, faults.not_causal)[2]["cached_tokens"], 0)

    @in_child
    def test_gemma2_in_pages_through_the_graph_hooks(self):
        with through_graph_hooks(), Engine(saved("gemma2"), page_size=4) as engine:
            self.check(engine, faults.wider_window, faults.no_cap)

    @in_child
    def test_gpt_oss_with_a_pool_for_its_windows(self):
        with Engine(saved("gpt_oss")) as engine:
            self.check(engine, faults.wider_window, faults.weaker_sinks)

    @in_child
    def test_an_fp8_cache(self):
        with Engine(saved("llama"), kv_cache_dtype="fp8_e4m3") as engine:
            self.check(engine, faults.scale_halved, tolerance=FP8_TOLERANCE)

    @in_child
    def test_deepseek_v3(self):
        with Engine(saved("deepseek_v3")) as engine:
            self.check(engine, faults.latent_scale_halved, faults.not_causal)

    def check_drafts(self, name, draft, branches, *planted, **options):
        with (
            checking_drafts(),
            Engine(saved(name), **drafting(saved(draft), branches), **options) as engine,
        ):
            self.check(engine, *planted)
        self.assertGreater(steps_checked.value, 0)

    @in_child
    def test_a_tree_of_drafts_through_the_graph_hooks(self):
        with through_graph_hooks():
            self.check_drafts("gemma2", "gemma2", 2, faults.verified_drafts_see_other_branches)


class MoreModels(unittest.TestCase):
    """For `ctest -C All`."""

    check, check_drafts = Models.check, Models.check_drafts

    @in_child
    def test_a_chain_of_drafts_in_pages(self):
        self.check_drafts("llama", "llama", 1, page_size=4)

    @in_child
    def test_a_latent_model_verifies_a_tree(self):
        self.check_drafts("deepseek_v3", "llama", 2)

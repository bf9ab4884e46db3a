"""Real vLLM, with its own scheduler, against transformers. Each check must also catch a fault."""

import os
import pickle
import unittest
from unittest import mock

import attngen.vllm
import faults
import picks
import torch
from attngen import _serving
from attngen.vllm import indexer
from models import FP8_TOLERANCE, TOLERANCE, cost_of_nvfp4, saved
from vllm.v1.attention.backends.registry import AttentionBackendEnum
from vllm_engine import Engine, cleanup_dist_env_and_memory


def error_with_fault(engine, fault):
    with faults.planted(fault):
        for groups in engine.worker.model_runner.attn_groups:
            for group in groups:
                old = group.metadata_builders[0]
                group.metadata_builders[0] = type(old)(
                    old.kv_cache_spec, group.layer_names, old.vllm_config, old.device
                )
    return engine.error()


def scales_of(engine):
    layers = engine.worker.vllm_config.compilation_config.static_forward_context.values()
    return torch.tensor([[layer._k_scale, layer._v_scale] for layer in layers])


class Models(unittest.TestCase):
    def check(self, engine, *planted, tolerance=TOLERANCE):
        with faults.no_new_kernels():
            self.assertLess(engine.error(), tolerance)
        for fault in planted:
            self.assertGreater(error_with_fault(engine, fault), tolerance)

    def test_llama_in_chunks_and_from_a_cached_prefix_with_one_plan_a_step(self):
        with Engine(saved("llama")) as engine:
            plans = mock.patch.object(
                attngen.Kernel, "plan", autospec=True, side_effect=attngen.Kernel.plan
            )
            layers = mock.patch.object(
                _serving.Step, "attend", autospec=True, side_effect=_serving.Step.attend
            )
            with plans as plan, layers as attend:
                self.check(engine)
            self.assertEqual(2 * plan.call_count, attend.call_count)
            self.assertGreater(engine.outputs[2].num_cached_tokens, 0)
            self.assertGreater(error_with_fault(engine, faults.not_causal), TOLERANCE)

    def test_gemma2(self):
        with Engine(saved("gemma2")) as engine:
            self.check(engine, faults.wider_window, faults.no_cap)

    def test_gpt_oss(self):
        with Engine(saved("gpt_oss")) as engine:
            self.check(engine, faults.wider_window, faults.weaker_sinks)

    def test_deepseek_v3(self):
        with Engine(saved("deepseek_v3")) as engine:
            self.check(engine, faults.latent_scale_halved, faults.causal_over_context)

    def check_sparse(self, kind):
        """FP8 moves a score by about 7% of their spread, and so does a last layer's FP8 cache."""
        with Engine(saved("deepseek_v32"), kv_cache_dtype=kind) as engine:
            with picks.shared_with_the_judge() as shortfalls:
                self.check(engine)
            self.assertLess(max(shortfalls), 0.25 * (1 if kind == "auto" else 2**0.5))

    def test_deepseek_v32_with_its_indexer(self):
        self.check_sparse("auto")

    def test_narrow_caches(self):
        path = saved("llama")
        for kind, tolerance in [
            ("int8_per_token_head", TOLERANCE),
            ("fp8_per_token_head", FP8_TOLERANCE),
            ("nvfp4", cost_of_nvfp4(path) + TOLERANCE),
        ]:
            with self.subTest(kind), Engine(path, kv_cache_dtype=kind) as engine:
                self.check(engine, tolerance=tolerance)

    def test_speculation(self):
        drafts = {
            "method": "draft_model",
            "model": saved("llama"),
            "num_speculative_tokens": 3,
            "attention_backend": "ATTNGEN",
        }
        with Engine(saved("llama"), speculative_config=drafts) as engine:
            self.check(engine, faults.drafts_see_ahead)

    def test_fp8_scales_are_set_by_the_first_real_batch(self):
        """The values are far above FP8's range, so a scale of 1 is a fault."""
        options = {"kv_cache_dtype": "fp8", "additional_config": {"attngen": {"calibrate": True}}}
        with Engine(saved("llama", value_factor=4096), **options) as engine:
            self.assertTrue((scales_of(engine) == 1).all())
            self.check(engine, tolerance=FP8_TOLERANCE)
            first = scales_of(engine)
            self.assertTrue((first[:, 1] > 10).all() and (first[:, 0] < 1).all())
            for (
                layer
            ) in engine.worker.vllm_config.compilation_config.static_forward_context.values():
                layer._v_scale.fill_(1)
            self.assertGreater(engine.error(), FP8_TOLERANCE)
            self.assertTrue(torch.equal(scales_of(engine)[:, 0], first[:, 0]))

    def test_a_spawned_process_learns_the_name_from_its_configuration(self):
        attngen.vllm.register()
        member = AttentionBackendEnum["ATTNGEN"]
        with mock.patch.object(attngen.vllm, "register") as register:
            self.assertIs(pickle.loads(pickle.dumps(member)), member)
        register.assert_called_once()

    def test_what_is_not_supported_is_declined_at_start_up(self):
        for options, reason in [
            ({"kv_cache_dtype": "int4_per_token_head"}, "kv_cache_dtype not supported"),
            ({"dtype": "float32"}, "dtype not supported"),
            ({"hf_overrides": {"head_dim": 20}}, "head_dim is '20', but must be a multiple of 8"),
            (
                {"additional_config": {"attngen": {"calibrate": True}}},
                "calibrates only kv_cache_dtype=fp8",
            ),
            ({"additional_config": {"attngen": {"calibrat": True}}}, "additional config"),
        ]:
            with self.subTest(reason), self.assertRaisesRegex(ValueError, reason):
                Engine(saved("llama"), **options)
            cleanup_dist_env_and_memory()


class MoreModels(unittest.TestCase):
    """For `ctest -C All`."""

    check, check_sparse = Models.check, Models.check_sparse

    def test_deepseek_v32_in_other_caches_and_with_little_room_for_logits(self):
        self.check_sparse("fp8")
        with mock.patch.object(indexer, "_most_logits", lambda: 400):
            self.check_sparse("fp8_ds_mla")

    def test_every_layout(self):
        from vllm.v1.kv_cache_interface import KVCacheLayout

        for layout in KVCacheLayout.__members__:
            variables = mock.patch.dict(os.environ, VLLM_KV_CACHE_LAYOUT=layout)
            with self.subTest(layout), variables, Engine(saved("llama")) as engine:
                self.assertEqual(
                    engine.worker.cache_config.get_resolved_kv_cache_layout().name, layout
                )
                self.check(engine)

    def test_alibi(self):
        with Engine(saved("bloom")) as engine:
            self.check(engine)

    def test_fp8_caches(self):
        calibrated = {"additional_config": {"attngen": {"calibrate": True}}}
        for name, kind, options in [
            ("gemma2", "fp8", {}),
            ("deepseek_v3", "fp8", calibrated),
        ]:
            with self.subTest(name), Engine(saved(name), kv_cache_dtype=kind, **options) as engine:
                self.check(engine, tolerance=FP8_TOLERANCE)

    def test_latent_speculation(self):
        drafts = {
            "method": "draft_model",
            "model": saved("llama"),
            "num_speculative_tokens": 3,
            "attention_backend": "ATTNGEN_MHA",
        }
        with Engine(saved("deepseek_v3"), speculative_config=drafts) as engine:
            self.check(engine, faults.drafts_see_ahead)

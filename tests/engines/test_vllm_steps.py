"""vLLM's own layers on single steps, against float64: graphs, and what no small model has."""

import itertools
import os
import unittest
from unittest import mock

import faults
import torch
import vllm_engine
from models import saved
from simulated_graph import Graph
from vllm.config import ModelConfig, set_current_vllm_config
from vllm.model_executor.layers.attention import Attention, CrossAttention, EncoderOnlyAttention
from vllm.model_executor.layers.rotary_embedding import get_rope
from vllm.utils.torch_utils import set_default_torch_dtype
from vllm.v1.attention.backend import CommonAttentionMetadata
from vllm.v1.kv_cache_interface import AttentionSpec

HEADS, KV_HEADS, DIM, PAGE = 4, 2, 64, 16
REQUESTS, TOKENS, PAGES = 4, 96, 12
names = (f"layers.{index}.attention" for index in itertools.count(100))


def setUpModule():
    global config
    options = {"max_num_batched_tokens": TOKENS, "max_model_len": PAGE * PAGES}
    engine = unittest.enterModuleContext(vllm_engine.Engine(saved("llama"), **options))
    config = engine.worker.vllm_config
    unittest.enterModuleContext(set_current_vllm_config(config))
    unittest.enterModuleContext(set_default_torch_dtype(torch.bfloat16))


def model_with(**properties):
    fixed = {name: property(lambda _, value=value: value) for name, value in properties.items()}
    return mock.patch.multiple(ModelConfig, **fixed)


class Steps:
    """Two layers of one kind, and buffers that keep their addresses, as vLLM's runner has."""

    def __init__(self, kind=Attention, cache_type=torch.bfloat16, **options):
        torch.manual_seed(0)
        self.layers = [
            kind(HEADS, DIM, DIM**-0.5, num_kv_heads=KV_HEADS, prefix=next(names), **options)
            for _ in range(2)
        ]
        spec = AttentionSpec(
            block_size=PAGE, num_kv_heads=KV_HEADS, head_size=DIM, dtype=cache_type
        )
        make_builder = self.layers[0].get_attn_backend().get_builder_cls()
        self.builder = make_builder(
            spec, [layer.layer_name for layer in self.layers], config, torch.device("cpu")
        )
        self.caches = list(torch.randn(2, REQUESTS * PAGES, KV_HEADS, PAGE, 2 * DIM).to(cache_type))
        self.table = torch.randperm(REQUESTS * PAGES, dtype=torch.int32).view(REQUESTS, PAGES)
        self.starts, self.lengths = torch.zeros(2, REQUESTS + 1, dtype=torch.int32)
        self.slots = torch.zeros(TOKENS, dtype=torch.int64)
        self.q, *self.outs = torch.zeros(3, TOKENS, HEADS, DIM)
        self.k, self.v = torch.zeros(2, TOKENS, KV_HEADS, DIM)

    def fill(self, requests, **more):
        """Of (queries, keys). The rest of each buffer is padding."""
        self.requests = requests
        queries, keys = torch.tensor([*requests, *[(0, 0)] * (REQUESTS - len(requests))]).T
        self.starts[1:], self.lengths[:REQUESTS] = queries.cumsum(0), keys
        slots = [
            self.slots_of(index)[keys - queries : keys]
            for index, (queries, keys) in enumerate(requests)
        ]
        self.slots.fill_(-1)[: self.starts[-1]] = torch.cat(slots)
        for tensor in (self.q, self.k, self.v):
            tensor.normal_()
        return CommonAttentionMetadata(
            **{
                "query_start_loc": self.starts,
                "query_start_loc_cpu": self.starts.clone(),
                "seq_lens": self.lengths[:REQUESTS],
                "seq_lens_cpu_upper_bound": keys,
                "num_reqs": REQUESTS,
                "num_actual_tokens": TOKENS,
                "max_query_len": int(queries.max()),
                "max_seq_len": int(keys.max()),
                "block_table_tensor": self.table,
                "slot_mapping": self.slots,
                **more,
            }
        )

    def slots_of(self, request):
        return (self.table[request, :, None].long() * PAGE + torch.arange(PAGE)).flatten()

    def forward(self, metadata, appends=True):
        with faults.no_new_kernels():
            for layer, cache, out in zip(self.layers, self.caches, self.outs):
                if appends:
                    layer.impl.do_kv_cache_update(layer, self.k, self.v, cache, self.slots)
                layer.impl.forward(layer, self.q, self.k, self.v, cache, metadata, out)

    def run(self, requests, **more):
        self.forward(self.builder.build(0, self.fill(requests, **more)))

    def keys_of(self, cache, request):
        rows = cache.transpose(1, 2).flatten(0, 1)[
            self.slots_of(request)[: self.requests[request][1]]
        ]
        own = slice(*self.starts[request : request + 2])
        assert torch.equal(
            rows[len(rows) - len(self.k[own]) :], torch.cat([self.k, self.v], -1)[own]
        )
        return rows.split(DIM, -1)

    def error(self, is_visible=lambda _, p, j: j <= p, bias=lambda p, j: 0):
        """The worst row's, relative to its size."""
        errors = []
        for (cache, out), request in itertools.product(
            zip(self.caches, self.outs), range(len(self.requests))
        ):
            own = slice(*self.starts[request : request + 2])
            q = self.q[own].double()
            k, v = (
                x.double().repeat_interleave(HEADS // KV_HEADS, 1)
                for x in self.keys_of(cache, request)
            )
            p, j = torch.arange(len(k) - len(q), len(k))[:, None], torch.arange(len(k))
            scores = torch.einsum("ihd,jhd->hij", q, k) * DIM**-0.5 + bias(p, j)
            weights = scores.masked_fill(~is_visible(request, p, j), -torch.inf).softmax(-1)
            expected = torch.einsum("hij,jhd->ihd", weights, v)
            errors.append(((out[own] - expected).norm(dim=-1) / expected.norm(dim=-1)).max())
        return torch.stack(errors).nan_to_num(torch.inf).max().item()


MIXED = [(1, 150), (60, 170), (3, 3), (30, 30)]
CLOSE = 2**-7


class Graphs(unittest.TestCase):
    def check(self, steps, longest, replays, expected, more_of=lambda _: {}):
        captured = steps.builder.build_for_cudagraph_capture(
            steps.fill([(1, 1)] * REQUESTS, max_query_len=longest)
        )
        steps.forward(captured)  # vLLM warms up with the same metadata.
        graph = Graph(lambda: steps.forward(captured))
        for requests in replays:
            steps.builder.build(0, steps.fill(requests, **more_of(requests)))
            graph.replay()
            self.assertLess(steps.error(expected), CLOSE)

    def test_decode_is_replayed_with_other_lengths(self):
        replays = [[(1, 190), (1, 2)], [(1, 40), (1, 17), (1, 1), (1, 100)]]
        self.check(Steps(), 1, replays, lambda _, p, j: j <= p)

    def test_one_graph_serves_any_mixed_batch(self):
        replays = [MIXED, [(96, 100)], [(1, 180)] * 4]
        self.check(
            Steps(per_layer_sliding_window=50),
            TOKENS,
            replays,
            lambda _, p, j: (j <= p) & (p - j < 50),
        )

    def test_any_number_of_images_may_come_after_capture(self):
        images = {1: [(low, low + 2) for low in range(0, 120, 4)] + [(121, 165)], 3: [(1, 28)]}

        def is_visible(request, p, j, clamps):
            in_image = sum(
                (low <= p) & (p <= high) & (low <= j) & (j <= high)
                for low, high in images.get(request, [(0, -1)])
            )
            return (j <= p) & (p - j < 20) | in_image.bool() & ((p - j < 20) | (not clamps))

        for clamps in (False, True):
            with self.subTest(clamps), model_with(is_mm_prefix_lm=True):
                steps = Steps(per_layer_sliding_window=20, mm_prefix_clamp_sliding_window=clamps)
                self.check(
                    steps,
                    TOKENS,
                    [MIXED],
                    lambda *at, clamps=clamps: is_visible(*at, clamps),
                    lambda _: {"mm_req_doc_ranges": images},
                )

    def test_a_launch_before_calibration_is_armed_changes_no_scale(self):
        options = mock.patch.object(config, "additional_config", {"attngen": {"calibrate": True}})
        with options, mock.patch.object(config.cache_config, "cache_dtype", "fp8"):
            steps = Steps(cache_type=torch.uint8, cache_config=config.cache_config)
        captured = steps.builder.build_for_cudagraph_capture(steps.fill([(1, 1)] * REQUESTS))
        steps.forward(captured)
        graph, layer, seen = Graph(lambda: steps.forward(captured)), steps.layers[1], []
        for arms in (False, True, False):
            if arms:
                layer.impl._calibration.arm()
            steps.fill([(1, 1)] * 2)
            graph.replay()
            seen.append((layer._k_scale.item(), steps.k[:2].float().abs().max().item() / 200))
        self.assertEqual(seen[0][0], 1)
        self.assertAlmostEqual(*seen[1])
        self.assertEqual(seen[2][0], seen[1][0])


class Variants(unittest.TestCase):
    def test_alibi_plain_and_by_the_root(self):
        slopes = torch.tensor([0.5, 0.1, 0.02, 0.004], dtype=torch.float64)
        for power in (1, 0.5):
            steps = Steps(alibi_slopes=slopes.tolist(), use_alibi_sqrt=power < 1)
            steps.run(MIXED)
            self.assertLess(
                steps.error(
                    bias=lambda p, j, power=power: (
                        -slopes[:, None, None] * (p - j).abs().double() ** power
                    )
                ),
                CLOSE,
            )

    def test_a_causal_flag_for_each_request(self):
        flags = torch.tensor([True, False, True, False])
        with model_with(is_diffusion=True):
            steps = Steps(per_layer_sliding_window=25)
        steps.run(MIXED, causal=flags)
        self.assertLess(
            steps.error(lambda at, p, j: ((j <= p) | ~flags[at]) & ((p - j).abs() < 25)), CLOSE
        )

    def test_a_window_beside_the_prompt(self):
        prompts = torch.tensor([40, 100, 3, 7], dtype=torch.int32)
        with model_with(rswa_window=10):
            steps = Steps()
        steps.run(MIXED, rswa_prefix_lens=prompts)
        self.assertLess(
            steps.error(lambda at, p, j: (j <= p) & ((j < prompts[at]) | (p - j < 10))), CLOSE
        )

    def test_an_encoder_sees_its_own_tokens_both_ways(self):
        steps = Steps(EncoderOnlyAttention, per_layer_sliding_window=9)
        steps.keys_of = lambda _, at: (
            x[slice(*steps.starts[at : at + 2])] for x in (steps.k, steps.v)
        )
        steps.run([(50, 50), (1, 1), (20, 20)])
        self.assertLess(steps.error(lambda _, p, j: (p - j).abs() < 9), CLOSE)

    def test_cross_attention_writes_the_encoders_keys_once(self):
        steps, encoded = Steps(CrossAttention), torch.tensor([70, 20, 0, 0], dtype=torch.int32)
        more = {"encoder_seq_lens": encoded, "encoder_seq_lens_cpu": encoded.numpy()}
        keys = None
        for requests in ([(3, 3), (25, 25)], [(1, 4), (1, 26)]):
            steps.forward(steps.builder.build(0, steps.fill(requests, **more)), appends=False)
            keys = keys or [
                (steps.k[rows].clone(), steps.v[rows].clone())
                for rows in (slice(70), slice(70, 90))
            ]
            steps.keys_of = lambda _, at, keys=keys: keys[at]
            self.assertLess(steps.error(lambda _, p, j: j >= 0), CLOSE)

    def test_the_hook_that_rotates_and_appends(self):
        steps = Steps()
        steps.fill(MIXED)
        layer, (fused, plain) = steps.layers[0], (steps.caches[0].clone() for _ in range(2))
        rope, positions = get_rope(DIM, max_position=200), torch.randint(200, (TOKENS,))
        table = rope.cos_sin_cache.float()
        q, k = rope.forward_static(
            positions, steps.q.float(), steps.k.float(), DIM, DIM, table, is_neox_style=True
        )
        layer.impl.do_kv_cache_update(layer, k.bfloat16(), steps.v, plain, steps.slots)
        layer.impl.do_rope_and_kv_cache_update(
            layer, steps.q, steps.k, steps.v, positions, table, True, fused, steps.slots
        )
        torch.testing.assert_close((steps.q, fused), (q.bfloat16(), plain), rtol=CLOSE, atol=1e-6)

    def test_the_hook_that_quantises_the_output(self):
        with mock.patch.object(config.compilation_config.pass_config, "fuse_attn_quant", True):
            steps = Steps()
        metadata = steps.builder.build(0, steps.fill(MIXED))
        steps.forward(metadata)
        layer, scale = steps.layers[0], torch.tensor(2**-6, dtype=torch.float32)
        codes = torch.empty_like(steps.q, dtype=torch.float8_e4m3fn)
        with faults.no_new_kernels():
            layer.impl.forward(layer, steps.q, None, None, steps.caches[0], metadata, codes, scale)
        torch.testing.assert_close(
            codes.float() * scale, steps.outs[0].float(), rtol=2**-4 + CLOSE, atol=2**-16
        )

    def test_a_request_gets_the_same_bits_in_any_batch(self):
        results = []
        with mock.patch.dict(os.environ, VLLM_BATCH_INVARIANT="1"):
            for others in ([], MIXED[1:]):
                steps = Steps()
                steps.run([(1, 190), *others])
                self.assertLess(steps.error(), CLOSE)
                results.append(steps.outs[0][0])
        self.assertTrue(torch.equal(*results))

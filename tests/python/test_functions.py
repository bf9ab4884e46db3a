"""attention, append, calibrate and merge, which infer their specs."""

from unittest import mock

import attngen
import torch
from reference import TorchTest, attend, attend_each, ints, normal

E4M3 = torch.float8_e4m3fn


class Attention(TorchTest):
    def test_a_head_major_batch_with_every_option(self):
        q, k, v = normal(2, 20, 4, 32), normal(2, 2, 50, 32), normal(2, 2, 50, 16)
        k, v, slopes, sinks = k.transpose(1, 2), v.transpose(1, 2), torch.rand(4), torch.randn(4)
        options = {"scale": 0.3, "softcap": 3}
        out, lse = attngen.attention(
            q, k, v, window=9, alibi_slopes=slopes, sink_logits=sinks, lse=True, **options
        )
        expected = attend_each(q, k, v, sides=(8, None), slopes=slopes, sinks=sinks, **options)
        self.assertEqual(out.dtype, torch.bfloat16)
        self.assert_rows_close(out, expected[0])
        self.assert_lse_close(lse, expected[1])

    def test_pages_by_a_table_or_a_flat_list(self):
        q, (k, v) = normal(3, 2, 16), normal(6, 2, 5, 2, 16).unbind(1)
        lengths = {"q_start": ints(0, 1, 3), "kv_len": ints(4, 13)}
        expected = torch.cat(
            [
                attend(rows, k[pages].flatten(0, 1)[:length], v[pages].flatten(0, 1)[:length])[0]
                for rows, pages, length in ((q[:1], [3], 4), (q[1:], [5, 0, 2], 13))
            ]
        )
        for pages in (
            {"page_table": ints([3, -1, -1, 9], [5, 0, 2, 9])[:, :3]},
            {"page_table": ints(3, 5, 0, 2), "page_start": ints(0, 1, 4)},
        ):
            self.assert_rows_close(attngen.attention(q, k, v, **lengths, **pages), expected)

    def test_a_plan_serves_several_layers(self):
        lengths = {"q_start": ints(0, 1, 2), "kv_len": ints(900, 900)}
        kernel = attngen.get_kernel(op="decode", heads=2, head_dim=16, kv_layout="dense")
        plan = kernel.plan(tokens=2, max_q_len=1, **lengths)
        for _ in range(2):
            q, k, v = normal(2, 1, 2, 16), normal(2, 900, 2, 16), normal(2, 900, 2, 16)
            out = attngen.attention(q[:, 0], k, v, plan=plan, **lengths)
            self.assert_rows_close(out, attend_each(q, k, v)[0][:, 0])
        with self.assertRaisesRegex(attngen.InvalidArgument, "another shape"):
            attngen.attention(q[:, 0], k, v, plan=plan, window=5, **lengths)
        with self.assertRaisesRegex(attngen.InvalidArgument, "must come from Kernel.plan"):
            attngen.attention(q[:, 0], k, v, plan=q, **lengths)
        with self.assertRaisesRegex(attngen.InvalidArgument, "a plan takes no k"):
            kernel.plan(tokens=2, k=k, **lengths)

    def test_a_shared_prefix(self):
        q, (k, v) = normal(2, 1, 2, 16), normal(2, 4, 8, 2, 16)
        table = ints([3, 1, 0], [3, 1, 2])
        out = attngen.attention(
            q, k, v, kv_len=ints(24, 24), page_table=table, shared_prefix_len=ints(16)
        )
        self.assert_rows_close(out, attend_each(q, *(x[table].flatten(1, 2) for x in (k, v)))[0])

    def test_a_ring(self):
        q, k, v = normal(1, 1, 2, 16), normal(1, 21, 2, 16), normal(1, 21, 2, 16)
        ring = [x[:, -8:].roll(21 % 8, 1) for x in (k, v)]
        out = attngen.attention(q, *ring, kv_len=ints(21), kv_layout="ring", window=8)
        self.assert_rows_close(out, attend_each(q, k, v, sides=(7, None))[0])

    def test_each_fp8_type_and_kind_of_scale(self):
        q = normal(2, 1, 2, 16)
        for dtype, shape in [
            (E4M3, ()),
            (torch.float8_e5m2, (2,)),
            (torch.float8_e4m3fnuz, (2, 9, 2)),
            (torch.float8_e5m2fnuz, (1,)),
        ]:
            with self.subTest(dtype):
                k, v = normal(2, 2, 9, 2, 16).to(dtype)
                scales = {name: torch.rand(shape) + 0.5 for name in ("k_scale", "v_scale")}
                values = [
                    x.double() * scale[..., None] for x, scale in zip((k, v), scales.values())
                ]
                out = attngen.attention(q, k, v, **scales)
                self.assert_rows_close(out, attend_each(q, *values)[0])
                as_bytes = attngen.attention(
                    q, k.view(torch.uint8), v.view(torch.uint8), kv_dtype=dtype, **scales
                )
                self.assertTrue(torch.equal(as_bytes, out))

    def test_fp8_queries(self):
        q, k, v, scale = (
            normal(1, 1, 2, 32).to(E4M3),
            *normal(2, 1, 9, 2, 32).to(E4M3),
            torch.ones(1),
        )
        out = attngen.attention(
            q, k, v, q_scale=scale / 2, k_scale=scale, v_scale=scale, dtype="half"
        )
        self.assertEqual(out.dtype, torch.float16)
        self.assert_rows_close(out, attend_each(q.double() / 2, k, v)[0])

    def test_nothing_to_attend_from_or_to(self):
        for batch, queries, keys in ((0, 1, 4), (2, 0, 4), (2, 1, 0)):
            q, (k, v) = normal(batch, queries, 2, 16), normal(2, batch, keys, 2, 16)
            self.assertTrue(torch.equal(attngen.attention(q, k, v), torch.zeros_like(q)))

    def test_the_op_follows_the_longest_request_unless_results_must_be_invariant(self):
        for queries, keys, expected in [
            (1, {}, ("decode", 1)),
            (5, {}, ("decode", 8)),
            (17, {}, ("prefill", None)),
            (1, {"op": "prefill"}, ("prefill", None)),
            (1, {"split_k": "invariant"}, ("prefill", None)),
        ]:
            attngen._functions._kernels.clear()
            stop = mock.patch("attngen._functions.get_kernel", side_effect=StopIteration)
            with stop as get_kernel, self.assertRaises(StopIteration):
                attngen.attention(normal(1, queries, 2, 16), *normal(2, 1, 20, 2, 16), **keys)
            asked = get_kernel.call_args.kwargs
            self.assertEqual((asked["op"], asked.get("q_tokens")), expected)

    def test_refusals(self):
        q, (k, v) = normal(2, 1, 2, 16), normal(2, 2, 9, 2, 16)
        for change, message in [
            ({"q": q.float()}, "q is float32, but must be one of bf16, f16, e4m3"),
            ({"q": q[0, 0]}, r"q has shape \[2, 16\], but must have 3 axes"),
            ({"q": q[:, 0]}, "q_start is missing"),
            ({"q": q.clone().requires_grad_()}, "q .*requires a gradient"),
            ({"q": q.to("meta")}, "q cannot be used in place"),
            ({"v": None}, "v is missing"),
            ({"v": v.half()}, "v is f16, but must be bf16"),
            ({"k": k.view(torch.uint8)}, "name what its bytes hold with kv_dtype"),
            ({"k": k.to(E4M3), "v": v.to(E4M3)}, "k_scale is missing"),
            ({"k_scale": 1.0}, "k_scale is 1.0, but must be a tensor"),
            ({"k_scale": torch.ones(1)}, "takes no k_scale"),
            ({"kv_start": ints(0, 0)}, "kv_len is missing"),
            ({"windw": 4}, "windw is 4.*no key of a spec"),
            ({"window": -1}, "window is '-1'"),
            ({"head_dim": 32}, r"q has shape \[2, 2, 16\], but must be \[tokens = 2, 2, 32\]"),
            ({"q_start": ints(0, 1, 2)}, r"needs a q of \[tokens"),
            ({"q": normal(2, 2, 2, 16), "max_q_len": 1}, "max_q_len is 1, but q has 2"),
            ({"op": "merge"}, "op is 'merge'"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(attngen.InvalidArgument, message):
                attngen.attention(**{"q": q, "k": k, "v": v, **change})


class OtherOperations(TorchTest):
    def test_calibrate_and_append_write_an_interleaved_cache(self):
        (k_new, v_new), q, slots = normal(2, 3, 2, 16), normal(3, 4, 16), torch.tensor([7, -1, 2])
        scales, q_scale, calibrated = torch.ones(2, 2), torch.ones(1), ints(0)
        attngen.calibrate(
            k_new, v_new, *scales, calibrated, slots=slots, q=q, q_scale=q_scale, v_range=50
        )
        kept = torch.stack([k_new, v_new])[:, [0, 2]].float()
        torch.testing.assert_close(scales, kept.abs().amax((1, 3)) / torch.tensor([[200], [50]]))
        torch.testing.assert_close(q_scale[0], q[[0, 2]].float().abs().max() / 200)
        self.assertEqual(calibrated.item(), 1)

        cache = torch.zeros(2, 2, 5, 2, 16, dtype=E4M3)
        attngen.append(k_new, v_new, slots, *cache.unbind(1), k_scale=scales[0], v_scale=scales[1])
        expected = torch.zeros(2, 10, 2, 16)
        expected[:, [7, 2]] = (kept / scales[:, None, :, None]).to(E4M3).float()
        self.assertTrue(torch.equal(cache.float().transpose(0, 1).flatten(1, 2), expected))

    def test_append_counts_what_saturates(self):
        rows, ones, saturated = (
            torch.full((1, 1, 16), 500.0).half(),
            torch.ones(1),
            torch.zeros(2).long(),
        )
        cache = torch.zeros(2, 4, 1, 16, dtype=E4M3)
        attngen.append(
            rows, rows, ints(3), *cache, k_scale=ones, v_scale=ones * 2, saturated=saturated
        )
        self.assertEqual(saturated.tolist(), [16, 0])

    def test_merge_joins_parts_that_were_written_in_place(self):
        q, (k, v) = normal(3, 2, 16), normal(2, 30, 2, 16)
        outs, lses = torch.empty(2, 3, 2, 16).bfloat16(), torch.empty(2, 3, 2)
        for part, (start, length) in enumerate([(0, 11), (11, 19)]):
            keys = {"kv_start": ints(start), "kv_len": ints(length), "causal": False}
            attngen.attention(q, k, v, q_start=ints(0, 3), **keys, out=outs[part], lse=lses[part])
        out, lse = attngen.merge(outs, lses, lse=True)
        expected = attend(q, k, v, causal=False)
        self.assert_rows_close(out, expected[0])
        self.assert_lse_close(lse, expected[1])

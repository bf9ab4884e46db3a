"""attngen.torch under torch.compile. ATTNGEN_TEST_BACKEND=inductor tries the slower backend."""

import os

import attngen.torch
import torch
from reference import TorchTest, attend_each, ints, normal
from torch._dynamo.testing import CompileCounterWithBackend

BACKEND = os.environ.get("ATTNGEN_TEST_BACKEND", "aot_eager")


def layer(q, k_new, v_new, cache, scales, calibrated, lengths):
    """Calibrates, appends and attends, on views of one cache and of one tensor of scales."""
    batch, tokens = q.shape[:2]
    k_new, v_new = k_new.flatten(0, 1), v_new.flatten(0, 1)
    slots = torch.arange(batch)[:, None] * cache.shape[2] + lengths[:, None] + torch.arange(tokens)
    scaled = {"k_scale": scales[0], "v_scale": scales[1]}
    if calibrated is not None:
        attngen.torch.calibrate(k_new, v_new, scales[0], scales[1], calibrated)
    attngen.torch.append(k_new, v_new, slots.flatten(), cache[0], cache[1], **scaled)
    lengths += tokens
    return attngen.torch.attention(q, cache[0], cache[1], kv_len=lengths, op="prefill", **scaled)


class Operators(TorchTest):
    def compiled(self, function, **options):
        torch._dynamo.reset()
        self.counter = CompileCounterWithBackend(BACKEND)
        return torch.compile(function, fullgraph=True, backend=self.counter, **options)

    def check_steps(self, scales, calibrated, before_step):
        step = self.compiled(layer, dynamic=True)
        cache, lengths = torch.zeros(2, 3, 24, 2, 16, dtype=torch.float8_e4m3fn), ints(0, 0, 0)
        for index, tokens in enumerate((5, 7, 6)):
            before_step(index)
            q, (k_new, v_new) = normal(3, tokens, 4, 16) / 64, normal(2, 3, tokens, 2, 16) * 100
            out = step(q, k_new, v_new, cache, scales, calibrated, lengths)
            per_row = scales[..., None] if calibrated is None else scales[:, None, None, :, None]
            k, v = (cache.double() * per_row)[:, :, : lengths[0]]
            self.assert_rows_close(out, attend_each(q, k, v)[0])
            self.assert_rows_close(v[:, -tokens:], v_new.double(), 2**-4)
        self.assertEqual((lengths.tolist(), self.counter.frame_count), ([18] * 3, 1))

    def test_one_graph_serves_before_during_and_after_calibration(self):
        scales, calibrated, seen = torch.ones(2, 2), ints(-1), []

        def arm_second(index):
            seen.append(scales.clone())
            if index == 1:
                calibrated.zero_()

        self.check_steps(scales, calibrated, arm_second)
        self.assertTrue(torch.equal(seen[1], torch.ones(2, 2)))
        self.assertTrue((seen[2] != 1).all() and torch.equal(scales, seen[2]))

    def test_one_graph_writes_scales_per_token(self):
        self.check_steps(torch.zeros(2, 3, 24, 2), None, lambda _: None)

    def test_inductor_writes_each_half_of_a_cache_whose_size_is_dynamic(self):
        def write(k_new, v_new, slots, cache):
            attngen.torch.append(k_new, v_new, slots, cache[0], cache[1])

        write = torch.compile(write, fullgraph=True, dynamic=True)
        for rows in (5, 7):
            new, cache = normal(2, 3, 4, 16), torch.zeros(2, rows, 4, 16).bfloat16()
            write(*new, ints(0, 1, 2), cache)
            self.assertTrue(torch.equal(cache[:, :3], new))

    def test_numbers_may_change_between_calls(self):
        def halves(q, k, v, scale):
            parts = [
                attngen.torch.attention(
                    q,
                    k[:, keys],
                    v[:, keys],
                    causal=False,
                    scale=scale,
                    lse=True,
                    max_kv_len=k.shape[1],
                )
                for keys in (slice(4), slice(4, None))
            ]
            return attngen.torch.merge(*(torch.stack(x)[:, :, 0] for x in zip(*parts)))

        compiled = self.compiled(halves)
        for keys, scale in ((9, 0.5), (30, 0.25), (11, 0.125)):
            q, (k, v) = normal(2, 1, 2, 16), normal(2, 2, keys, 2, 16)
            self.assert_rows_close(
                compiled(q, k, v, scale), attend_each(q, k, v, scale=scale)[0][:, 0]
            )

    def test_the_traced_results_are_like_the_real_ones(self):
        q, k, v = normal(2, 1, 2, 32), normal(2, 9, 2, 32), normal(2, 9, 2, 16)
        for keys in ({"lse": True}, {"lse": False, "dtype": torch.float16, "kv_dtype": "bf16"}):
            arguments = attngen.torch._pack({"q": q, "k": k, "v": v, **keys})[1:]
            checks = ("test_schema", "test_faketensor")
            results = torch.library.opcheck(
                torch.ops.attngen.attention.default, arguments, test_utils=checks
            )
            self.assertEqual(set(results.values()), {"SUCCESS"})

    def test_a_backward_pass_fails(self):
        q, (k, v) = normal(2, 1, 2, 16).requires_grad_(), normal(2, 2, 9, 2, 16)
        with self.assertRaisesRegex(RuntimeError, "attngen.attention.* no autograd"):
            attngen.torch.attention(q, k, v).sum().backward()

"""Caches that vLLM's own Triton kernels wrote: attngen reads them in place, and writes the same."""

import unittest

import attngen
import torch
import vllm_engine  # noqa: F401 (It turns Triton's interpreter on.)
from attngen_test_platforms import interpreter
from vllm.models.deepseek_v41.common.ops.cache_utils import quantize_and_insert_k_cache
from vllm.v1.attention.ops.mxfp4_mla.store import store_mxfp4_mla
from vllm.v1.attention.ops.rocm_aiter_mla_sparse import indexer_k_quant_and_cache_triton
from vllm.v1.attention.ops.triton_reshape_and_cache_flash import (
    triton_reshape_and_cache_flash_per_token_head_quant as write_per_token_head,
)
from vllm.v1.kv_cache_interface import KVQuantMode

PAGES, PAGE, KEYS, HEADS = 3, 16, 40, 4
E4M3 = torch.float8_e4m3fn
E2M1 = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6])


def setUpModule():
    interpreter.mend()


def times_powers(codes, exponents):
    groups = codes.double().unflatten(-1, (exponents.shape[-1], -1))
    return (groups * 2 ** (exponents.double()[..., None] - 127)).flatten(-2)


class Writers(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.table = torch.tensor([[2, 0, 1]], dtype=torch.int32)
        self.slots = (self.table[0, :, None].long() * PAGE + torch.arange(PAGE)).flatten()[:KEYS]
        self.step = {
            "q_start": torch.tensor([0, 1], dtype=torch.int32),
            "kv_len": torch.tensor([KEYS], dtype=torch.int32),
            "page_table": self.table,
        }

    def new_rows(self, *shape):
        return (torch.randn(KEYS, *shape) * 2 ** torch.randn(KEYS, *shape[:-1], 1)).bfloat16()

    def caches(self, *shape):
        """Theirs and ours. What is not written is NaN."""
        return torch.full((2, PAGES, *shape), 255, dtype=torch.uint8)

    def written(self, pool):
        return pool.flatten(0, 1)[self.slots]

    def assert_attends(self, k, v, tensors):
        q = torch.randn(1, HEADS, k.shape[-1]).bfloat16()
        out = attngen.attention(q, **tensors)
        k, v = (self.written(x).repeat_interleave(HEADS // x.shape[2], 1) for x in (k, v))
        weights = (torch.einsum("hd,jhd->hj", q[0].double(), k) * k.shape[-1] ** -0.5).softmax(-1)
        expected = torch.einsum("hj,jhd->hd", weights, v)
        self.assertLess(((out[0] - expected).norm(dim=-1) / expected.norm(dim=-1)).max(), 2**-7)

    def test_rows_with_their_scales_inside(self):
        for dtype, mode in [(torch.int8, "INT8_PER_TOKEN_HEAD"), (E4M3, "FP8_PER_TOKEN_HEAD")]:

            def views(cache, dtype=dtype):
                k, k_scale, v, v_scale = cache.transpose(1, 2).split([64, 4, 64, 4], -1)
                return {
                    "k": k.view(dtype),
                    "v": v.view(dtype),
                    "k_scale": k_scale.view(torch.float32)[..., 0],
                    "v_scale": v_scale.view(torch.float32)[..., 0],
                }

            with self.subTest(mode):
                new = self.new_rows(2, 64), self.new_rows(2, 64)
                theirs, ours = map(views, self.caches(2, PAGE, 136))
                write_per_token_head(*new, *theirs.values(), self.slots, KVQuantMode[mode])
                attngen.append(*new, self.slots, **ours)
                for name, rows in zip("kv", new):
                    scales = self.written(theirs[f"{name}_scale"])
                    self.assertTrue(torch.equal(self.written(ours[f"{name}_scale"]), scales))
                    differ = self.written(ours[name].float() != theirs[name].float())
                    if dtype == E4M3:  # vLLM multiplies by the reciprocal, and attngen divides.
                        by_reciprocal = (rows * (1 / scales[..., None])).to(E4M3).float()
                        differ ^= by_reciprocal != (rows / scales[..., None]).to(E4M3).float()
                    self.assertFalse(differ.any())
                held = (theirs[x].double() * theirs[f"{x}_scale"][..., None] for x in "kv")
                self.assert_attends(*held, theirs | self.step)

    def check_latent(self, caches, views, decode, new, **keys):
        attngen.append(new[:, None], None, self.slots, **views(caches[1]), **keys)
        self.assertTrue(torch.equal(*caches))
        theirs = views(caches[0])
        held = decode(*theirs.values())
        self.assert_attends(held, held, theirs | keys | self.step)
        self.assert_attends(held, held, theirs | keys | {"kv_index": self.slots.int()[None]})

    def latent_rows(self):
        new = self.new_rows(8, 64).flatten(1)
        new[3, :128] = 0
        return new

    def test_584_bytes_with_the_scales_in_a_footer(self):
        def views(cache):
            k, scales, _ = cache.split([PAGE * 576, PAGE * 8, 448], -1)
            return {
                "k": k.unflatten(1, (PAGE, 1, -1)),
                "k_block_scale": scales.unflatten(1, (PAGE, 1, -1)),
            }

        def decode(k, scales):
            rope = k[..., 448:].view(torch.bfloat16)
            return torch.cat([times_powers(k[..., :448].view(E4M3), scales[..., :7]), rope], -1)

        caches, new = self.caches((PAGE + 1) * 576), self.latent_rows()
        quantize_and_insert_k_cache(new, caches[0], self.slots, PAGE)
        self.check_latent(caches, views, decode, new, kv_format="dsv4_584")

    @staticmethod
    def views_with_tail(cache):
        return {"k": cache[:, :, None, :-16], "k_block_scale": cache[:, :, None, -16:]}

    def test_528_bytes_with_the_scales_after_each_row(self):
        def decode(k, scales):
            return times_powers(k.view(E4M3), scales)

        caches, new = self.caches(PAGE, 528), self.latent_rows()
        quantize_and_insert_k_cache(new, caches[0], self.slots, PAGE, bytes_per_token=528)
        self.check_latent(caches, self.views_with_tail, decode, new, kv_format="dsv41_fp8")

    def test_latent_rows_in_mxfp4(self):
        def decode(k, scales):
            return times_powers(E2M1[torch.stack([k % 16, k // 16], -1).flatten(-2).long()], scales)

        caches, new = self.caches(PAGE, 272), self.latent_rows()
        store_mxfp4_mla(new, self.slots, caches[0])
        keys = {"kv_format": "mla", "kv_dtype": "mxfp4"}
        self.check_latent(caches, self.views_with_tail, decode, new, **keys)

    def test_the_indexers_keys(self):
        cache = self.caches(PAGE, 132)[0]
        indexer_k_quant_and_cache_triton(
            self.new_rows(128), cache, self.slots, 128, "ue8m0", cache_layout="NORMAL"
        )
        k, scales = cache.flatten(1).split(PAGE * 128, -1)
        k, scales = k.view(E4M3).unflatten(1, (PAGE, 1, -1)), scales.view(torch.float32)[..., None]
        q, weights = torch.randn(1, 32, 128).to(E4M3), torch.rand(1, 32)
        logits = attngen.index(q, k, weights, k_scale=scales, **self.step)[0]
        held = self.written(k.double() * scales[..., None])[:, 0]
        expected = weights[0].double() @ (q[0].double() @ held.T).relu()
        torch.testing.assert_close(logits[:KEYS], expected.float(), rtol=2**-10, atol=0)
        self.assertTrue((logits[KEYS:] == -torch.inf).all())

"""Narrow caches, the indexer, fused RoPE and other types of results, decoded here in torch."""

import attngen.torch
import torch
from reference import TorchTest, attend, ints, nibbles, normal

E4M3 = torch.float8_e4m3fn
PAGES, PAGE, KEYS = 3, 8, 21


def nans(*shape):
    return torch.full(shape, 255, dtype=torch.uint8)


def first_keys(pool):
    return pool.flatten(0, 1)[:KEYS]


def rotated(rows, cos_sin, is_neox):
    cos, sin = cos_sin.double()[:, None].chunk(2, -1)
    own = rows.double()[..., : cos_sin.shape[1]]
    x, y = own.chunk(2, -1) if is_neox else (own[..., ::2], own[..., 1::2])
    pairs = torch.stack([x * cos - y * sin, y * cos + x * sin], -2 if is_neox else -1)
    return torch.cat([pairs.flatten(-2), rows[..., own.shape[-1] :]], -1)


def compiled(function):
    return torch.compile(function, fullgraph=True, backend="aot_eager")


class Formats(TorchTest):
    def setUp(self):
        super().setUp()
        self.q, (self.k, self.v) = normal(3, 4, 64), normal(2, KEYS, 2, 64)
        self.slots = torch.arange(KEYS)
        self.step = {"q_start": ints(0, 3), "kv_len": ints(KEYS), "page_table": ints([0, 1, 2])}

    def nvfp4_pages(self):
        """As vLLM keeps them: four regions, each with its heads first."""
        sizes = [2 * PAGE * size for size in (32, 4, 32, 4)]
        regions = nans(PAGES, sum(sizes)).split(sizes, -1)
        views = (region.unflatten(1, (2, PAGE, -1)).transpose(1, 2) for region in regions)
        cache = dict(zip(["k", "k_block_scale", "v", "v_block_scale"], views))
        scales = {"k_scale": torch.tensor([0.03]), "v_scale": torch.tensor([0.5])}
        return cache | scales | {"kv_dtype": "nvfp4", "page_size": PAGE}

    def test_nvfp4_in_both_orders_of_the_values_scales(self):
        for order in ("linear", "swizzled"):
            cache = self.nvfp4_pages() | {"v_scale_order": order}
            attngen.append(self.k, self.v, self.slots, **cache)
            scales = {x: cache[f"{x}_block_scale"].view(E4M3).double() for x in "kv"}
            if order == "swizzled":
                fours = scales["v"].transpose(1, 2).reshape(PAGES, 2, PAGE // 4, 4, 4)
                scales["v"] = fours.transpose(-1, -2).flatten(2, 3).transpose(1, 2)
            held = [first_keys(nibbles(cache[x], scales[x] * cache[f"{x}_scale"])) for x in "kv"]
            self.assert_rows_close(torch.cat(held), torch.cat([self.k, self.v]).double(), 0.15)
            for attention in (attngen.attention, compiled(attngen.torch.attention)):
                out = attention(self.q, **cache, **self.step)
                self.assert_rows_close(out, attend(self.q, *held)[0])

    def test_two_paged_pools_of_different_formats_share_a_softmax(self):
        q, new = normal(1, 4, 512), normal(2, KEYS, 1, 512)
        window = nans(PAGES, PAGE, 1, 528).split(512, -1)
        footer = nans(PAGES * 2, 4 * 288).split(4 * 256, -1)
        compressed = [part.unflatten(1, (4, 1, -1)) for part in footer]
        for rows, (k, scales), name in zip(new, (window, compressed), ("dsv41_fp8", "dsv41_fp4")):
            attngen.append(rows, None, self.slots, k, k_block_scale=scales, kv_format=name)
        powers = 2 ** (window[1].double() - 127).repeat_interleave(32, -1)
        first = first_keys(window[0].view(E4M3).double() * powers)
        second = first_keys(nibbles(compressed[0], compressed[1].view(E4M3).double()))
        self.assert_rows_close(second, new[1].double(), 0.12)
        out = attngen.attention(
            q,
            window[0],
            k_block_scale=window[1],
            kv_format="dsv41_fp8",
            kv_index=ints([20, -1, 3, 9]),
            extra_k=compressed[0],
            extra_k_block_scale=compressed[1],
            extra_kv_format="dsv41_fp4",
            extra_kv_index=ints([0, 17, 6, -1, 11]),
        )
        held = torch.cat([first[[20, 3, 9]], second[[0, 17, 6, 11]]])
        self.assert_rows_close(out, attend(q, held, held)[0])

    def test_a_tensor_that_does_not_fit_its_format_is_refused_by_name(self):
        cache = self.nvfp4_pages()
        for change, message in [
            ({"k_block_scale": None}, "k_block_scale is missing"),
            ({"v_block_scale": nans(PAGES, PAGE, 2, 2)}, "v_block_scale has shape"),
            ({"k_block_scale": nans(PAGES, PAGE, 2, 4).float()}, "k_block_scale is float32"),
            ({"k_block_scale": nans(PAGES, PAGE, 2, 5)[..., 1:]}, "k_block_scale is misaligned"),
            ({"k": nans(PAGES, PAGE, 2, 36)[..., :32]}, "k.*multiple of 16"),
            ({"kv_dtype": "mxfp4"}, "k_(block_)?scale"),
            ({"kv_dtype": None}, "k is uint8.* kv_dtype"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                attngen.attention(self.q, **cache | change, **self.step)

    def test_the_indexer(self):
        k, weights = normal(PAGES, PAGE, 1, 64), torch.randn(3, 4)
        products = torch.einsum("ihd,jd->ihj", self.q.double(), k.flatten(0, 2).double())
        expected = (products.relu() * weights[..., None]).sum(1).float()
        is_hidden = torch.arange(PAGES * PAGE) > torch.arange(KEYS - 3, KEYS)[:, None]
        for index in (attngen.index, compiled(attngen.torch.index)):
            logits = index(self.q, k, weights, **self.step)
            torch.testing.assert_close(
                logits, expected.masked_fill(is_hidden, -torch.inf), atol=1e-4, rtol=1e-5
            )
        too_narrow = attngen.index(self.q, k, weights, logits=torch.zeros(3, 20), **self.step)
        self.assertTrue(too_narrow.isnan().all())

    def test_rope_rotates_queries_in_place_and_keys_on_their_way(self):
        angles, positions = torch.rand(50, 16) * 6, torch.randint(50, (KEYS,))
        table = torch.cat([angles.cos(), angles.sin()], -1)
        for append, rope, cos_sin in [
            (attngen.append, "neox", table),
            (compiled(attngen.torch.append), "interleaved", table.bfloat16()),
        ]:
            q, (k, v) = normal(KEYS, 4, 64), normal(2, PAGES, PAGE, 2, 64)
            expected = [rotated(x, cos_sin[positions], rope == "neox") for x in (q, self.k)]
            rotation = {"q": q, "positions": positions, "cos_sin": cos_sin, "rope": rope}
            append(self.k, self.v, self.slots, k, v, **rotation)
            self.assert_rows_close(q, expected[0], 2**-8)
            self.assert_rows_close(first_keys(k), expected[1], 2**-8)
            self.assertTrue(torch.equal(first_keys(v), self.v))

    def test_a_position_outside_the_table_gives_nan_in_its_own_rows(self):
        k, v = normal(2, KEYS, 2, 64)
        positions = torch.zeros(KEYS, dtype=torch.int32)
        positions[[2, 5]] = ints(7, -1)
        rotation = {"positions": positions, "cos_sin": torch.ones(7, 64), "rope": "neox"}
        attngen.append(self.k, self.v, self.slots, k, v, **rotation)
        self.assertEqual(k.isnan().flatten(1).any(1).nonzero().flatten().tolist(), [2, 5])

    def test_float32_parts_merge_into_fp8(self):
        scale, expected = torch.tensor([2**-9]), attend(self.q, self.k, self.v, causal=False)[0]
        for module, wrap in [(attngen, lambda function: function), (attngen.torch, compiled)]:
            parts = [
                wrap(module.attention)(
                    self.q[None], k[None], v[None], causal=False, lse=True, out_dtype=torch.float32
                )
                for k, v in zip(self.k.split(11), self.v.split(11))
            ]
            outs, lses = map(torch.cat, zip(*parts))
            whole = wrap(module.merge)(outs, lses)
            self.assertEqual(whole.dtype, torch.float32)
            self.assert_rows_close(whole, expected, 2**-8)
            codes = wrap(module.merge)(outs, lses, out_dtype=E4M3, out_scale=scale)
            self.assertGreater((whole / scale).abs().max(), 448)
            self.assertTrue(
                torch.equal(codes.float(), (whole / scale).clamp(-448, 448).to(E4M3).float())
            )

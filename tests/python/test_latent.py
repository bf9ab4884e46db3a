"""Latent formats and indexed caches, written by append and read by attention."""

import attngen.torch
import torch
from reference import TorchTest, attend, ints, normal

E4M3 = torch.float8_e4m3fn


def unpack_dsv32(rows):
    scales = rows[..., 512:528].view(torch.float32).repeat_interleave(128, -1)
    return torch.cat(
        [rows[..., :512].view(E4M3).float() * scales, rows[..., 528:].view(torch.bfloat16)], -1
    )


def unpack_dsv4(rows, rope):
    scales = torch.exp2(rows[..., 448:462:2] - 127.0).repeat_interleave(64, -1)
    return torch.cat([rows[..., :448].view(E4M3).float() * scales, rope], -1)


def attend_to_rows(q, keys, lists, columns, **options):
    results = [
        attend(row[None], keys[rows], keys[rows, :, :columns], **options)[0]
        for row, rows in zip(q, lists)
    ]
    return torch.cat(results)


class Latent(TorchTest):
    def test_mla_with_its_rope_joined_or_apart(self):
        q, new, cache = (
            normal(1, 2, 4, 192),
            normal(11, 1, 192),
            torch.zeros(2, 8, 1, 192).bfloat16(),
        )
        keys = {"kv_format": "mla", "v_head_dim": 128}
        attngen.append(
            new[..., :128], None, torch.arange(11), cache, k_new_rope=new[..., 128:], **keys
        )
        keys |= {"page_table": ints([0, 1]), "kv_len": ints(11)}
        expected = attend(q[0], new, new[..., :128])[0][None]
        self.assert_rows_close(attngen.attention(q, cache, **keys), expected)
        (q, q_rope), (k, k_rope) = (
            [x.contiguous() for x in whole.split(128, -1)] for whole in (q, cache)
        )
        self.assert_rows_close(
            attngen.attention(q, k, q_rope=q_rope, k_rope=k_rope, **keys), expected
        )

    def test_mla_in_fp8_has_one_scale(self):
        q, new, cache = (
            normal(1, 1, 4, 128),
            normal(9, 1, 128),
            torch.zeros(1, 9, 1, 128, dtype=E4M3),
        )
        scale = torch.ones(1)
        attngen.torch.calibrate(new, None, scale, None, ints(0), kv_format="mla")
        attngen.torch.append(new, None, torch.arange(9), cache, k_scale=scale, kv_format="mla")
        keys = cache[0].double() * scale
        self.assert_rows_close(keys, new.double(), 2**-4)
        out = attngen.torch.attention(q, cache, k_scale=scale, kv_format="mla")
        self.assert_rows_close(out[0], attend(q[0], keys, keys)[0])

    def test_dsv32_by_lists_of_one_width(self):
        q, new, cache = (
            normal(1, 2, 4, 576),
            normal(9, 1, 576),
            torch.zeros(9, 1, 656, dtype=torch.uint8),
        )
        attngen.append(new, None, torch.arange(9), cache, kv_format="dsv32")
        self.assert_rows_close(unpack_dsv32(cache), new.double(), 2**-4)
        out = attngen.attention(
            q, cache, kv_index=ints([8, -1, 2], [0, 0, 5]), kv_format="dsv32", v_head_dim=512
        )
        self.assert_rows_close(
            out[0], attend_to_rows(q[0], unpack_dsv32(cache), [[8, 2], [0, 0, 5]], 512)
        )

    def test_dsv4_from_two_sources_in_one_graph(self):
        def layer(q, new, k, rope, sinks):
            attngen.torch.append(new, None, torch.arange(9), k, k_rope=rope, kv_format="dsv4")
            first = {"k_rope": rope[:4], "kv_index": ints(0, 3, 1), "kv_index_start": ints(0, 2, 3)}
            second = {"extra_k": k[4:], "extra_k_rope": rope[4:], "extra_kv_index": ints([4], [-1])}
            return attngen.torch.attention(
                q, k[:4], **first, **second, sink_logits=sinks, kv_format="dsv4"
            )

        q, new, sinks = normal(2, 4, 512), normal(9, 1, 512), torch.randn(4)
        cache = torch.zeros(9, 1, 512, dtype=torch.uint8), torch.zeros(9, 1, 64).bfloat16()
        out = torch.compile(layer, fullgraph=True, backend="aot_eager")(q, new, *cache, sinks)
        self.assert_rows_close(unpack_dsv4(*cache), new.double(), 2**-4)
        self.assert_rows_close(
            out, attend_to_rows(q, unpack_dsv4(*cache), [[0, 3, 8], [1]], 512, sinks=sinks)
        )

    def test_dsv4_queries_packed_like_keys(self):
        rows, rope = torch.zeros(9, 1, 512, dtype=torch.uint8), torch.zeros(9, 1, 64).bfloat16()
        attngen.append(
            normal(9, 1, 512) / 4, None, torch.arange(9), rows, k_rope=rope, kv_format="dsv4"
        )
        q, q_rope = (x[:4].transpose(0, 1) for x in (rows, rope))
        keys = {"kv_index": ints([4, 5, 8]), "kv_format": "dsv4", "q_dtype": "e4m3"}
        out = attngen.attention(q, rows, q_rope=q_rope, k_rope=rope, **keys)
        expected = attend_to_rows(unpack_dsv4(q, q_rope), unpack_dsv4(rows, rope), [[4, 5, 8]], 512)
        self.assert_rows_close(out, expected)

    def test_empty_lists_give_zeros(self):
        q, (k, v) = normal(2, 2, 16), normal(2, 5, 2, 16)
        for lists in (
            {"kv_index": ints([], [])},
            {"kv_index": ints(), "kv_index_start": ints(0, 0, 0)},
        ):
            self.assertTrue(torch.equal(attngen.attention(q, k, v, **lists), torch.zeros_like(q)))

    def test_refusals(self):
        q, k, lists = normal(2, 4, 576), torch.zeros(9, 1, 656, dtype=torch.uint8), ints([0], [1])
        for change, message in [
            ({"k": k[..., :640]}, r"k has shape \[9, 1, 640\], but must be \[rows = 9, 1, 656\]"),
            ({"kv_index": lists[:1]}, "kv_index has shape.*tokens = 2"),
            ({"extra_k": k}, "extra_kv_index is missing"),
            ({"kv_len": ints(1)}, "takes no kv_len"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                attngen.attention(
                    **{"q": q, "k": k, "kv_index": lists, "kv_format": "dsv32", **change}
                )

"""FlashAttention's calls, against its documented conventions."""

import contextlib

import attngen
import torch
from attngen import flash_attn
from attngen.flash_attn import (
    flash_attn_func,
    flash_attn_varlen_func,
    flash_attn_with_kvcache,
    v3,
    vllm,
)
from reference import TorchTest, attend, attend_each, ints, normal

# FlashAttention's arguments, and the reference's for them.
MASKS = [
    ({}, {"causal": False}),
    ({"causal": True, "window_size": (3, 7)}, {"sides": (3, None)}),
    ({"window_size": (3, 0)}, {"sides": (3, None)}),
    ({"window_size": (1, 4)}, {"causal": False, "sides": (1, 4)}),
    ({"window_size": (-1, 2)}, {"causal": False, "sides": (None, 2)}),
    ({"window_size": (2, 2)}, {"causal": False, "sides": (2, 2)}),
]


class Varlen(TorchTest):
    def setUp(self):
        super().setUp()
        # The second request has more queries than keys, and the third has no queries.
        self.q_lengths, self.k_lengths = [3, 18, 0], [12, 16, 4]
        self.q, (self.k, self.v) = normal(21, 2, 16), normal(2, 32, 1, 16)
        self.lengths = ints(0, 3, 21, 21), ints(0, 12, 28, 32), 18, 16

    def expected(self, **options):
        requests = (
            self.q.split(self.q_lengths),
            self.k.split(self.k_lengths),
            self.v.split(self.k_lengths),
        )
        return [
            torch.cat(x) for x in zip(*(attend(*request, **options) for request in zip(*requests)))
        ]

    def test_masks(self):
        for theirs, ours in MASKS:
            with self.subTest(theirs):
                out = flash_attn_varlen_func(self.q, self.k, self.v, *self.lengths, **theirs)
                self.assert_rows_close(out, self.expected(**ours)[0])

    def test_the_lse_has_heads_first_and_is_infinite_without_keys(self):
        arguments = self.q, self.k, self.v, *self.lengths, 0.0, 0.4, True, (-1, -1), 2.0
        out, lse, probabilities = flash_attn_varlen_func(*arguments, return_attn_probs=True)
        expected_out, expected_lse = self.expected(scale=0.4, softcap=2)
        expected_lse[3:5] = torch.inf
        self.assert_rows_close(out, expected_out)
        self.assert_lse_close(lse, expected_lse.T)
        self.assertEqual(probabilities.numel(), 0)

    def test_pages_and_slopes(self):
        table, slopes = ints([0, 1, 2, 0], [3, 4, 5, 6], [7, 0, 0, 0]), torch.rand(2)
        pages = [x.view(8, 4, 1, 16) for x in (self.k, self.v)]
        out = flash_attn_varlen_func(
            self.q, *pages, *self.lengths, block_table=table, alibi_slopes=slopes
        )
        self.assert_rows_close(out, self.expected(causal=False, slopes=slopes)[0])

    def test_the_lse_of_causal_alibi_is_shifted_by_each_querys_position(self):
        slopes = torch.rand(2)
        _, lse = flash_attn_varlen_func(
            self.q,
            self.k,
            self.v,
            *self.lengths,
            causal=True,
            alibi_slopes=slopes,
            return_softmax_lse=True,
        )
        positions = torch.cat([torch.arange(9, 12), torch.arange(-2, 16)])
        expected = self.expected(slopes=slopes)[1] + positions[:, None] * slopes
        self.assert_lse_close(lse[:, 5:], expected[5:].T)
        self.assert_lse_close(lse[:, :3], expected[:3].T)

    def test_version_3_uses_only_some_queries_and_keys_with_sinks(self):
        sinks, used = normal(2), (ints(2, 18, 0), ints(12, 5, 4))
        out, lse = v3.flash_attn_varlen_func(
            self.q, self.k, self.v, *self.lengths, *used, s_aux=sinks, return_attn_probs=True
        )
        for rows, keys in ((slice(2), slice(12)), (slice(3, 21), slice(12, 17))):
            expected = attend(self.q[rows], self.k[keys], self.v[keys], causal=False, sinks=sinks)
            self.assert_rows_close(out[rows], expected[0])
            self.assert_lse_close(lse[:, rows], expected[1].T)

    def test_vllms_ranks_each_have_every_other_key(self):
        q, out, totals, parts = self.q[:3], torch.empty_like(self.q[:3]), ints(13), []
        for rank in range(2):
            k, v = self.k[rank:13:2], self.v[rank:13:2]
            shard = {"cp_world_size": 2, "cp_rank": rank, "cp_tot_seqused_k": totals}
            _, lse = vllm.flash_attn_varlen_func(
                q,
                k,
                v,
                3,
                ints(0, 3),
                7,
                ints(0, len(k)),
                causal=True,
                window_size=[6, 0],
                out=out,
                return_softmax_lse=True,
                **shard,
            )
            parts.append((out.clone(), lse.T))
        self.assert_rows_close(
            attngen.merge(*zip(*parts)), attend(q, self.k[:13], self.v[:13], sides=(6, None))[0]
        )

    def test_refusals(self):
        for keywords, message in [
            ({"dropout_p": 0.1}, "dropout_p"),
            ({"mask_mod": print}, "FlashAttention 4's mask_mod"),
            ({"alibi_slopes": torch.ones(5, 2)}, r"alibi_slopes has shape \[5, 2\]"),
        ]:
            with self.assertRaisesRegex(ValueError, message):
                flash_attn_varlen_func(self.q, self.k, self.v, *self.lengths, **keywords)


class WithCache(TorchTest):
    def setUp(self):
        super().setUp()
        self.q, self.new, self.cache = (
            normal(2, 2, 2, 16),
            normal(2, 2, 2, 1, 16),
            normal(2, 6, 8, 1, 16),
        )

    def check_update(self, cache, slots, lengths, **keywords):
        """`slots` lists each request's keys, of which the last two are new."""
        expected_cache, before = cache.flatten(1, 2).clone(), lengths.clone()
        out = flash_attn_with_kvcache(
            self.q, *cache, *self.new, cache_seqlens=lengths, causal=True, **keywords
        )
        for request, keys in enumerate(slots):
            expected_cache[:, keys[-2:]] = self.new[:, request]
            self.assert_rows_close(
                out[request], attend(self.q[request], *expected_cache[:, keys])[0]
            )
        self.assertTrue(torch.equal(cache.flatten(1, 2), expected_cache))
        self.assertTrue(torch.equal(lengths, before))

    def test_new_keys_go_after_the_old(self):
        self.check_update(self.cache[:, :2], [[0, 1], [*range(8, 16)]], ints(0, 6))

    def test_left_padding_counts_towards_the_length(self):
        self.check_update(
            self.cache[:, :2], [[2, 3, 4], [*range(9, 16)]], ints(3, 6), cache_leftpad=ints(2, 1)
        )

    def test_rows_chosen_by_index(self):
        self.check_update(
            self.cache, [[40, 41, 42], [8, 9]], ints(1, 0), cache_batch_idx=ints(5, 1)
        )

    def test_pages(self):
        slots = [[*range(32, 40), 8], [16, 17, 18]]
        self.check_update(self.cache, slots, ints(7, 1), block_table=ints([4, 1], [2, 0]))

    def test_left_padding_in_pages_whose_rows_are_chosen(self):
        keywords = {"page_table": ints([2, 0], [5, 5], [4, 1]), "cache_batch_idx": ints(2, 0)}
        self.check_update(
            self.cache,
            [[*range(35, 40), 8], [17, 18]],
            ints(7, 1),
            cache_leftpad=ints(3, 1),
            **keywords,
        )

    def test_rotary_embedding_of_some_columns(self):
        angles, lengths = torch.rand(8, 4) * 6, ints(1, 6)
        turns = torch.polar(torch.ones(()), angles)[lengths[:, None] + torch.arange(2), None]

        def turned(rows, interleaved):
            order = torch.arange(8) if interleaved else torch.arange(8).view(2, 4).T.flatten()
            pairs = torch.view_as_complex(rows[..., order].float().unflatten(-1, (4, 2)))
            return rows.index_copy(
                -1, order, torch.view_as_real(pairs * turns).flatten(-2).to(rows)
            )

        for interleaved in (True, False):
            ours, theirs = self.cache[:, :2].clone(), self.cache[:, :2].clone()
            options = {"cache_seqlens": lengths, "causal": True}
            out = flash_attn_with_kvcache(
                self.q,
                *ours,
                *self.new,
                angles.cos(),
                angles.sin(),
                rotary_interleaved=interleaved,
                **options,
            )
            q, k = turned(self.q, interleaved), turned(self.new[0], interleaved)
            self.assert_rows_close(
                out, flash_attn_with_kvcache(q, *theirs, k, self.new[1], **options).double()
            )
            self.assert_rows_close(ours, theirs.double())

    def test_a_cache_of_an_odd_width_is_written_through_a_copy(self):
        self.q, self.new = self.q[..., :11], self.new[..., :11]
        with self.assertWarnsRegex(UserWarning, "the cache is copied"):
            self.check_update(
                self.cache[:, :2, ..., :11].clone(), [[0, 1], [*range(8, 16)]], ints(0, 6)
            )

    def test_slopes_may_come_before_the_splits_or_after(self):
        slopes, first = (
            torch.rand(2),
            (self.q, *self.cache[:, :2], *[None] * 9, True, (-1, -1), 0.0, True),
        )
        expected = attend_each(self.q, *self.cache[:, :2], slopes=slopes)[0]
        for last in ((slopes, 2), (2, slopes), (slopes,)):
            self.assert_rows_close(flash_attn_with_kvcache(*first, *last), expected)

    def test_a_whole_cache_or_one_length(self):
        k, v = self.cache[:, :2]
        for length in (None, 5):
            out, lse = flash_attn_with_kvcache(
                self.q, k, v, cache_seqlens=length, num_splits=2, return_softmax_lse=True
            )
            expected = attend_each(self.q, k[:, :length], v[:, :length], causal=False)
            self.assert_rows_close(out, expected[0])
            self.assert_lse_close(lse, expected[1].transpose(1, 2))

    def test_refusals(self):
        for keywords, message in [
            ({"rotary_cos": torch.ones(8, 8)}, "rotary_cos"),
            ({"page_table": ints([0], [1]), "block_table": ints([0], [1])}, "the same argument"),
            ({"k": self.new[0], "v": self.new[1]}, "cache_seqlens must be given"),
            ({"cache_seqlens": ints(1, 2, 3)}, r"cache_seqlens has shape \[3\], but must be \[2\]"),
        ]:
            with self.assertRaisesRegex(ValueError, message):
                flash_attn_with_kvcache(self.q, *self.cache[:, :2], **keywords)


class Batches(TorchTest):
    def test_the_packed_forms_with_any_head_dimension(self):
        starts = ints(0, 19, 38)
        for columns in (5, 16, 44):
            qkv = normal(2, 19, 3, 2, columns)
            rows, expected = qkv.flatten(0, 1), attend_each(*qkv.unbind(2))[0]
            for out in (
                flash_attn.flash_attn_qkvpacked_func(qkv, causal=True),
                flash_attn.flash_attn_kvpacked_func(qkv[:, :, 0], qkv[:, :, 1:], 0.0, None, True),
                flash_attn.flash_attn_varlen_qkvpacked_func(rows, starts, 19, causal=True),
                flash_attn.flash_attn_varlen_kvpacked_func(
                    rows[:, 0], rows[:, 1:], starts, starts, 19, 19, causal=True
                ),
                v3.flash_attn_qkvpacked_func(qkv.flatten(2, 3), None, True, num_heads_q=2),
            ):
                self.assert_rows_close(out.view_as(expected), expected)

    def test_descales_for_each_request_or_for_all(self):
        q, (k, v) = normal(2, 3, 4, 32), normal(2, 2, 9, 2, 32).to(torch.float8_e4m3fn)
        for descales in (torch.rand(2, 2, 2) + 0.5, (torch.rand(2, 1, 2) + 0.5).expand(2, 2, 2)):
            out = v3.flash_attn_func(
                q, k, v, k_descale=descales[0], v_descale=descales[1], softcap=3.0
            )
            k_real, v_real = torch.stack([k.double(), v.double()]) * descales[:, :, None, :, None]
            self.assert_rows_close(out, attend_each(q, k_real, v_real, causal=False, softcap=3)[0])

    def test_qv_adds_a_product_with_the_values(self):
        for kv_heads in (1, 2):
            q, qv, k, v = (
                normal(2, 3, 2, 64),
                normal(2, 3, 2, 128),
                normal(2, 9, kv_heads, 64),
                normal(2, 9, kv_heads, 128),
            )
            with (
                self.assertWarnsRegex(UserWarning, "qv copies")
                if kv_heads > 1
                else contextlib.nullcontext()
            ):
                out = v3.flash_attn_func(q, k, v, None, True, qv)
            self.assert_rows_close(
                out, attend_each(torch.cat([q, qv], -1), torch.cat([k, v], -1), v)[0]
            )

    def test_chunks_into_a_given_result(self):
        q, k, v, out = normal(4, 2, 20, 2, 16)
        self.assertIs(flash_attn_func(q, k, v, causal=True, attention_chunk=10, out=out), out)
        chunks = (x.view(4, 10, 2, 16) for x in (q, k, v))
        self.assert_rows_close(out, attend_each(*chunks)[0].view_as(q))

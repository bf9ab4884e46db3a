"""FlashAttention's calls, against its documented conventions."""

import torch
from attngen.flash_attn import flash_attn_varlen_func, flash_attn_with_kvcache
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

    def test_refusals(self):
        for keywords, message in [
            ({"dropout_p": 0.1}, "dropout_p"),
            ({"alibi_slopes": torch.ones(2), "causal": True, "return_attn_probs": True}, "ALiBi"),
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
            (
                {"cache_leftpad": ints(0, 0), "block_table": ints([0], [1])},
                "cache_leftpad together with block_table",
            ),
            ({"k": self.new[0], "v": self.new[1]}, "cache_seqlens must be given"),
            ({"cache_seqlens": ints(1, 2, 3)}, r"cache_seqlens has shape \[3\], but must be \[2\]"),
        ]:
            with self.assertRaisesRegex(ValueError, message):
                flash_attn_with_kvcache(self.q, *self.cache[:, :2], **keywords)

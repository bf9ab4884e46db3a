"""Sizes at the edge of 32 bits, lengths past a request's place, and the marks of an empty part."""

import os
from unittest import mock

import attngen
import torch
from attngen.flash_attn import flash_attn_with_kvcache
from reference import TorchTest, attend_each, ints, normal

LARGEST = 2**31 - 1


class Edges(TorchTest):
    def test_a_huge_window_is_no_limit(self):
        q, (k, v) = normal(2, 3, 2, 16), normal(2, 2, 40, 2, 16)
        for size in (2**30, LARGEST, 2**63 - 1):
            with self.subTest(size):
                out = flash_attn_with_kvcache(q, k, v, window_size=(size, size))
                self.assert_rows_close(out, attend_each(q, k, v, causal=False)[0])
                out = attngen.attention(q, k, v, window=size, max_kv_len=size)
                self.assert_rows_close(out, attend_each(q, k, v)[0])

    def test_a_request_that_outgrows_its_place_touches_no_other(self):
        q, new = normal(2, 1, 2, 16), normal(2, 2, 1, 2, 16)
        for table in (None, ints([0, 1], [2, 3])):
            for length in (32, 40, LARGEST):
                with self.subTest(table=table, length=length):
                    before = normal(2, 2, 32, 2, 16)
                    cache = before.clone()
                    k, v = cache if table is None else cache.view(2, 4, 16, 2, 16)
                    out = flash_attn_with_kvcache(
                        q, k, v, *new, cache_seqlens=ints(length, 20), block_table=table
                    )
                    before[:, 1, 20] = new[:, 1, 0]
                    self.assertTrue(torch.equal(cache, before))
                    self.assertTrue(out[0].isnan().all())
                    self.assert_rows_close(out[1:], attend_each(q[1:], *cache[:, 1:, :21])[0])

    def test_the_checking_mode_names_a_page_outside_the_pool(self):
        q, (k, v) = normal(1, 1, 2, 16), normal(2, 4, 16, 2, 16)
        with (
            mock.patch.dict(os.environ, ATTNGEN_CHECK="1"),
            self.assertRaisesRegex(ValueError, r"page_table\[0, 1\] is 4, but k has 4 pages"),
        ):
            attngen.attention(q, k, v, kv_len=ints(20), page_table=ints([0, 4]))

    def test_either_infinity_marks_a_part_with_no_weight(self):
        outs, lses = normal(3, 2, 2, 16), torch.randn(3, 2, 2)
        outs[1:], lses[1], lses[2] = torch.nan, torch.inf, -torch.inf
        out, lse = attngen.merge(outs, lses, lse=True)
        self.assertTrue(torch.equal(out, outs[0]))
        self.assert_lse_close(lse, lses[0])

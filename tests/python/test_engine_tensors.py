"""Tensors as engines keep them, and the calls that a layer repeats."""

import attngen.torch
import torch
from reference import TorchTest, attend, attend_each, ints, normal


class EngineTensors(TorchTest):
    def setUp(self):
        super().setUp()
        self.q, (self.k, self.v) = normal(3, 4, 16), normal(2, 30, 2, 16)
        self.step = {"q_start": ints(0, 3), "kv_start": ints(0), "kv_len": ints(30)}

    def halves(self, attention, lses):
        keys = [{"kv_start": ints(start), "kv_len": ints(15)} for start in (0, 15)]
        return [
            attention(self.q, self.k, self.v, **self.step | part, causal=False, lse=lse)[0]
            for part, lse in zip(keys, lses)
        ]

    def test_separate_results_merge_with_heads_first_or_last(self):
        def whole(module, out, lse):
            lses = [torch.empty(4, 3).T, torch.empty(3, 4)]
            return module.merge(self.halves(module.attention, lses), lses, out=out, lse=lse.T)

        expected = attend(self.q, self.k, self.v, causal=False)
        compiled = torch.compile(whole, fullgraph=True, backend="aot_eager")
        for function, module in ((whole, attngen), (compiled, attngen.torch)):
            out, lse = torch.empty_like(self.q), torch.empty(4, 3)
            function(module, out, lse)
            self.assert_rows_close(out, expected[0])
            self.assert_lse_close(lse, expected[1].T)

    def test_lists_of_parts_must_be_alike(self):
        out, lse = self.q, torch.zeros(3, 4)
        for outs, lses, message in [
            ([out, out[:2]], [lse, lse], "its parts must be alike"),
            ([out, out], [lse], r"lse_parts has shape \[1, 3, 4\]"),
            ([out], lse[None], "must both be lists"),
            ([], [], "empty list"),
            ([out] * 17, [lse] * 17, "at most 16 separate parts"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                attngen.merge(outs, lses)

    def test_sinks_of_16_bits(self):
        for dtype in (torch.bfloat16, torch.float16):
            sinks = torch.tensor([3, -torch.inf, 0.5, 5], dtype=dtype)
            for options in ({}, {"max_q_len": 3, "split_k": 2}):
                out = attngen.attention(
                    self.q, self.k, self.v, **self.step, sink_logits=sinks, **options
                )
                self.assert_rows_close(out, attend(self.q, self.k, self.v, sinks=sinks)[0])

    def test_masks_of_flags_and_of_bytes(self):
        flags = torch.rand(31)[1:] < 0.5
        expected = attend(self.q, self.k[flags], self.v[flags], causal=False)[0]
        for mask, given in [
            ("bool.m[kv_pos]", flags),
            ("int.m[kv_pos] != 0", flags),
            ("int.m[kv_pos] != 0", flags.int()),
            ("byte.m[kv_pos] > 199", torch.cat([flags[:1], flags]).byte()[1:].mul_(200)),
        ]:
            out = attngen.attention(
                self.q, self.k, self.v, **self.step, causal=False, mask=mask, inputs={"m": given}
            )
            self.assert_rows_close(out, expected)

    def test_scales_inside_the_rows(self):
        rows = torch.zeros(30, 2, 48, dtype=torch.uint8)
        k, v = rows[..., :32].view(torch.float8_e4m3fn).split(16, -1)
        scales = dict(zip(("k_scale", "v_scale"), rows[..., 32:40].view(torch.float32).unbind(-1)))
        attngen.append(self.k, self.v, torch.arange(30), k, v, **scales)
        held = k.double() * scales["k_scale"][..., None], v.double() * scales["v_scale"][..., None]
        self.assert_rows_close(held[0], self.k.double(), 2**-4)
        self.assert_rows_close(
            attngen.attention(self.q, k, v, **self.step, **scales), attend(self.q, *held)[0]
        )

    def test_a_batch_is_written_in_place(self):
        (q, k, v, out), lse = normal(4, 2, 5, 2, 16), torch.empty(2, 5, 2)
        attngen.attention(q, k, v, out=out, lse=lse)
        self.assert_rows_close(out, attend_each(q, k, v)[0])
        self.assert_lse_close(lse, attend_each(q, k, v)[1])
        with self.assertRaisesRegex(ValueError, "out needs one stride"):
            attngen.attention(q, k, v, out=normal(2, 9, 2, 16)[:, :5])

    def test_bound_tensors_are_kept_and_seen_as_they_change(self):
        kernel = attngen.get_kernel("op=prefill heads=4 kv_heads=2 head_dim=16 kv_layout=ragged")
        k, v, out = torch.zeros_like(self.k), self.v.clone(), torch.empty_like(self.q)
        layer = kernel.bind(k=k, v=v).bind(out=out)
        k.copy_(self.k)
        v.data = torch.zeros_like(v)
        layer.launch(q=self.q, **self.step)
        self.assert_rows_close(out, attend(self.q, self.k, self.v)[0])
        layer.launch(q=self.q, v=self.k, **self.step)
        self.assert_rows_close(out, attend(self.q, self.k, self.k)[0])
        with self.assertRaisesRegex(ValueError, "k is missing"):
            kernel.launch(q=self.q, out=out, **self.step)

    def test_calls_that_differ_in_one_thing_get_their_own_kernels(self):
        table = {"q_start": ints(0, 3), "kv_len": ints(30)}
        for size, window in ((5, 0), (6, 0), (6, 9), (6, 7)):
            pages = [x.view(-1, size, 2, 16) for x in (self.k, self.v)]
            out = attngen.attention(
                self.q, *pages, **table, page_table=ints(range(30 // size)), window=window
            )
            self.assert_rows_close(
                out, attend(self.q, self.k, self.v, sides=(window - 1 if window else None, None))[0]
            )

    def test_other_libraries_keywords_are_answered_with_ours(self):
        for theirs, value, ours in (
            ("is_causal", True, "causal"),
            ("window_size", (3, 0), "window"),
            ("block_table", ints([0]), "page_table"),
        ):
            for call in (
                lambda **keywords: attngen.attention(self.q, self.k, self.v, **keywords),
                lambda **keywords: attngen.torch.attention(self.q.to("meta"), self.k, **keywords),
                lambda **keywords: attngen.get_kernel("llama3-8b-decode", **keywords),
            ):
                with self.assertRaisesRegex(
                    ValueError, f"{theirs} is another library's keyword; use {ours}"
                ):
                    call(**{theirs: value})

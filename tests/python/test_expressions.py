"""The expressions of examples/expressions, against PyTorch's FlexAttention."""

import warnings
from pathlib import Path

import attngen
import attngen.torch
import torch
from reference import ON_GPU, TorchTest, ints, normal
from torch.nn.attention.flex_attention import create_block_mask, flex_attention

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/expressions"
BATCH, HEADS, KEYS = 2, 4, 300


class Examples(TorchTest):
    def check(self, name, op, queries, inputs, mask=None, score=None):
        """`mask` and `score` are FlexAttention's functions, but of positions."""
        q, (k, v) = normal(BATCH, queries, HEADS, 32), normal(2, BATCH, KEYS, 2, 32)
        shift = KEYS - queries
        mask = mask or (lambda b, h, i, j: j <= i)
        blocks = create_block_mask(
            lambda b, h, i, j: mask(b, h, i + shift, j),
            BATCH,
            HEADS,
            queries,
            KEYS,
            device=q.device,
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # That it is slow unless it is compiled.
            expected = flex_attention(
                *(x.transpose(1, 2).double() for x in (q, k, v)),
                score_mod=score and (lambda s, b, h, i, j: score(s, b, h, i + shift, j)),
                block_mask=blocks,
                enable_gqa=True,
            ).transpose(1, 2)
        for target in [None] if ON_GPU else ["sm_80", "sm_90a", "gfx942"]:
            with self.subTest(name=name, op=op, target=target):
                shape = {"heads": HEADS, "kv_heads": 2, "head_dim": 32, "kv_layout": "dense"}
                kernel = attngen.get_kernel(f"{op} @{EXAMPLES / name}.spec", target=target, **shape)
                out = torch.empty_like(q)
                lengths = {"q_start": ints(0, queries, 2 * queries), "kv_len": ints(KEYS, KEYS)}
                kernel.launch(
                    q=q.flatten(0, 1), k=k, v=v, out=out.flatten(0, 1), inputs=inputs, **lengths
                )
                self.assert_rows_close(out, expected)

    def test_prefix_lm(self):
        prefix = ints(37, 200)
        self.check(
            "prefix_lm",
            "op=prefill",
            KEYS,
            {"prefix": prefix},
            lambda b, h, i, j: (j <= i) | (j < prefix[b]),
        )

    def test_documents(self):
        document = (torch.rand(BATCH, KEYS) < 0.02).cumsum(1).int()
        self.check(
            "documents",
            "op=prefill",
            200,
            {"document": document},
            lambda b, h, i, j: (j <= i) & (document[b, i] == document[b, j]),
        )

    def test_tree(self):
        parents = [[None, 0, 0, 1, 2, 2, 5], [None, None, 1, 0, 3, 1, 2]]
        drafts = len(parents[0])
        sees = torch.eye(drafts, dtype=torch.bool).repeat(BATCH, 1, 1)
        for row, tree in zip(sees, parents):
            for draft, parent in enumerate(tree):
                if parent is not None:
                    row[draft] |= row[parent]
        ancestors = (sees * 2 ** torch.arange(drafts)).sum(-1).int()
        whole = torch.ones(BATCH, KEYS, KEYS, dtype=torch.bool)
        whole[:, -drafts:, -drafts:] = sees
        self.check(
            "tree",
            f"op=decode q_tokens={drafts}",
            drafts,
            {"ancestors": ancestors},
            lambda b, h, i, j: whole[b, i, j],
        )

    def test_relative_bias(self):
        bias = torch.randn(2 * HEADS, 41)[::2]
        for op, queries in (("op=prefill", 150), ("op=decode", 1)):
            self.check(
                "relative_bias",
                op,
                queries,
                {"bias": bias, "centre": 32},
                score=lambda s, b, h, i, j: s + bias[h, (j - i + 32).clamp(0, 40)],
            )


class Inputs(TorchTest):
    def setUp(self):
        super().setUp()
        self.qkv = normal(1, 3, 2, 16), *normal(2, 1, 40, 2, 16)

    def test_a_compiled_graph_takes_new_values(self):
        def windowed(q, k, v, size):
            mask = "q_pos - kv_pos < int.size  # it's a window"
            return attngen.torch.attention(q, k, v, mask=mask, inputs={"size": size})

        compiled = torch.compile(windowed, fullgraph=True, backend="aot_eager")
        for size in (5, 17):
            self.assert_rows_close(
                compiled(*self.qkv, size), attngen.attention(*self.qkv, window=size).double()
            )

    def test_refusals(self):
        for keywords, message in [
            ({"inputs": {}}, "end is missing"),
            ({"inputs": {"end": torch.ones(1)}}, "end is float32, but must be int32"),
            ({"inputs": {"end": ints(1)[0]}}, "end has no axes"),
            ({"inputs": {"end": ints(1), "more": 1}}, "'more' was given"),
            ({"inputs": {"end": 1.5}, "mask": "kv_pos < int.end"}, "1.5, is no int32"),
            ({"inputs": [1]}, "inputs must be a dict"),
            ({"mask": "kv_pos <"}, "mask, column 9"),
            ({"mask": "true' heads='1"}, "holds the quote"),
            ({"mask": torch.ones(3, 40)}, "mask must be an expression's text"),
        ]:
            with self.assertRaisesRegex(attngen.InvalidArgument, message):
                attngen.attention(*self.qkv, **{"mask": "kv_pos < int.end[0]", **keywords})

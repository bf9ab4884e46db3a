"""Attention in float64, for one request, and what the torch tests share."""

import os
import unittest

import torch

# The GPU check runs these tests too, and then every tensor is on the card.
ON_GPU = os.environ.get("ATTNGEN_DEVICE") == "gpu"
if ON_GPU:
    torch.set_default_device("cuda")


def attend(
    q, k, v, *, causal=True, sides=(None, None), scale=None, softcap=0, slopes=None, sinks=None
):
    """Of [tokens, heads, columns]. `sides` count the keys visible before and after the query."""
    q, k, v = (x.double() for x in (q, k, v))
    k, v = (x.repeat_interleave(q.shape[1] // x.shape[1], 1) for x in (k, v))
    scores = torch.einsum("ihd,jhd->ihj", q, k) * (scale or q.shape[-1] ** -0.5)
    if softcap:
        scores = softcap * torch.tanh(scores / softcap)
    behind = (torch.arange(len(q)) + len(k) - len(q))[:, None, None] - torch.arange(len(k))
    if slopes is not None:
        scores -= slopes[:, None] * behind.abs()
    before, after = sides[0], 0 if causal else sides[1]
    if before is not None:
        scores.masked_fill_(behind > before, -torch.inf)
    if after is not None:
        scores.masked_fill_(-behind > after, -torch.inf)
    lse = scores.logsumexp(-1)
    if sinks is not None:
        lse = lse.logaddexp(sinks.double())
    return torch.einsum("ihj,jhd->ihd", (scores - lse[..., None]).exp().nan_to_num(), v), lse


def attend_each(q, k, v, **options):
    outs, lses = zip(*(attend(*request, **options) for request in zip(q, k, v)))
    return torch.stack(outs), torch.stack(lses)


def nibbles(codes, scales):
    values = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6]).double()
    values = torch.cat([values, -values])[torch.stack([codes % 16, codes // 16], -1).long()]
    return (values.flatten(-2).unflatten(-1, (scales.shape[-1], -1)) * scales[..., None]).flatten(
        -2
    )


def normal(*shape):
    return torch.randn(shape).bfloat16()


def ints(*values):
    return torch.tensor(values, dtype=torch.int32)


class TorchTest(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def assert_rows_close(self, out, expected, tolerance=2**-7):
        """Each row within two of BF16's roundings: the weights', and the result's."""
        self.assertEqual(out.shape, expected.shape)
        errors = (out.double() - expected).norm(dim=-1) / expected.norm(dim=-1).clamp(min=1e-30)
        self.assertLess(errors.max().item(), tolerance)

    def assert_lse_close(self, lse, expected):
        torch.testing.assert_close(lse, expected.float(), atol=2**-8, rtol=0)

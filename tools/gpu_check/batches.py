"""A workload's random paged data in PyTorch, and the float64 result that every kernel must give."""

from __future__ import annotations

import itertools
from typing import Any

import torch
from workloads import LATENT_COLUMNS, ROPE_COLUMNS, Workload

Tensor = Any

CHECKED_TOKENS = 8
SCALE_GROUPS = 4  # Of a dsv32 row.


class Batch:
    """FP8 scales are 1. A latent `v` is a view of `k`, and a sparse `k` still has pages."""

    def __init__(self, workload: Workload, device: str) -> None:
        torch.manual_seed(0)
        self.workload, self.device = workload, device
        self.scale: float = workload.head_dim**-0.5
        self.lengths = [(q, kv) for count, q, kv in workload.groups for _ in range(count)]
        self.starts = [0, *itertools.accumulate(q_len for q_len, _ in self.lengths)]
        self.q_start, self.kv_len = self.ints(self.starts), self.ints([n for _, n in self.lengths])
        self.one = torch.ones(1, device=device)

        self.page_counts = [-(-kv_len // workload.page_size) for _, kv_len in self.lengths]
        self.pages = torch.randperm(sum(self.page_counts), dtype=torch.int32, device=device)
        self.page_table = torch.nn.utils.rnn.pad_sequence(
            self.pages.split(self.page_counts), batch_first=True
        )
        self.q = self._draw((self.starts[-1], workload.heads), workload.fp8_queries)
        pool = (len(self.pages), workload.page_size, workload.kv_heads)
        self.k = self.exact_k = self._draw(pool, workload.fp8)
        if workload.kv_format == "dsv32":
            self.k, self.exact_k = _packed(self.k)
        self.v = (
            self.exact_k[..., :LATENT_COLUMNS]
            if workload.is_latent
            else self._draw(pool, workload.fp8)
        )
        if workload.sparse:
            self.kv_index = torch.cat([self._lists(b) for b in range(len(self.lengths))]).int()

        tokens = self.starts[-1]
        self._checked = sorted({0, tokens - 1, *torch.randint(tokens, (CHECKED_TOKENS,)).tolist()})
        self._expected = torch.stack([self._attend(token) for token in self._checked])

    def ints(self, values: list[int]) -> Tensor:
        return torch.tensor(values, dtype=torch.int32, device=self.device)

    def new_out(self) -> Tensor:
        shape = (*self.q.shape[:2], self.workload.v_head_dim)
        return torch.full(shape, torch.nan, dtype=torch.bfloat16, device=self.device)

    def rows(self, request: int) -> Tensor:
        """Where its keys are, counting through the pool."""
        size = self.workload.page_size
        keys = torch.arange(self.lengths[request][1], device=self.device)
        return self.page_table[request, keys // size].long() * size + keys % size

    def gather(self, cache: Tensor, request: int) -> Tensor:
        """As [keys, kv_heads, columns]. By bytes, since not every PyTorch indexes FP8."""
        return cache.view(torch.uint8).flatten(0, 1)[self.rows(request)].view(cache.dtype)

    def worst_error(self, out: Tensor) -> float:
        """Of any checked token and head, against that row's norm."""
        got = out.reshape(-1, *self._expected.shape[1:])[self._checked].double()
        errors = (got - self._expected).norm(dim=-1) / self._expected.norm(dim=-1)
        return float(errors.nan_to_num(torch.inf).max())

    def _draw(self, outer: tuple[int, ...], fp8: bool) -> Tensor:
        rows = torch.randn(*outer, self.workload.head_dim, dtype=torch.bfloat16, device=self.device)
        return rows.to(torch.float8_e4m3fn) if fp8 else rows

    def _lists(self, request: int) -> Tensor:
        return self.rows(request)[torch.rand(self.lengths[request], device=self.device).argsort(1)]

    def _attend(self, token: int) -> Tensor:
        workload = self.workload
        request = sum(start <= token for start in self.starts) - 1
        kv_len = self.lengths[request][1]
        end = kv_len if workload.sparse else kv_len - (self.starts[request + 1] - 1 - token)
        seen = slice(max(end - workload.window, 0) if workload.window else 0, end)
        k, v = (self.gather(cache, request)[seen].double() for cache in (self.exact_k, self.v))
        q = self.q[token].double().unflatten(0, (workload.kv_heads, -1))
        scores = torch.einsum("ghd,jgd->ghj", q, k) * self.scale
        if workload.softcap:
            scores = workload.softcap * torch.tanh(scores / workload.softcap)
        return torch.einsum("ghj,jgd->ghd", scores.softmax(-1), v).flatten(0, 1)


def _packed(keys: Tensor) -> tuple[Tensor, Tensor]:
    """dsv32's bytes, and the values that they stand for."""
    latent, rope = keys.split([LATENT_COLUMNS, ROPE_COLUMNS], -1)
    groups = latent.float().unflatten(-1, (SCALE_GROUPS, -1))
    scales = (groups.abs().amax(-1, keepdim=True) / 448).log2().ceil().exp2()
    codes = (groups / scales).to(torch.float8_e4m3fn)
    parts = (codes.flatten(-2), scales.flatten(-2), rope.contiguous())
    exact = torch.cat([(codes.float() * scales).flatten(-2).bfloat16(), rope], -1)
    return torch.cat([part.view(torch.uint8) for part in parts], -1), exact

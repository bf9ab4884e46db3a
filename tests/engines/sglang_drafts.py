"""Checks a draft model's attention as it runs. A wrong draft would only be rejected more often."""

import multiprocessing
from unittest import mock

import torch
from attngen.sglang.backend import Backend

steps_checked = multiprocessing.Value("i", 0)
written = {}  # For each layer, the slots of its last steps.


def expected_rows(backend, layer, q, batch):
    """A query sees the slots before its position: the request's, and then those of its branch."""
    steps = written.setdefault(layer, [])
    if batch.forward_mode.is_decode():
        steps.append(batch.out_cache_loc.clone())
    else:
        steps.clear()
    cache = backend.kv_layers.read(layer.layer_id)
    requests = batch.req_pool_indices.repeat_interleave(len(q) // batch.batch_size)
    for row, (request, position) in enumerate(zip(requests, batch.positions)):
        slots = backend.req_to_token_pool.req_to_token[
            request, : position + 1 - len(steps)
        ].tolist()
        slots += [step[row].item() for step in steps]
        slots = slots[-layer.sliding_window_size - 1 :] if layer.sliding_window_size > 0 else slots
        k, v = (
            x[slots].float().repeat_interleave(q.shape[1] // x.shape[1], 1)
            for x in (cache.key(), cache.value())
        )
        scores = torch.einsum("hd,jhd->hj", q[row].float(), k) * layer.scaling
        if layer.logit_cap:
            scores = layer.logit_cap * torch.tanh(scores / layer.logit_cap)
        yield torch.einsum("hj,jhd->hd", scores.softmax(-1), v).flatten()


def checking_drafts():
    attend = Backend.forward

    def attend_and_check(backend, q, k, v, layer, batch, *arguments, **keywords):
        out = attend(backend, q, k, v, layer, batch, *arguments, **keywords)
        if batch.forward_mode.is_decode() or batch.forward_mode.is_draft_extend_v2():
            q = q.view(len(q), layer.tp_q_head_num, -1)
            q = torch.cat([q, keywords["q_rope"]], -1) if "q_rope" in keywords else q
            expected = torch.stack(list(expected_rows(backend, layer, q, batch)))
            assert ((out - expected).norm(dim=-1) < 2**-7 * expected.norm(dim=-1)).all()
            steps_checked.value += 1
        return out

    steps_checked.value = 0
    return mock.patch.object(Backend, "forward", attend_and_check)

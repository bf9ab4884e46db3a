"""Times one PyTorch back end on the BF16 workloads, and prints a line of JSON for each.

PyTorch gets the easier problem: contiguous keys, lengths known on the host, and one call for each
group of equal requests. The method is that of time_kernel.cpp; keep the two alike.
"""

from __future__ import annotations

import argparse
import importlib
import itertools
import json
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

from workloads import Group, Workload, workloads

# Imported by name, so that this file can be type-checked where PyTorch is not installed.
torch: Any = importlib.import_module("torch")
Tensor = Any
Attend = Callable[[Tensor, Tensor, Tensor], Tensor]

SDPA_BACK_ENDS = {
    "sdpa-flash": "FLASH_ATTENTION",
    "sdpa-cudnn": "CUDNN_ATTENTION",
    "sdpa-efficient": "EFFICIENT_ATTENTION",
    "sdpa-math": "MATH",
}
ROUNDS = 7
LAUNCHES_PER_ROUND = 16
L2_MULTIPLE = 4
INFINITY_CACHE_BYTES = 256 << 20  # Behind the L2 caches of MI300 and MI350, and not reported.
MAX_COPIES = 64
HEAD_START_BYTES = 256 << 20
HEAD_START_FILLS = 64
TOLERANCE = 0.01


class Inputs(NamedTuple):
    """Each is [requests, heads, tokens, head_dim]."""

    q: Tensor
    k: Tensor
    v: Tensor


def visibility(workload: Workload, group: Group) -> Callable[[Tensor, Tensor], Tensor]:
    offset, window = group.kv_len - group.q_len, workload.window

    def visible(query: Tensor, key: Tensor) -> Tensor:
        causal = key <= query + offset
        return causal & (query + offset - key < window) if window else causal

    return visible


def mask_matrix(workload: Workload, group: Group, device: str) -> Tensor:
    queries = torch.arange(group.q_len, device=device)[:, None]
    return visibility(workload, group)(queries, torch.arange(group.kv_len, device=device)[None, :])


def make_sdpa(workload: Workload, group: Group, device: str) -> Attend:
    sdpa = torch.nn.functional.scaled_dot_product_attention
    if workload.is_decode and not workload.window:
        # A KV head's query heads as the rows of one unmasked problem: each key is then read once.
        folded = (group.requests, workload.kv_heads, -1, workload.head_dim)
        return lambda q, k, v: sdpa(q.view(folded), k, v).reshape(q.shape)
    mask = None
    if workload.window:
        mask = mask_matrix(workload, group, device)
    elif group.q_len != group.kv_len:
        bias = importlib.import_module("torch.nn.attention.bias")
        mask = bias.causal_lower_right(group.q_len, group.kv_len)

    def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        grouped = {"enable_gqa": True} if q.shape[1] != k.shape[1] else {}
        return sdpa(q, k, v, attn_mask=mask, is_causal=mask is None, **grouped)

    return attend


def make_flex(workload: Workload, group: Group, device: str) -> Attend:
    flex = importlib.import_module("torch.nn.attention.flex_attention")
    visible = visibility(workload, group)
    block_mask = None
    if workload.window or not workload.is_decode:
        block_mask = flex.create_block_mask(
            lambda _b, _h, query, key: visible(query, key),
            None,
            None,
            group.q_len,
            group.kv_len,
            device=device,
        )
    # On a CPU, Inductor would need a C++ compiler, and minutes.
    backend = "inductor" if device == "cuda" else "eager"
    compiled = torch.compile(flex.flex_attention, dynamic=False, backend=backend)
    return lambda q, k, v: compiled(q, k, v, block_mask=block_mask, enable_gqa=True)


def random_inputs(workload: Workload, group: Group, kv_heads: int, device: str) -> Inputs:
    def draw(heads: int, tokens: int) -> Tensor:
        shape = (group.requests, heads, tokens, workload.head_dim)
        return torch.randn(shape, dtype=torch.bfloat16, device=device)

    k, v = draw(kv_heads, group.kv_len), draw(kv_heads, group.kv_len)
    return Inputs(draw(workload.heads, group.q_len), k, v)


def worst_error(workload: Workload, group: Group, inputs: Inputs, out: Tensor) -> float:
    """Against float64, on the last head of the last request."""
    q, k, v = (tensor[-1, -1].double() for tensor in inputs)
    scores = q @ k.T * workload.head_dim**-0.5
    hidden = ~mask_matrix(workload, group, q.device.type)
    right = scores.masked_fill(hidden, float("-inf")).softmax(-1) @ v
    return float(((out[-1, -1].double() - right).norm(dim=-1) / right.norm(dim=-1)).max())


def time_rounds(launch: Callable[[], None]) -> list[float]:
    scratch = torch.empty(HEAD_START_BYTES, dtype=torch.uint8, device="cuda")
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    times_us = []
    for _ in range(ROUNDS):
        for _ in range(HEAD_START_FILLS):
            scratch.zero_()
        launch()
        start.record()
        for _ in range(LAUNCHES_PER_ROUND):
            launch()
        stop.record()
        stop.synchronize()
        times_us.append(start.elapsed_time(stop) * 1000 / LAUNCHES_PER_ROUND)
    return sorted(times_us)


def measure(
    workload: Workload, make: Callable[[Workload, Group, str], Attend], kv_heads: int, device: str
) -> dict[str, Any]:
    calls = [make(workload, group, device) for group in workload.groups]
    batch = [random_inputs(workload, group, kv_heads, device) for group in workload.groups]
    errors = [
        worst_error(workload, group, inputs, call(*inputs))
        for group, inputs, call in zip(workload.groups, batch, calls)
    ]
    if not all(error <= TOLERANCE for error in errors):
        return {"status": "failed", "reason": f"relative errors of {errors}"}

    batch_bytes = sum(t.numel() * t.element_size() for inputs in batch for t in inputs)
    l2_bytes = torch.cuda.get_device_properties(0).L2_cache_size if device == "cuda" else 0
    if device == "cuda" and torch.version.hip:
        l2_bytes = max(l2_bytes, INFINITY_CACHE_BYTES)
    copies = min(L2_MULTIPLE * l2_bytes // batch_bytes + 2, MAX_COPIES)
    rotation = itertools.cycle(
        [[[tensor.clone() for tensor in inputs] for inputs in batch] for _ in range(copies)]
    )

    def launch() -> None:
        for call, inputs in zip(calls, next(rotation)):
            call(*inputs)

    for _ in range(copies):
        launch()
    result = {"status": "ok", "worst_error": max(errors), "copies": copies, "kv_heads": kv_heads}
    return {**result, "times_us": time_rounds(launch)} if device == "cuda" else result


def measure_back_end(name: str, workload: Workload, device: str) -> dict[str, Any]:
    if name == "flex":
        torch.compiler.reset()  # Or it stops compiling after a few shapes.
        return measure(workload, make_flex, workload.kv_heads, device)
    attention = importlib.import_module("torch.nn.attention")
    with attention.sdpa_kernel(getattr(attention.SDPBackend, SDPA_BACK_ENDS[name])):
        try:
            return measure(workload, make_sdpa, workload.kv_heads, device)
        except (RuntimeError, TypeError):
            if workload.is_decode:
                raise
            # Some back ends need a KV head for each query head, which costs prefill little.
            return measure(workload, make_sdpa, workload.heads, device)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("back_end", choices=[*SDPA_BACK_ENDS, "flex"])
    parser.add_argument("--rehearse", action="store_true", help="small shapes, on the CPU")
    arguments = parser.parse_args()
    device = "cpu" if arguments.rehearse else "cuda"
    warnings.simplefilter("ignore")
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    for workload in workloads(arguments.rehearse):
        if workload.fp8:
            continue
        try:
            result = measure_back_end(arguments.back_end, workload, device)
        except Exception as error:  # noqa: BLE001 - the other workloads still count.
            result = {"status": "unavailable", "reason": f"{type(error).__name__}: {error}"[:300]}
        print(json.dumps({"workload": workload.name, **result}), flush=True)


if __name__ == "__main__":
    main()

"""Attention over one long context whose keys are shared out among ranks.

torchrun --nproc-per-node 2 context_parallel.py                      # a GPU for each rank
ATTNGEN_DEVICE=sim torchrun --nproc-per-node 2 context_parallel.py   # gloo and the simulator
"""

import os

import attngen
import torch
import torch.distributed as dist

HEADS, KV_HEADS, HEAD_DIM = 8, 2, 64
CONTEXT, NEW_TOKENS = 1001, 4


def sharded_attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    """Every rank has all of `q`, and its own run of the keys. Each gets the whole result.

    The queries' own keys end the last rank's run, so only that rank needs the causal mask.
    """
    ranks = dist.get_world_size()
    out, lse = attngen.attention(q, k, v, causal=dist.get_rank() == ranks - 1, lse=True)
    parts = []
    for part in (out.flatten(0, 1), lse.flatten(0, 1)):
        parts.append(part.new_empty(ranks, *part.shape))
        dist.all_gather(list(parts[-1]), part)
    return attngen.merge(*parts).view_as(out)


def run(device: torch.device) -> None:
    # Every rank draws the whole context, but only so that it can check the result.
    torch.manual_seed(0)
    q = torch.randn(1, NEW_TOKENS, HEADS, HEAD_DIM).to(device, torch.bfloat16)
    k, v = torch.randn(2, 1, CONTEXT, KV_HEADS, HEAD_DIM).to(device, torch.bfloat16)
    rank, ranks = dist.get_rank(), dist.get_world_size()

    out = sharded_attention(q, k.tensor_split(ranks, 1)[rank], v.tensor_split(ranks, 1)[rank])

    visible = torch.ones(NEW_TOKENS, CONTEXT, dtype=torch.bool).tril(CONTEXT - NEW_TOKENS)
    expected = torch.nn.functional.scaled_dot_product_attention(
        *(x.cpu().double().transpose(1, 2) for x in (q, k, v)), visible, enable_gqa=True
    ).transpose(1, 2)
    error = ((out.cpu() - expected).norm() / expected.norm()).item()
    if not error < 2**-7:
        raise SystemExit(f"rank {rank}: the relative error is {error:.1e}")
    print(f"rank {rank} of {ranks} agrees with unsharded attention, to {error:.1e}")


def main() -> None:
    simulated = os.environ.get("ATTNGEN_DEVICE") == "sim"
    device = torch.device("cpu" if simulated else f"cuda:{os.environ['LOCAL_RANK']}")
    if not simulated:
        torch.cuda.set_device(device)
    dist.init_process_group("gloo" if simulated else "nccl")
    try:
        run(device)
    finally:
        dist.destroy_process_group()


if __name__ == "__main__":
    main()

"""triton_kernels.py KERNEL TARGET FILE: compiles a plain Triton counterpart of an attngen kernel.

It has what a good one would: a GQA group's heads as rows, exp2, masks only on boundary tiles,
scales folded out of the loop, constant strides and aligned pointers. Decode splits the keys. The
kernel that would join the parts is left out, and so is PyTorch; both favour Triton's compile time.
"""
# Triton's annotations are values that it reads, and not types.
# mypy: ignore-errors

import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

KV_HEADS = tl.constexpr(8)
GROUP = tl.constexpr(4)
DIM = tl.constexpr(128)
PAGE = tl.constexpr(16)
# Rows, keys, warps and stages: of those tried on each family, the ones with the lowest count.
WAVE32_TILES = {
    ("gfx11", "decode"): (16, 32, 1, 1),
    ("gfx11", "decode-fp8"): (16, 16, 1, 1),
    ("gfx11", "prefill"): (128, 64, 8, 1),
    ("gfx12", "decode"): (16, 32, 1, 1),
    ("gfx12", "decode-fp8"): (16, 32, 1, 1),
    ("gfx12", "prefill"): (128, 64, 8, 1),
    ("gfx1250", "prefill"): (256, 128, 8, 2),
}


@triton.jit
def attend(
    q,
    k,
    v,
    table,
    positions,
    scale,
    begin,
    end,
    top,
    total,
    out,
    PAGED: tl.constexpr,
    MASKED: tl.constexpr,
    KEYS: tl.constexpr,
):
    columns = tl.arange(0, DIM)[None, :]
    for first in range(begin, end, KEYS):
        keys = first + tl.arange(0, KEYS)
        there = keys < end if MASKED else tl.full([KEYS], True, tl.int1)
        if PAGED:
            rows = tl.load(table + keys // PAGE, there, 0).to(tl.int64) * PAGE + keys % PAGE
            offsets = rows[:, None] * (KV_HEADS * DIM) + columns
        else:
            offsets = keys[:, None] * (KV_HEADS * DIM) + columns
        scores = tl.dot(q, tl.load(k + offsets, there[:, None], 0.0).to(q.dtype).T)
        if MASKED:
            scores = tl.where(keys[None, :] <= positions[:, None], scores, -1e30)
        new_top = tl.maximum(top, tl.max(scores, 1) * scale)
        weights = tl.exp2(scores * scale - new_top[:, None])
        decay = tl.exp2(top - new_top)
        values = tl.load(v + offsets, there[:, None], 0.0).to(q.dtype)
        out = tl.dot(weights.to(q.dtype), values, out * decay[:, None])
        total = total * decay + tl.sum(weights, 1)
        top = new_top
    return top, total, out


@triton.jit
def attention(
    queries,
    k,
    v,
    outputs,
    lse,
    q_start,
    kv_lens,
    kv_index,
    kv_scales,
    table_stride,
    scale,
    ROWS: tl.constexpr,
    KEYS: tl.constexpr,
    PAGED: tl.constexpr,
    DECODE: tl.constexpr,
):
    """The grid is (parts or query tiles, KV heads, requests)."""
    piece, kv_head, request = tl.program_id(0), tl.program_id(1), tl.program_id(2)
    first_token = tl.load(q_start + request)
    q_len = tl.load(q_start + request + 1) - first_token
    kv_len = tl.load(kv_lens + request)
    first_row = 0 if DECODE else piece * ROWS
    if first_row >= q_len * GROUP:
        return
    rows = first_row + tl.arange(0, ROWS)
    real = rows < q_len * GROUP
    places = ((first_token + rows // GROUP) * KV_HEADS + kv_head) * GROUP + rows % GROUP
    columns = tl.arange(0, DIM)[None, :]
    q = tl.load(queries + places[:, None] * DIM + columns, real[:, None], 0.0)
    positions = kv_len - q_len + rows // GROUP

    start = kv_head * DIM
    if not PAGED:
        start += tl.load(kv_index + request).to(tl.int64) * (KV_HEADS * DIM)
    k, v, table = k + start, v + start, kv_index + request * table_stride
    scale *= tl.load(kv_scales) * 1.44269504
    top = tl.full([ROWS], -1e30, tl.float32)
    total = tl.zeros([ROWS], tl.float32)
    out = tl.zeros([ROWS, DIM], tl.float32)
    if DECODE:
        share = tl.cdiv(kv_len, tl.num_programs(0) * KEYS) * KEYS
        edge, end = piece * share, tl.minimum(piece * share + share, kv_len)
        places = places * tl.num_programs(0) + piece
    else:
        edge = (kv_len - q_len + first_row // GROUP) // KEYS * KEYS
        end = tl.minimum(kv_len - q_len + (first_row + ROWS) // GROUP, kv_len)
        top, total, out = attend(
            q, k, v, table, positions, scale, 0, edge, top, total, out, PAGED, False, KEYS
        )
    top, total, out = attend(
        q, k, v, table, positions, scale, edge, end, top, total, out, PAGED, True, KEYS
    )

    out *= (tl.load(kv_scales + 1) / tl.maximum(total, 1e-30))[:, None]
    tl.store(outputs + places[:, None] * DIM + columns, out, real[:, None])
    if DECODE:
        tl.store(lse + places, top + tl.log2(total), real)


def compile_binary(kernel, target):
    decode, amd = kernel.startswith("decode"), target.startswith("gfx")
    fp8 = "*fp8e4b8" if target == "gfx942" else "*fp8e4nv"
    cache = fp8 if kernel.endswith("fp8") else "*bf16"
    pointers = [
        "*bf16",
        cache,
        cache,
        "*fp32" if decode else "*bf16",
        "*fp32",
        *["*i32"] * 3,
        "*fp32",
    ]
    types = [*pointers, "i32", "fp32", *["constexpr"] * 4]
    aligned = {(index,): [["tt.divisibility", 16]] for index in range(len(pointers))}
    lanes = 64 if target.startswith("gfx9") else 32
    rows, keys, warps = 16 if decode else 128, 64, (128 if decode else 256) // lanes
    # Without wgmma or AMD's larger register file, a second stage makes prefill spill.
    stages = 2 if decode or amd or target in ("sm_90a", "sm_100a") else 1
    if amd and lanes == 32:
        name = kernel.removesuffix("-ragged")
        rows, keys, warps, stages = WAVE32_TILES.get((target, name), WAVE32_TILES[target[:5], name])
    constants = {"ROWS": rows, "KEYS": keys, "PAGED": "ragged" not in kernel, "DECODE": decode}
    compiled = triton.compile(
        ASTSource(attention, dict(zip(attention.arg_names, types)), constants, aligned),
        GPUTarget("hip", target, lanes)
        if amd
        else GPUTarget("cuda", int(target.strip("sm_a")), 32),
        {"num_warps": warps, "num_stages": stages},
    )
    return compiled.asm["hsaco" if amd else "cubin"]


if __name__ == "__main__":
    kernel, target, path = sys.argv[1:]
    try:
        Path(path).write_bytes(compile_binary(kernel, target))
    except triton.CompilationError as error:
        sys.exit(f"Triton refuses {kernel} for {target}: {str(error).splitlines()[-1]}")

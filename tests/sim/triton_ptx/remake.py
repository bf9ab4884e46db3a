#!/usr/bin/env python3
"""Compiles the kernels in this folder into its PTX files. Needs Triton 3.6.0, but no GPU."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

os.environ["TRITON_DISABLE_LINE_INFO"] = "1"

import hopper_kernels
import kernels
import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.experimental.gluon._runtime import GluonASTSource


@dataclass
class Variant:
    name: str
    kernel: triton.JITFunction
    # One type for each argument. "*" marks a pointer; it and "i32:16" are multiples of 16.
    types: str
    constants: dict[str, object] = field(default_factory=dict)
    sm: int = 80
    warps: int = 4


def matmul(name, a, b, c, sm=80, tile=32, by_column=True):
    constants = {"TILE": tile, "B_BY_COLUMN": by_column}
    types = f"*{a} *{b} *{c} i32 i32:16 i32:16"
    return Variant(f"matmul_{name}", kernels.matmul, types, constants, sm)


def attention(name, dtype, kv_dtype, sm, queries=64):
    types = f"*{dtype} *{kv_dtype} *{kv_dtype} *i32 *{dtype} i32 fp32"
    return Variant(f"attention_{name}", kernels.attention, types, {"QUERIES": queries}, sm)


def tma_matmul(name, dtypes, tile, by_column=(False, True), warps=4):
    """`tile` is (rows, columns, depth). Its contiguous sides set the swizzles."""
    rows, columns, depth = tile
    boxes = [(rows, depth), (depth, columns), (rows, columns)]
    for operand in range(2):
        boxes[operand] = boxes[operand][:: -1 if by_column[operand] else 1]
    maps = [f"tensordesc<{t}[{x},{y}]>" for t, (x, y) in zip(dtypes.split(), boxes, strict=True)]
    constants = dict(zip(["A_BY_COLUMN", "B_BY_COLUMN"], by_column, strict=True))
    kernel = hopper_kernels.tma_matmul
    return Variant(f"tma_{name}", kernel, " ".join([*maps, "i32"]), constants, 90, warps)


def specialized_matmul():
    def tensor_map(rows, columns):
        layout = f"NVMMASharedLayout(swizzle_byte_width={2 * columns},element_bitwidth=16)"
        return f"tensordesc<bf16[{rows},{columns}],{layout}>"

    types = f"{tensor_map(64, 32)} {tensor_map(32, 64)} {tensor_map(64, 64)} i32"
    return Variant("tma_specialized", hopper_kernels.specialized_matmul, types, sm=90)


def convert(source, result, sm=80, rounding=None):
    name = f"convert_{source}_{result}" + (f"_{rounding}" if rounding else "")
    return Variant(name, kernels.convert, f"*{source} *{result}", {"ROUNDING": rounding}, sm, 1)


def by_type(kernel, dtypes, sm=80):
    name = kernel.__name__
    return [Variant(f"{name}_{t}", kernel, f"*{t} *{t} *{t} i32:16", sm=sm) for t in dtypes]


VARIANTS = [
    matmul("fp16", "fp16", "fp16", "fp32", tile=64, by_column=False),
    matmul("bf16", "bf16", "bf16", "fp32"),
    matmul("fp16_sums", "fp16", "fp16", "fp16"),
    matmul("fp16_sums", "fp16", "fp16", "fp16", sm=120, tile=64),
    matmul("tf32", "fp32", "fp32", "fp32"),
    matmul("fp64", "fp64", "fp64", "fp64"),
    matmul("i8", "i8", "i8", "i32"),
    matmul("fp8", "fp8e4nv", "fp8e5", "fp32", sm=89),
    matmul("fp16", "fp16", "fp16", "fp32", sm=90, tile=64, by_column=False),
    tma_matmul("swizzle32", "fp16 fp16 fp16", (64, 16, 16)),
    tma_matmul("swizzle64_by_column", "bf16 bf16 fp32", (64, 32, 32), (True, False)),
    tma_matmul("swizzle128", "bf16 bf16 fp32", (128, 32, 64), warps=8),
    tma_matmul("two_slabs_by_column", "fp16 fp16 fp16", (128, 128, 16), (True, False), warps=8),
    tma_matmul("swizzle32_by_row", "fp16 fp16 fp32", (64, 16, 32), (False, False)),
    tma_matmul("fp8", "fp8e4nv fp8e5 fp32", (64, 16, 64)),
    tma_matmul("tf32", "fp32 fp32 fp32", (64, 16, 16)),
    specialized_matmul(),
    attention("bf16", "bf16", "bf16", 90),
    attention("bf16", "bf16", "bf16", 80),
    attention("fp16", "fp16", "fp16", 89, queries=16),
    attention("e4m3", "fp16", "fp8e4nv", 89),
    attention("bf16", "bf16", "bf16", 120),
    *by_type(kernels.integers, ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"]),
    *by_type(kernels.bits, ["i64"]),
    *by_type(kernels.arithmetic, ["fp16", "bf16", "fp32"]),
    *by_type(kernels.arithmetic, ["bf16"], sm=90),
    *by_type(kernels.functions, ["fp32", "fp64"]),
    *(convert("fp32", t, 80, mode) for t in ["fp16", "bf16"] for mode in ["rtne", "rtz"]),
    *(convert(t, "fp32") for t in ["fp16", "bf16"]),
    convert("fp8e5", "fp16"),
    convert("fp16", "fp8e4nv", 89, "rtne"),  # Its other ways to FP8 do not round exactly.
    *(convert(fp8, t, 89) for t in ["fp16", "bf16"] for fp8 in ["fp8e4nv", "fp8e5"]),
    Variant("casts", kernels.casts, "*fp64 *i64 *fp64 i32:16"),
    Variant("reductions", kernels.reductions, "*i32 *i32", warps=8),
    Variant("gather_rows", kernels.gather_rows, "*i8 *i32 *i8 i32:16 i32"),
    Variant("atomics", kernels.atomics, "*i32 *i32 *fp32 *fp16 *i32"),
    Variant("atomics", kernels.atomics, "*i32 *i32 *fp32 *fp16 *i32", sm=90),
    Variant("collatz", kernels.collatz, "*i32", warps=1),
]


def describe_tensor_map(meta):
    """What Triton's launcher gives to cuTensorMapEncodeTiled."""
    rows, columns = meta["block_size"]
    return f"// Tensor map: box {columns} {rows} swizzle {meta['swizzle']}\n"


def compile_to_ptx(variant):
    types = variant.types.split()
    signature = dict.fromkeys(variant.kernel.arg_names, "constexpr")
    signature.update(zip(signature, (each.removesuffix(":16") for each in types), strict=False))
    aligned = [i for i, each in enumerate(types) if each.startswith("*") or each.endswith(":16")]
    hints = {(index,): [["tt.divisibility", 16]] for index in aligned}
    source = GluonASTSource if variant.kernel.is_gluon() else ASTSource
    compiled = triton.compile(
        source(variant.kernel, signature, variant.constants, hints),
        target=GPUTarget("cuda", variant.sm, 32),
        options={"num_warps": variant.warps, "num_stages": 3},
    )
    lines = (re.sub(r"\s*//.*", "", line).rstrip() for line in compiled.asm["ptx"].splitlines())
    return (
        f"// Made by remake.py with Triton {triton.__version__}.\n"
        f"// Dynamic shared bytes: {compiled.metadata.shared}\n"
        + "".join(map(describe_tensor_map, compiled.metadata.tensordesc_meta or []))
        + "".join(f"{line}\n" for line in lines if line)
    )


def main():
    folder = Path(__file__).parent
    made = {f"{each.name}.sm_{each.sm}.ptx": compile_to_ptx(each) for each in VARIANTS}
    for stale in folder.glob("*.ptx"):
        stale.unlink()
    for name, ptx in made.items():
        (folder / name).write_text(ptx)


if __name__ == "__main__":
    main()

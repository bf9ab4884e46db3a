"""The types, sizes and chips that each kernel is compiled for."""

from dataclasses import dataclass, field, replace

import blackwell_kernels
import hopper_kernels
import kernels
import triton


@dataclass
class Variant:
    name: str
    kernel: triton.JITFunction
    # One type for each argument. "*" marks a pointer; it and "i32:16" are multiples of 16.
    types: str
    constants: dict[str, object] = field(default_factory=dict)
    sm: int = 80
    warps: int = 4
    # The rest is for AMD.
    chip: str | None = None
    mfma_size: int = 0
    fuses: bool = True
    buffers: bool = False  # Tensors are below 2 GiB, so buffer instructions can reach them.
    loads_into_lds: bool = False


def matmul(name, a, b, c, sm=80, tile=32, by_column=True):
    constants = {"TILE": tile, "B_BY_COLUMN": by_column}
    types = f"*{a} *{b} *{c} i32 i32:16 i32:16"
    return Variant(f"matmul_{name}", kernels.matmul, types, constants, sm)


def attention(name, dtype, kv_dtype, sm, queries=64):
    types = f"*{dtype} *{kv_dtype} *{kv_dtype} *i32 *{dtype} i32 fp32"
    return Variant(f"attention_{name}", kernels.attention, types, {"QUERIES": queries}, sm)


def tma_matmul(name, dtypes, tile, by_column=(False, True), warps=4, sm=90):
    """`tile` is (rows, columns, depth). Its contiguous sides set the swizzles."""
    rows, columns, depth = tile
    boxes = [(rows, depth), (depth, columns), (rows, columns)]
    for operand in range(2):
        boxes[operand] = boxes[operand][:: -1 if by_column[operand] else 1]
    maps = [f"tensordesc<{t}[{x},{y}]>" for t, (x, y) in zip(dtypes.split(), boxes, strict=True)]
    constants = dict(zip(["A_BY_COLUMN", "B_BY_COLUMN"], by_column, strict=True))
    kernel = hopper_kernels.tma_matmul
    return Variant(f"tma_{name}", kernel, " ".join([*maps, "i32"]), constants, sm, warps)


def specialized_matmul(kernel=hopper_kernels.specialized_matmul, sm=90):
    def tensor_map(rows, columns):
        layout = f"NVMMASharedLayout(swizzle_byte_width={2 * columns},element_bitwidth=16)"
        return f"tensordesc<bf16[{rows},{columns}],{layout}>"

    types = f"{tensor_map(64, 32)} {tensor_map(32, 64)} {tensor_map(64, 64)} i32"
    return Variant("tma_specialized", kernel, types, sm=sm)


def blackwell_moves(shape):
    kernel, constants = blackwell_kernels.store_and_load, {"SHAPE": shape}
    return Variant(f"moves_{shape}", kernel, "*fp32 *fp32", constants, sm=100)


def convert(source, result, sm=80, rounding=None):
    name = f"convert_{source}_{result}" + (f"_{rounding}" if rounding else "")
    return Variant(name, kernels.convert, f"*{source} *{result}", {"ROUNDING": rounding}, sm, 1)


def by_type(kernel, dtypes, sm=80):
    name = kernel.__name__
    return [Variant(f"{name}_{t}", kernel, f"*{t} *{t} *{t} i32:16", sm=sm) for t in dtypes]


def on(chip, variant, suffix="", **changes):
    return replace(variant, name=variant.name + suffix, chip=chip, **changes)


def amd_matmul(chip, name, a, b, mfma_size, by_column=True, **changes):
    variant = matmul(name, a, b, "i32" if a == "i8" else "fp32", by_column=by_column)
    warps = 4 if mfma_size == 16 else 1
    return on(chip, variant, f"_{mfma_size}", mfma_size=mfma_size, warps=warps, **changes)


def amd_attention(chip, name, dtype, kv_dtype, mfma_size, **changes):
    variant = attention(name, dtype, kv_dtype, 0, queries=4 * mfma_size)
    return on(chip, variant, f"_{mfma_size}", mfma_size=mfma_size, **changes)


def scaled_matmul(mfma_size):
    name = f"scaled_matmul_{mfma_size}"
    types = "*fp8e4nv *u8 *fp8e5 *u8 *fp32"
    return Variant(name, kernels.scaled_matmul, types, chip="gfx950", mfma_size=mfma_size)


def nibble_matmul(dtype):
    return Variant(f"nibbles_{dtype}", kernels.nibble_matmul, f"*u8 *u8 *{dtype} *fp32")


NVIDIA_VARIANTS = [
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
    tma_matmul("swizzle128", "bf16 bf16 fp32", (128, 32, 64), sm=100),
    tma_matmul("swizzle64_by_column", "bf16 bf16 fp32", (64, 32, 32), (True, False), sm=100),
    tma_matmul("two_slabs_by_row", "fp16 fp16 fp16", (128, 128, 32), (False, False), sm=100),
    tma_matmul("fp8_by_row", "fp8e4nv fp8e5 fp32", (128, 64, 64), (False, False), sm=100),
    specialized_matmul(blackwell_kernels.specialized_matmul, 100),
    *(blackwell_moves(shape) for shape in ["16x64b", "16x128b", "16x256b"]),
    attention("bf16", "bf16", "bf16", 100),
    attention("fp16", "fp16", "fp16", 100, queries=128),
    Variant("follow", hopper_kernels.follow, "*i32 *i32", {"WAITS_FIRST": True}, 90),
    Variant("follow_early", hopper_kernels.follow, "*i32 *i32", {"WAITS_FIRST": False}, 90),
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

# These avoid two faults of Triton 3.6.0. It swaps the formats of an unscaled product of e4m3 and
# e5m2, and with three stages its waits count loads into LDS that a mask has skipped.
AMD_VARIANTS = [
    amd_matmul("gfx942", "fp16", "fp16", "fp16", 16, by_column=False),
    amd_matmul("gfx942", "fp16", "fp16", "fp16", 32, buffers=True),
    amd_matmul("gfx942", "e4m3", "fp8e4b8", "fp8e4b8", 16),
    amd_matmul("gfx942", "e5m2", "fp8e5b16", "fp8e5b16", 32),
    amd_matmul("gfx942", "fp32", "fp32", "fp32", 16),
    amd_matmul("gfx942", "i8", "i8", "i8", 32),
    amd_matmul("gfx950", "fp16", "fp16", "fp16", 32, False, loads_into_lds=True),
    amd_matmul("gfx950", "e5m2", "fp8e5", "fp8e5", 16, by_column=False),
    amd_matmul(
        "gfx950", "e4m3", "fp8e4nv", "fp8e4nv", 32, False, buffers=True, loads_into_lds=True
    ),
    scaled_matmul(16),
    scaled_matmul(32),
    *(on("gfx950", nibble_matmul(dtype), mfma_size=16) for dtype in ["fp16", "bf16"]),
    amd_attention("gfx942", "bf16", "bf16", "bf16", 32),
    amd_attention("gfx942", "e4m3", "bf16", "fp8e4b8", 16, buffers=True),
    amd_attention("gfx950", "bf16", "bf16", "bf16", 16, loads_into_lds=True),
    amd_attention("gfx950", "e4m3", "bf16", "fp8e4nv", 32, buffers=True),
    *(on("gfx942", each, warps=2) for each in by_type(kernels.integers, ["i8", "u16", "i64"])),
    *(on("gfx950", each, warps=2) for each in by_type(kernels.integers, ["u8", "i16", "u32"])),
    *(on("gfx942", each, warps=2) for each in by_type(kernels.arithmetic, ["fp32"])),
    *(on("gfx950", each, warps=2) for each in by_type(kernels.arithmetic, ["fp16", "bf16"])),
    # Fusing spoils the compensated sums in the device library's pow.
    *(on("gfx942", each, warps=2, fuses=False) for each in by_type(kernels.functions, ["fp32"])),
    *(on("gfx942", convert(fp8, "fp32")) for fp8 in ["fp8e4b8", "fp8e5b16"]),
    *(on("gfx942", convert("fp32", fp8, rounding="rtne")) for fp8 in ["fp8e4b8", "fp8e5b16"]),
    on("gfx942", convert("fp32", "fp16", rounding="rtz")),
    on("gfx950", convert("fp8e4nv", "bf16")),
    on("gfx950", convert("fp8e5", "fp32")),
    on("gfx950", convert("fp32", "bf16", rounding="rtne")),
    on("gfx950", convert("fp32", "fp8e4nv", rounding="rtne")),
    on("gfx950", convert("bf16", "fp8e5", rounding="rtne")),
    Variant("reductions", kernels.reductions, "*i32 *i32", warps=8, chip="gfx950"),
    Variant("gather_rows", kernels.gather_rows, "*i8 *i32 *i8 i32:16 i32", chip="gfx942"),
    Variant("atomics", kernels.atomics, "*i32 *i32 *fp32 *fp16 *i32", chip="gfx942"),
    Variant("collatz", kernels.collatz, "*i32", warps=1, chip="gfx950"),
]

VARIANTS = NVIDIA_VARIANTS + AMD_VARIANTS

WAVE32_VARIANTS = [
    *(
        on(chip, variant, buffers=buffers)
        for chip in ["gfx1100", "gfx1201", "gfx1250"]
        for variant, buffers in [
            (matmul("fp16", "fp16", "fp16", "fp32", by_column=False), False),
            (attention("bf16", "bf16", "bf16", 0), True),
            (replace(by_type(kernels.integers, ["i16"])[0], warps=2), False),
            (Variant("reductions", kernels.reductions, "*i32 *i32", warps=8), False),
            (Variant("collatz", kernels.collatz, "*i32", warps=1), False),
        ]
    ),
    on("gfx1151", attention("fp16", "fp16", "fp16", 0)),
    *(
        on(chip, matmul("fp8", "fp8e4nv", "fp8e5", "fp32", by_column=False))
        for chip in ["gfx1201", "gfx1250"]
    ),
    on("gfx1250", convert("fp8e4nv", "fp16")),
    on("gfx1250", attention("e4m3", "bf16", "fp8e4nv", 0, queries=256), warps=2),
    *(on("gfx1250", nibble_matmul(dtype)) for dtype in ["fp16", "bf16"]),
]

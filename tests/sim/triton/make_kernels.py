#!/usr/bin/env python3
"""Compiles this folder's kernels into `ptx/` and `amdgcn/` of the one given. Needs no GPU.

With --wave32 it compiles those for AMD's 32-lane chips, which takes Triton 3.9.
"""

import multiprocessing
import os
import re
import sys
from pathlib import Path

os.environ["TRITON_DISABLE_LINE_INFO"] = "1"
os.environ["TRITON_DEFAULT_FP_FUSION"] = "1"

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.experimental.gluon._runtime import GluonASTSource
from variants import VARIANTS, WAVE32_VARIANTS


def compile_variant(variant, target, options):
    types = variant.types.split()
    signature = dict.fromkeys(variant.kernel.arg_names, "constexpr")
    signature.update(zip(signature, (each.removesuffix(":16") for each in types), strict=False))
    aligned = [i for i, each in enumerate(types) if each.startswith("*") or each.endswith(":16")]
    hints = {(index,): [["tt.divisibility", 16]] for index in aligned}
    for index in aligned:
        if variant.buffers and types[index].startswith("*"):
            hints[index,].append(["tt.pointer_range", 32])
    source = GluonASTSource if variant.kernel.is_gluon() else ASTSource
    return triton.compile(
        source(variant.kernel, signature, variant.constants, hints),
        target=target,
        options={"num_warps": variant.warps, **options},
    )


def describe_tensor_map(meta):
    """What Triton's launcher gives to cuTensorMapEncodeTiled."""
    rows, columns = meta["block_size"]
    return f"// Tensor map: box {columns} {rows} swizzle {meta['swizzle']}\n"


def with_heading(compiled, text, comment, more=""):
    lines = (re.sub(rf"\s*{comment}.*", "", line).rstrip() for line in text.splitlines())
    return (
        f"{comment} Made by Triton {triton.__version__}.\n"
        f"{comment} Dynamic shared bytes: {compiled.metadata.shared}\n"
        + more
        + "".join(f"{line}\n" for line in lines if line)
    )


def compile_to_ptx(variant):
    compiled = compile_variant(variant, GPUTarget("cuda", variant.sm, 32), {"num_stages": 3})
    maps = "".join(map(describe_tensor_map, compiled.metadata.tensordesc_meta or []))
    return with_heading(compiled, compiled.asm["ptx"], "//", maps)


def compile_to_amdgcn(variant):
    os.environ["TRITON_HIP_USE_ASYNC_COPY"] = str(int(variant.loads_into_lds))
    options = {
        "num_stages": 2,
        "matrix_instr_nonkdim": variant.mfma_size,
        "enable_fp_fusion": variant.fuses,
    }
    compiled = compile_variant(variant, GPUTarget("hip", variant.chip, 64), options)
    # These lines say nothing that the code object needs.
    unneeded = r"\.set |\.section\s+\.AMDGPU|\.amdhsa_exception_|\.fill 256"
    text = re.sub(rf"(?m)^\s*({unneeded}).*", "", compiled.asm["amdgcn"])
    return with_heading(compiled, text, ";")


def make_wave32_files(folder, variant):
    """Our assembler is older than this Triton's, so the tests load its code object."""
    compiled = compile_variant(variant, GPUTarget("hip", variant.chip, 32), {"num_stages": 2})
    binary = folder.resolve() / f"{variant.name}.{variant.chip}.hsaco"
    binary.write_bytes(compiled.asm["hsaco"])
    text = with_heading(compiled, compiled.asm["amdgcn"], ";", f"; Code object: {binary}\n")
    binary.with_suffix(".amdgcn").write_text(text)


def make_file(index):
    variant = VARIANTS[index]
    if variant.chip:
        return f"amdgcn/{variant.name}.{variant.chip}.amdgcn", compile_to_amdgcn(variant)
    return f"ptx/{variant.name}.sm_{variant.sm}.ptx", compile_to_ptx(variant)


def main():
    if "--wave32" in sys.argv:
        if triton.__version__.startswith("3.6"):
            sys.exit("this Triton is too old for gfx1250; run tools/setup --newer-triton")
        folder = Path(sys.argv[1], "amdgcn")
        folder.mkdir(parents=True, exist_ok=True)
        for variant in WAVE32_VARIANTS:
            make_wave32_files(folder, variant)
        return
    # Triton keeps the FP8 conversions of the first chip that it sees, so each gets a new process.
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        made = pool.map(make_file, range(len(VARIANTS)), chunksize=1)
    for name, text in made:
        file = Path(sys.argv[1], name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Counts the machine instructions in one trip of the inner loops. A count is not a time.

Decode is counted per KiB of KV loaded, and prefill per 128 x 128 tile of scores at head
dimension 128. Needs ptxas, nvdisasm and llvm-objdump-22, and no GPU.
"""

import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import compilers
from loops import (
    GLOBAL_LOAD,
    MATRIX,
    Function,
    amdgcn_functions,
    inner_matrix_loops,
    role_loop,
    sass_functions,
)

# Per warp. Narrower loads fetch page numbers, and no keys.
LOAD_BYTES = {
    r"\.128\b": 32 * 16,
    r"\.64\b": 32 * 8,
    r"dwordx4": 64 * 16,
    r"dwordx2": 64 * 8,
    r"_b128$": 32 * 16,
    r"_b64$": 32 * 8,
    r"buffer_load_b32$": 32 * 4,
    r"dword\.lds|lds_dword$": 64 * 4,
}
# A key's and a value's bytes, where the loads are too narrow to tell from those of page numbers.
KEY_BYTES = {"decode-nvfp4": 144, "decode-mxfp4": 136}
TILE_FLOPS = 4 * 128**3
SPILL = re.compile(r"(LDL|STL)\b|scratch_")


def loaded_kib(opcode: str) -> float:
    sizes = (size for pattern, size in LOAD_BYTES.items() if re.search(pattern, opcode))
    return next(sizes, 0) / 1024 if GLOBAL_LOAD.match(opcode) else 0


def score_tiles(opcode: str) -> float:
    shape = re.search(r"(\d+)x(\d+)x(\d+)", opcode) or re.search(r"MMA\.(16)(8)(\d+)", opcode)
    if not shape or not MATRIX.match(opcode):
        return 0
    warps = 4 if "GMMA" in opcode else 1
    return 2 * math.prod(map(int, shape.groups())) / warps / TILE_FLOPS


def disassemble(binary: Path, target: str, attngen: Path) -> str:
    amd = ["llvm-objdump-22", "-d", "--symbolize-operands"]
    amd += ["--mattr=+real-true16"] * (target in compilers.WAVE32_TARGETS)
    name, *options = amd if target.startswith("gfx") else ["nvdisasm", "--print-code"]
    tool = shutil.which(name, path=f"{attngen.parent}:{os.environ['PATH']}")
    if not tool:
        sys.exit(f"{name} is neither beside {attngen} nor on the PATH")
    done = subprocess.run([tool, *options, binary], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{name} failed: {done.stderr}")
    return done.stdout


def sum_of_roles(function: Function) -> float:
    """Each warp of a step of two query tiles: eight take the softmax, one multiplies, four load."""
    softmax, products, loads = (role_loop(function, x) for x in ("MUFU.EX2", "UTCHMMA", "UTMALDG"))
    return (8 * len(softmax) + len(products) + 4 * len(loads)) / 2


def figure(code: str, kernel: str, target: str) -> str:
    """Of the best inner loop, with a star if its kernel spills."""
    work_of = loaded_kib if kernel.startswith("decode") else score_tiles
    factor = 1.0
    if kernel in KEY_BYTES:
        padded_rows = 16 if target.startswith("gfx") else 8
        work_of, factor = score_tiles, 128**2 / padded_rows * KEY_BYTES[kernel] / 1024
    found = []
    for function in amdgcn_functions(code) if target.startswith("gfx") else sass_functions(code):
        spills = any(SPILL.match(each.opcode) for each in function.instructions)
        has_roles = any(each.opcode.startswith("UTCHMMA") for each in function.instructions)
        if has_roles and kernel.startswith("prefill"):
            return f"{sum_of_roles(function):.0f}" + "*" * spills
        for path in inner_matrix_loops(function):
            # RDNA3's halves of a wave both load what goes straight to the products.
            repeats = target.startswith("gfx11") and not any("ds_store" in each for each in path)
            copies = 2 if repeats and work_of is loaded_kib else 1
            if work := factor * sum(map(work_of, path)) / copies:
                found.append((len(path) / work, "*" * spills))
    return "{:.0f}{}".format(*min(found)) if found else "no count"


def main() -> None:
    args = compilers.parse_arguments(__doc__, compilers.TARGETS)
    commands: dict[str, Callable[[str, str, Path], list[str]]] = {
        "attngen": partial(compilers.attngen_command, args.attngen)
    }
    if args.triton:
        commands["Triton"] = partial(compilers.triton_command, args.triton)
    print(f"{'':26}" + "".join(f"{target:>10}" for target in args.targets))
    with tempfile.TemporaryDirectory() as scratch:
        binary, environment = Path(scratch, "kernel"), compilers.environment(Path(scratch))
        for kernel in compilers.KERNELS | compilers.OWN_KERNELS:
            for name, command in commands.items():
                if name != "attngen" and kernel in compilers.OWN_KERNELS:
                    continue
                cells = [
                    "fails"
                    if subprocess.call(command(kernel, target, binary), env=environment)
                    else figure(disassemble(binary, target, args.attngen), kernel, target)
                    for target in args.targets
                ]
                print(f"{kernel:18}{name:8}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()

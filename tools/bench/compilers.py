"""The kernels that are compared, and the commands with which attngen and Triton compile them."""

import argparse
import os
from pathlib import Path

WAVE32_TARGETS = ("gfx1100", "gfx1151", "gfx1201", "gfx1250")
TARGETS = (
    "sm_80",
    "sm_86",
    "sm_89",
    "sm_90a",
    "sm_100a",
    "sm_120",
    "gfx942",
    "gfx950",
    *WAVE32_TARGETS,
)
SHAPE = "heads=32 kv_heads=8 head_dim=128"
KERNELS = {
    "decode": "op=decode",
    "decode-fp8": "op=decode kv_dtype={fp8}",
    "prefill": "op=prefill",
    "prefill-ragged": "op=prefill kv_layout=ragged",
}
# Triton has no counterpart of these.
OWN_KERNELS = {
    "decode-fp8-token": f"op=decode {SHAPE} kv_dtype={{fp8}} kv_scale=token",
    "decode-int8": f"op=decode {SHAPE} kv_dtype=int8",
    "decode-nvfp4": f"op=decode {SHAPE} kv_dtype=nvfp4",
    "decode-mxfp4": f"op=decode {SHAPE} kv_dtype=mxfp4",
    "decode-mla": "deepseek-v3-decode heads=16",
    "decode-mla-fp8": "deepseek-v3-decode heads=16 kv_dtype={fp8}",
    "decode-dsv32": "deepseek-v32-decode heads=16",
    "decode-dsv4": "deepseek-v4-flash-decode heads=16",
    "decode-dsv4_584": "deepseek-v4-flash-decode heads=16 kv_format=dsv4_584",
    "decode-dsv41_fp8": "deepseek-v4-flash-decode heads=16 kv_format=dsv41_fp8",
    "decode-dsv41_fp4": "deepseek-v4-flash-decode heads=16 kv_format=dsv41_fp4",
}


def parse_arguments(description: str, targets: tuple[str, ...]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("attngen", type=Path, help="the attngen program")
    parser.add_argument("targets", nargs="*", default=targets)
    parser.add_argument("--triton", metavar="PYTHON", help="an interpreter that has Triton")
    args = parser.parse_intermixed_args()
    if not os.access(args.attngen, os.X_OK):
        parser.error(f"{args.attngen} is no program")
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"unknown target {min(unknown)}; the targets are {', '.join(TARGETS)}")
    return args


def spec(kernel: str, target: str) -> str:
    text = OWN_KERNELS.get(kernel) or f"{KERNELS[kernel]} {SHAPE}"
    return text.format(fp8="e4m3fnuz" if target == "gfx942" else "e4m3")


def attngen_command(attngen: Path, kernel: str, target: str, binary: Path) -> list[str]:
    options = ["--target", target, "--format", "binary", "-o", str(binary)]
    return [str(attngen), "emit", spec(kernel, target), *options]


def triton_command(python: str, kernel: str, target: str, binary: Path) -> list[str]:
    return [python, str(Path(__file__).with_name("triton_kernels.py")), kernel, target, str(binary)]


def environment(scratch: Path) -> dict[str, str]:
    """In which neither compiler finds a cache, or a tuning file, from outside `scratch`."""
    return os.environ | {
        "ATTNGEN_CACHE_DIR": str(scratch / "attngen"),
        "ATTNGEN_TUNING_FILE": "none",
        "TRITON_CACHE_DIR": str(scratch / "triton"),
    }

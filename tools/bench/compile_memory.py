#!/usr/bin/env python3
"""Compiles many distinct kernels in one process, and shows its memory beside the kernels kept."""

import argparse
import ctypes
import itertools
import os
import sys
import tempfile
from pathlib import Path

MIB = 1 << 20
TARGETS = ("sm_90a", "gfx942")
KINDS = ("op=decode", "op=decode kv_dtype=e4m3", "op=prefill", "op=prefill softcap=30", "op=merge")


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="libattngen.so")
    parser.add_argument("--compiles", type=int, default=500)
    args = parser.parse_args()
    library = ctypes.CDLL(str(Path(args.library).resolve()))
    library.attngen_last_error.restype = ctypes.c_char_p
    kernels = (
        (f"{kind} heads={heads} head_dim=32", target)
        for heads, kind, target in itertools.product(range(1, 257), KINDS, TARGETS)
    )

    print(f"{'compiles':>8} {'resident MiB':>13} {'kernels MiB':>12} {'the rest':>9}")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ATTNGEN_CACHE_DIR"] = cache
        for count, (spec, target) in enumerate(itertools.islice(kernels, args.compiles), 1):
            specs = (ctypes.c_char_p * 1)(spec.encode())
            if library.attngen_precompile(specs, ctypes.c_size_t(1), target.encode()) != 0:
                sys.exit(library.attngen_last_error().decode())
            if count % 50 == 0 or count == args.compiles:
                # An entry on disk holds the same bytes as the kernel in memory.
                kept = sum(path.stat().st_size for path in Path(cache).rglob("*.kernel")) / MIB
                resident = resident_bytes() / MIB
                print(f"{count:8} {resident:13.1f} {kept:12.1f} {resident - kept:9.1f}", flush=True)


if __name__ == "__main__":
    main()

"""The library in a process that holds another LLVM, loaded before it or after it.

ATTNGEN_LIBRARY is its path, and ATTNGEN_OTHER_LLVM that of a shared LLVM.
"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

# Global loading lets each library's symbols capture the other's, if either exports too much.
HOST = """
import ctypes, itertools, os, sys
sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)
sizes = itertools.count(1)

def attngen():
    library = ctypes.CDLL(os.environ["ATTNGEN_LIBRARY"], ctypes.RTLD_GLOBAL)
    library.attngen_last_error.restype = ctypes.c_char_p
    specs = (ctypes.c_char_p * 1)(b"op=decode heads=%d head_dim=16" % next(sizes))
    for target in (b"sm_90a", b"gfx942"):
        status = library.attngen_precompile(specs, ctypes.c_size_t(1), target)
        assert status == 0, library.attngen_last_error()

def llvm():
    library = ctypes.CDLL(os.environ["ATTNGEN_OTHER_LLVM"], ctypes.RTLD_GLOBAL)
    library.LLVMInitializeNVPTXTargetInfo()
    library.LLVMInitializeNVPTXTarget()
    library.LLVMGetTargetFromName.restype = ctypes.c_void_p
    assert library.LLVMGetTargetFromName(b"nvptx64")

def triton():
    global tl
    import triton, triton.language as tl
    from triton.backends.compiler import GPUTarget

    @triton.jit
    def double(values, SIZE: tl.constexpr):
        at = values + tl.arange(0, SIZE)
        tl.store(at, 2 * tl.load(at))

    signature = {"values": "*fp32", "SIZE": "constexpr"}
    source = triton.compiler.ASTSource(double, signature, {"SIZE": 32 << next(sizes)})
    assert triton.compile(source, target=GPUTarget("cuda", 90, 32)).asm["cubin"]

for step in sys.argv[1:]:
    globals()[step]()
print("done")
"""


class Hosts(unittest.TestCase):
    def take_turns_with(self, other: str) -> None:
        for steps in ([other, "attngen"] * 2, ["attngen", other] * 2):
            with self.subTest(steps), tempfile.TemporaryDirectory() as folder:
                script = Path(folder, "host.py")
                script.write_text(HOST)  # Triton reads a kernel's source from its file.
                variables = {**os.environ, "ATTNGEN_CACHE_DIR": folder, "TRITON_CACHE_DIR": folder}
                output = subprocess.check_output([sys.executable, script, *steps], env=variables)
                self.assertEqual(output, b"done\n")

    def test_beside_a_shared_llvm(self) -> None:
        self.take_turns_with("llvm")

    def test_beside_triton(self) -> None:
        self.take_turns_with("triton")


if __name__ == "__main__":
    unittest.main()

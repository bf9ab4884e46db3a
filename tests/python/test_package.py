"""get_kernel, Kernel and the package itself, with NumPy's arrays."""

import ast
import dataclasses
import os
import pickle
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import attngen
import numpy as np
from numpy_case import SPEC, check_step, decode_step


def stub_names(file, *classes):
    tree = ast.parse((Path(attngen.__file__).parent / file).read_text())
    bodies = [node.body for node in tree.body if getattr(node, "name", "") in classes]
    return {getattr(line, "name", None) or line.target.id for body in bodies for line in body}


class Package(unittest.TestCase):
    def test_it_neither_imports_nor_links_torch(self):
        attngen.get_kernel(SPEC)
        self.assertNotIn("torch", sys.modules)
        self.assertNotIn("libtorch", Path("/proc/self/maps").read_text())

    def test_it_runs_the_command_line(self):
        command = [sys.executable, "-B", "-m", "attngen"]
        version = subprocess.run([*command, "--version"], capture_output=True, text=True)
        self.assertIn(attngen.__version__, version.stdout)
        self.assertEqual(subprocess.run([*command, "emit"], capture_output=True).returncode, 2)

    def test_the_stubs_declare_what_the_extension_defines(self):
        for name in ("Tensor", "Kernel", "SpecKey", "Call"):
            defined = {key for key in vars(getattr(attngen._native, name)) if key[0] != "_"}
            self.assertEqual(stub_names("_native.pyi", name) - {"__init__"}, defined)


class Specs(unittest.TestCase):
    def test_the_keys_are_the_librarys(self):
        with self.assertRaises(attngen.InvalidArgument) as caught:
            attngen.get_kernel(qqqqqqqqqq=1)
        keys = set(str(caught.exception).split("the keys are ")[1].split(", "))
        self.assertEqual({field.name for field in dataclasses.fields(attngen.Spec)}, keys)
        self.assertEqual(stub_names("_keywords.pyi", "_Keys", "SpecKeys"), keys)

    def test_a_spec_takes_its_first_keys_by_position(self):
        spec = attngen.Spec("decode", 4, 2, 16, 32, "e4m3", "f16", 0.25, "f16")
        self.assertEqual(
            (spec.v_head_dim, spec.q_dtype, spec.scale, spec.dtype), (32, "f16", 0.25, "f16")
        )
        self.assertEqual(
            (spec.causal, spec.split_k, spec.k_range, spec.mask), (True, "auto", 200, "")
        )
        self.assertEqual(pickle.loads(pickle.dumps(spec)), attngen.get_kernel(spec).spec)

    def test_a_spec_names_its_kernel_again(self):
        for text in ("op=decode heads=1 head_dim=16", "op=calibrate heads=1 head_dim=16", SPEC):
            kernel = attngen.get_kernel(text)
            self.assertEqual(repr(attngen.get_kernel(kernel.spec)), repr(kernel))

    def test_keywords_override_text(self):
        spec = attngen.get_kernel(
            "llama3-8b # a comment",
            op="append",
            kv_dtype="float8_e4m3fn",
            dtype=np.float16,
            page_size=None,
        ).spec
        self.assertEqual(
            (spec.op, spec.kv_heads, spec.kv_dtype, spec.dtype, spec.page_size),
            ("append", 8, "e4m3", "f16", 16),
        )

    def test_bad_specs_are_value_errors_that_name_the_cause(self):
        for keywords, message in [
            ({"windw": 4}, "did you mean.*window"),
            ({"heads": 2.5}, "heads is '2.5'"),
            ({"heads": "2 window=4"}, "must be one number, flag or name"),
            ({"device": "tpu"}, "device is 'tpu'"),
            ({"device": "cpu"}, "ATTNGEN_DEVICE=sim"),
            ({"target": "h1000"}, "h1000"),
        ]:
            with self.subTest(keywords), self.assertRaisesRegex(ValueError, message):
                attngen.get_kernel(SPEC, **keywords)

    def test_strict_mode_misses(self):
        with self.assertRaises(attngen.CacheMiss):
            attngen.get_kernel(SPEC, window=12345, strict=True)

    def test_other_threads_run_during_a_compile(self):
        """With no switch for 1000 s, this thread runs again only if the compile lets it."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        events = []

        def compile_kernel():
            events.append("started")
            attngen.get_kernel(SPEC, op="prefill", window=777)
            events.append("compiled")

        thread = threading.Thread(target=compile_kernel)
        thread.start()
        events.append("ran")
        thread.join()
        self.assertEqual(events, ["started", "ran", "compiled"])


class Launches(unittest.TestCase):
    def test_both_vendors_fill_the_callers_array(self):
        for target in ("sm_80", "gfx942"):
            kernel, step = attngen.get_kernel(SPEC, target=target), decode_step()
            kernel.launch(**step)
            self.assertEqual((kernel.target, kernel.device), (target, "cpu"))
            check_step(step)

    def test_inputs_may_be_read_only_reversed_or_broadcast(self):
        step = decode_step()
        step["k"], step["q"] = step["k"][::-1, ::-1], np.broadcast_to(step["q"][:1], (3, 2, 16))
        attngen.get_kernel(SPEC).launch(**step)
        check_step(step)

    def test_a_cache_larger_than_memory_is_not_copied(self):
        step = decode_step()
        vast = {
            name: np.lib.stride_tricks.as_strided(step[name], (3, 2**29, 2, 16), step[name].strides)
            for name in "kv"
        }
        attngen.get_kernel(SPEC).launch(**{**step, **vast})
        check_step(step)

    def test_a_workspace_of_the_stated_size_is_enough(self):
        kernel, step = attngen.get_kernel(SPEC, split_k=3), decode_step(700)
        size = kernel.workspace_bytes(requests=3, tokens=3, max_kv_len=700)
        kernel.launch(**step, workspace=np.full(size, 255, np.uint8))
        check_step(step)
        with self.assertRaisesRegex(ValueError, "workspace is too small"):
            kernel.launch(**step, workspace=np.empty(size - 16, np.uint8))

    def test_threads_share_a_kernel(self):
        kernel, steps = attngen.get_kernel(SPEC), [decode_step(keys) for keys in range(1, 9)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda step: kernel.launch(**step), steps))
        for step in steps:
            check_step(step)

    def test_bad_tensors_are_refused_before_anything_is_written(self):
        kernel, step = attngen.get_kernel(SPEC), decode_step()
        q, k, out = step["q"], step["k"], step["out"]
        for change, message in [
            ({"q": None}, r"q is missing.*f16 \[tokens, 2, 16\]"),
            ({"q": [1.0]}, "q must be a DLPack tensor, not list"),
            ({"q": q.astype(np.float32)}, "q is float32, but must be f16"),
            ({"q": q.astype(object)}, "q cannot be used in place"),
            ({"q": q[None]}, r"q has shape \[1, 3, 2, 16\]"),
            ({"q": q.repeat(2, -1)[..., ::2]}, "q's last axis must be contiguous"),
            ({"q": np.zeros((3, 2, 20), np.float16)[..., :16]}, "q is misaligned"),
            ({"q": np.zeros(97, np.float16)[1:].reshape(q.shape)}, "q is misaligned"),
            ({"k": k[:2]}, r"k has shape \[2, 40, 2, 16\], but must be \[requests = 3, cap"),
            ({"v": k[:, :39]}, "v has shape.*capacity = 40"),
            ({"kv_len": np.ones(3, np.int64)}, "kv_len is int64, but must be int32"),
            ({"kv_len": np.ones(4, np.int32)}, r"kv_len has shape \[4\].*requests = 3"),
            ({"q_start": np.ones(0, np.int32)}, r"q_start has shape \[0\]"),
            ({"out": out[:2]}, "out has shape.*tokens = 3"),
            ({"out": np.broadcast_to(out, out.shape)}, "out is read-only"),
            ({"out": np.lib.stride_tricks.as_strided(out, strides=(0, 32, 2))}, "out is broadcast"),
            ({"lse": np.ones((3, 2), np.float32)}, "takes no lse; its tensors are q, "),
            ({"max_q_len": 2}, "max_q_len=2"),
            ({"max_kv_len": -1}, "max_kv_len is -1"),
            ({"max_kv_len": 2**70}, "max_kv_len is 118"),
            ({"max_kv_len": 1.5}, "whole number"),
            ({"stream": 0}, "CPU tensors have none"),
            ({"workspace": np.ones((8, 8), np.uint8)}, "one axis"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(attngen.InvalidArgument, message):
                kernel.launch(**{**step, **change})
        self.assertTrue(np.isnan(out).all())

    def test_a_length_beyond_the_cache_gives_nan(self):
        step = {**decode_step(), "kv_len": np.full(3, 41, np.int32)}
        step["out"][:] = 0
        attngen.get_kernel(SPEC).launch(**step)
        self.assertTrue(np.isnan(step["out"]).all())

    def test_cpu_tensors_need_the_simulator_to_be_asked_for(self):
        step = decode_step()
        with mock.patch.dict(os.environ):
            del os.environ["ATTNGEN_DEVICE"]
            with self.assertRaisesRegex(ValueError, "q is on cpu.*ATTNGEN_DEVICE=sim"):
                attngen.attention(**step, max_q_len=1)
            self.assertIs(attngen.attention(**step, max_q_len=1, device="sim"), step["out"])
        check_step(step)


FORK_DURING_A_COMPILE = """
import os, signal, threading, attngen
attngen.get_kernel("op=append heads=1 head_dim=32")
specs = [f"op=prefill heads={heads} head_dim=16" for heads in (1, 2, 3)]
warm_up = threading.Thread(target=lambda: [attngen.get_kernel(spec) for spec in specs])
warm_up.start()
warm_up.join(0.05)
if (child := os.fork()) == 0:
    signal.alarm(120)
    for spec in specs:
        attngen.get_kernel(spec)
    os._exit(0)
raise SystemExit(f"the child's status is {os.waitpid(child, 0)[1]}")
"""


class Surroundings(unittest.TestCase):
    def errors_of(self, script):
        command = [sys.executable, "-B", "-c", script]
        return subprocess.run(command, capture_output=True, text=True, check=False).stderr

    def test_a_child_forked_during_a_compile_gets_its_kernels(self):
        with mock.patch.dict(os.environ, ATTNGEN_CACHE_DIR="none"):
            self.assertIn("the child's status is 0", self.errors_of(FORK_DURING_A_COMPILE))

    def test_a_library_that_is_too_old_is_named_with_the_version_needed(self):
        for name, version, least in (
            ("torch", "2.9.1+cu128", "2.11"),
            ("transformers", "4.57.6", "5.8"),
        ):
            stand_in = f"types.SimpleNamespace(__version__='{version}')"
            script = f"import sys, types; sys.modules['{name}'] = {stand_in}; import attngen.{name}"
            self.assertIn(
                f"ImportError: attngen needs {name} {least} or later, but this is {version}",
                self.errors_of(script),
            )

    def test_strides_that_no_tensor_map_takes_are_right_and_warned_of_once(self):
        errors = self.errors_of("""
import attngen, numpy as np
q, v = np.ones((1, 200, 1, 64), np.float16), np.full((1, 200, 1, 64), 3, np.float16)
attngen.attention(q, q, v)
print("so far", file=__import__("sys").stderr)
for _ in range(2):
    assert (attngen.attention(q, q[:, ::-1], v) == 3).all()
""")
        self.assertRegex(errors, r"^so far\n.*no tensor map for k.* -128 bytes between tokens.*\n$")

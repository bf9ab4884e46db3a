"""The `attngen` program as a user meets it. ATTNGEN_CLI is its path."""

import json
import math
import os
import re
import shlex
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, NamedTuple

CLI = str(Path(os.environ["ATTNGEN_CLI"]).resolve())
SMALL = "op=decode heads=1 head_dim=16 dtype=f16 page_size=2 lse=true"
STRUCT_CODES = {"F16": "e", "F32": "f", "I32": "i", "I64": "q"}


class Tensor(NamedTuple):
    dtype: str
    shape: list[int]
    values: list[float]


def save(path: Path, tensors: dict[str, Tensor]) -> None:
    header, data = {}, b""
    for name, (dtype, shape, values) in tensors.items():
        begin = len(data)
        data += struct.pack(f"<{len(values)}{STRUCT_CODES[dtype]}", *values)
        header[name] = {"dtype": dtype, "shape": shape, "data_offsets": [begin, len(data)]}
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)


def load(path: Path) -> dict[str, Tensor]:
    content = path.read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    tensors = {}
    for name, entry in json.loads(content[8:start]).items():
        layout = f"<{math.prod(entry['shape'])}{STRUCT_CODES[entry['dtype']]}"
        values = struct.unpack_from(layout, content, start + entry["data_offsets"][0])
        tensors[name] = Tensor(entry["dtype"], entry["shape"], list(values))
    return tensors


def two_equal_keys() -> dict[str, Tensor]:
    """For SMALL. Both scores are 0, so the output is the mean of the values 1 and 4."""
    unused_page = [math.nan] * 32
    return {
        "q": Tensor("F16", [1, 1, 16], [0] * 16),
        "k": Tensor("F16", [2, 2, 1, 16], unused_page + [1] * 32),
        "v": Tensor("F16", [2, 2, 1, 16], unused_page + [1] * 16 + [4] * 16),
        "q_start": Tensor("I32", [2], [0, 1]),
        "kv_len": Tensor("I64", [1], [2]),
        "page_table": Tensor("I64", [1, 2], [1, 2**40]),
    }


class CliTest(unittest.TestCase):
    """Each test runs in an empty folder, on what looks like a machine without a GPU."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        chosen = ("ATTNGEN_DEVICE", "ATTNGEN_SIM_TARGET")
        self.environment = {k: v for k, v in os.environ.items() if k not in chosen}
        self.environment["ATTNGEN_CUDA_DRIVER"] = str(self.folder / "no-driver.so")

    def attngen(self, arguments: str, status: int = 0) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run(
            [CLI, *shlex.split(arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stderr}")
        return done

    def report(self, arguments: str) -> Any:
        return json.loads(self.attngen(f"{arguments} --json").stdout)

    def assert_refused(self, arguments: str, message: str, status: int = 2) -> None:
        before = sorted(self.folder.iterdir())
        done = self.attngen(arguments, status)
        self.assertIn(message, done.stderr, arguments)
        self.assertEqual(done.stdout, "", arguments)
        self.assertEqual(sorted(self.folder.iterdir()), before, arguments)


class Usage(CliTest):
    def test_help_and_version_succeed(self) -> None:
        self.assertIn("explain", self.attngen("--help").stdout)
        self.assertIn("--inputs", self.attngen("run --help").stdout)
        self.assertRegex(self.attngen("--version").stdout, r"^\d+\.\d+\.\d+$")

    def test_the_readmes_commands_succeed(self) -> None:
        readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
        commands = re.findall(r"^build/bin/attngen (.*)", readme, re.M)
        self.assertTrue(commands)
        for command in commands:
            self.assertNotEqual(self.attngen(command).stdout, "")

    def test_bad_arguments_are_named(self) -> None:
        for arguments, message in {
            "": "a command is required",
            "explian": "'explian' is not a command",
            "list extra": "extra",
            "emit": "SPEC is required",
            f"emit {SMALL} --json": "--json",
            f"emit {SMALL} windw=3 -o out": "did you mean 'window'?",
            f"emit {SMALL} --format cubin -o out": "--format is 'cubin'",
            f"emit {SMALL} --target sm_75 -o out": "unknown target 'sm_75'",
            f"emit {SMALL} --target sm_80 --target sm_86": "--target",
            f"emit {SMALL} -o absent/out": "cannot write 'absent/out'",
            "emit absent.mlir": "cannot read 'absent.mlir'",
            "emit a.mlir heads=8": "give it alone",
            "explain @absent": "cannot read spec file 'absent'",
            "explain llama3-8b": "op is required",
            f"explain {SMALL} --config tile=3": "a key of --config is 'tile'",
            f"explain {SMALL} --config warps": "needs key=value",
            f"explain {SMALL} --config warps=0": "warps is '0'",
            f"explain {SMALL} --config key_tile=7": "key_tile",
            f"explain {SMALL} op=merge --config warps=4": "op=merge has no tiles",
            f"run {SMALL} --device cpu": "--device is 'cpu'",
            f"run {SMALL} --seed=-1": "--seed is '-1'",
            f"run {SMALL} --requests 1:5,7": "needs Q:KV",
            f"run {SMALL} --requests 60000*1:60000": "in all",
            "run op=decode heads=256 head_dim=576 page_size=1073741824": "the host's memory",
            f"run {SMALL} --requests 2:5 --outputs out": "q_tokens=1",
            f"run {SMALL} --inputs in --seed 1": "excludes",
            f"run {SMALL} --inputs absent --outputs out": "cannot read 'absent'",
            f"run {SMALL} --save-inputs in --outputs absent/out": "cannot write",
            f"run {SMALL} --outputs /dev/stdout": "the report goes there",
            f"run {SMALL} --save-inputs in --outputs ./in": "would overwrite the inputs",
        }.items():
            with self.subTest(arguments):
                self.assert_refused(arguments, message)


class Reports(CliTest):
    def test_list_has_the_same_presets_in_both_forms(self) -> None:
        report = self.report("list")
        words = self.attngen("list").stdout.split()
        names = [entry["name"] for entry in report["presets"] + report["targets"]]
        self.assertLessEqual({"llama3-8b-decode-fp8", "sm_90a"}, set(names))
        self.assertLessEqual(set(names), set(words))

    def test_explain_follows_target_and_config(self) -> None:
        usual = self.report(f"explain {SMALL}")
        self.assertEqual(usual["target"], "sm_90a")
        self.assertGreater(usual["entry_points"][0]["shared_bytes"], 0)
        stages = 2 if usual["config"]["stages"] != 2 else 3
        changed = self.report(f"explain {SMALL} --config stages={stages}")
        self.assertEqual(changed["config"]["stages"], stages)
        self.assertEqual(changed["config"]["key_tile"], usual["config"]["key_tile"])
        self.assertNotEqual(changed["cache_key"], usual["cache_key"])
        self.assertRegex(self.attngen(f"explain {SMALL} --target A100").stdout, r"target +sm_80")

    def test_doctor_tries_the_simulator_and_says_why_there_is_no_gpu(self) -> None:
        report = self.report("doctor")
        self.assertTrue(report["simulator"]["works"])
        self.assertIn("no-driver.so", report["gpu"]["problem"])
        schedules = {kernel["schedule"].split(":")[0] for kernel in report["simulator"]["kernels"]}
        self.assertLess({"multistage", "warp-specialised", "prefetch through registers"}, schedules)

    def test_doctor_says_which_family_a_newer_chip_takes(self) -> None:
        self.environment.update(ATTNGEN_SIM_TARGET="sm_100f", ATTNGEN_PTXAS="none")
        text = self.attngen("doctor").stdout
        self.assertRegex(text, r"compute capability +10\.3\n.* sm_100f is the best family")
        self.assertRegex(text, r"prefill +right; tensor memory")


class Emit(CliTest):
    def test_writes_ptx_to_standard_output_or_a_file(self) -> None:
        ptx = self.attngen(f"emit {SMALL} --target sm_86").stdout
        self.assertIn(".target sm_86", ptx)
        self.assertEqual(self.attngen(f"emit {SMALL} --target sm_86 -o out").stdout, "")
        self.assertEqual((self.folder / "out").read_text(), ptx)

    def test_compiles_the_mlir_that_it_prints(self) -> None:
        self.attngen(f"emit {SMALL} --format mlir -o kernel.mlir")
        self.assertIn("mma.sync", self.attngen("emit kernel.mlir").stdout)

    def test_broken_mlir_is_bad_input(self) -> None:
        (self.folder / "broken.mlir").write_text("\nthis is no MLIR\n")
        self.assert_refused("emit broken.mlir -o out", "broken.mlir:2")
        self.assert_refused("emit broken.mlir --config warps=4", "needs all of")


class Run(CliTest):
    def test_computes_the_tensors_of_a_file(self) -> None:
        save(self.folder / "in", two_equal_keys())
        self.attngen(f"run {SMALL} --device sim --inputs in --outputs out")
        outputs = load(self.folder / "out")
        self.assertEqual(outputs["out"], Tensor("F16", [1, 1, 16], [2.5] * 16))
        self.assertAlmostEqual(outputs["lse"].values[0], math.log(2), places=5)

    def test_a_saved_random_batch_gives_the_same_outputs_again(self) -> None:
        first = self.report(f"run {SMALL} --requests 2*1:40,0:3 --save-inputs in --outputs first")
        self.assertTrue(first["reference"]["agrees"])
        self.assertEqual(load(self.folder / "in")["kv_len"].values, [40, 40, 3])
        self.assertIn("reference", self.report(f"run {SMALL} --inputs in --outputs second --check"))
        self.assertEqual(load(self.folder / "first"), load(self.folder / "second"))

    def test_the_simulator_plays_the_target_and_counts(self) -> None:
        report = self.report(f"run {SMALL} --device sim --target sm_120 --counters")
        self.assertEqual((report["target"], report["simulated"]), ("sm_120", True))
        self.assertGreater(sum(launch["matrix_flops"] for launch in report["counters"]), 0)

    def test_only_auto_falls_back_and_it_says_so(self) -> None:
        self.assertIn("using the simulator", self.attngen(f"run {SMALL} op=merge").stderr)
        self.assert_refused(f"run {SMALL} --device gpu --outputs out", "no-driver.so", status=1)
        self.environment["ATTNGEN_DEVICE"] = "tpu"
        self.assert_refused(f"run {SMALL}", "ATTNGEN_DEVICE is 'tpu'")

    def test_a_bad_file_is_named_and_keeps_the_old_output(self) -> None:
        command = f"run {SMALL} --inputs in --outputs out"
        (self.folder / "out").write_text("old")
        for message, change in {
            "in: page_table[0, 0] is 2": {"page_table": Tensor("I32", [1, 1], [2])},
            "in: tensor 'q' is F32": {"q": Tensor("F32", [1, 1, 16], [0] * 16)},
            "in: tensor 'k_scale' would be ignored": {"k_scale": Tensor("F32", [1], [1])},
        }.items():
            save(self.folder / "in", two_equal_keys() | change)
            self.assert_refused(command, message)
        os.truncate(self.folder / "in", 600)
        self.assert_refused(command, "in: the file is truncated")
        self.assertEqual((self.folder / "out").read_text(), "old")


if __name__ == "__main__":
    unittest.main()

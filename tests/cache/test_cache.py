"""The disk cache as separate processes meet it. ATTNGEN_CLI is the program's path."""

import json
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

CLI = Path(os.environ["ATTNGEN_CLI"]).resolve()
DECODE = "op=decode heads=2 head_dim=16"
MERGES = [f"op=merge heads={heads} head_dim=16" for heads in (1, 2, 3)]
STRICT = {"ATTNGEN_STRICT": "1"}


class CacheTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.cache = self.folder / "not" / "yet" / "there"
        self.environment = {
            "ATTNGEN_CACHE_DIR": str(self.cache),
            "ATTNGEN_CUDA_DRIVER": str(self.folder / "no-driver.so"),
            "ATTNGEN_DEVICE": "sim",
            "HOME": str(self.folder / "home"),
        }

    def attngen(
        self, *arguments: str, status: int = 0, limit: Any = None, **variables: str
    ) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run(
            [CLI, *arguments],
            cwd=self.folder,
            env={**self.environment, **variables},
            preexec_fn=limit,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stderr}")
        return done

    def report(self, *arguments: str, **variables: str) -> Any:
        return json.loads(self.attngen(*arguments, "--json", **variables).stdout)

    def compiles(self, *arguments: str, **variables: str) -> int:
        return self.report("precompile", *arguments, **variables)["compiled"]

    def states(self) -> list[str]:
        return sorted(entry["state"] for entry in self.report("cache", "list")["entries"])

    def files(self) -> list[Path]:
        return sorted((self.cache / "kernels").iterdir())

    def program(self, name: str, script: str) -> str:
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)


class Hits(CacheTest):
    def test_a_later_process_runs_rightly_without_compiling(self) -> None:
        self.assertIn("strict mode", self.attngen("run", DECODE, status=1, **STRICT).stderr)
        self.attngen("run", DECODE)
        again = self.report("run", DECODE, "scale=0.3", "--requests", "1:2000,1:3", **STRICT)
        self.assertTrue(again["reference"]["agrees"])
        self.attngen("run", DECODE, "window=9", status=1, **STRICT)
        self.attngen("run", DECODE, "--config", "stages=3", status=1, **STRICT)
        self.attngen("run", DECODE, "--target", "sm_80", status=1, **STRICT)

    def test_an_amd_code_object_comes_back_whole(self) -> None:
        self.assertEqual(self.compiles(DECODE, "--target", "mi300x"), 1)
        self.attngen("run", DECODE, "--target", "mi300x", ATTNGEN_PTXAS="none", **STRICT)

    def test_a_hit_does_not_start_ptxas_and_another_ptxas_misses(self) -> None:
        log = self.folder / "log"
        ptxas = self.program("ptxas", f'echo >>"{log}"; exec "{CLI.parent}/ptxas" "$@"')
        self.assertEqual(self.compiles(MERGES[0]), 1)
        self.assertEqual(self.compiles(MERGES[0], ATTNGEN_PTXAS=ptxas), 1)
        log.unlink()
        self.assertEqual(self.compiles(MERGES[0], ATTNGEN_PTXAS=ptxas), 0)
        self.assertEqual(self.compiles(MERGES[0]), 0)
        self.assertFalse(log.exists())

    def test_a_moved_cache_serves_a_host_with_no_ptxas_or_another(self) -> None:
        self.attngen("precompile", DECODE)
        moved = shutil.move(self.cache, self.folder / "server")
        for ptxas in ("none", self.program("ptxas", "exit 1")):
            self.attngen("run", DECODE, ATTNGEN_CACHE_DIR=str(moved), ATTNGEN_PTXAS=ptxas, **STRICT)

    def test_a_failure_of_ptxas_is_not_remembered_as_its_work(self) -> None:
        broken = self.program("ptxas", "echo out of order; exit 1")
        done = self.attngen("precompile", *MERGES, "--json", ATTNGEN_PTXAS=broken)
        self.assertEqual(done.stderr.count("out of order"), 1)
        self.assertIn("assembler=none", json.loads(done.stdout)["kernels"][0]["cache_key"])

    def test_the_default_folder_follows_xdg_and_is_private(self) -> None:
        del self.environment["ATTNGEN_CACHE_DIR"]
        xdg = self.folder / "xdg"
        for variable, root in ((str(xdg), xdg), ("relative", self.folder / "home" / ".cache")):
            self.assertEqual(self.compiles(MERGES[0], XDG_CACHE_HOME=variable), 1)
            self.assertEqual([path.stat().st_mode & 0o077 for path in root.rglob("*")], [0, 0, 0])

    def test_sixteen_processes_race_to_one_sound_entry(self) -> None:
        with ThreadPoolExecutor(16) as pool:
            runs = list(pool.map(lambda _: self.attngen("run", DECODE), range(16)))
        self.assertEqual({run.stderr for run in runs}, {""})
        self.assertEqual(self.states(), ["usable"])


class Faults(CacheTest):
    def test_a_bad_entry_is_rebuilt(self) -> None:
        self.attngen("precompile", MERGES[1])
        foreign = self.files()[0].read_bytes()
        self.attngen("cache", "clear")
        self.attngen("precompile", MERGES[0])
        (entry,) = self.files()
        sound = entry.read_bytes()
        for name, content in {
            "empty": b"",
            "truncated": sound[:-100],
            "altered": sound.replace(b".entry", b".Entry"),
            "a later format": sound.replace(b"kernel 1\n", b"kernel 2\n"),
            "another kernel's": foreign,
            "a pipe": None,
        }.items():
            with self.subTest(name):
                self.attngen("cache", "clear")
                os.mkfifo(entry) if content is None else entry.write_bytes(content)
                self.assertEqual(self.states(), ["damaged"])
                self.attngen("run", MERGES[0], status=1, **STRICT)
                self.assertEqual(self.attngen("run", MERGES[0]).stderr, "")
                self.assertEqual(self.states(), ["usable"])

    def assert_one_warning(self, cause: str, **how: Any) -> None:
        """A kernel still runs. Precompiling fails, as keeping kernels is all that it is for."""
        self.assertIn(cause, self.attngen("run", MERGES[0], **how).stderr)
        errors = self.attngen("precompile", *MERGES, status=1, **how).stderr
        self.assertEqual(errors.count("warning"), 1, errors)

    def test_a_full_disk_costs_one_warning_and_leaves_no_file(self) -> None:
        def fill_disk() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.assert_one_warning("File too large", limit=fill_disk, ATTNGEN_PTXAS="none")
        self.assertEqual(self.files(), [])

    def test_a_read_only_folder_costs_one_warning(self) -> None:
        self.cache.mkdir(parents=True, mode=0o500)
        # Root ignores modes, but can create nothing under /proc.
        folder = "/proc/self/attngen" if os.geteuid() == 0 else str(self.cache)
        self.assert_one_warning(f"cannot keep kernels in '{folder}", ATTNGEN_CACHE_DIR=folder)

    def test_no_home_costs_one_warning(self) -> None:
        self.assertIn("HOME", self.attngen("run", MERGES[0], HOME="", ATTNGEN_CACHE_DIR="").stderr)

    def test_a_folder_that_anyone_may_write_is_not_trusted(self) -> None:
        self.attngen("precompile", MERGES[0])
        (self.cache / "kernels").chmod(0o777)
        self.assertIn("not trusted", self.attngen("run", MERGES[0], status=1, **STRICT).stderr)
        self.assert_one_warning("any user may write")

    def test_bad_settings_are_named(self) -> None:
        for variable in ("ATTNGEN_STRICT", "ATTNGEN_CACHE_MAX_SIZE"):
            done = self.attngen("run", MERGES[0], status=2, **{variable: "lots"})
            self.assertIn(f"{variable} is 'lots'", done.stderr)


class Commands(CacheTest):
    def test_precompile_tells_where_each_spec_ends(self) -> None:
        (self.folder / "my.spec").write_text(MERGES[2])
        words = [*MERGES[0].split(), *MERGES[1].split(), "lse=true", "@my.spec"]
        words += ["phi3-mini-decode", "op=merge"]
        kernels = self.report("precompile", *words, "--target", "a100,sm_120", "-j2")["kernels"]
        specs = [dict(word.split("=") for word in kernel["spec"].split()) for kernel in kernels]
        self.assertEqual(
            [(spec["heads"], spec.get("lse")) for spec in specs],
            [("1", None), ("2", "true"), ("3", None), ("32", None)] * 2,
        )
        self.assertEqual([kernel["target"] for kernel in kernels], ["sm_80"] * 4 + ["sm_120"] * 4)

    def test_bad_arguments_are_named(self) -> None:
        for arguments, message in {
            "precompile": "nothing to precompile",
            "precompile llama3-8b-decode llama3-8b-prefil": "did you mean",
            "precompile llama3-8b-decode --target z80": "z80",
            "precompile llama3-8b-decode --jobs 0": "--jobs",
            "cache": "attngen cache --help",
            "cache prune --max-size big": "--max-size is 'big'",
        }.items():
            self.assertIn(message, self.attngen(*arguments.split(), status=2).stderr)
        self.assertFalse(self.cache.exists())

    def test_doctor_shows_the_folder_and_works_in_strict_mode(self) -> None:
        report = self.report("doctor", **STRICT)
        self.assertEqual(report["kernel_cache"], str(self.cache / "kernels"))
        self.assertTrue(report["simulator"]["works"])

    def test_the_size_limit_holds(self) -> None:
        self.attngen("precompile", MERGES[0])
        limit = str(self.files()[0].stat().st_size * 5 // 2)
        done = self.attngen("precompile", *MERGES, "-j1", status=1, ATTNGEN_CACHE_MAX_SIZE=limit)
        self.assertIn("1 of 3 kernels are not in", done.stderr)
        self.assertEqual(self.states(), ["usable"] * 2)

    def test_prune_and_clear_remove_entries_and_nothing_else(self) -> None:
        self.assertEqual(self.states(), [])
        self.attngen("precompile", *MERGES)
        damaged, old, recent = self.files()
        damaged.write_text("?")
        os.utime(old, (0, 0))
        notes = self.cache / "kernels" / "notes.txt"
        notes.write_text("mine")
        self.assertIn("3 entries in", self.attngen("cache", "list").stdout)
        self.assertEqual(self.report("cache", "prune")["removed_entries"], 1)
        self.attngen("cache", "prune", "--max-size", str(recent.stat().st_size))
        self.assertEqual(self.files(), [recent, notes])
        self.attngen("cache", "clear")
        self.assertEqual(self.files(), [notes])


class Models(CacheTest):
    def setUp(self) -> None:
        super().setUp()
        sizes = {"num_hidden_layers": 4, "num_attention_heads": 4, "num_key_value_heads": 2}
        kinds = ["sliding_attention", "mamba", "full_attention", "sliding_attention"]
        config = {"model_type": "gemma2", "head_dim": 16, "layer_types": kinds, **sizes}
        (self.folder / "config.json").write_text(json.dumps(config))

    def test_model_gives_an_object_of_spec_keys_for_each_layer(self) -> None:
        layers = self.report("model", "config.json", "kv_dtype=e5m2", "page_size=4")
        self.assertEqual([layer and layer["window"] for layer in layers], [4096, None, 0, 4096])
        self.assertEqual((layers[2]["kv_dtype"], layers[2]["page_size"]), ("e5m2", 4))
        words = [f"{key}={value}" for key, value in layers[0].items()]
        self.assertIn(
            "softcap=50 scale=0.0625", self.report("explain", "op=decode", *words)["spec"]
        )

    def test_a_stage_keeps_the_global_indices(self) -> None:
        layers = self.report("model", ".", "--layers", "2:", "--tp", "2")
        self.assertEqual([(layer["layer"], layer["heads"]) for layer in layers], [(2, 2), (3, 2)])
        self.assertEqual(
            self.attngen("model", ".", "--layers", "1:2").stdout, "  1  no attention\n"
        )
        self.assertIn("FIRST:END", self.attngen("model", ".", "--layers", "1-2", status=2).stderr)

    def test_precompile_warms_every_layer(self) -> None:
        choices = [".", "--tp", "2", "kv_dtype=e4m3"]
        self.assertEqual(self.compiles("--model", *choices), 6)  # Layers share the cache's writers.
        self.assertEqual(self.compiles("--model", *choices, "q_tokens=2", "k_range=99"), 3)
        for line in self.attngen("model", *choices).stdout.splitlines()[2:]:
            for op in ("op=decode", "op=prefill", "op=append", "op=calibrate"):
                self.attngen("run", op, *line.split()[1:], **STRICT)


if __name__ == "__main__":
    unittest.main()

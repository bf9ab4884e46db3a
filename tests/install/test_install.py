"""The package, used from outside the checkout. ATTNGEN_BUILD_DIR names a finished build."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["ATTNGEN_BUILD_DIR"])
C_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(host {languages})
{get_attngen}
add_executable(host c_host.c)
target_compile_options(host PRIVATE -std=c99 -pedantic -Wall -Werror)
target_link_libraries(host PRIVATE attngen::attngen)
"""
FETCH = f"""
include(FetchContent)
FetchContent_Declare(attngen SOURCE_DIR "{HERE.parent.parent}")
FetchContent_MakeAvailable(attngen)
"""


def run(*command: Any, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name).resolve()
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "first place")
        cls.prefix = (cls.folder / "first place").rename(cls.folder / "moved here")

    def on_bare_host(self, *command: Any, **variables: str) -> str:
        """With no toolkit, no compiler and no library path."""
        bare = {"PATH": "/nowhere", "CUDA_HOME": "/nowhere", "HOME": str(self.folder)}
        return run(*command, cwd=self.folder, env={**bare, "ATTNGEN_DEVICE": "sim", **variables})

    def configure(self, source: Path) -> Path:
        build = self.folder / f"{source.name}-build"
        run("cmake", "-G", "Ninja", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        return build

    def c_project(self, name: str, **fields: str) -> Path:
        source = self.folder / name
        source.mkdir()
        shutil.copy(HERE / "c_host.c", source)
        (source / "CMakeLists.txt").write_text(C_PROJECT.format(**fields))
        return self.configure(source)

    def test_the_cli_runs_without_ptxas(self) -> None:
        report = json.loads(self.on_bare_host(self.prefix / "bin/attngen", "doctor", "--json"))
        self.assertFalse(report["ptxas"]["found"])
        self.assertTrue(report["simulator"]["works"])
        self.assertTrue(Path(report["simulator"]["library"]).is_relative_to(self.prefix))

    def test_the_tuner_finds_its_worker(self) -> None:
        sweep = ["tune", "op=decode heads=1 head_dim=16", "--requests", "1:40", "--tilings", "1"]
        self.on_bare_host(self.prefix / "bin/attngen", *sweep, "--file", "tuning.json")
        self.assertTrue((self.folder / "tuning.json").exists())

    def test_the_example_runs_and_then_starts_from_the_cache(self) -> None:
        build = self.configure(self.prefix / "share/doc/attngen/examples/decode_loop")
        run("cmake", "--build", build)
        for strict in ("0", "1"):
            output = self.on_bare_host(build / "decode_loop", ATTNGEN_STRICT=strict)
            self.assertIn("every output is right", output)

    def test_a_project_in_plain_c_finds_it(self) -> None:
        build = self.c_project("c", languages="C", get_attngen="find_package(attngen REQUIRED)")
        run("cmake", "--build", build)
        self.assertRegex(self.on_bare_host(build / "host"), r"^attngen \d")

    def test_the_archive_shares_a_cache_with_the_build(self) -> None:
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "packed")
        (archive,) = (self.folder / "packed").glob("attngen-*.tar.gz")
        run("tar", "--extract", "--file", archive, "--directory", self.folder)
        cli = self.folder / archive.name.removesuffix(".tar.gz") / "bin/attngen"
        spec = "op=decode heads=3 head_dim=16"
        self.on_bare_host(BUILD / "bin/attngen", "precompile", spec)
        self.on_bare_host(cli, "run", spec, ATTNGEN_STRICT="1")

    def test_as_a_subproject_it_gives_its_target_and_leaves_the_host_alone(self) -> None:
        """Building it all again would take minutes, so only the host's own file is compiled."""
        build = self.c_project("fetching", languages="C CXX", get_attngen=FETCH)
        commands = run("ninja", "-C", build, "-t", "commands").splitlines()
        (compile_host,) = [line for line in commands if line.endswith("c_host.c")]
        run("sh", "-c", compile_host, cwd=build)
        self.assertNotIn("-Wextra", compile_host)
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())
        for ours_alone in ("_test.cpp", "attngen-opt", "gpu_check"):
            self.assertFalse([line for line in commands if ours_alone in line])


if __name__ == "__main__":
    unittest.main()

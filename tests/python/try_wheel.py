"""Installs the last commit by its git URL, and as a wheel, each in a fresh environment.

It compiles the whole library, so only `tools/dev wheel` runs it, with Python 3.12 or later. The
manylinux wheel is left in the folder that the argument names.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPAIR_TOOLS = ["auditwheel==6.8.2", "patchelf==0.19.3.0"]
PLATFORM = f"manylinux_2_34_{platform.machine()}"
USE = """
import attngen, sys, numpy_case
assert attngen.__file__.startswith(sys.prefix), attngen.__file__
for target in ("sm_90a", "gfx942"):
    step = numpy_case.decode_step()
    attngen.get_kernel(numpy_case.SPEC, device="sim", target=target).launch(**step)
    numpy_case.check_step(step)
"""


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(folder, pip_cache, *packages):
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--cache-dir", pip_cache, *packages], check=True)


def check_installed(folder):
    """With no compiler, toolkit or checkout in sight."""
    shutil.copy(HERE / "numpy_case.py", folder)
    bare = {"PATH": f"{folder}/bin", "CUDA_HOME": "/nowhere", "HOME": str(folder)}
    options = {"cwd": folder, "env": bare}
    output("python", "-c", USE, **options)
    report = json.loads(output("attngen", "doctor", "--json", **options))
    assert not report["ptxas"]["found"], report
    assert Path(report["simulator"]["library"]).is_relative_to(folder), report
    output("attngen", "run", "llama3-8b-decode-fp8", "--device", "sim", **options)
    sweep = ["op=decode heads=1 head_dim=16", "--requests", "1:40", "--tilings", "1"]
    output("attngen", "tune", *sweep, "--device", "sim", **options)


def run_readme_example(folder):
    """As the README tells readers who have no GPU."""
    readme = (HERE.parents[1] / "README.md").read_text(encoding="utf-8")
    code = re.search(r"^```python\n(.*?)^```", readme, re.M | re.S)[1].replace('"cuda"', '"cpu"')
    check = "assert out.shape == q.shape and out.isfinite().all()"
    variables = {"ATTNGEN_DEVICE": "sim", "HOME": str(folder)}
    output(folder / "bin/python", "-c", code + check, cwd=folder, env=variables)


def serve_with_vllm(wheel, folder, pip_cache):
    """On the tests' platform, beside the pinned packages."""
    lists = [
        HERE.parents[1] / f"tools/requirements{name}.txt" for name in ("", "-torch", "-engines")
    ]
    install(folder, pip_cache, "--no-deps", "--no-compile", wheel, *(f"-r{path}" for path in lists))
    engines = HERE.parent / "engines"
    variables = {
        **os.environ,
        "PYTHONPATH": str(engines / "platforms"),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
    }
    subprocess.run([folder / "bin/python", engines / "try_serve.py"], env=variables, check=True)


def repair(built, folder, pip_cache):
    """auditwheel fails if the wheel needs more of its host than the platform promises."""
    install(folder, pip_cache, *REPAIR_TOOLS)
    variables = {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}"}
    output("auditwheel", "repair", "--plat", PLATFORM, "-w", folder / "out", built, env=variables)
    (wheel,) = (folder / "out").iterdir()
    assert f"-cp312-abi3-{PLATFORM}" in wheel.name, wheel
    return wheel


def main(dist):
    commit = output("git", "rev-parse", "HEAD", cwd=HERE).strip()
    url = f"git+{HERE.parents[1].as_uri()}@{commit}"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        cache = scratch / "pip"
        install(scratch / "from-git", cache, url, "numpy")
        check_installed(scratch / "from-git")

        # pip has kept the wheel that it built, since the URL names a commit.
        (built,) = cache.glob("wheels/**/attngen-*.whl")
        dist.mkdir(parents=True, exist_ok=True)
        wheel = Path(shutil.copy(repair(built, scratch / "repair", cache), dist))
        assert {"attngen/py.typed", "attngen/_native.pyi"} <= set(zipfile.ZipFile(wheel).namelist())
        install(scratch / "from-wheel", cache, wheel, "numpy", "torch==2.11.0")
        check_installed(scratch / "from-wheel")
        run_readme_example(scratch / "from-wheel")
        serve_with_vllm(wheel, scratch / "with-vllm", cache)
    print(f"{wheel}: {wheel.stat().st_size >> 20} MiB. It and the git URL install and run.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

"""Installs the last commit by its git URL, and as a wheel, each in a fresh environment.

It compiles the whole library, so only `tools/dev wheel` runs it. The wheel is left in the folder
that the argument names.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SYSTEM_LIBRARIES = r"(ld-linux.*|lib(c|m|dl|pthread|gcc_s|stdc\+\+|z|zstd|attngen))\.so.*"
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


def install(folder, what, pip_cache):
    venv.create(folder, with_pip=True)
    subprocess.run(
        [folder / "bin/pip", "install", "--cache-dir", pip_cache, what, "numpy"], check=True
    )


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

    (package,) = folder.glob("lib/python*/site-packages/attngen")
    for binary in [*package.glob("*.so"), *package.glob("lib/*"), *package.glob("bin/*")]:
        for needed in re.findall(r"NEEDED.*\[(.*)\]", output("readelf", "--dynamic", binary)):
            assert re.fullmatch(SYSTEM_LIBRARIES, needed), f"{binary} needs {needed}"


def main(dist):
    commit = output("git", "rev-parse", "HEAD", cwd=HERE).strip()
    url = f"git+{HERE.parents[1].as_uri()}@{commit}"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        cache = scratch / "pip"
        install(scratch / "from-git", url, cache)
        check_installed(scratch / "from-git")

        # pip has kept the wheel that it built, since the URL names a commit.
        (built,) = cache.glob("wheels/**/attngen-*.whl")
        dist.mkdir(parents=True, exist_ok=True)
        wheel = Path(shutil.copy(built, dist))
        assert {"attngen/py.typed", "attngen/_native.pyi"} <= set(zipfile.ZipFile(wheel).namelist())
        install(scratch / "from-wheel", wheel, cache)
        check_installed(scratch / "from-wheel")
    print(f"{wheel}: {wheel.stat().st_size >> 20} MiB. It and the git URL both install and run.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

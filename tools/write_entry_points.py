"""Gives the build's copy of the package the plug-in entry points that a wheel would have."""

import sys
from pathlib import Path

import tomllib

root, folder = Path(__file__).resolve().parents[1], Path(sys.argv[1], "attngen-0.dist-info")
groups = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
folder.mkdir(parents=True, exist_ok=True)
(folder / "METADATA").write_text("Metadata-Version: 2.1\nName: attngen\nVersion: 0\n")
with (folder / "entry_points.txt").open("w") as file:
    for group, points in groups.items():
        print(
            f"[{group}]",
            *(f"{name} = {path}" for name, path in points.items()),
            sep="\n",
            file=file,
        )

"""The report, which is on disk and whole at every moment."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterable
from pathlib import Path

from processes import OUT_OF_TIME, Json
from tables import chart, table

FORMAT, VERSION = "attngen-gpu-check", 1


def worst_of(statuses: Iterable[str]) -> str:
    found = set(statuses)
    return next((status for status in ("failed", OUT_OF_TIME) if status in found), "ok")


def _write(path: Path, text: str) -> None:
    staged = path.with_name(f"{path.name}.tmp")
    staged.write_text(text, encoding="utf-8")
    staged.replace(path)


class Report:
    """Goes on from the file, if that is of the same bundle and mode, so stages can be run apart."""

    def __init__(self, path: Path, bundle: str, rehearsal: bool) -> None:
        self.path = path
        self.lock = threading.RLock()
        identity = {"format": FORMAT, "version": VERSION, "bundle": bundle, "rehearsal": rehearsal}
        self.document: Json = {**identity, "stages": {}, "warnings": [], "workloads": {}}
        try:
            earlier = json.loads(path.read_bytes())
        except (FileNotFoundError, ValueError):
            earlier = None
        if isinstance(earlier, dict) and all(earlier.get(k) == v for k, v in identity.items()):
            self.document = earlier
        elif path.exists():
            print(f"{path} is not of this bundle and mode, and is begun again", flush=True)
        self.document["status"] = "running"
        self.save()

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name.removesuffix(".json") + suffix)

    def warn(self, warning: str) -> None:
        with self.lock:
            if warning not in self.document["warnings"]:
                self.document["warnings"].append(warning)
                print(f"warning: {warning}", flush=True)

    def save(self) -> None:
        with self.lock:
            stages = self.document["stages"]
            self.document["failed"] = [
                f"{name}: {item}" for name, stage in stages.items() for item in stage["failed"]
            ]
            _write(self.path, json.dumps(self.document, indent=2) + "\n")

    def draw(self) -> None:
        _write(self.beside(".md"), table(self.document))
        _write(self.beside(".svg"), chart(self.document))

    def finish(self) -> str:
        status = worst_of(stage["status"] for stage in self.document["stages"].values())
        self.document["status"] = status
        self.save()
        self.draw()
        return status

"""`attngen tune`. Times come from the static model, or from the made-up clock of mock_gpu.cpp."""

import csv
import fcntl
import json
import os
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from test_cli import CLI, CliTest

SPEC = "op=decode heads=2 head_dim=16"
SWEEP = f"tune {SPEC} --requests 4*1:48 --tilings 4"
QUICK = f"tune {SPEC} split_k=1 --requests 1:48 --tilings 1"
MOCK_NAME = "NVIDIA H100 80GB HBM3"


class TuneTest(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.file = self.folder / "tuning.json"
        self.environment.update(ATTNGEN_TUNING_FILE=str(self.file), ATTNGEN_PTXAS="none")

    def start(self, arguments: str) -> "subprocess.Popen[str]":
        process = subprocess.Popen(
            [CLI, *arguments.split()],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def saved(self) -> dict:
        return json.loads(self.file.read_text())["gpus"]


class Estimates(TuneTest):
    def test_every_output_says_that_it_is_an_estimate(self) -> None:
        done = self.attngen(f"{SWEEP} --target h200 --csv a.csv --rows a.def --plot a.svg")
        self.assertIn("checking tiles 4/4", done.stderr)
        self.assertIn("estimated us", done.stdout)
        (entry,) = self.saved()["H200"]
        self.assertEqual(entry["basis"], "estimated")

        rows = list(csv.DictReader((self.folder / "a.csv").read_text().splitlines()))
        self.assertIn("winner", rows[0]["role"])
        self.assertAlmostEqual(float(rows[0]["estimated_us"]), entry["time_us"], 2)
        self.assertEqual(sum("default" in row["role"] for row in rows), 1)
        plot = ElementTree.parse(self.folder / "a.svg").getroot()
        self.assertIn("ESTIMATED", "".join(plot.itertext()))
        self.assertEqual(len(plot.findall("{*}rect")), 1 + len(rows))

        definitions = (Path(__file__).parents[2] / "kernels.def").read_text()
        names = re.search(r"#define ATTNGEN_TILES\((.*)\)", definitions)[1].split(", ")
        values = re.search(r"ATTNGEN_TILES\((.*)\)", (self.folder / "a.def").read_text())[1]
        row = dict(zip(names, values.split(", ")))
        for key in ("query_tile", "key_tile", "warps", "stages"):
            self.assertEqual(int(row[key]), entry["config"][key])
        self.assertEqual((row["table"], row["use"]), ("nvidia", "Decode"))
        self.assertIn("estimated on H200", row["reason"])

        config = self.report(f"explain {SPEC} --target h200")["config"]
        self.assertIn("an estimate", config.pop("reason"))
        self.assertEqual(config, entry["config"])
        self.assertNotIn("Tuned", self.report(f"explain {SPEC} --target h100")["config"]["reason"])

    def test_each_target_has_right_candidates(self) -> None:
        del self.environment["ATTNGEN_PTXAS"]
        sweep = "tune op=prefill heads=2 head_dim=32 --requests 30:30 --tilings 2 --no-save"
        for target in ("sm_80", "gfx942", "gfx950"):
            report = self.report(f"{sweep} --target {target}")
            self.assertEqual({trial["failure"] for trial in report["trials"]}, {None}, target)
            self.assertGreater(report["legal_tilings"], 20)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_invariant_stays_so_for_each_kind_of_cache(self) -> None:
        caches = ("kv_layout=dense", "kv_layout=ring window=40", "kv_dtype=e4m3 kv_scale=token")
        for cache in caches:
            spec = f"{SPEC} split_k=invariant {cache}"
            trials = self.report(f"tune {spec} --requests 1:5000 --tilings 2")["trials"]
            outcomes = [(trial["split_k"], trial["failure"]) for trial in trials]
            self.assertEqual(outcomes, [("invariant", None)] * 2, cache)
            explained = self.report(f"explain {spec}")
            self.assertIn("Tuned", explained["config"]["reason"])
            self.assertIn("split_k=invariant", explained["spec"])

    def test_the_model_respects_the_card_and_splits_a_long_request(self) -> None:
        trials = self.report(f"tune {SPEC} --requests 1:4000000 --tilings 1")["trials"]
        times_us = {trial["split_k"]: trial["estimated_us"] for trial in trials}
        self.assertGreater(min(times_us.values()), 4_000_000 * 2 * 2 * 16 * 2 / 3.35e6)
        self.assertGreater(times_us["1"], 10 * times_us["64"])
        self.assertEqual(trials[0]["split_k"], "auto")

    def test_a_killed_sweep_resumes(self) -> None:
        process = self.start(f"{SWEEP} -j 1")
        self.assertIn("1/4", process.stderr.readline())
        process.send_signal(signal.SIGKILL)
        process.wait()
        self.assertFalse(self.file.exists())
        self.assertIn(True, [trial["resumed"] for trial in self.report(SWEEP)["trials"]])
        self.assertEqual(list(self.folder.glob("*.sweep")), [])

    def test_sweeps_wait_for_each_other_to_save(self) -> None:
        with open(f"{self.file}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            processes = [self.start(f"{QUICK} heads={heads}") for heads in (1, 2, 3)]
            for process in processes:
                self.assertIn("1/1", process.stderr.readline())
            self.assertFalse(self.file.exists())
        self.assertEqual([process.wait() for process in processes], [0, 0, 0])
        self.assertEqual(len(self.saved()["H100"]), 3)

    def test_a_linked_file_stays_linked_and_private(self) -> None:
        (self.folder / "real.json").touch(0o600)
        self.file.symlink_to("real.json")
        self.attngen(f"{QUICK} --file tuning.json")
        self.assertTrue(self.file.is_symlink())
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o600)
        self.assertEqual(len(self.saved()["H100"]), 1)

    def test_refusals(self) -> None:
        self.assert_refused(f"{QUICK} --device gpu", "no-driver.so", status=1)
        self.assert_refused(f"{QUICK} --csv tuning.json", "another use")
        self.assert_refused(f"{QUICK} --csv a --plot ./a", "another use")
        self.assert_refused(f"{QUICK} --plot missing/a.svg", "missing")
        self.assert_refused(f"{QUICK} --config warps=2", "--config")
        self.assert_refused(f"{QUICK} --batch-size 2", "--lengths")
        self.assert_refused(f"tune {SPEC} --tilings 0", "--tilings")
        self.assert_refused(f"tune {SPEC} --requests 2:9", "q_tokens=1")
        self.file.write_text("{oops")
        self.assert_refused(QUICK, str(self.file))
        self.assertIn(str(self.file), self.attngen(f"run {SPEC}").stderr)
        self.assertEqual(self.file.read_text(), "{oops")
        self.environment["ATTNGEN_TUNE_WORKER"] = "/bin/false"
        self.assert_refused(f"{QUICK} --no-save", "died with status 1", status=1)


class Measurements(TuneTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["ATTNGEN_CUDA_DRIVER"] = os.environ["MOCK_GPU"]
        self.environment["ATTNGEN_CACHE_DIR"] = str(self.folder / "cache")

    def test_the_fastest_wins_and_beats_a_later_estimate(self) -> None:
        self.environment["ATTNGEN_STRICT"] = "1"
        report = self.report(f"tune {SPEC} --requests 1:260 --tilings 4")
        self.assertEqual((report["basis"], report["gpu"]), ("measured", MOCK_NAME))
        winner = report["winner"]
        threads = min(trial["entry_point"]["threads"] for trial in report["trials"])
        self.assertEqual(winner["split_k"], "1")  # Which spares the combining kernel.
        self.assertAlmostEqual(winner["measured_us"], threads, 3)
        self.assertEqual(self.report(f"{SWEEP} --device sim")["basis"], "estimated")
        self.assertEqual(set(self.saved()), {MOCK_NAME, "H100"})

        bench = self.report(f"bench {SPEC} --requests 4*1:48")
        self.assertIn("by measurement", bench["config"]["reason"])
        self.assertAlmostEqual(bench["batches"][0]["time_us"], threads, 3)

    def test_another_product_than_the_gpu_is_estimated(self) -> None:
        self.assertIn("is no A100", self.report(f"{QUICK} --target a100")["why_estimated"])

    def test_a_bad_winner_loses_and_the_sweep_goes_on(self) -> None:
        sweep = f"{SWEEP} split_k=1"
        victim = self.report(sweep)["winner"]
        self.environment["MOCK_GPU_VICTIM"] = str(victim["entry_point"]["shared_bytes"])
        faults = {
            "crash": "signal 6.*the mock gave up",
            "hang": "stopped after",
            "skip": "is wrong",
        }
        for fault, message in faults.items():
            self.environment["MOCK_GPU_FAULT"] = fault
            trials = self.report(f"{sweep} --timeout {5 if fault == 'hang' else 300}")["trials"]
            (failure,) = (each["failure"] for each in trials if each["config"] == victim["config"])
            self.assertRegex(failure, message)
            self.assertIsNone(trials[0]["failure"])
            self.assertEqual(self.saved()[MOCK_NAME][0]["config"], trials[0]["config"])

    def test_a_worker_that_hangs_dies_with_its_sweep(self) -> None:
        victim = self.report(f"{QUICK} --no-save")["winner"]["entry_point"]["shared_bytes"]
        self.environment.update(MOCK_GPU_FAULT="hang", MOCK_GPU_VICTIM=str(victim))
        process = self.start(QUICK)
        self.assertIn("compiling tiles 1/1", process.stderr.readline())
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        self.assertNotEqual(workers, [])
        process.kill()
        process.wait()
        deadline = time.monotonic() + 60
        while any(Path(f"/proc/{worker}/exe").exists() for worker in workers):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


if __name__ == "__main__":
    unittest.main()

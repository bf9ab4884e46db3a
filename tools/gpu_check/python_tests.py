"""Runs the named unittest cases, and prints a line of JSON for each. With --list it names them."""

from __future__ import annotations

import argparse
import json
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

from processes import REASON_CHARACTERS, print_result


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+")
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).parent / "tests/python"))
    loader = unittest.TestLoader()
    if arguments.list:
        names = [case.id() for case in cases_in(loader.loadTestsFromNames(arguments.names))]
        if loader.errors:
            sys.exit(str(loader.errors[0]))
        print(json.dumps({"status": "ok", "names": names}))
        return
    for name in arguments.names:
        outcome = unittest.TestResult()
        loader.loadTestsFromName(name).run(outcome)
        result = {"status": "skipped" if outcome.skipped else "ok"}
        for _, trace in outcome.errors + outcome.failures:
            result = {"status": "failed", "reason": trace[-REASON_CHARACTERS:]}
        print_result(name, result)


if __name__ == "__main__":
    main()

"""The GPU check's table and chart, from made-up times."""

import unittest
from xml.etree import ElementTree

from tables import chart, table


def timed(median_us, error=0.003):
    return {"status": "ok", "median_us": median_us, "worst_error": error}


REPORT = {
    "device": "A <made-up> card",
    "rehearsal": False,
    "workloads": {
        "faster": {
            "spec": "op=decode",
            "requests": "1:9",
            "attngen": {**timed(11), "graph_median_us": 9, "gb_per_s": 2500, "tflop_per_s": 4},
            "attngen-python": timed(10),
            "fa3": timed(30),
            "xqa": timed(20, 0.04),
            "sdpa-flash": {"status": "failed", "worst_error": 1},
        },
        "slower": {"spec": "", "requests": "", "attngen-python": timed(10), "fa3": timed(5)},
        "hung": {
            "spec": "",
            "requests": "",
            "attngen-python": {"status": "failed"},
            "fa3": timed(5),
        },
    },
}


class Tables(unittest.TestCase):
    def test_a_ratio_is_to_the_fastest_peer_that_was_right(self):
        lines = table(REPORT).splitlines()
        for row in (
            "| faster | **2.00** (XQA) | 10.0 (0.3%) | 30.0 (0.3%) | 20.0 (4.0%) | failed |",
            "| hung |  | failed | 5.0 (0.3%) |  |  |",
            "| faster | `1:9` | 11.0 (0.3%) | 9 | 2.5 | 4 |",
        ):
            self.assertIn(row, lines)

    def test_bars_of_inverse_ratios_mirror_each_other(self):
        _, faster, slower = ElementTree.fromstring(chart(REPORT)).findall("{*}rect")
        self.assertEqual(faster.get("width"), slower.get("width"))
        self.assertEqual(
            float(slower.get("x")) + float(slower.get("width")), float(faster.get("x"))
        )


if __name__ == "__main__":
    unittest.main()

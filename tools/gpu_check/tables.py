"""A report's timings as a Markdown table and an SVG chart."""

from __future__ import annotations

import math
from html import escape

from entrants import OURS, TITLES
from processes import Json

LINE, LABELS_WIDTH, PLOT_WIDTH, NOTES_WIDTH = 22, 200, 400, 220
DOUBLINGS = 2  # The bars reach from a quarter to four times.


def best_peer(entry: Json) -> tuple[str, float] | None:
    """The fastest peer that was right, and its time over attngen's on the same data."""
    times = {
        name: entry[name]["median_us"]
        for name in (OURS, *TITLES)
        if "median_us" in entry.get(name, {})
    }
    peers = [name for name in times if name in TITLES]
    if OURS not in times or not peers:
        return None
    name = min(peers, key=times.__getitem__)
    return TITLES[name], times[name] / times[OURS]


def _heading(report: Json) -> str:
    device = report.get("device", "No device")
    return f"{device}: a rehearsal, with no times" if report["rehearsal"] else str(device)


def _cell(result: Json) -> str:
    if result is None:
        return ""
    if result["status"] != "ok":
        return str(result["status"])
    time = f"{result['median_us']:.1f}" if "median_us" in result else "right"
    return f"{time} ({result['worst_error']:.1%})"


def _figure(result: Json, field: str, unit: float = 1) -> str:
    return f"{result[field] / unit:.4g}" if field in result else ""


def _rows(rows: list[list[str]]) -> str:
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def table(report: Json) -> str:
    entries = report["workloads"]
    peers = [name for name in TITLES if any(name in entry for entry in entries.values())]
    beside = [
        ["Workload", "Best peer's time / attngen's", "attngen", *map(TITLES.__getitem__, peers)]
    ]
    alone = [["Workload", "Requests", "Launched", "In a graph", "TB/s", "TFLOP/s"]]
    for name, entry in entries.items():
        if OURS in entry:
            best = best_peer(entry)
            ratio = f"**{best[1]:.2f}** ({best[0]})" if best else ""
            beside.append([name, ratio, *(_cell(entry.get(who)) for who in (OURS, *peers))])
        if ours := entry.get("attngen"):
            figures = [("graph_median_us", 1), ("gb_per_s", 1000), ("tflop_per_s", 1)]
            cells = (_figure(ours, *figure) for figure in figures)
            alone.append([name, f"`{entry['requests']}`", _cell(ours), *cells])
    parts = [
        f"## {_heading(report)}",
        "Microseconds, each with the worst row's error against float64. "
        "A ratio above 1 means that attngen is faster.",
        _rows(beside),
        "attngen alone, from C++:",
        _rows(alone),
    ]
    if (rates := report.get("rates", {})).get("status") == "ok":
        parts.append(
            f"The card copied {rates['copy_tb_per_s']:.2f} TB/s, read and written, and multiplied "
            f"BF16 matrices at {rates['bf16_tflop_per_s']:.0f} TFLOP/s."
        )
    return "\n\n".join(parts) + "\n"


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def _place(ratio: float) -> float:
    doublings = max(-DOUBLINGS, min(math.log2(ratio), DOUBLINGS))
    return LABELS_WIDTH + PLOT_WIDTH * (1 + doublings / DOUBLINGS) / 2


def chart(report: Json) -> str:
    bars = {name: best for name, entry in report["workloads"].items() if (best := best_peer(entry))}
    top, bottom = 3 * LINE, (len(bars) + 3.5) * LINE
    shapes = [
        _text(LINE / 2, LINE, _heading(report)),
        _text(
            LINE / 2, 2 * LINE, "The best peer's time over attngen's. Above 1, attngen is faster."
        ),
    ]
    for doublings in range(-DOUBLINGS, DOUBLINGS + 1):
        x, colour = _place(2**doublings), "#ddd" if doublings else "#444"
        shapes.append(f'<path d="M{x:.0f} {top}V{bottom:.0f}" stroke="{colour}"/>')
        shapes.append(_text(x, bottom + 0.7 * LINE, f"{2**doublings:g}", "middle"))
    for row, (name, (peer, ratio)) in enumerate(bars.items()):
        y, (left, right) = top + (row + 1) * LINE, sorted((_place(1), _place(ratio)))
        shapes += [
            _text(LABELS_WIDTH - 10, y, name, "end"),
            f'<rect x="{left:.1f}" y="{y - 12}" width="{right - left:.1f}" height="15" '
            f'fill="{"#1f5f99" if ratio >= 1 else "#c8602c"}"/>',
            _text(LABELS_WIDTH + PLOT_WIDTH + 10, y, f"{ratio:.2f} against {peer}"),
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{LABELS_WIDTH + PLOT_WIDTH + NOTES_WIDTH}" '
        f'height="{bottom + 1.2 * LINE:.0f}" font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )

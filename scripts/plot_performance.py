#!/usr/bin/env python3
"""Draws size and time against ring size, beside the paper's, from `oneof_bench --json`.

Usage: plot_performance.py RESULTS.json PLOT.svg (needs Debian's python3-matplotlib)
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib import rcParams
from matplotlib.figure import Figure

Row = dict[str, Any]
# A title, our figure, and the paper's.
PANELS: list[tuple[str, Callable[[Row], float], str]] = [
    ("Size (KB)", lambda row: row["bytes"] / 1000, "paper_kb"),
    ("Signing (ms)", lambda row: row["sign"]["ms"], "paper_ms"),
    ("Verifying (ms)", lambda row: row["verify"]["ms"], "paper_ms"),
]


def plot(rows: list[Row], path: str) -> None:
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "oneof"})
    figure = Figure(figsize=(10, 3.2), layout="constrained")
    default = [row for row in rows if not row["compact"]]
    compact = [row for row in rows if row["compact"]]
    members = [row["members"] for row in default]
    for axes, (title, ours, paper) in zip(figure.subplots(1, 3), PANELS, strict=True):
        axes.plot(members, [row[paper] for row in default], "s--", color="gray", label="paper")
        axes.plot(members, [ours(row) for row in default], "o-", label="default")
        axes.plot(members, [ours(row) for row in compact], "^-", label="compact")
        axes.set(title=title, xlabel="members", xscale="log")
        axes.set(**({"yscale": "log"} if paper == "paper_ms" else {"ylim": (0, None)}))
        axes.set_xticks(members, [f"{count:,}" for count in members])
        axes.minorticks_off()
    figure.axes[0].legend()
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    signatures = json.loads(Path(sys.argv[1]).read_text())["signatures"]
    plot([row for row in signatures if row["kind"] == "ring"], sys.argv[2])

#!/usr/bin/env python3
"""Draws size against time for both suites and the peers, from what scripts/peers leaves.

Usage: plot_performance.py build-peers/schemes.json PLOT.svg (needs Debian's python3-matplotlib)
"""

import json
import sys
from pathlib import Path
from typing import Any

from matplotlib import rcParams
from matplotlib.figure import Figure

# The schemes that are drawn, each with its level and the side on which its label stands.
SCHEMES = {
    "oneof, default": ("at most category 2", "left"),
    "oneof, compact": ("at most category 2", "left"),
    "oneof, suite 2": ("at most category 2", "right"),
    "Picnic3-L5, AVX2 Keccak": ("category 5", "right"),
    "FAEST-256f": ("category 5", "right"),
    "FAEST-256s": ("category 5", "left"),
    "nazgul SAG (classical)": ("128 bits, not post-quantum", "right"),
}


def plot(rows: list[dict[str, Any]], path: str) -> None:
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "oneof"})
    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    for row in (row for row in rows if row["scheme"] in SCHEMES):
        level, side = SCHEMES[row["scheme"]]
        place = row["sign"]["ms"] + row["verify"]["ms"], row["bytes"] / 1000
        is_ours = row["scheme"].startswith("oneof")
        marker = "o" if row["members"] > 1 else "s"
        axes.plot(*place, marker, color="#1f5a8c" if is_ours else "gray", zorder=2 + is_ours)
        axes.annotate(
            f"{row['scheme']}\n{level}",
            place,
            xytext=(8 if side == "right" else -8, 0),
            textcoords="offset points",
            ha="left" if side == "right" else "right",
            va="center",
            fontsize=9,
        )
    axes.set(xscale="log", yscale="log", xlim=(3, 400), ylim=(12, 400))
    axes.set(xlabel="Signing and verifying, ms", ylabel="Size, KB")
    axes.set_title("Circles: one of 1,024 members. Squares: one signer, who is named.", fontsize=10)
    axes.set_xticks([5, 10, 20, 50, 100, 200], ["5", "10", "20", "50", "100", "200"])
    axes.set_yticks([20, 50, 100, 200], ["20", "50", "100", "200"])
    axes.minorticks_off()
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    plot(json.loads(Path(sys.argv[1]).read_text()), sys.argv[2])

#!/usr/bin/env python3
"""Draws the CSV of side_by_side.py as an SVG chart with a logarithmic time axis.

The line of a program whose name does not start with "nqueens" is dashed.

example:
  scripts/chart.py docs/measurements.csv --title 'Time to count on one thread' > docs/speed.svg
"""

import argparse
import csv
import itertools
import math
import sys
from html import escape
from pathlib import Path

Series = dict[str, dict[int, float]]

WIDTH, HEIGHT = 900, 440
LEFT, RIGHT, TOP, BOTTOM = 70, 620, 50, 390
LABEL_GAP = 18
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#e69f00", "#d55e00", "#cc79a7", "#555555"]


def read(path: Path) -> Series:
    series: Series = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        for row in rows:
            try:
                size, seconds = int(row["n"]), float(row["seconds"])
                if not 0 < seconds < math.inf:
                    raise ValueError
                series.setdefault(row["program"], {})[size] = seconds
            except (KeyError, ValueError):
                sys.exit(f"{path} line {rows.line_num}: expected a program, an n and seconds above 0")
    if not series:
        sys.exit(f"{path} has no measurements")
    return series


def text(x: float, y: float, words: str, anchor: str, colour: str = "#333") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def draw(series: Series, title: str) -> str:
    sizes = sorted({size for times in series.values() for size in times})
    powers = [math.log10(seconds) for times in series.values() for seconds in times.values()]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1

    def x(size: int) -> float:
        return LEFT + (RIGHT - LEFT) * (size - sizes[0]) / max(1, sizes[-1] - sizes[0])

    def y(seconds: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log10(seconds) - low) / (high - low)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="14">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(LEFT, 28, f"{title} (log scale; lower is faster)", "start"),
        text((LEFT + RIGHT) / 2, BOTTOM + 42, "board size n", "middle"),
    ]
    for power in range(low, high + 1):
        level = y(10.0**power)
        parts.append(f'<path d="M{LEFT} {level:.1f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 10, level + 5, f"{10.0**power:g} s", "end"))
    parts += [text(x(size), BOTTOM + 22, str(size), "middle") for size in sizes]

    # The legend runs from the slowest program to the fastest, as the lines do.
    colours = dict(zip(series, itertools.cycle(COLOURS)))
    order = sorted(series, key=lambda name: -series[name][max(series[name])] / 7 ** max(series[name]))
    for place, name in enumerate(order):
        points = [(x(size), y(seconds)) for size, seconds in sorted(series[name].items())]
        path = " ".join(f"{px:.1f},{py:.1f}" for px, py in points)
        level, colour = TOP + 10 + place * 1.5 * LABEL_GAP, colours[name]
        dashes = "" if name.startswith("nqueens") else ' stroke-dasharray="6 4"'
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.5"{dashes}/>')
        parts += [f'<circle cx="{px:.1f}" cy="{py:.1f}" r="4" fill="{colour}"/>' for px, py in points]
        parts.append(f'<path d="M{RIGHT + 16} {level - 5:.1f}h18" stroke="{colour}" stroke-width="4"{dashes}/>')
        parts.append(text(RIGHT + 40, level, name, "start"))
    return "\n".join([*parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measurements", type=Path)
    parser.add_argument("--title", default="Time to count all solutions", help="say what was measured")
    args = parser.parse_args()
    path = args.measurements
    try:
        print(draw(read(path), args.title))
    except (OSError, UnicodeError) as error:
        sys.exit(f"cannot read {path}: {error}")


if __name__ == "__main__":
    main()

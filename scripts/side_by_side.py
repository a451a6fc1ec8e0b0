#!/usr/bin/env python3
"""Times N-queens counters side by side, and writes CSV that chart.py can draw.

example:
  scripts/side_by_side.py --sizes 16 17 -- 'nqueens=nqueens {n} -t 1' 'other=./other {n}'

The first counter must print the count alone, and each other one must have it in its output.
"""

import argparse
import csv
import re
import shlex
import sys

from timing import interleaved, positive


def counter(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    if not name or "{n}" not in command:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=COMMAND with {{n}} in the command")
    return name, shlex.split(command)


def counts_in(output: str) -> set[int]:
    """The whole numbers in it. 14,200 is read as one and as two, since a comma may also separate fields."""
    text = re.sub(r"(?<![\d.])\d+\.\d+(?![\d.])", " ", output)
    return {int(digits) for digits in re.findall(r"\d+", text + " " + re.sub(r"[.,'_]", "", text))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("counters", metavar="NAME=COMMAND", nargs="+", type=counter, help="{n} stands for the size")
    parser.add_argument("--sizes", metavar="N", nargs="+", type=positive, default=[16, 17, 18])
    parser.add_argument("--rounds", type=positive, default=5, help="runs of each command (default 5)")
    args = parser.parse_args()

    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["program", "n", "seconds", "times_the_first"])
    for size in args.sizes:
        commands = [[word.replace("{n}", str(size)) for word in command] for _, command in args.counters]
        timings = interleaved(commands, args.rounds)
        count = timings[0].output.strip()
        if not count.isdecimal():
            sys.exit(f"the first counter must print the count alone, not: {count[-200:]}")
        for (name, _), timing in zip(args.counters, timings, strict=True):
            if int(count) not in counts_in(timing.output):
                sys.exit(f"{name} does not print {count} for n = {size}: {timing.output.strip()[-200:]}")
            ratio = timing.median_seconds / timings[0].median_seconds
            table.writerow([name, size, f"{timing.median_seconds:.4g}", f"{ratio:.2f}"])
        sys.stdout.flush()


if __name__ == "__main__":
    main()

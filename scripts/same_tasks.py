#!/usr/bin/env python3
"""Times two programs on the same random tasks of one count, and checks that their sums agree.

example:
  scripts/same_tasks.py 25 --tasks 12 -- ./old-nqueens 'nqueens --simd avx2'

The tasks are drawn evenly and their times are added, so each weighs as it does in the whole run.
Both programs must follow one plan: on an even board, that may need --plan 1 for the newer.
"""

import argparse
import random
import shlex
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from timing import positive, run

# With more shards than tasks, each shard has one task or none.
SHARDS = 1_000_000_000


class Shard(NamedTuple):
    header: dict[str, str]
    # Its task's number, sum and CPU microseconds, if it has one.
    record: list[int]


def do_shard(program: list[str], size: int, shard: int) -> Shard:
    with tempfile.TemporaryDirectory() as directory:
        options = ["--threads", "1", "--checkpoint", directory, "--shard", f"{shard}/{SHARDS}"]
        run([program[0], "count", str(size), *program[1:], *options])
        header, *records = next(Path(directory).glob("*.records")).read_text().splitlines()
    fields = dict(word.split("=") for word in header.split() if "=" in word)
    return Shard(fields, [int(word) for record in records for word in record.split()[:3]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("size", metavar="N", type=positive)
    parser.add_argument("programs", metavar="PROGRAM", nargs=2, type=shlex.split, help="with any options")
    parser.add_argument("--tasks", type=positive, default=10, help="how many to time (default 10)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not all(args.programs):
        parser.error("a PROGRAM is empty")

    headers = [do_shard(program, args.size, SHARDS - 1).header for program in args.programs]
    plans = ["{method} plan {plan}".format_map(header) for header in headers]
    if plans[0] != plans[1]:
        sys.exit(f"the programs have different tasks: {plans[0]}, and {plans[1]}")
    tasks = int(headers[0]["tasks"])
    if tasks == 0:
        sys.exit("this count has no tasks")

    print("task,first_seconds,second_seconds")
    totals = [0, 0]
    for shard in random.Random(args.seed).sample(range(tasks), min(args.tasks, tasks)):
        first, second = (do_shard(program, args.size, shard).record for program in args.programs)
        if first[:2] != second[:2]:
            sys.exit(f"MISMATCH in task and sum: {first[:2]}, and {second[:2]}")
        totals = [totals[0] + first[2], totals[1] + second[2]]
        print(f"{first[0]},{first[2] / 1e6:.4g},{second[2] / 1e6:.4g}", flush=True)
    print(f"the second is {totals[0] / max(totals[1], 1):.2f} times as fast", file=sys.stderr)


if __name__ == "__main__":
    main()

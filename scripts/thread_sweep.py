#!/usr/bin/env python3
"""Times one count on more and more threads. Efficiency is the speed-up divided by the threads."""

import argparse
import os
import sys

from timing import interleaved, positive


def main() -> None:
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", metavar="N", type=positive)
    parser.add_argument("--method", default="auto")
    parser.add_argument("--max-threads", type=positive, default=cpus, help="default: the CPUs")
    parser.add_argument("--rounds", type=positive, default=5, help="runs of each command (default 5)")
    parser.add_argument("--program", default="nqueens", help="the binary (default: nqueens on the PATH)")
    args = parser.parse_args()

    sweep = sorted({2**power for power in range(args.max_threads.bit_length())} | {args.max_threads})
    count = [args.program, "count", str(args.size), "--method", args.method, "--threads"]
    timings = interleaved([[*count, str(threads)] for threads in sweep], args.rounds)
    if len({timing.output for timing in timings}) > 1:
        sys.exit("the counts differ between numbers of threads")
    print("threads   seconds  speed-up  efficiency")
    for threads, timing in zip(sweep, timings, strict=True):
        speed_up = timings[0].median_seconds / timing.median_seconds
        print(f"{threads:7} {timing.median_seconds:9.3f} {speed_up:9.2f} {speed_up / threads:11.0%}")


if __name__ == "__main__":
    main()

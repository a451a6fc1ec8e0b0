#!/usr/bin/env python3
"""Times commands on a simulated machine of many cores, and writes CSV. It needs Linux and a C compiler.

example:
  scripts/many_cores.py --cores 8 64 -- 'nqueens 20' 'nqueens 20 --memory 600M'

Every thread is slowed by the number of cores, so that together they need one real core. Nothing else may
run meanwhile. The commands take turns, and each figure is a median. {tmp} stands for a new, empty folder.
docs/performance.md says what the simulation cannot show.
"""

import argparse
import csv
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from timing import positive, run


class Machine(NamedTuple):
    cores: int
    slice_microseconds: int
    library: Path


class Figures(NamedTuple):
    seconds: float
    busy_cores: float
    megabytes: float


def simulate(command: str, machine: Machine) -> Figures:
    variables = os.environ | {
        "LD_PRELOAD": str(machine.library),
        "CORES": str(machine.cores),
        "SLICE_NANOS": str(1000 * machine.slice_microseconds),
        # As many heaps as glibc would allow on that machine.
        "MALLOC_ARENA_MAX": str(8 * machine.cores),
    }
    with tempfile.TemporaryDirectory() as folder:
        words = [word.replace("{tmp}", folder) for word in shlex.split(command)]
        start = time.perf_counter()
        try:
            job = subprocess.Popen(words, env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        except OSError as error:
            sys.exit(f"cannot run {command}: {error.strerror}")
        _, status, usage = os.wait4(job.pid, 0)
        seconds = (time.perf_counter() - start) / machine.cores
    job.returncode = os.waitstatus_to_exitcode(status)
    if job.returncode != 0:
        sys.exit(f"{command} failed with status {job.returncode}")
    return Figures(seconds, (usage.ru_utime + usage.ru_stime) / seconds, usage.ru_maxrss * 1024 / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", metavar="COMMAND", nargs="+")
    parser.add_argument("--cores", metavar="C", nargs="+", type=positive, default=[8, 64])
    parser.add_argument("--rounds", type=positive, default=3, help="runs of each command (default 3)")
    parser.add_argument(
        "--slice",
        metavar="MICROSECONDS",
        type=positive,
        default=500,
        help="the CPU time between a thread's sleeps: at most a hundredth of the simulated run (default 500)",
    )
    args = parser.parse_args()

    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["cores", "command", *Figures._fields])
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "slow_motion.so")
        source = Path(__file__).with_name("slow_motion.c")
        run(["cc", "-O2", "-shared", "-fPIC", "-o", str(library), str(source), "-ldl"])
        for cores in args.cores:
            machine = Machine(cores, args.slice, library)
            rounds = [[simulate(command, machine) for command in args.commands] for _ in range(args.rounds)]
            for command, runs in zip(args.commands, zip(*rounds, strict=True), strict=True):
                seconds, busy, megabytes = map(statistics.median, zip(*runs, strict=True))
                table.writerow([cores, command, f"{seconds:.3g}", f"{busy:.1f}", round(megabytes)])
            sys.stdout.flush()


if __name__ == "__main__":
    main()

"""Times commands in turns, so that a noisy machine slows them all alike."""

import argparse
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple


class Timing(NamedTuple):
    median_seconds: float
    output: str


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def run(command: Sequence[str]) -> tuple[float, str]:
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
        )
    except OSError as error:
        sys.exit(f"cannot run {shlex.join(command)}: {error.strerror}")
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed with status {done.returncode}: {done.stderr.strip()}")
    return seconds, done.stdout


def interleaved(commands: Sequence[Sequence[str]], rounds: int) -> list[Timing]:
    runs: list[list[tuple[float, str]]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, results in zip(commands, runs, strict=True):
            results.append(run(command))
    return [Timing(statistics.median(seconds for seconds, _ in results), results[-1][1]) for results in runs]

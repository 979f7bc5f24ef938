"""Checks `sudolane rate` against published ratings or, given another rater, times the two on one core.

The other rater reads a puzzle on each line and prints ER/EP/ED. Both are timed as whole processes, by turns.
"""

import argparse
import csv
import os
import shlex
import statistics
import subprocess
import time
from pathlib import Path

# Files whose first two columns are the puzzle and its rating, each with the stride of the sample that is timed.
SETS = {"berthier": 4, "berthier_hard": 20, "clue18": 4, "eleven": 100}


def run(command: list[str], rows: list[list[str]]) -> tuple[float, list[str]]:
    puzzles, started = "".join(f"{row[0]}\n" for row in rows), time.perf_counter()
    printed = subprocess.run(command, input=puzzles, stdout=subprocess.PIPE, text=True, check=True).stdout
    return time.perf_counter() - started, printed.split()


def agreement(ours: list[str], rows: list[list[str]]) -> str:
    pairs = zip(run(ours, rows)[1], rows, strict=True)
    errors = [abs(round(10 * (float(found) - float(row[1])))) for found, row in pairs]
    exact, close = errors.count(0), errors.count(0) + errors.count(1)
    return f"{exact} exact ({exact / len(rows):.1%}), {close} within 0.1 ({close / len(rows):.1%})"


def race(ours: list[str], other: list[str], rows: list[list[str]], rounds: int) -> str:
    commands = [*ours, "--select", "rating,ep,ed", "-j", "1"], other
    own, others = zip(*([run(command, rows) for command in commands] for _ in range(rounds)), strict=True)
    same = sum(a.replace(",", "/") == b for a, b in zip(own[0][1][1:], others[0][1], strict=True))
    fast, slow = (1000 * statistics.median(seconds for seconds, _ in runs) / len(rows) for runs in (own, others))
    return f"{fast:.3f} ms a puzzle against {slow:.3f} ms, {slow / fast:.1f} times as fast; {same} rated alike"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the rated files are")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--sudolane", default="sudolane", help="the program")
    parser.add_argument("--other", type=shlex.split, help="the other rater's command")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    ours = [args.sudolane, "rate", "-q"]
    if args.other:
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for name in args.sets:
        rows = list(csv.reader((args.folder / f"{name}.csv").read_text().splitlines()))[1:]
        rows = rows[:: SETS[name]] if args.other else rows
        result = race(ours, args.other, rows, args.rounds) if args.other else agreement(ours, rows)
        print(f"{name}, {len(rows)} puzzles: {result}", flush=True)


if __name__ == "__main__":
    main()

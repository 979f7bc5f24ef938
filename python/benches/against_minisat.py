"""Times the lane solver against MiniSat on one core, in turns, at any size. It needs `pip install python-sat`.

Both prove uniqueness. MiniSat is timed in its search alone, on a formula from which the clues have already struck
what they rule out.
"""

import argparse
import itertools
import json
import math
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from pysat.solvers import Minisat22


def clauses_of(puzzle: str) -> list[list[int]]:
    """Each cell has exactly one digit, and each unit has each digit exactly once. Boxes are wide."""
    side = math.isqrt(len(puzzle))
    height = max(rows for rows in range(2, math.isqrt(side) + 1) if side % rows == 0)

    def demands(cell: int, digit: int) -> list[tuple[object, ...]]:
        row, column = divmod(cell, side)
        box = row // height, column // (side // height)
        return [("cell", cell), ("row", row, digit), ("column", column, digit), ("box", box, digit)]

    met = {each for cell, clue in enumerate(puzzle) if clue not in ".0" for each in demands(cell, int(clue, 17))}
    candidates = (demands(*pair) for pair in itertools.product(range(len(puzzle)), range(1, side + 1)))
    ways: defaultdict[object, list[int]] = defaultdict(list)
    for variable, candidate in enumerate(filter(met.isdisjoint, candidates), 1):
        for demand in candidate:
            ways[demand].append(variable)
    return [*ways.values(), *([-a, -b] for way in ways.values() for a, b in itertools.combinations(way, 2))]


def time_minisat(clauses: list[list[int]]) -> float:
    with Minisat22(bootstrap_with=clauses) as solver:
        start = time.perf_counter()
        is_solved = solver.solve()
        spent = time.perf_counter() - start
        solver.add_clause([-literal for literal in solver.get_model() if literal > 0])
        start = time.perf_counter()
        has_another = solver.solve()
        spent += time.perf_counter() - start
    assert is_solved and not has_another, "every puzzle must have one solution"
    return spent


def time_lanes(program: str, file: Path) -> float:
    command = [program, "bench", str(file), "--solver", "lanes", "--rounds", "5", "--format", "json", "-q"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(report["corpora"][0]["results"][0]["median_ns"]) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="puzzles in 1-9A-G that each have one solution")
    parser.add_argument("--program", default="sudolane")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    for file in args.files:
        command = [args.program, "sample", "-q", str(file), "--select", "puzzle", "--format", "csv"]
        puzzles = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[1:]
        formulas = [clauses_of(puzzle) for puzzle in puzzles]
        rounds = [
            (time_lanes(args.program, file), sum(map(time_minisat, formulas)) / len(formulas))
            for _ in range(args.rounds)
        ]
        ours, theirs = (min(times) * 1e6 for times in zip(*rounds, strict=True))
        print(f"{file.name}: lanes {ours:.2f} µs, MiniSat {theirs:.0f} µs, {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main()

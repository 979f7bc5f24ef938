"""Times `sudolane.solve` on a large array against the Rust library's `solve_batch`, in turns, on every core.

Run it in the checkout, with a release build of the package installed. Both sides allocate their results.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import sudolane

MANIFEST = Path(__file__).resolve().parents[1] / "Cargo.toml"


def read_puzzles(file: Path, scratch: Path) -> NDArray[np.uint8]:
    """Reads the first column, which must hold plain puzzles."""
    sudolane.solve_file(file, scratch / "table.csv")
    rows = (scratch / "table.csv").read_text().splitlines()[1:]
    text = "".join(row.partition(",")[0] for row in rows).replace(".", "0")
    return (np.frombuffer(text.encode(), np.uint8) - np.uint8(ord("0"))).reshape(len(rows), 81)


def time_library(digits: Path) -> float:
    command = ["cargo", "bench", "--quiet", "--manifest-path", str(MANIFEST), "--bench", "library"]
    return float(subprocess.check_output(command, env=os.environ | {"SUDOLANE_DIGITS": str(digits)}))


def time_python(puzzles: NDArray[Any]) -> float:
    sudolane.solve(puzzles)
    start = time.perf_counter()
    solved = sudolane.solve(puzzles)
    seconds = time.perf_counter() - start
    assert ((solved.solutions == puzzles) | (puzzles == 0)).all() and solved.solutions.all()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="solvable puzzles in the first column, repeated to fill the array")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        puzzles, digits = np.resize(read_puzzles(args.file, Path(scratch)), (args.rows, 81)), Path(scratch, "digits")
        puzzles.tofile(digits)
        wide = puzzles.astype(np.int64)
        rounds = [(time_library(digits), time_python(puzzles), time_python(wide)) for _ in range(args.rounds)]

    library = [each[0] for each in rounds]
    print(f"{'':14}{'best/s':>12}{'median/s':>12}{'best':>8}{'median':>8}")
    for name, times in zip(["Rust library", "Python, uint8", "Python, int64"], zip(*rounds, strict=True), strict=True):
        best, median = min(times), statistics.median(times)
        shares = f"{min(library) / best:8.0%}{statistics.median(library) / median:8.0%}"
        print(f"{name:14}{args.rows / best:12,.0f}{args.rows / median:12,.0f}{shares}")


if __name__ == "__main__":
    main()

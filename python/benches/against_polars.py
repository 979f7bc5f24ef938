"""Times `sudolane solve` from Parquet to Parquet against polars reading and writing the result, in turns.

Both use every core. It also gives the command's peak memory, for the rows asked for and for ten times as many.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq


def write_input(file: Path, rows: int, path: Path) -> None:
    """Repeats the rows of a CSV, in row groups of a million as pyarrow makes them."""
    table = pl.read_csv(file, infer_schema=False)
    group = pl.concat([table] * -(-min(rows, 1_000_000) // len(table))).head(min(rows, 1_000_000)).to_arrow()
    with pq.ParquetWriter(path, group.schema) as writer:
        for start in range(0, rows, len(group)):
            writer.write_table(group[: rows - start])


def time_command(program: str, source: Path, target: Path) -> float:
    start = time.perf_counter()
    subprocess.run([program, "solve", "-q", source, "-o", target], check=True)
    return time.perf_counter() - start


def time_polars(source: Path, target: Path) -> float:
    start = time.perf_counter()
    pl.read_parquet(source).write_parquet(target)
    return time.perf_counter() - start


def peak_megabytes(program: str, source: Path, target: Path) -> float:
    """GNU time measures it, since a child of this process would start with all of its memory."""
    command = ["time", "-f", "%M", program, "solve", "-q", os.fspath(source), "-o", os.fspath(target)]
    return int(subprocess.run(command, check=True, capture_output=True).stderr) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV of solvable puzzles, with a header")
    parser.add_argument("--program", default="sudolane")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        source, solved, copy = (Path(scratch, f"{name}.parquet") for name in ("source", "solved", "copy"))
        write_input(args.file, args.rows, source)
        rounds = [(time_command(args.program, source, solved), time_polars(solved, copy)) for _ in range(args.rounds)]
        assert (pl.read_parquet(copy)["status"] == "unique").sum() == args.rows
        for name, times in zip(["sudolane", "polars"], zip(*rounds, strict=True), strict=True):
            print(f"{name:10}best {min(times):.3f} s, median {statistics.median(times):.3f} s")
        for rows in (args.rows, 10 * args.rows):
            write_input(args.file, rows, source)
            print(f"{rows:,} rows: {peak_megabytes(args.program, source, solved):.0f} MB at the peak")


if __name__ == "__main__":
    main()

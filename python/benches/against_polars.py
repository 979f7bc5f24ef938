"""Measures `sudolane solve` on Parquet: its time against polars, its memory, and how evenly it shares its work.

The times are from Parquet to Parquet, in turns with polars reading and writing the result. Both use every core.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

GROUP_ROWS = 1_000_000


def repeated(file: Path) -> pl.DataFrame:
    table = pl.read_csv(file, infer_schema=False)
    return pl.concat([table] * -(-GROUP_ROWS // len(table))).head(GROUP_ROWS)


def disguised(file: Path, program: str) -> pl.DataFrame:
    """No two rows are the same, so no dictionary can hold them."""
    copies = GROUP_ROWS // len(pl.read_csv(file, infer_schema=False))
    text = subprocess.check_output([program, "augment", "-q", file, "--copies", str(copies), "--format", "csv"])
    return pl.read_csv(text, infer_schema=False, n_rows=GROUP_ROWS)


def write_input(group: pl.DataFrame, groups: int, path: Path) -> None:
    table = group.to_arrow()
    with pq.ParquetWriter(path, table.schema) as writer:
        for _ in range(groups):
            writer.write_table(table)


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


def thread_shares(program: str, source: Path) -> tuple[float, float]:
    """The shares of the CPU time that the reader and the writer take together, and that the busiest thread takes."""
    nanoseconds, serial = {}, set()
    with subprocess.Popen([program, "solve", "-q", "-j", "16", source], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(OSError):
                for task in Path(f"/proc/{process.pid}/task").iterdir():
                    nanoseconds[task] = int((task / "schedstat").read_text().split()[0])
                    if task.name == str(process.pid) or (task / "comm").read_text() == "reader\n":
                        serial.add(task)
            time.sleep(0.002)
    total = sum(nanoseconds.values())
    return sum(nanoseconds[task] for task in serial) / total, max(nanoseconds.values()) / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV of solvable puzzles, with a header; it is made a million rows")
    parser.add_argument("--program", default="sudolane")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        source, solved, copy = (Path(scratch, f"{name}.parquet") for name in ("source", "solved", "copy"))
        for kind, group in [("repeated", repeated(args.file)), ("disguised", disguised(args.file, args.program))]:
            write_input(group, 1, source)
            rounds = [
                (time_command(args.program, source, solved), time_polars(solved, copy)) for _ in range(args.rounds)
            ]
            assert (pl.read_parquet(copy)["status"] == "unique").sum() == GROUP_ROWS
            ours, theirs = map(statistics.median, zip(*rounds, strict=True))
            print(f"{kind}: {ours:.2f} s, and polars {theirs:.2f} s: {ours / theirs:.2f} times as long")
        print(
            "16 threads: {:.1%} is serial, and the busiest thread has {:.1%}".format(
                *thread_shares(args.program, source)
            )
        )
        for groups in (1, 10):
            write_input(group, groups, source)
            print(f"{groups * GROUP_ROWS:,} rows: {peak_megabytes(args.program, source, solved):.0f} MB at the peak")


if __name__ == "__main__":
    main()

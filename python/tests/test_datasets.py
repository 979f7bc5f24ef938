"""Parquet, Arrow and NumPy files, written and read by the tools that people use."""

import csv
import datetime as dt
import decimal
import gzip
import io
import json
import subprocess
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import CLASHING, COMMAND, PUZZLES, command, digits, solves

import sudolane

ROWS = [*PUZZLES[:150], None, *PUZZLES[150:]]
TABLE = pa.table({"id": range(len(ROWS)), "quiz": ROWS})
ARRAY = digits(PUZZLES)


@pytest.fixture(scope="module")
def answers():
    return command("solve", lines=[row or "NaN" for row in ROWS]).split()


def write_ipc(open_writer, table, path, **options):
    with open_writer(path, table.schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        writer.write_table(table, 50)


WRITERS = {
    **{
        f"pyarrow {codec}": lambda table, path, codec=codec: pq.write_table(table, path, compression=codec)
        for codec in ("snappy", "zstd", "gzip", "lz4", "none")
    },
    "small groups": lambda table, path: pq.write_table(table, path, 7, data_page_version="2.0"),
    "pandas": lambda table, path: table.to_pandas().astype({"quiz": "category"}).to_parquet(path),
    "polars": lambda table, path: pl.from_arrow(table).write_parquet(path),
    "duckdb": lambda table, path: duckdb.from_arrow(table).write_parquet(path),
    "arrow file": lambda table, path: write_ipc(pa.ipc.new_file, table, path, compression="lz4"),
    "arrow stream": lambda table, path: write_ipc(pa.ipc.new_stream, table, path, compression="zstd"),
    "polars file": lambda table, path: pl.from_arrow(table).cast({"quiz": pl.Categorical}).write_ipc(path),
    "polars stream": lambda table, path: pl.from_arrow(table).write_ipc_stream(path),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_each_writer_is_read_from_a_file_and_a_pipe(writer, answers):
    WRITERS[writer](TABLE, "in")
    assert command("solve", "in").split() == answers
    piped = subprocess.run([COMMAND, "solve", "-q"], input=gzip.compress(Path("in").read_bytes()), capture_output=True)
    assert (piped.returncode, piped.stdout.decode().split()) == (1, answers)


@pytest.mark.parametrize(
    ("kind", "shape"),
    [
        (pa.list_(pa.int64()), (81,)),
        (pa.large_list(pa.uint8()), (81,)),
        (pa.list_(pa.int8(), 81), (81,)),
        (pa.list_(pa.float32()), (81,)),
        (pa.list_(pa.list_(pa.int32())), (9, 9)),
    ],
)
def test_lists_are_grids_and_keep_their_type(kind, shape, answers):
    column = pa.array([row and digits([row]).reshape(shape).tolist() for row in ROWS], kind)
    pq.write_table(pa.table({"board": column}), "in")
    command("solve", "in", "-o", "out.parquet")
    solved = pq.read_table("out.parquet")
    assert solved["board"].equals(pq.read_table("in")["board"])
    assert solved["solution"].fill_null("malformed").to_pylist() == answers


OTHERS = {
    "small": (pa.array([-3, None], pa.int8()), "-3", -3),
    "large": (pa.array([2**64 - 1, None], pa.uint64()), "18446744073709551615", 2**64 - 1),
    "float": (pa.array([0.1, None], pa.float32()), "0.1", 0.1),
    "nan": (pa.array([float("nan"), None]), "NaN", None),
    "truth": (pa.array([True, None]), "true", True),
    "price": (pa.array([decimal.Decimal("1.50"), None]), "1.50", 1.5),
    "day": (pa.array([dt.date(2024, 2, 29), None]), "2024-02-29", "2024-02-29"),
    "time": (pa.array([dt.datetime(2024, 1, 2, 3, 4, 5, tzinfo=dt.UTC), None]), *["2024-01-02 03:04:05Z"] * 2),
    "text": (pa.array(['a, "é"\n', None], pa.large_string()), *['a, "é"\n'] * 2),
    "formula": (pa.array(["=1+1", None]), "'=1+1", "=1+1"),
    "level": (pa.array(["easy", None]).dictionary_encode(), "easy", "easy"),
    "bytes": (pa.array([b"\xff\x00", None]), "ff00", "ff00"),
    "tags": (pa.array([["a", None], None]), '["a",null]', ["a", None]),
    "meta": (pa.array([{"n": 1, "s": "x"}, None]), '{"n":1,"s":"x"}', {"n": 1, "s": "x"}),
    "map": (pa.array([[(1, 2.5)], None], pa.map_(pa.int8(), pa.float64())), '{"1":2.5}', {"1": 2.5}),
    "nothing": (pa.nulls(2), "", None),
}


def test_other_columns_keep_their_types_and_nulls():
    pq.write_table(pa.table({"puzzle": PUZZLES[:2]} | {name: each[0] for name, each in OTHERS.items()}), "in")
    source = pq.read_table("in").drop_columns("nan")
    command("rate", "in", "-o", "out.parquet")
    rated = pq.read_table("out.parquet")
    assert rated.select(source.column_names).equals(source)
    assert rated.schema.types[-4:] == [pa.float64(), pa.string(), pa.int64(), pa.string()]
    command("augment", "in", "--copies", 2, "-o", "out.parquet")
    assert pq.read_table("out.parquet")["meta"].equals(source["meta"].take([0, 0, 0, 1, 1, 1]))

    filled, empty = csv.DictReader(io.StringIO(command("solve", "in", "--format", "csv")))
    assert [(filled[name], empty[name]) for name in OTHERS] == [(each[1], "") for each in OTHERS.values()]
    filled, empty = map(json.loads, command("solve", "in", "--format", "jsonl").splitlines())
    assert [(filled[name], empty[name]) for name in OTHERS] == [(each[2], None) for each in OTHERS.values()]


def test_every_tool_opens_the_output(tmp_path):
    import datasets

    dataset = datasets.Dataset.from_dict({"quiz": [CLASHING, *PUZZLES], "level": ["a"] * 221})
    dataset.class_encode_column("level").save_to_disk("saved")
    command("count", "saved", "--limit", 1, "-o", "out.parquet")
    counts = [0] + [1] * len(PUZZLES)
    opened = datasets.load_dataset("parquet", data_files="out.parquet", split="train", cache_dir=tmp_path / "cache")
    assert (list(opened["count"]), opened.features["level"].names) == (counts, ["a"])
    assert pl.read_parquet("out.parquet")["count"].to_list() == counts
    assert pd.read_parquet("out.parquet")["count"].tolist() == counts
    assert duckdb.sql("select count from 'out.parquet'").fetchall() == [(count,) for count in counts]


@pytest.mark.parametrize("as_lists", [False, True])
def test_long_row_groups_give_the_same_bytes_at_any_thread_count(as_lists):
    rows = 270_000
    made = sudolane.generate(7, size=4, seed=1, text=not as_lists).puzzles
    grids = pa.array(list(made))
    table = pa.table({"id": np.arange(rows), "puzzle": grids.take(np.arange(rows) % 7)})
    pq.write_table(table, "in", use_dictionary=False)
    for threads in (1, 5):
        command("solve", "in", "-j", threads, "-o", f"{threads}.parquet")
    assert Path("1.parquet").read_bytes() == Path("5.parquet").read_bytes()
    written = pq.read_table("5.parquet")
    assert written.select([0, 1]).equals(pq.read_table("in"))
    assert written["solution"][7:].equals(written["solution"][:-7])


def test_files_share_one_schema_or_are_refused(answers):
    Path("data").mkdir()
    for other in ("README.md", "figure.png", "load.py", "_metadata", ".gitattributes"):
        Path("data", other).write_text(PUZZLES[0])
    pq.write_table(TABLE[:100], "data/train-0.parquet")
    pq.write_table(TABLE[:0], "data/train-1.parquet")
    pl.from_arrow(TABLE[100:]).write_parquet("data/train-2.parquet")
    command("solve", "data", "-o", "out.parquet")
    assert pq.read_table("out.parquet").select([0, 1]).equals(TABLE)
    pq.write_table(TABLE.cast(pa.schema({"id": pa.float64(), "quiz": pa.string()})), "data/train-3.parquet")
    refused = subprocess.run([COMMAND, "solve", "data", "-o", "other.parquet"], capture_output=True, text=True)
    assert refused.returncode == 2 and "train-3.parquet" in refused.stderr and not Path("other.parquet").exists()


def test_shards_may_have_more_categories_than_their_keys_can_number():
    Path("data").mkdir()
    names = [[f"{shard}-{row}" for row in range(100)] for shard in range(3)]
    for shard, sources in enumerate(names):
        pd.DataFrame({"quiz": PUZZLES[:100], "source": pd.Categorical(sources)}).to_parquet(f"data/{shard}.parquet")
    command("solve", "data", "-o", "out.parquet")
    sources = pq.read_table("out.parquet")["source"]
    assert pd.read_parquet("out.parquet")["source"].cat.categories.size == 300
    assert sources.to_pylist() == command("solve", "out.parquet", "--select", "source").split()[1:]
    assert sources.to_pylist() == [name for shard in names for name in shard]


def test_repeated_grids_are_stored_once():
    made = sudolane.generate(5000, seed=1, clues=60, text=True).puzzles
    for copies in (1, 10):
        command("solve", "-o", f"{copies}.parquet", lines=made * copies)
    assert Path("10.parquet").stat().st_size < 2 * Path("1.parquet").stat().st_size


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        *((args, [0, 1]) for args in ["solve", "count", "count --list", "rate", "explain", "trace", "canon", "dedup"]),
        ("minimize", [0, 1]),
        ("sample -n 2", [0, 1]),
        ("augment --copies 1", [0, 0, 1, 1]),
        ("check --label-column wrong", [0, 1]),
        ("score --predictions in --prediction-column wrong --per-row", [0, 1]),
    ],
)
def test_every_command_keeps_the_types_of_other_columns(args, rows):
    others = {name: each[0] for name, each in OTHERS.items() if name != "nan"}
    wrong = {"wrong": command("solve", lines=PUZZLES[2:4]).split()} if "wrong" in args else {}
    pq.write_table(pa.table({"puzzle": PUZZLES[:2]} | others | wrong), "in")
    command(*args.split(), "in", "-o", "out.parquet")
    written, source = (pq.read_table(path, columns=list(others)) for path in ("out.parquet", "in"))
    assert (written.schema.types, written.to_pylist()) == (source.schema.types, source.take(rows).to_pylist())


def test_a_type_that_only_polars_knows_is_no_obstacle():
    pl.DataFrame({"quiz": PUZZLES[:1], "id": pl.Series([1], dtype=pl.Int128)}).write_parquet("in")
    assert command("solve", "in") == command("solve", lines=PUZZLES[:1])


def test_text_stays_text_and_no_rows_are_still_a_table():
    command("solve", "-o", "out.parquet", lines=["id,quiz", f"007,{CLASHING}"])
    assert pq.read_table("out.parquet").to_pylist() == [
        {"id": "007", "quiz": CLASHING, "solution": None, "status": "unsolvable"}
    ]
    command("solve", "-o", "out.parquet")
    assert pl.read_parquet("out.parquet").columns == ["puzzle", "solution", "status"]
    assert command("solve", "out.parquet") == ""


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "u4", "i8", "f2", ">f4", "f8"])
@pytest.mark.parametrize(("shape", "order"), [((-1, 81), "C"), ((-1, 9, 9), "C"), ((-1, 81), "F"), ((-1, 9, 9), "F")])
def test_arrays_in_and_out(dtype, shape, order):
    puzzles = ARRAY.astype(np.int64)
    puzzles[3, 5] = 10
    np.save("in.npy", np.asarray(puzzles.astype(dtype).reshape(shape), order=order))
    command("solve", "in.npy", "-o", "out.npy")
    solutions = np.load("out.npy")
    assert solutions.dtype == np.uint8 and not solutions[3].any()
    assert solves(np.delete(solutions, 3, 0), np.delete(ARRAY, 3, 0))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_each_array_of_an_archive_is_a_column(save):
    solutions = digits(command("solve", lines=PUZZLES[:2]).split())
    save(
        "in.npz", y=solutions, x=ARRAY[:2], score=np.float32([0.5, 1]), name=["é", "bc"], seed=7, pair=[[1, 2], [3, 4]]
    )
    assert "wrong solutions" in command("check", "in.npz")
    command("solve", "in.npz", "-o", "out.parquet")
    first = pq.read_table("out.parquet").to_pylist()[0]
    assert first.pop("y") == first.pop("solution")
    puzzle = PUZZLES[0].replace(".", "0")
    assert first == {"x": puzzle, "score": 0.5, "name": "é", "seed": 7, "pair": [1, 2], "status": "unique"}


def test_a_run_from_parquet_is_resumed():
    pq.write_table(pa.table({"id": range(4400), "quiz": PUZZLES * 20}), "in")
    full_disk = ["sh", "-c", 'trap "" XFSZ; ulimit -f 200; "$0" solve in -o out.csv --resume', COMMAND]
    assert subprocess.run(full_disk, capture_output=True).returncode == 2
    command("solve", "in", "-o", "out.csv", "--resume", "--stats", "stats.json")
    assert json.loads(Path("stats.json").read_text())["resumed_rows"] > 0
    assert Path("out.csv").read_text() == command("solve", "in", "--format", "csv")

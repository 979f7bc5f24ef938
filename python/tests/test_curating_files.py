"""Choosing and splitting the rows of typed files, checked with the tools that read them."""

import datetime as dt
import decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import PUZZLES, command

IDS = range(len(PUZZLES))
KINDS = pa.array([["easy", "hard", None][row % 3] for row in IDS]).dictionary_encode()
TABLE = pa.table(
    {
        "id": pa.array(IDS, pa.int16()),
        "quiz": pa.array(PUZZLES, pa.large_string()),
        "kind": KINDS.cast(pa.dictionary(pa.int8(), pa.string())),
        "loss": pa.array([[0.1, float("nan"), None, -0.0][row % 4] for row in IDS], pa.float32()),
        "seen": [dt.datetime(2024, 1, 1, tzinfo=dt.UTC) + dt.timedelta(row) for row in IDS],
        "price": [decimal.Decimal(row) / 4 for row in IDS],
        "raw": [bytes([row % 256, 0]) for row in IDS],
        "tries": [list(range(row % 3)) if row % 5 else None for row in IDS],
        "tags": pa.ListArray.from_arrays(range(len(IDS) + 1), KINDS),
        "meta": pa.StructArray.from_arrays([KINDS, pa.array(IDS)], ["kind", "rank"]),
        "notes": pa.array([[("b", row), ("a", None)] for row in IDS], pa.map_(pa.string(), pa.int64())),
        "nothing": pa.nulls(len(IDS)),
    }
)


@pytest.fixture(autouse=True)
def table(in_empty_folder):
    pq.write_table(TABLE, "in.parquet", row_group_size=64)
    return pq.read_table("in.parquet")


def assert_rows_are_kept(path, table):
    found = pq.read_table(path).select(table.column_names)
    assert found.schema.types == table.schema.types
    rows = table.to_pylist()
    assert repr(found.to_pylist()) == repr([rows[row] for row in found["id"].to_pylist()])
    return found["id"].to_pylist()


@pytest.mark.parametrize(
    ("args", "count"),
    [
        ("sample", len(IDS)),
        ("sample --shuffle", len(IDS)),
        ("sample -n 50", 50),
        ("sample -n 20 --balance meta.kind --shuffle", 20),
        ("sample --where kind=easy --where id=..29", 10),
        ("dedup in.parquet", len(IDS)),
        ("canon", len(IDS)),
    ],
)
def test_other_columns_keep_their_types_and_values(table, args, count):
    command(*args.split(), "in.parquet", "-o", "out.parquet")
    assert len(set(assert_rows_are_kept("out.parquet", table))) == count


def test_copies_keep_the_types_too(table):
    command("augment", "in.parquet", "--copies", 2, "-o", "out.parquet")
    assert assert_rows_are_kept("out.parquet", table.drop(["quiz"])) == sorted([*IDS] * 3)


@pytest.mark.parametrize("flags", [[], ["--shuffle"]])
def test_exported_splits_keep_the_types(table, flags):
    command("export", "in.parquet", "-o", "out", "--layout", "parquet", "--split", "validation=0.2,test=0.2", *flags)
    splits = [
        assert_rows_are_kept(f"out/{name}.parquet", table.drop(["quiz"])) for name in ("train", "validation", "test")
    ]
    assert all(splits) and sorted(row for split in splits for row in split) == [*IDS]


@pytest.mark.parametrize(
    ("split", "names"), [("validation=0.2,test=0.2", "train validation test"), ("test=0", "train")]
)
def test_datasets_opens_an_export_with_its_splits(monkeypatch, tmp_path, split, names):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
    datasets = pytest.importorskip("datasets")
    pd.DataFrame({"question": PUZZLES, "rating": IDS}).to_parquet("plain.parquet")
    command("export", "plain.parquet", "-o", "out", "--layout", "parquet", "--split", split)
    opened = datasets.load_dataset("out", cache_dir=tmp_path / "cache")
    assert list(opened) == names.split()
    rows = [row for split in opened.values() for row in split]
    assert sorted((row["rating"], row["question"]) for row in rows) == list(enumerate(PUZZLES))
    assert [row["solution"] for row in rows] == command("solve", lines=[row["question"] for row in rows]).split()

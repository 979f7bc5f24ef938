"""The columns beside the puzzles come through unchanged, or are refused by name."""

import json
import subprocess
import sys
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.json as pa_json
import pyarrow.parquet as pq
import pytest
from pyarrow import feather
from support import COMMAND, PUZZLES, command, command_columns, digits

SHUFFLE = ["sample", "--shuffle", "--seed", "1"]


def puzzles(count: int) -> list[str]:
    return [PUZZLES[index % len(PUZZLES)] for index in range(count)]


def refusal(*args: str) -> str:
    done = subprocess.run([COMMAND, *args], capture_output=True, text=True)
    assert done.returncode == 2 and "panicked" not in done.stderr and not list(Path().glob("out.*")), done.stderr
    return done.stderr


@pytest.mark.parametrize("args", [["count"], SHUFFLE])
@pytest.mark.parametrize("threads", [1, 3])
def test_pandas_gets_its_categories_back(args: list[str], threads: int) -> None:
    rng, rows = np.random.default_rng(1), 6000
    levels = [None] * 300 + list(rng.choice(["hard", "easy", "medium"], rows - 300))
    frame = pd.DataFrame({"id": range(rows), "puzzle": puzzles(rows)})
    frame["level"] = pd.Categorical(levels, ["easy", "medium", "unused", "hard"], ordered=True)
    for count in (100, 127, 300):
        frame[f"of_{count}"] = pd.Categorical.from_codes(rng.integers(-1, count, rows), [f"c{n}" for n in range(count)])
    frame.to_parquet("in.parquet", row_group_size=2500)
    command(*args, "in.parquet", "-o", "out.parquet", "-j", threads)
    read = pd.read_parquet("out.parquet").sort_values("id", ignore_index=True)
    pd.testing.assert_frame_equal(read[frame.columns], frame)
    assert pl.read_parquet("out.parquet").sort("id")["level"].to_list() == levels
    assert sorted(command_columns("count", "out.parquet")["level"]) == sorted(level or "" for level in levels)


def test_polars_gets_its_enums_back() -> None:
    names, rows = [f"c{n}" for n in reversed(range(200))], 6000
    values = [names[index * 7 % 200] for index in range(rows)]
    frame = pl.DataFrame({"id": range(rows), "puzzle": puzzles(rows), "enum": pl.Series(values, dtype=pl.Enum(names))})
    frame = frame.with_columns(inside=pl.concat_list("enum"), plain=pl.col("enum").cast(str).cast(pl.Categorical))
    frame.write_parquet("in.parquet")
    command(*SHUFFLE, "in.parquet", "-o", "out.parquet")
    read = pl.read_parquet("out.parquet").sort("id")
    assert read.schema == frame.schema and read.equals(frame)


@pytest.mark.parametrize("write", [pd.DataFrame.to_parquet, feather.write_feather])
@pytest.mark.parametrize("name", ["id", None])
@pytest.mark.parametrize("args", [SHUFFLE, ["dedup"], ["solve"]])
def test_consecutive_ids_stay_with_their_rows(args: list[str], name: str | None, write: Any) -> None:
    frame = pd.DataFrame({"puzzle": PUZZLES[:5] + PUZZLES[:20]}, pd.RangeIndex(100, 150, 2, name=name))
    write(frame, "in.data")
    command(*args, "in.data", "-o", "out.parquet")
    read = pd.read_parquet("out.parquet")
    assert len(read) >= 20 and read.index.name == name
    assert read["puzzle"].to_list() == frame.loc[read.index, "puzzle"].to_list()


def test_pandas_opens_a_table_whose_columns_have_changed() -> None:
    pd.DataFrame(PUZZLES[:3]).to_parquet("bare.parquet")
    command("solve", "bare.parquet", "-o", "out.parquet")
    assert list(pd.read_parquet("out.parquet").columns) == ["0", "solution", "status"]
    pd.DataFrame({"puzzle": PUZZLES[:3], "solution": pd.array([None] * 3, "Int64")}).to_parquet("empty.parquet")
    command("augment", "empty.parquet", "--copies", 0, "-o", "out.parquet")
    assert pd.read_parquet("out.parquet")["solution"].to_list() == command("solve", lines=PUZZLES[:3]).split()


@pytest.mark.parametrize("write", [pq.write_table, feather.write_feather])
@pytest.mark.parametrize("args", [["count"], [*SHUFFLE]])
def test_times_are_what_pyarrow_would_have_written(args: list[str], write: Any) -> None:
    moment = datetime(2024, 2, 29, 3, 4, 5)
    columns = {
        "seconds": pa.array([moment], pa.timestamp("s")),
        "zoned": pa.array([moment], pa.timestamp("s", "Asia/Tokyo")),
        "day": pa.array([date(1960, 1, 2)], pa.date64()),
        "clock": pa.array([time(1, 2, 3)], pa.time32("s")),
        "inside": pa.array([[{"at": moment}]], pa.list_(pa.struct({"at": pa.timestamp("s")}))),
        "truth": pa.array([True]).dictionary_encode(),
    }
    table = pa.table({"puzzle": PUZZLES[:1], **columns})
    write(table, "in.data")
    pq.write_table(table, "expected.parquet")
    command(*args, "in.data", "-o", "out.parquet")
    assert pq.read_table("out.parquet", columns=table.column_names).equals(pq.read_table("expected.parquet"))


@pytest.mark.parametrize("has_note", [True, False])
def test_sparks_timestamps_reach_the_year_9999(has_note: bool) -> None:
    times = [datetime(9999, 12, 31, 23, 59, 59, 999999), datetime(1500, 1, 1), None]
    table = pa.table({"puzzle": PUZZLES[:3], "until": times})
    pq.write_table(table, "in.parquet", use_deprecated_int96_timestamps=True, store_schema=has_note)
    command("count", "in.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["until"].to_pylist() == times


def test_an_interval_is_kept_unless_it_has_months() -> None:
    duckdb = pytest.importorskip("duckdb")
    for name, interval in (("days", "3 days 2 hours"), ("months", "14 months 3 days")):
        duckdb.sql(f"copy (select '{PUZZLES[0]}' puzzle, interval '{interval}' took) to '{name}.parquet'")
    for output in ("out.parquet", "out.csv"):
        assert 'column "took" has intervals with months' in refusal("solve", "months.parquet", "-o", output)
    assert command_columns("count", "months.parquet", "--select", "puzzle,count")["count"] == ["1"]
    command("solve", "days.parquet", "-o", "out.parquet")
    assert (
        duckdb.sql("select took from 'out.parquet'").fetchall()
        == duckdb.sql("select took from 'days.parquet'").fetchall()
    )


def test_a_union_is_refused_by_name() -> None:
    union = pa.UnionArray.from_sparse(pa.array([0], pa.int8()), [pa.array([1]), pa.array(["a"])])
    feather.write_feather(pa.table({"puzzle": PUZZLES[:1], "either": union}), "in.arrow")
    for args in (["solve"], SHUFFLE):
        assert '"either"' in refusal(*args, "in.arrow", "-o", "out.parquet")
    assert command_columns("solve", "in.arrow")["either"] == ["1"]


def test_a_wrong_checksum_is_refused() -> None:
    table = pa.table({"puzzle": PUZZLES[:3], "note": ["a", "needle", "b"]})
    pq.write_table(table, "in.parquet", write_page_checksum=True, compression="none")
    Path("in.parquet").write_bytes(Path("in.parquet").read_bytes().replace(b"needle", b"noodle", 1))
    assert "checksum" in refusal("solve", "in.parquet", "-o", "out.csv")


LAST_VALUES = {
    "rating": ("98", "226", pa.int64()),
    "gaps": ("", "-3", pa.int64()),
    "seed": ("1", str(2**64 - 1), pa.uint64()),
    "score": ("1.5", "2.0", pa.float64()),
    "padded": ("7", "007", pa.string()),
    "price": ("1.5", "1.50", pa.string()),
    "word": ("7", "NA", pa.string()),
    "huge": ("7", "9" * 30, pa.string()),
}


@pytest.mark.parametrize("source", ["in.csv", "-"])
def test_a_text_column_is_typed_by_all_its_rows(source: str) -> None:
    rows = [["puzzle", *LAST_VALUES]] + [
        [puzzle] + [each[0] for each in LAST_VALUES.values()] for puzzle in puzzles(20000)
    ]
    rows.append([PUZZLES[0]] + [each[1] for each in LAST_VALUES.values()])
    lines = [",".join(row) for row in rows]
    Path("in.csv").write_text("\n".join(lines) + "\n")
    command("sample", source, "--where", "clues=1..", "-o", "out.parquet", lines=lines if source == "-" else [])
    assert pq.read_schema("out.parquet").types[1:] == [each[2] for each in LAST_VALUES.values()]
    assert command("sample", "out.parquet", "--where", "clues=1..", "--format", "csv").splitlines() == lines


def test_a_stream_with_no_numbers_is_read_whole() -> None:
    command("count", "-o", "out.parquet", lines=puzzles(30000))
    assert pq.read_table("out.parquet")["puzzle"].to_pylist() == puzzles(30000)


def test_json_keeps_its_numbers_and_its_strings() -> None:
    rows = [{"a": 98, "b": 2, "c": True, "d": "12"}, {"a": None, "b": 1.2345678901234e-05, "c": False, "d": "13"}]
    command("count", "-o", "out.parquet", lines=[json.dumps({"puzzle": PUZZLES[0], **row}) for row in rows])
    assert pq.read_table("out.parquet", columns=list("abcd")).to_pylist() == rows


def test_small_grids_are_no_numbers() -> None:
    command("count", "-o", "out.parquet", lines=["puzzle,solution,guess", "1034341221434321" + ",1234341221434321" * 2])
    assert pq.read_schema("out.parquet").types[:3] == [pa.string()] * 3


def test_chats_and_their_templates_get_numbers() -> None:
    Path("t.jinja").write_text("{{ puzzle }} {{ rating + 1 }}")
    lines = ["puzzle,rating", f"{PUZZLES[0]},98", f"{PUZZLES[1]},226"]
    command("export", "-", "-o", "set", "--layout", "chat", "--template", "t.jinja", "--test-fraction", 0, lines=lines)
    rows = [json.loads(line) for line in Path("set/train.jsonl").read_text().splitlines()]
    assert [(row["rating"], row["prompt"][0]["content"].split()[1]) for row in rows] == [(98, "99"), (226, "227")]


@pytest.mark.parametrize("layout", ["parquet", "chat"])
def test_the_splits_of_an_export_agree_in_their_types(layout: str) -> None:
    Path("a.csv").write_text(f"puzzle,a,b,c,d\n{PUZZLES[0]},98,NA,1,5\n")
    Path("b.csv").write_text(f"puzzle,a,b,c,d\n{PUZZLES[1]},NA,7,2,\n")
    command("export", "a.csv", "--test", "b.csv", "-o", "set", "--layout", layout)
    read = pq.read_table if layout == "parquet" else pa_json.read_json
    rows = [read(next(Path("set").glob(f"{split}.*"))).select(list("abcd")).to_pylist() for split in ("train", "test")]
    assert rows == [[{"a": "98", "b": "NA", "c": 1, "d": 5}], [{"a": "NA", "b": "7", "c": 2, "d": None}]]


@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81)])
@pytest.mark.parametrize("dtype", ["u1", "f2", ">f8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_an_array_may_be_one_grid_with_nan_for_a_blank(shape: tuple[int, ...], dtype: str, order: Any) -> None:
    grid = digits(PUZZLES[:1]).reshape(shape)
    np.save("in.npy", (grid if dtype == "u1" else np.where(grid == 0, np.nan, grid)).astype(dtype, order))
    assert command("solve", "in.npy") == command("solve", lines=PUZZLES[:1])


def test_sixteen_rows_of_sixteen_are_one_grid_if_their_numbers_are_large() -> None:
    row, column = np.indices((16, 16))
    np.save("large.npy", np.asfortranarray((row * 4 + row // 4 + column) % 16 + 1))
    np.save("small.npy", np.tile(digits(["1234341221434320"]), (16, 1)))
    assert command("count", "large.npy", "small.npy").split() == ["1"] * 17


@pytest.mark.parametrize("extension", ["pdf", "html", "xlsx", "svg"])
def test_a_foreign_extension_is_refused(extension: str) -> None:
    assert ".csv" in refusal("generate", "-n", "1", "-o", f"out.{extension}")


@pytest.mark.parametrize("later", [[1, 2], [date(2024, 2, 29)] * 2, [["a"], []]])
def test_a_later_file_does_not_become_strings(later: list[Any]) -> None:
    pq.write_table(pa.table({"puzzle": puzzles(2), "extra": ["a", "b"]}), "0.parquet")
    pq.write_table(pa.table({"puzzle": puzzles(2), "extra": later}), "1.parquet")
    assert 'column "extra"' in refusal("solve", "0.parquet", "1.parquet", "-o", "out.parquet")


def test_byte_strings_of_an_array_stay_apart() -> None:
    np.savez("in.npz", puzzle=puzzles(3), place=[b"caf\xe8", b"caf\xe9", "café".encode()])
    command("solve", "in.npz", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["place"].to_pylist() == ["636166e8", "636166e9", "café"]


def within_a_gibibyte(*args: str) -> None:
    script = 'ulimit -v 1048576 && exec "$@"'
    done = subprocess.run(["sh", "-c", script, "sh", COMMAND, *args, "-j", "2"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
@pytest.mark.parametrize("use_dictionary", [True, False])
def test_long_rows_after_short_ones_fit_in_memory(use_dictionary: bool) -> None:
    notes = pa.chunked_array([["a"] * 300] + [pa.array(["x" * 100_000] * 100)] * 197)
    table = pa.table({"puzzle": puzzles(20000), "note": notes})
    pq.write_table(table, "in.parquet", compression="zstd", use_dictionary=use_dictionary)
    within_a_gibibyte("solve", "in.parquet", "-o", "out.parquet")
    assert pq.read_metadata("out.parquet").num_rows == 20000


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
def test_long_rows_that_wait_for_a_sample_fit_in_memory() -> None:
    notes = pa.chunked_array([pa.array(["x" * 1_000_000] * 20)] * 55)
    pq.write_table(pa.table({"puzzle": puzzles(1100), "note": notes}), "in.parquet", compression="zstd")
    within_a_gibibyte("sample", "in.parquet", "-n", "1050", "-o", "out.txt")
    assert len(Path("out.txt").read_text().split()) == 1050


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
@pytest.mark.parametrize("args", [["count", "--list", "--limit", "1001"], ["augment", "--copies", "1000"]])
def test_many_results_of_a_long_row_fit_in_memory(args: list[str]) -> None:
    Path("in.csv").write_text(f"puzzle,note\n{PUZZLES[0][:27].ljust(81, '.')},{'x' * 1_000_000}\n")
    within_a_gibibyte(*args, "in.csv", "-o", "out.csv.zst")
    within_a_gibibyte(*args, "in.csv", "-o", "out.parquet")
    assert pq.read_metadata("out.parquet").num_rows == 1001

"""Folders are read as the programs that wrote them read them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
from support import COMMAND, PUZZLES, ROOT, command, command_columns, digits

datasets = pytest.importorskip("datasets")


def write(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def table(start: int, stop: int) -> pa.Table:
    return pa.table({"id": range(start, stop), "puzzle": PUZZLES[start:stop]})


def refusal(*args: str) -> str:
    done = subprocess.run([COMMAND, *args], capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    return done.stderr


def zipped(folder: str) -> str:
    return shutil.make_archive(folder, "zip", ".", folder)


@pytest.mark.parametrize(
    "names",
    [
        ["train.csv", "test.csv"],
        ["my_training_set.csv", "dev1.csv", "eval-0.csv"],
        ["train/test_0.csv", "val/a.csv", "more/testing/b.csv"],
        ["data/train-00000-of-00001.csv", "data/test_hard-00000-of-00002.csv", "data/test_hard-00001-of-00002.csv"],
    ],
)
def test_splits_are_those_that_datasets_finds(names: list[str]) -> None:
    for index, name in enumerate(names):
        write(f"set/{name}", f"id,puzzle\n{index},{PUZZLES[index]}\n")
    loaded = datasets.load_dataset("set", cache_dir="cache")
    expected = {str(row["id"]): split for split, rows in loaded.items() for row in rows}
    for path in ("set", zipped("set")):
        read = command_columns("solve", path)
        assert dict(zip(read["id"], read["split"], strict=True)) == expected


@pytest.mark.parametrize(
    "names", [["train.csv", "more.csv"], ["latest.csv", "trains.csv"], ["test/a.csv", "test/b.csv"]]
)
def test_one_split_is_no_column(names: list[str]) -> None:
    for name in names:
        write(f"set/{name}", f"puzzle\n{PUZZLES[0]}\n")
    assert list(command_columns("solve", "set")) == ["puzzle", "solution", "status"]


def test_files_that_a_shell_lists_keep_what_their_folders_say() -> None:
    names = ["dev/train/level=1/0.csv", "dev/train/level=2/0.csv", "dev/test/level=1/0.csv"]
    for index, name in enumerate(names):
        write(name, f"puzzle\n{PUZZLES[index]}\n")
    read = command_columns("solve", *names)
    assert (list(read["split"]), list(read["level"])) == (["train", "train", "test"], ["1", "2", "1"])


def test_a_folder_that_an_input_merely_lies_in_is_no_split() -> None:
    for name in ("dev/pool.csv", "dev/train.csv", "other/test.csv"):
        write(name, f"puzzle\n{PUZZLES[0]}\n")
    assert "split" not in command_columns("solve", "dev/pool.csv", "other/test.csv")
    assert list(command_columns("solve", "dev/train.csv", "other/test.csv")["split"]) == ["train", "test"]


def test_a_config_may_have_splits_of_any_name() -> None:
    for split in ("train", "unseen"):
        write(f"set/hard/{split}-00000-of-00001.csv", f"puzzle\n{PUZZLES[0]}\n")
    assert list(command_columns("solve", "set")["split"]) == ["train", "unseen"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode in names")
def test_partitions_in_a_legacy_encoding_stay_apart() -> None:
    for name in (b"caf\xe8", b"caf\xe9"):
        write(f"set/place={os.fsdecode(name)}/0.csv", f"puzzle\n{PUZZLES[0]}\n")
    assert list(command_columns("solve", "set")["place"]) == ["caf%E8", "caf%E9"]


def test_the_split_stands_in_its_column_however_long_a_row_is() -> None:
    write("set/test.csv", f"puzzle,a,b\n{PUZZLES[0]},1,2\n{PUZZLES[1]},1\n{PUZZLES[2]},1,2,3\n")
    write("set/train.csv", f"{PUZZLES[3]},4,5\n")
    write("set/unsorted.csv", f"puzzle,a,b\n{PUZZLES[4]},6,7\n")
    lines = [line.split(",") for line in command("count", "set", "--format", "csv").splitlines()]
    assert [line[1:4] + line[6:] for line in lines] == [
        ["a", "b", "split"],
        ["1", "2", "test"],
        ["1", "", "test"],
        ["1", "2", "test", "3"],
        ["4", "5", "train"],
        ["6", "7", ""],
    ]


@pytest.mark.parametrize("kind", ["parquet", "csv"])
def test_partitions_are_columns(kind: str) -> None:
    levels, years = ["easy", "very hard/é", None], [9, 10]
    rows = table(0, 12).append_column("level", [levels * 4]).append_column("year", [years * 6])
    ds.write_dataset(rows, "set", format=kind, partitioning=["level", "year"], partitioning_flavor="hive")
    for flags in ([], ["--shuffle", "--seed", "1"]):
        command("sample", "set", "-n", 12, *flags, "-o", "out.parquet")
        assert pq.read_table("out.parquet").sort_by("id").equals(rows)
    assert command_columns("sample", "set", "--where", "level=easy")["year"] == ["9", "9", "10", "10"]


def test_files_go_in_natural_order() -> None:
    for index in range(12):
        write(f"set/part.{index}.csv", f"id,puzzle\n{index},{PUZZLES[index]}\n")
    assert command_columns("solve", "set")["id"] == [str(index) for index in range(12)]


def test_a_saved_dataset_is_the_files_in_its_state() -> None:
    splits = {"train": datasets.Dataset(table(0, 6)), "hard": datasets.Dataset(table(6, 9))}
    datasets.DatasetDict(splits).save_to_disk("set")
    loaded = datasets.load_from_disk("set")
    loaded.map(lambda row: {"id": row["id"] + 100})
    shutil.copy("set/train/data-00000-of-00001.arrow", "set/train/left-over.arrow")
    for path in ("set", zipped("set")):
        read = command_columns("solve", path)
        assert sorted(zip(read["id"], read["split"], strict=True)) == [
            (str(index), "train" if index < 6 else "hard") for index in range(9)
        ]
    assert command_columns("solve", "set/train")["puzzle"] == PUZZLES[:6]
    Path("set/hard/data-00000-of-00001.arrow").unlink()
    assert "data-00000-of-00001.arrow, which is missing" in refusal("solve", "set")


def labelled(path: str | Path) -> list[tuple[bytes, bytes, str]]:
    """Each row's puzzle, label and split, as an export of it has them."""
    command("export", path, "-o", "again", "--layout", "npy")
    return sorted(
        (puzzle.tobytes(), label.tobytes(), split)
        for split in ("train", "test")
        for puzzle, label in zip(
            *(np.load(f"again/{split}/{name}.npy") for name in ("puzzles", "solutions")), strict=True
        )
    )


@pytest.mark.parametrize("layout", ["csv", "extreme", "npy", "hrm", "steps", "jsonl", "parquet", "chat", "verl"])
def test_an_export_reads_back_as_puzzles_with_labels(layout: str) -> None:
    write("pool.txt", command("generate", "-n", 40, "--seed", 1, "--rating", "..2"))
    command("export", "pool.txt", "-o", "set", "--layout", layout, "--test-fraction", 0.3)
    command("export", "pool.txt", "-o", "plain", "--layout", "csv", "--test-fraction", 0.3)
    expected = labelled("plain")
    assert labelled("set") == labelled(zipped("set")) == expected and len(expected) == 40
    Path("set/manifest.json").unlink()
    assert labelled("set") == expected
    command("check", "set", "--stats", "stats.json")
    assert all(file["label"] for file in json.loads(Path("stats.json").read_text())["columns"])


@pytest.mark.parametrize("layout", ["csv", "npy"])
def test_an_export_keeps_splits_of_any_name(layout: str) -> None:
    lines = ["puzzle,split", f"{PUZZLES[0]},hard", f"{PUZZLES[1]},test_ood", f"{PUZZLES[2]},train"]
    command("export", "-", "-o", "set", "--layout", layout, lines=lines)
    assert command_columns("count", "set")["split"] == ["hard", "test_ood", "train"]


def test_an_export_of_the_first_release_reads_back() -> None:
    stored = ROOT / "tests/release/stored/export"
    read = command_columns("count", stored)
    for column, name in (("puzzle", "puzzles"), ("solution", "solutions")):
        arrays = [np.load(stored / split / f"{name}.npy") for split in ("test", "train")]
        assert (digits(read[column]) == np.concatenate(arrays)).all()


def test_hrm_arrays_are_tokens_and_a_pad_is_no_blank() -> None:
    Path("set").mkdir()
    inputs = digits(PUZZLES[:3]).astype(np.int64) + 1
    inputs[1, 5] = 0
    solutions = command("solve", lines=PUZZLES[:3]).split()
    np.save("set/all__inputs.npy", inputs)
    np.save("set/all__labels.npy", digits(solutions) + 1)
    np.save("set/all__group_indices.npy", np.arange(4))
    read = command_columns("count", "set")
    assert (read["status"], read["solution"]) == (["unique", "malformed", "unique"], solutions)
    np.save("set/all__labels.npy", digits(solutions[:2]) + 1)
    assert "labels beside it has 2" in refusal("count", "set")


def test_labels_beside_the_puzzles_are_not_written_over() -> None:
    command("export", "-", "-o", "set", "--layout", "npy", lines=PUZZLES[:30])
    assert "would be lost" in refusal("solve", "set", "-o", "set/train/solutions.npy")


def test_folders_and_archives_pass_over_the_same_files() -> None:
    others = ["CHANGELOG.md", "requirements.txt", "NOTICE", "load.py", "_SUCCESS", "pyproject.toml", "docs/logo.png"]
    for name in others:
        write(f"set/{name}", f"numpy\n{PUZZLES[1]}\n")
    write("set/changes.csv", f"{PUZZLES[0]}\n")
    assert command("solve", "set") == command("solve", zipped("set")) == command("solve", lines=PUZZLES[:1])

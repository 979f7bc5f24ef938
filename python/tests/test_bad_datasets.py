"""Parquet, Arrow and NumPy files that cannot be read."""

import io
import os
import random
import re
import resource
import subprocess
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import COMMAND, PUZZLES, digits

import sudolane

ARRAY = digits(PUZZLES[:20])
TABLE = pa.table({"quiz": PUZZLES[:20], "tags": [[1, None]] * 20, "level": pa.array(["a"] * 20).dictionary_encode()})


def saved(save, *args, **options):
    save(file := io.BytesIO(), *args, **options)
    return file.getvalue()


def parquet(table=TABLE, **options):
    return saved(lambda file: pq.write_table(table, file, **options))


def arrow(open_writer, table=TABLE, batch_rows=10):
    with open_writer(file := io.BytesIO(), table.schema) as writer:
        writer.write_table(table, batch_rows)
    return file.getvalue()


def claiming(shape):
    return saved(np.lib.format.write_array_header_1_0, {"descr": "|u1", "fortran_order": False, "shape": shape})


def huge_page():
    """The size of the first page is at byte 7."""
    whole = parquet()
    return whole[:7] + b"\xfe\xff\xff\xff\x0f" + whole[12:]


def huge_dictionary():
    """The first page is a dictionary of 20 values, which Thrift writes as 40."""
    return parquet().replace(b"\x4c\x15\x28", b"\x4c\x15\xfe\xff\xff\xff\x0f", 1)


def huge_batch():
    """The footer, which comes last, repeats the size of the batch's body."""
    whole = arrow(pa.ipc.new_file, TABLE.select([0]), None)
    _, batch = pa.ipc.MessageReader.open_stream(whole[8:])
    before, _, after = whole.rpartition(batch.body.size.to_bytes(8, "little"))
    return before + (1 << 33).to_bytes(8, "little") + after


def nothing_but_nulls(rows):
    return pa.table({"puzzle": pa.Array.from_buffers(pa.null(), rows, [None])})


SOUND = {
    "parquet": parquet(compression="none"),
    "arrow file": arrow(pa.ipc.new_file),
    "arrow stream": arrow(pa.ipc.new_stream),
    "npy": saved(np.save, ARRAY),
    "npz": saved(np.savez_compressed, x=ARRAY, n=np.arange(20)),
}

REFUSED = {
    **{f"half of {name}": (whole[: len(whole) // 2], "cut short|damaged") for name, whole in SOUND.items()},
    "stream with no end": (SOUND["arrow stream"][:-8], "end"),
    "two streams": (SOUND["arrow stream"] * 2, "follows"),
    "two arrays": (SOUND["npy"] * 2, "follows"),
    "wrong shape": (saved(np.save, ARRAY[:, :80]), r"\(20, 80\)"),
    "logits": (saved(np.save, np.zeros((2, 81, 9))), "argmax"),
    "booleans": (saved(np.save, ARRAY > 0), "type"),
    "pickle": (saved(np.save, np.array(PUZZLES, object)), "pickled"),
    "pickle in an archive": (saved(np.savez, x=ARRAY, y=np.array(PUZZLES[:20], object)), "pickled"),
    "uneven archive": (saved(np.savez, x=ARRAY, y=ARRAY[1:]), "19 rows"),
    "numbers": (parquet(pa.table({"puzzle": [1.5, 2.5]})), "Float64"),
    "numbers in a dictionary": (parquet(pa.table({"puzzle": pa.array([1]).dictionary_encode()})), "Int64"),
    "lists of booleans": (parquet(pa.table({"puzzle": [[True] * 81]})), "Boolean"),
    "struct": (parquet(pa.table({"meta": [{"quiz": 1}]})), "Struct"),
    "brotli": (parquet(compression="brotli"), "Brotli"),
    "many rows": (claiming((2**60, 81)), "cut short"),
    "wide rows": (claiming((2, 2**40)), "1 MiB"),
    "huge page": (huge_page(), "claims"),
    "huge dictionary": (huge_dictionary(), "2147483647 values"),
    "huge parquet footer": (SOUND["parquet"][:-8] + b"\xff\xff\xff\x7fPAR1", "damaged"),
    "huge arrow batch": (huge_batch(), "larger than the file"),
    "endless nulls": (arrow(pa.ipc.new_stream, nothing_but_nulls(2**31 - 1), None), "claims"),
    "huge arrow footer": (SOUND["arrow file"][:-10] + b"\xff\xff\xff\x7fARROW1", "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_the_cause_is_named_and_no_output_is_left(name):
    content, cause = REFUSED[name]
    Path("in").write_bytes(content)
    done = subprocess.run(
        [COMMAND, "solve", "in", "-j", "2", "-o", "out.parquet"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1 << 29, 1 << 29)),
    )
    assert (done.returncode, os.listdir()) == (2, ["in"])
    assert re.fullmatch(rf"sudolane: in\b.*({cause}).*\n", done.stderr)


@pytest.mark.parametrize("name", SOUND)
def test_damage_anywhere_is_an_answer_or_a_refusal(name, capfd):
    chance, refusals = random.Random(1), 0
    for _ in range(int(os.environ.get("SUDOLANE_DAMAGES", 150))):
        content = bytearray(SOUND[name])
        content[chance.randrange(len(content))] = chance.choice([0, 0x7F, 0xFF, chance.randrange(256)])
        Path("in").write_bytes(content)
        try:
            sudolane.solve_file("in", "out.parquet", threads=1)
        except (ValueError, OSError):
            refusals += 1
    assert refusals > 0 and capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("solve in -o out.parquet --resume", "resumed"),
        ("solve in -o out.npy --resume", "resumed"),
        ("solve in -o out.parquet.gz", "compress"),
        ("count in -o out.npy", "grids"),
    ],
)
def test_outputs_that_cannot_be_written(args, cause):
    Path("in").write_text(PUZZLES[0])
    done = subprocess.run([COMMAND, *args.split()], capture_output=True, text=True)
    assert (done.returncode, cause in done.stderr, os.listdir()) == (2, True, ["in"])


def test_an_empty_shard_is_not_taken_for_no_rows():
    Path("data").mkdir()
    Path("data/0.parquet").write_bytes(SOUND["parquet"])
    Path("data/1.parquet").touch()
    with pytest.raises(OSError, match=r"1\.parquet: this file is cut short"):
        sudolane.solve_file("data", "out.csv")


def test_a_number_that_is_not_whole_is_named():
    np.save("in.npy", np.where(np.arange(81) == 4, 2.5, ARRAY[:1]))
    assert "cell 5 holds 2.5" in sudolane.solve_file("in.npy", "out")["notices"][0]["detail"]

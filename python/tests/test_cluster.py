"""Runs on a real cluster of two worker processes, against the command line on one machine."""

import glob
import hashlib
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest
from distributed import Client
from support import AMBIGUOUS, MIXED, PUZZLES, READINGS, ROOT, command, socket_uses, wait_for

import sudolane
from sudolane import cluster
from sudolane.cluster._dask import local_cluster
from sudolane.cluster._manifest import read_manifest

RATED = ["--select", "puzzle,solution,clues,rating,technique,effort"]


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as local, Client(local, set_as_default=False) as client:
        yield client


def shards(folder):
    return sorted(Path(folder).glob("part-*"))


def joined(folder):
    texts = [shard.read_bytes().decode() for shard in shards(folder)]
    return texts[0] + "".join(text.partition("\n")[2] for text in texts[1:])


def parquet_as_csv(folder):
    return pd.read_parquet(folder, dtype_backend="pyarrow").to_csv(index=False, lineterminator="\n")


def test_with_no_scheduler_a_cluster_starts_on_loopback():
    earlier = len(socket_uses())
    manifest = cluster.generate(250, "out", seed=4, start=30, shard_size=100, workers=2)
    assert joined("out") == command("generate", "-n", 250, "--seed", 4, "--start", 30, *RATED)
    assert manifest == json.loads(Path("out/_manifest.json").read_text())
    assert (manifest["format_version"], manifest["complete"], manifest["rows"]) == (2, True, 250)
    checksums = [hashlib.sha256(shard.read_bytes()).hexdigest() for shard in shards("out")]
    assert [record["sha256"] for record in manifest["shards"]] == checksums
    assert len(os.listdir("out")) == 4
    uses = socket_uses()[earlier:]
    assert len({process for process, event, _ in uses if event == "socket.bind"}) == 3
    assert {host for _, _, host in uses} == {"'127.0.0.1'"}


def test_a_worker_is_killed_part_way(client):
    address, victim = client.scheduler.address, next(iter(client.run(os.getpid).values()))
    with ThreadPoolExecutor(1) as background:
        run = background.submit(cluster.generate, 6000, "out", seed=8, shard_size=250, scheduler=address)
        wait_for(lambda: run.done() or (shards("out") and len(glob.glob("out/_*/*/draft-*/.sudolane-*")) == 2))
        os.kill(victim, signal.SIGKILL)
        assert len(shards("out")) < 24
        assert run.result(timeout=180)["rows"] == 6000
    assert joined("out") == command("generate", "-n", 6000, "--seed", 8, *RATED)
    assert len(os.listdir("out")) == 25
    client.wait_for_workers(2)
    assert victim not in client.run(os.getpid).values()


def test_a_rerun_makes_only_the_missing_shards(client):
    options = {"seed": 2, "clues": (30, 33), "shard_size": 10, "scheduler": client}
    manifest = cluster.generate(40, "out", **options)
    kept, lost, cut, _ = shards("out")
    expected, identity = joined("out"), kept.stat().st_mtime_ns
    lost.unlink()
    cut.write_text("puzzle")
    assert cluster.generate(40, "out", **options) == manifest
    assert (joined("out"), kept.stat().st_mtime_ns) == (expected, identity)


def test_a_run_that_gave_up_goes_on_with_more_patience(client):
    options = {"seed": 1, "clues": 21, "shard_size": 1, "scheduler": client}
    with pytest.raises(sudolane.GaveUpError):
        cluster.generate(6, "out", patience=1e-9, **options)
    assert not json.loads(Path("out/_manifest.json").read_text())["complete"]
    with pytest.raises(ValueError, match="unfinished"):
        cluster.dedup("out", "copy", scheduler=client)
    cluster.generate(6, "out", **options)
    assert joined("out") == command("generate", "-n", 6, "--seed", 1, "--clues", 21, *RATED)


def test_an_interrupted_run_keeps_its_finished_shards():
    script = "from sudolane import cluster; cluster.generate(6000, 'out', seed=8, shard_size=250, workers=2)"
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True) as process:
        try:
            wait_for(lambda: len(shards("out")) >= 2)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    finished = {shard: shard.stat().st_mtime_ns for shard in shards("out")}
    assert len(finished) < 24
    cluster.generate(6000, "out", seed=8, shard_size=250, workers=2)
    assert {shard: shard.stat().st_mtime_ns for shard in finished} == finished
    assert joined("out") == command("generate", "-n", 6000, "--seed", 8, *RATED)


@pytest.mark.parametrize("change", [{"seed": 3}, {"n": 30}, {"clues": 30}, {"shard_size": 5}, {"format": "parquet"}])
def test_a_rerun_with_other_options_is_refused(client, change):
    options = {"n": 20, "folder": "out", "seed": 2, "shard_size": 10, "scheduler": client}
    cluster.generate(**options)
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    with pytest.raises(ValueError, match=f"holds a run with {next(iter(change))}="):
        cluster.generate(**options | change)
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_a_mistyped_option_can_be_corrected(client):
    with pytest.raises(ValueError, match="puzle"):
        cluster.generate(5, "out", seed=1, select="puzle", scheduler=client)
    assert cluster.generate(5, "out", seed=1, select="puzzle", scheduler=client)["rows"] == 5


def test_other_folders_are_refused(client):
    Path("out").mkdir()
    Path("out/notes.txt").touch()
    with pytest.raises(FileExistsError):
        cluster.generate(5, "out", seed=1, scheduler=client)
    Path("out/_manifest.json").write_text('{"format_version": 3}')
    with pytest.raises(ValueError, match="format version is 3"):
        cluster.generate(5, "out", seed=1, scheduler=client)


def test_parquet_holds_the_same_rows(client):
    cluster.generate(120, "out", seed=6, shard_size=50, format="parquet", scheduler=client)
    assert parquet_as_csv("out") == command("generate", "-n", 120, "--seed", 6, *RATED)
    assert pd.read_parquet("out").clues.dtype == "int64"


def write_tables(puzzles, size):
    rows = [f'00{number},"two\nlines, é",{puzzle.replace(".", "0")}\n' for number, puzzle in enumerate(puzzles)]
    files = [Path(f"in-{start}.csv") for start in range(0, len(rows), size)]
    for number, file in enumerate(files):
        file.write_text("id,note,quiz\n" + "".join(rows[number * size :][:size]), encoding="utf-8")
    return files


@pytest.mark.parametrize(("format", "read"), [("csv", joined), ("parquet", parquet_as_csv)])
def test_solve(client, format, read):
    files = write_tables(MIXED, 60)
    manifest = cluster.solve(files, "out", format=format, scheduler=client)
    assert read("out") == command("solve", *files, "--format", "csv")
    assert [record["statuses"]["malformed"] for record in manifest["shards"]] == [0, 2, 0, 0]
    write_tables(PUZZLES, 60)
    with pytest.raises(ValueError, match="other inputs"):
        cluster.solve(files, "out", format=format, scheduler=client)


@pytest.mark.parametrize("format", ["csv", "parquet"])
@pytest.mark.parametrize(("text", "options", "flags"), READINGS)
def test_flags_of_reading_reach_the_workers(client, format, text, options, flags):
    Path("in").write_text(text)
    rows = cluster.solve("in", "out", format=format, scheduler=client, **options)["rows"]
    assert (joined if format == "csv" else parquet_as_csv)("out") == command("solve", "in", "--format", "csv", *flags)
    manifest = cluster.dedup(["out", "out"], "distinct", scheduler=client)
    malformed = command("solve", "in", *flags).count("malformed")
    assert manifest["rows"] == rows + malformed


def test_a_folder_is_an_input_and_its_types_are_kept(client):
    cluster.generate(30, "made", seed=1, shard_size=10, format="parquet", scheduler=client)
    Path("made/dataset_info.json").write_text('{"description": "puzzles"}')
    assert len(cluster.solve("made", "out", format="parquet", scheduler=client)["shards"]) == 3
    made = pl.read_parquet("made/*.parquet")
    assert pl.read_parquet("out/*.parquet", columns=made.columns).equals(made)


def test_pencilmarks(client):
    Path("in").write_text("".join(d if cell in (".", d) else "." for cell in PUZZLES[0] for d in "123456789"))
    cluster.solve("in", "out", format="parquet", scheduler=client)
    assert pq.read_table("out")["solution"].to_pylist() == [sudolane.solve(PUZZLES[0]).solution]


def test_parquet_shards_share_their_columns(client):
    texts = ["", f"id,quiz\n1,{PUZZLES[0]}\n", f"quiz,note\n{PUZZLES[1]},new\n{PUZZLES[0]},old\n"]
    files = [Path(f"{number}.csv") for number in range(3)]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    manifest = cluster.solve(files, "out", format="parquet", scheduler=client)
    expected = {"id": [1, None, None], "note": [None, "new", "old"], "status": ["unique"] * 3}
    assert pq.read_table("out", columns=list(expected)).to_pydict() == expected
    assert pl.read_parquet("out/*.parquet").select(list(expected)).to_dict(as_series=False) == expected
    assert cluster.solve(files, "out", format="parquet", scheduler=client) == manifest
    assert cluster.dedup("out", "distinct", scheduler=client)["rows"] == 2
    assert command("solve", "distinct") == command("solve", lines=PUZZLES[:2])


def test_numbers_are_stored_as_numbers(client):
    files = write_tables(PUZZLES[:3], 3)
    cluster.solve(files, "out", format="parquet", select="line,clues,guesses", scheduler=client)
    assert set(map(str, pq.read_table("out").schema.types)) == {"int64"}


def test_a_column_is_text_if_it_is_in_any_file(client):
    for name, note in {"a": "7", "b": "2.5", "c": "new"}.items():
        Path(f"{name}.csv").write_text(f"note,quiz\n{note},{PUZZLES[0]}\n")
    cluster.solve(["a.csv", "b.csv", "c.csv"], "out", format="parquet", scheduler=client)
    assert pq.read_table("out")["note"].to_pylist() == ["7", "2.5", "new"]


@pytest.mark.parametrize("name", ["in.csv", "in.csv.gz", "in.jsonl", "in.parquet"])
@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_large_file_is_cut_into_several_tasks(client, name, format):
    (table,) = write_tables(MIXED * 3, 1000)
    command("sample", table, "-o", name)
    select = "id,note,quiz,line,solution,status"
    manifest = cluster.solve(name, "out", shard_size=100, format=format, select=select, scheduler=client)
    expected = [(start, min(100, 3 * len(MIXED) - start)) for start in range(0, 3 * len(MIXED), 100)]
    assert [(record["start"], record["rows"]) for record in manifest["shards"]] == expected
    assert sum(record["statuses"]["malformed"] for record in manifest["shards"]) == 6
    read = joined if format == "csv" else parquet_as_csv
    assert read("out") == command("solve", name, "--select", select)


def test_rate_cuts_a_file_by_default(client):
    Path("in").write_text("\n".join(MIXED * 5))
    manifest = cluster.rate("in", "out", max_rating=7, scheduler=client)
    assert [record["rows"] for record in manifest["shards"]] == [1000, 5 * len(MIXED) - 1000]
    assert joined("out") == command("rate", "in", "--max-rating", 7, "--format", "csv")
    assert sum(record["statuses"]["harder"] for record in manifest["shards"]) == joined("out").count("harder") > 0


@pytest.mark.parametrize("inputs", [["set"], ["set/level=1/train.csv", "set/level=1/test.csv"]])
def test_splits_and_partitions_are_columns(client, inputs):
    for number, name in enumerate(["level=1/train", "level=1/test", "level=2/train"]):
        path = Path(f"set/{name}.csv")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("quiz\n" + "\n".join(PUZZLES[3 * number :][:5]))
    cluster.solve(inputs, "out", shard_size=3, scheduler=client)
    assert joined("out") == command("solve", *inputs, "--format", "csv")
    assert "split" in joined("out").split()[0]
    cluster.dedup(["out", "out"], "distinct", partitions=2, scheduler=client)
    assert joined("distinct") == command("dedup", "out", "--format", "csv") == joined("out")


@pytest.mark.parametrize(("format", "read"), [("csv", joined), ("parquet", parquet_as_csv)])
def test_mine_has_a_shard_for_each_family(client, format, read):
    Path("known").write_text("\n".join(PUZZLES[:5]))
    options = {"seed": 3, "clues": (None, 21), "against": "known", "format": format, "scheduler": client}
    manifest = cluster.mine(1500, "out", **options)
    expected = command("mine", "-n", 1500, "--seed", 3, "--clues", "..21", "--against", "known", "--format", "csv")
    assert read("out") == expected
    families = pd.read_csv(io.StringIO(expected), dtype=str).groupby("family", sort=False).size()
    assert [(record["family"], record["rows"]) for record in manifest["shards"]] == list(families.items())
    assert len(families) > 1
    shards("out")[1].unlink()
    assert cluster.mine(1500, "out", **options) == manifest
    assert read("out") == expected


def test_mine_needs_a_puzzle_to_start_from(client):
    Path("starts").write_text(AMBIGUOUS)
    with pytest.warns(UserWarning, match="multiple"), pytest.raises(ValueError, match="to start from"):
        cluster.mine(1, "out", seed=1, clues=22, from_="starts", scheduler=client)


@pytest.mark.parametrize(("size", "clues"), [(4, 4), (6, 14), (12, 100)])
def test_dedup_has_the_commands_rule_at_each_size(client, size, clues):
    made = sudolane.generate(8, seed=1, size=size, clues=(clues, clues + 3), text=True).puzzles
    Path("in").write_text("\n".join([*sudolane.augment(made, 2, seed=1, any_solution=True).puzzles, *made]))
    cluster.solve("in", "solved", shard_size=10, scheduler=client)
    manifest = cluster.dedup("solved", "out", partitions=3, scheduler=client)
    assert joined("out") == command("dedup", "solved", "--format", "csv")
    assert manifest["rows"] == (8 if size > 6 else len(set(Path("in").read_text().split())))


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_folders_of_the_first_version_are_read(client, format):
    shutil.copytree(ROOT / f"tests/release/stored/cluster-{format}", "old")
    read = joined if format == "csv" else pq.read_table
    expected, manifest = read("old"), json.loads(Path("old/_manifest.json").read_text())
    assert cluster.dedup(["old", "old"], "distinct", scheduler=client)["rows"] == manifest["rows"]
    assert read("distinct") == expected
    assert len(command("solve", "old").split()) == manifest["rows"]


def test_a_rerun_leaves_a_whole_folder_of_the_first_version_and_never_adds_to_a_part(client):
    shutil.copytree(ROOT / "tests/release/stored/cluster-csv", "old")
    stored, manifest = joined("old"), json.loads(Path("old/_manifest.json").read_text())
    options = {"n": 6, "folder": "old", "seed": 1, "rating": "..4.4", "shard_size": 3, "scheduler": client}
    assert cluster.generate(**options)["shards"] == manifest["shards"] and joined("old") == stored

    shards("old")[0].unlink()
    with pytest.raises(ValueError, match="holds a run with seed=1"):
        cluster.generate(**options | {"seed": 2})
    before = {path: path.read_bytes() for path in Path("old").iterdir()}
    with pytest.raises(ValueError, match=r"unfinished run that only release 0\.1\.0 can finish"):
        cluster.generate(**options)
    assert {path: path.read_bytes() for path in Path("old").iterdir()} == before


@pytest.mark.parametrize(
    ("stored", "today"),
    [
        (
            {"command": "generate", "n": 5, "clues": [30, 30], "rating": ["7.5+", "7.5+"], "min_effort": 3, "size": 9},
            {"command": "generate", "n": 5, "clues": "30", "rating": "7.5..", "effort": "3..", "box": "3x3"},
        ),
        (
            {"command": "solve", "inputs": [], "first": True, "select": [], "column": None, "blank": -1},
            {"command": "solve", "inputs": [], "first": True, "blank": "-1"},
        ),
    ],
)
def test_jobs_of_the_first_version_are_read_in_todays_form(stored, today):
    manifest = {"format_version": 1, "sudolane_version": "0.1.0", "job": stored, "complete": True, "shards": []}
    Path("_manifest.json").write_text(json.dumps(manifest))
    assert read_manifest(Path())["job"] == today


def test_a_worker_with_another_release_is_refused(client):
    def pose_as(version):
        sudolane.__version__ = version

    client.run(pose_as, "0.0.1")
    try:
        with pytest.raises(ValueError, match=r"release 0\.0\.1"):
            cluster.generate(5, "out", seed=1, scheduler=client)
    finally:
        client.run(pose_as, sudolane.__version__)
    assert not shards("out")


def test_every_address_of_a_local_cluster_is_given():
    with local_cluster(1) as local:
        assert local.new_spec["options"]["dashboard_address"] == "127.0.0.1:0"


def test_another_size(client):
    cluster.generate(40, "out", seed=1, box="3x2", shard_size=25, scheduler=client)
    assert (
        command("solve", "out", "--box", "3x2").split()
        == pd.read_csv(io.StringIO(joined("out")), dtype=str).solution.tolist()
    )
    cluster.dedup(["out", "out"], "distinct", scheduler=client)
    assert joined("distinct") == command("dedup", "out", "--box", "3x2", "--format", "csv")


def test_a_ragged_table_fits_csv_and_not_parquet(client):
    Path("in.csv").write_text(f"id,quiz\n1,{PUZZLES[0]}\n2,{PUZZLES[1]}\n3,{PUZZLES[0]},extra\n4,{PUZZLES[2]},more\n")
    with pytest.raises(ValueError, match=r"in\.csv: Parquet needs .* line 4 "):
        cluster.solve("in.csv", "out", format="parquet", scheduler=client)
    cluster.solve("in.csv", "out", scheduler=client)
    cluster.dedup("out", "distinct", scheduler=client)
    lines = joined("out").splitlines()
    assert joined("distinct").splitlines() == [*lines[:3], lines[4]]


@pytest.mark.parametrize(("format", "read", "partitions"), [("csv", joined, 3), ("parquet", parquet_as_csv, None)])
def test_dedup_finds_disguised_repeats_across_shards(client, format, read, partitions):
    disguised = sudolane.augment(PUZZLES[::5], 1, seed=1).puzzles[1::2]
    files = write_tables([*disguised[:20], *MIXED, *disguised[20:], *MIXED[100:110]], 70)
    cluster.solve(files[:2], "a", format=format, scheduler=client)
    cluster.solve(files[2:], "b", format=format, scheduler=client)
    manifest = cluster.dedup(["a", "b"], "out", partitions=partitions, scheduler=client)
    command("solve", *files, "-o", "solved.csv")
    assert read("out") == command("dedup", "solved.csv", "--format", "csv")
    assert sum(record["duplicates"] for record in manifest["shards"]) == len(disguised) + 8

"""The functions give what the command line gives."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from support import AMBIGUOUS, CLASHING, MIXED, PUZZLES, command, command_columns, digits, solves

import sudolane


@pytest.mark.parametrize(
    ("options", "flags"), [({}, []), ({"first": True}, ["--first"]), ({"max_guesses": 1}, ["--max-guesses", 1])]
)
def test_solve(options, flags):
    solved, expected = sudolane.solve(MIXED, **options), command_columns("solve", *flags, lines=MIXED)
    assert solved.status == expected["status"]
    assert solved.solutions == [text or None for text in expected["solution"]]


def test_causes_of_malformed_rows():
    rows = map(json.loads, command("solve", "--select", "status,detail", "--format", "jsonl", lines=MIXED).splitlines())
    causes = {index: row["detail"] for index, row in enumerate(rows) if row["status"] == "malformed"}
    assert sudolane.solve(MIXED).errors == causes
    assert len(causes) == 2


@pytest.mark.parametrize("limit", [1, 2, 1000])
def test_count(limit):
    counted, expected = sudolane.count(MIXED, limit=limit), command_columns("count", "--limit", limit, lines=MIXED)
    assert counted.status == expected["status"]
    assert counted.counts == [int(text.rstrip("+") or 0) for text in expected["count"]]
    assert counted.at_limit == [count == limit for count in counted.counts]


def test_a_count_at_its_limit_is_marked():
    assert [sudolane.count("." * 16, limit=limit).at_limit for limit in (287, 289)] == [True, False]


def test_rate():
    rated, expected = sudolane.rate(MIXED), command_columns("rate", lines=MIXED)
    assert (rated.status, rated.techniques) == (expected["status"], expected["technique"])
    assert rated.efforts == [int(text) if text else None for text in expected["effort"]]
    np.testing.assert_array_equal(rated.ratings, [float(text or "nan") for text in expected["rating"]])
    assert np.nanmax(rated.ratings) > 7.5
    assert math.isnan(sudolane.rate(AMBIGUOUS).ratings)


def test_canon():
    assert sudolane.canon(MIXED) == command("canon", lines=MIXED).split()


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"start": 2**40}, ["--start", 2**40]),
        ({"clues": (30, 34), "symmetry": "rotate180"}, ["--clues", "30..34", "--symmetry", "rotate180"]),
        ({"clues": "70.."}, ["--clues", "70.."]),
        ({"clues": 40}, ["--clues", 40]),
        ({"rating": (2.6, 4.2)}, ["--rating", "2.6..4.2"]),
        ({"rating": "medium"}, ["--rating", "medium"]),
        ({"rating": (7, 7.5)}, ["--rating", "7..7.5"]),
        ({"rating": "7..7.5"}, ["--rating", "7..7.5"]),
        ({"depth": 1}, ["--depth", 1]),
        ({"rating": (None, np.float32(1.2))}, ["--rating", "..1.2"]),
        ({"effort": (3, None)}, ["--effort", "3.."]),
        ({"effort": "1..2"}, ["--effort", "1..2"]),
        ({"technique": "pointing"}, ["--technique", "pointing"]),
    ],
)
def test_generate(options, flags):
    expected = command_columns("generate", "-n", 20, "--seed", 5, *flags)
    texts, arrays = sudolane.generate(20, seed=5, text=True, **options), sudolane.generate(20, seed=5, **options)
    assert (texts.puzzles, texts.solutions) == (expected["puzzle"], expected["solution"])
    assert (arrays.puzzles == digits(texts.puzzles)).all()
    assert solves(arrays.solutions, arrays.puzzles)


@pytest.mark.parametrize("copies", [0, 3, 40])
def test_augment(copies):
    puzzles = [*PUZZLES, AMBIGUOUS, CLASHING]
    family = sudolane.augment(puzzles, copies, seed=6)
    expected = command_columns("augment", "--copies", copies, "--seed", 6, lines=puzzles)
    assert (family.puzzles, family.solutions) == (expected["puzzle"], [text or None for text in expected["solution"]])
    arrays = sudolane.augment(digits(PUZZLES).reshape(-1, 9, 9), copies, seed=6)
    assert (arrays.puzzles.reshape(-1, 81) == digits(family.puzzles[: len(PUZZLES) * (copies + 1)])).all()
    assert solves(arrays.solutions, arrays.puzzles)


def test_a_malformed_row_keeps_the_places_of_its_copies():
    family = sudolane.augment(["?", PUZZLES[0]], 2)
    assert family.puzzles == [None] * 3 + sudolane.augment(PUZZLES[0], 2, seed=family.seed).puzzles
    assert (family.solutions[:3], family.status) == ([None] * 3, ["malformed", "unique"])


def test_with_no_seed_copies_and_samples_are_fresh():
    first, second = sudolane.augment(PUZZLES[0], 3), sudolane.augment(PUZZLES[0], 3)
    assert first.puzzles != second.puzzles
    first, second = sudolane.sample(PUZZLES, 20), sudolane.sample(PUZZLES, 20)
    assert second.puzzles != first.puzzles == sudolane.sample(PUZZLES, 20, seed=first.seed).puzzles


def test_augment_file():
    Path("in.txt").write_text("\n".join(MIXED))
    sudolane.augment_file("in.txt", "out.csv", 2, seed=4)
    assert Path("out.csv").read_text() == command("augment", "in.txt", "--copies", 2, "--seed", 4, "--format", "csv")


def test_a_chosen_seed_makes_the_same_puzzles_again():
    first, second = sudolane.generate(3, text=True), sudolane.generate(3, text=True)
    assert first.puzzles != second.puzzles
    assert sudolane.generate(3, seed=first.seed, text=True).puzzles == first.puzzles


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clues": 16}, "fewer than 17"),
        ({"clues": (20, 25, 30)}, "clues: .* a range"),
        ({"rating": 25}, "rating: .* not a"),
        ({"symmetry": "spiral"}, "not a symmetry"),
        ({"seed": -1}, "seed must be at least 0"),
        ({"start": 2**64 - 1}, r"start \+ n"),
        ({"threads": 0}, "threads must be at least 1"),
    ],
)
def test_impossible_requests_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        sudolane.generate(2, **options)


def test_a_rare_request_gives_up():
    with pytest.raises(sudolane.GaveUpError):
        sudolane.generate(1, seed=1, clues=17, patience=0.001)


def test_shards_deal_out_the_sequence():
    shards = [sudolane.batches(4, seed=9, shard=shard, shards=3, clues=30) for shard in range(3)]
    dealt = [next(shard) for _ in range(2) for shard in shards]
    whole = next(sudolane.batches(24, seed=9, clues=30))
    assert (np.concatenate([puzzles for puzzles, _ in dealt]) == whole[0]).all()
    assert (np.concatenate([solutions for _, solutions in dealt]) == whole[1]).all()
    resumed = sudolane.batches(4, seed=9, shard=1, shards=3, skip=2, clues=30)
    assert (next(resumed)[0] == next(shards[1])[0]).all()


def test_batches_refuse_bad_options_at_once():
    with pytest.raises(ValueError, match="shard must be at most 1"):
        sudolane.batches(4, seed=1, shard=2, shards=2)


@pytest.mark.parametrize("name", ["solve", "count", "rate", "canon"])
def test_files(name):
    Path("in.txt").write_text("\n".join(MIXED))
    summary = getattr(sudolane, f"{name}_file")(["in.txt", Path("in.txt")], Path("out.jsonl"))
    assert Path("out.jsonl").read_text() == command(name, "in.txt", "in.txt", "--format", "jsonl", "--stats", "stats")
    expected = json.loads(Path("stats").read_text())
    assert summary.keys() == expected.keys()
    assert (summary["puzzles"], summary["malformed"], summary["notices"]) == (2 * len(MIXED), 4, expected["notices"])


def test_file_options():
    Path("in.csv").write_text(f"a,b\n{PUZZLES[0]},{PUZZLES[1]}\n")
    sudolane.solve_file("in.csv", "out", column=2, select=["status", "solution"], format="tsv", first=True, resume=True)
    assert Path("out").read_text() == f"status\tsolution\nsolved\t{sudolane.solve(PUZZLES[1]).solution}\n"


def test_generate_file():
    seed = sudolane.generate_file(30, "out.csv", start=7, clues=33)["seed"]
    expected = command("generate", "-n", 30, "--seed", seed, "--start", 7, "--clues", 33, "--format", "csv")
    assert Path("out.csv").read_text() == expected


def test_file_errors():
    Path("in.txt").write_text(PUZZLES[0])
    with pytest.raises(FileNotFoundError, match="absent"):
        sudolane.solve_file("absent", "out")
    with pytest.raises(ValueError, match="same file"):
        sudolane.solve_file("in.txt", "in.txt")
    with pytest.raises(ValueError, match="no format"):
        sudolane.solve_file("in.txt", "out", format="xml")
    with pytest.raises(TypeError, match="no option 'colum'"):
        sudolane.solve_file("in.txt", "out", colum="a")
    assert not Path("out").exists()

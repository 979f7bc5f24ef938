"""check, dedup, sample, describe and minimize, in memory and on files."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import AMBIGUOUS, CLASHING, PUZZLES, command, command_columns, digits

import sudolane

FEW = PUZZLES[:30]
FORMS = {
    "list": list,
    "iterator": iter,
    "numpy": np.array,
    "digits": lambda texts: digits(texts).reshape(-1, 9, 9).astype(np.int64),
    "pandas": lambda texts: pd.Series(texts, index=range(100, 100 + len(texts))),
    "polars": pl.Series,
    "pyarrow": pa.array,
    "chunked": lambda texts: pa.chunked_array([texts[:2], texts[2:]]),
}


def disguise(puzzle):
    return sudolane.augment(puzzle, 1, seed=0).puzzles[1]


def near_twin(puzzle):
    blank = puzzle.index(".")
    return disguise(puzzle[:blank] + sudolane.solve(puzzle).solution[blank] + puzzle[blank + 1 :])


def test_check_places_every_fault():
    puzzles = [None, *FEW[:5], disguise(FEW[0]), AMBIGUOUS, CLASHING, "Total: 9 puzzles"]
    labels = sudolane.solve(puzzles).solutions
    labels[2:5] = labels[1], None, "123"
    checked = sudolane.check(puzzles, labels, against=digits([PUZZLES[40], disguise(FEW[4]), near_twin(FEW[1])]))
    kinds = (
        "malformed wrong_solution leaked missing_solution wrong_solution leaked duplicate multiple unsolvable malformed"
    )
    assert [each[:2] for each in checked.findings] == list(zip([0, 2, *range(2, 10)], kinds.split(), strict=True))
    details = {each.position: each.detail for each in checked.findings}
    assert details[5].endswith(" against[1]") and details[6] == "a disguise of puzzles[1]"
    assert "3 cells" in details[4] and details[9] == sudolane.solve(puzzles).errors[9]
    assert checked.has_faults and checked.summary["puzzles"] == 10
    clean = sudolane.check(FEW[:2], against=[near_twin(FEW[1])], same="class")
    assert (clean.has_faults, clean.findings) == (False, [])


def test_by_default_twins_across_sets_share_a_solution_and_within_one_a_puzzle():
    rows = [FEW[0], near_twin(FEW[0]), FEW[1]]
    assert sudolane.dedup(rows, against=[near_twin(FEW[1])]).indices.tolist() == [0, 1]
    assert [each[:2] for each in sudolane.check(rows, against=[near_twin(FEW[1])]).findings] == [(2, "leaked")]


def test_findings_give_the_causes_that_solve_does():
    rows = [FEW[0], "see line:12", FEW[0][:40] + ',"\n' + FEW[0][43:], FEW[0]]
    details = {each.position: each.detail for each in sudolane.check(rows).findings}
    assert details == sudolane.solve(rows).errors | {3: "the same as puzzles[0]"}


@pytest.mark.parametrize("form", FORMS)
def test_dedup_gives_back_the_callers_own_items(form):
    rows = [FEW[0], FEW[1], disguise(FEW[0]), FEW[2], near_twin(FEW[1]), FEW[0]]
    for same, kept in [("text", [0, 1, 2, 4]), ("class", [0, 1, 4]), ("solution", [0, 1])]:
        chosen = sudolane.dedup(FORMS[form](rows), against=[FEW[2]], same=same)
        expected = FORMS["list" if form == "iterator" else form]([rows[index] for index in kept])
        assert chosen.indices.tolist() == kept and type(chosen.puzzles) is type(expected)
        assert np.array_equal(chosen.puzzles, expected)
    if form == "pandas":
        assert list(chosen.puzzles.index) == [100, 101]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"n": 7, "seed": 3}, "-n 7 --seed 3"),
        ({"shuffle": True, "seed": 1, "where": {"clues": (None, 24)}}, "--shuffle --seed 1 --where clues=..24"),
        (
            {"n": 6, "seed": 2, "balance": "clues:25", "where": "status=unique"},
            "-n 6 --seed 2 --balance clues:25 --where status=unique",
        ),
    ],
)
def test_sample_chooses_what_the_command_does(options, flags):
    rows = [*FEW, AMBIGUOUS, FEW[0][:80]]
    expected = command("sample", *flags.split(), lines=rows).split()
    assert sudolane.sample(rows, **options).puzzles == expected != rows
    Path("in").write_text("\n".join(rows))
    assert sudolane.sample_file("in", "out", **options)["kept"] == len(expected)
    assert Path("out").read_text().split() == expected


def test_other_columns_are_keys():
    kinds = ['a, "b"\nc', "d", None] * 10
    frame = pd.DataFrame({"puzzle": FEW, "position": kinds, "meta": [{"rank": row} for row in range(30)]})
    with pytest.warns(UserWarning):
        chosen = sudolane.sample(frame.puzzle, 8, balance="position", where="meta.rank=..9", columns=frame)
    assert Counter(frame.position.iloc[chosen.indices]) == {kinds[0]: 3, "d": 3}
    for table in (dict, pa.table, pl.DataFrame):
        histograms = sudolane.describe(FEW, by=["Kind", "1"], columns=table({"a": kinds, "kind": kinds})).histograms
        assert histograms == {"Kind": Counter(kinds), "1": Counter(kinds)}


def test_a_column_of_splits_is_a_key_like_any_other():
    chosen = sudolane.sample(FEW, 6, balance="split", columns={"split": ["train", "test"] * 15})
    assert Counter(chosen.indices % 2) == {0: 3, 1: 3}


def test_describe_counts_what_rate_gives():
    rows = [*FEW[:10], AMBIGUOUS, "123"]
    described, rated = sudolane.describe(rows), sudolane.rate(rows)
    assert described.histograms["status"] == Counter(rated.status)
    assert described.histograms["technique"] == Counter(name or None for name in rated.techniques)
    assert (described.rows, described.errors) == (12, rated.errors)
    Path("in").write_text("\n".join(row.ljust(80, ".") for row in rows))
    assert str(described) == command("describe", "in")
    assert sudolane.describe_file("in", "chart.svg")["rows"] == 12 and Path("chart.svg").read_text() == described.svg


def test_minimize_gives_what_the_command_does():
    rows = [sudolane.solve(FEW[0]).solution, FEW[1], AMBIGUOUS, FEW[2][:80]]
    expected = command_columns("minimize", "--seed", 5, lines=rows)
    minimized = sudolane.minimize(rows, seed=5)
    assert ([each or "" for each in minimized.puzzles], minimized.status) == (expected["minimal"], expected["status"])
    assert minimized.solutions == [*sudolane.solve(rows[:2]).solutions, None, None]
    assert (sudolane.minimize(digits(rows[:1])[0], seed=5).puzzles == digits(minimized.puzzles[:1])).all()
    Path("in").write_text("\n".join(rows))
    sudolane.minimize_file("in", "out", seed=5)
    assert Path("out").read_text() == command("minimize", "in", "--seed", 5)


@pytest.mark.parametrize("sizing", [{"size": 4, "clues": 8}, {"box": (3, 2), "clues": 20}])
def test_other_sizes(sizing):
    made, box = sudolane.generate(5, seed=1, **sizing), sizing.get("box")
    assert sudolane.check(made.puzzles, made.solutions, same="text", box=box).findings == []
    assert sudolane.dedup(np.tile(made.puzzles, (2, 1)), same="text", box=box).indices.tolist() == [*range(5)]
    assert sudolane.describe(made.puzzles, box=box).histograms["clues"] == {str(sizing["clues"]): 5}


def test_disguises_of_large_grids_are_seen_through():
    made = sudolane.generate(2, seed=1, size=16, clues=200, symbols="0-F", text=True)
    family = sudolane.augment(made.puzzles, 2, symbols="0-F")
    assert sudolane.dedup(family.puzzles, symbols="0-F").indices.tolist() == [0, 3]


@pytest.mark.parametrize("rows", [[], [None], ["", "no puzzle", "# nor this"]])
def test_rows_with_no_puzzle_among_them_keep_their_places(rows):
    assert sudolane.dedup(rows).puzzles == sudolane.sample(rows).puzzles == rows
    assert len(sudolane.check(rows).findings) == sudolane.describe(rows).rows == len(rows)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sudolane.dedup(FEW[0]), TypeError, "many puzzles"),
        (lambda: sudolane.dedup(FEW, same="twin"), ValueError, "text, class, solution"),
        (lambda: sudolane.dedup(np.full((2, 81), 256)), ValueError, "not a digit"),
        (lambda: sudolane.check(FEW, FEW[:2]), ValueError, "2 solutions"),
        (lambda: sudolane.sample(FEW, where="level=1"), ValueError, "can be computed: clues"),
        (lambda: sudolane.sample(FEW, balance="clues"), ValueError, "number of rows"),
        (lambda: sudolane.describe(FEW, by="a", columns={"a": [1]}), ValueError, "1 values"),
        (lambda: sudolane.export_file("in", "out", "csv", split={"dev": 0.1}), ValueError, "validation"),
        (lambda: sudolane.export_file("in", "out", "csv", split={"train": 0.5}), ValueError, "add up"),
        (lambda: sudolane.export_file("in", "out", "csv", select="a"), TypeError, "no option"),
        (lambda: sudolane.check_file("absent"), OSError, "absent"),
        (lambda: sudolane.bench_file("absent"), RuntimeError, "absent"),
    ],
)
def test_slips_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_file_functions_write_what_the_commands_do():
    Path("in").write_text("\n".join([*FEW, disguise(FEW[0])]))
    Path("other").write_text(near_twin(FEW[1]))
    for name in ("check", "dedup"):
        summary = getattr(sudolane, f"{name}_file")("in", "out.csv", against=Path("other"), same="solution")
        command(name, "in", "-o", "expected.csv", "--against", "other", "--same", "solution")
        assert Path("out.csv").read_text() == Path("expected.csv").read_text()
        assert (summary["duplicates"], summary["leaked"]) == (1, 1)
    options = {"split": {"validation": 0.3}, "test": "other", "copies": 2, "seed": 4, "shuffle": True}
    sudolane.export_file("in", "out", "hrm", where="clues=24..", **options)
    flags = "--layout hrm --split validation=0.3 --test other --copies 2 --seed 4 --shuffle --where clues=24.."
    command("export", "in", "-o", "expected", *flags.split())
    assert Path("out/manifest.json").read_text() == Path("expected/manifest.json").read_text()


def test_bench_gives_its_report():
    Path("in").write_text("\n".join(FEW[:3]))
    report = sudolane.bench_file("in", Path("report.json"), solver=["lanes", "bitmask"], rounds=1, first=True)
    assert report == json.loads(Path("report.json").read_text())
    assert {result["finished"] for result in report["corpora"][0]["results"]} == {3}

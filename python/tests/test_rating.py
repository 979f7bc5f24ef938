"""Ratings and explanations are those of the command line, and of the peer that rated the samples."""

import csv
import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest
from support import AMBIGUOUS, CLASHING, PUZZLES, ROOT, command, digits

import sudolane

SAMPLES = list(csv.DictReader((ROOT / "tests/samples/rated.csv").read_text().splitlines()))
HARD = next(row["puzzle"] for row in SAMPLES if row["er"] == "8.3")
ROWS = [PUZZLES[0], AMBIGUOUS, HARD, CLASHING, "123"]


def pencilmarks(puzzle):
    return "".join(digit if cell in (".", digit) else "." for cell in puzzle for digit in "123456789")


@pytest.mark.parametrize(("full", "top"), [(False, 7.5), (True, 20)])
def test_the_three_ratings_are_those_of_the_peer(full, top):
    rated = sudolane.rate([row["puzzle"] for row in SAMPLES], full=full)
    for found, column in [(rated.ratings, "er"), (rated.ep, "ep"), (rated.ed, "ed")]:
        assert found == [min(float(row[column]), top) for row in SAMPLES]


@pytest.mark.parametrize("flags", [[], ["--full"]])
def test_explain_gives_what_the_command_does(flags):
    found = sudolane.explain(ROWS, full=bool(flags))
    rows = list(map(json.loads, command("explain", *flags, "--format", "jsonl", lines=ROWS).splitlines()))
    for key in ("steps", "reached", "status"):
        assert getattr(found, key) == [row[key] for row in rows]
    assert found.solved == [True, False, bool(flags), False, False]
    assert found.techniques == [row["technique"] or "" for row in rows]
    np.testing.assert_array_equal(found.ratings[1:], [np.nan, 8.3 if flags else 7.5, np.nan, np.nan])
    assert command("explain", *flags, lines=[HARD]) == f"stdin:1: {HARD}\n{found.texts[2]}\n\n"
    assert (found.texts[1], list(found.errors)) == (None, [4])


def test_explain_answers_in_the_form_of_the_input():
    one = sudolane.explain(HARD, full=True)
    assert (one.ratings, one.solved, one.reached) == (8.3, True, sudolane.solve(HARD).solution)
    for many in (digits([HARD, HARD]), pd.Series([HARD, HARD]), pl.Series([HARD, HARD])):
        found = sudolane.explain(many, full=True)
        assert (list(found.steps), list(found.texts)) == ([one.steps] * 2, [one.texts] * 2)
    assert sudolane.explain([]).steps == sudolane.rate([], full=True).ep == []


def test_pencilmarks_are_rated_and_explained():
    marks = pencilmarks(HARD)
    assert sudolane.rate([marks, pencilmarks(AMBIGUOUS)], full=True).status == ["unique", "multiple"]
    assert sudolane.rate(marks, full=True).ratings == 8.3
    assert vars(sudolane.explain(marks, full=True)) == vars(sudolane.explain(HARD, full=True))


def test_files_on_the_full_scale():
    Path("in").write_text("\n".join(ROWS[1:]))
    assert sudolane.rate_file("in", "out.parquet", full=True, select="rating,ep")["unique"] == 1
    assert pq.read_table("out.parquet").to_pylist()[:2] == [{"rating": None, "ep": None}, {"rating": 8.3, "ep": 1.2}]
    sudolane.explain_file("in", "out.jsonl", full=True)
    assert Path("out.jsonl").read_text() == command("explain", "in", "--full", "--format", "jsonl")

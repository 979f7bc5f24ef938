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


@pytest.mark.parametrize("top", [None, 7.1])
def test_the_three_ratings_are_those_of_the_peer(top):
    rated = sudolane.rate([row["puzzle"] for row in SAMPLES], max_rating=top)
    is_harder = [top is not None and float(row["er"]) > top for row in SAMPLES]
    assert rated.status == ["harder" if each else "unique" for each in is_harder]
    for found, column in [(rated.ratings, "er"), (rated.ep, "ep"), (rated.ed, "ed")]:
        np.testing.assert_array_equal(found, np.where(is_harder, np.nan, [float(row[column]) for row in SAMPLES]))
    assert None not in rated.efforts


@pytest.mark.parametrize("top", [None, 7.4])
def test_explain_gives_what_the_command_does(top):
    found, flags = sudolane.explain(ROWS, max_rating=top), ["--max-rating", top] if top else []
    rows = list(map(json.loads, command("explain", *flags, "--format", "jsonl", lines=ROWS).splitlines()))
    for key in ("steps", "reached", "status"):
        assert getattr(found, key) == [row[key] for row in rows]
    assert found.solved == [True, False, not top, False, False]
    assert found.techniques == [row["technique"] or "" for row in rows]
    np.testing.assert_array_equal(found.ratings[1:], [np.nan, np.nan if top else 8.3, np.nan, np.nan])
    assert command("explain", *flags, lines=[HARD]) == f"stdin:1: {HARD}\n{found.texts[2]}\n\n"
    assert (found.texts[1], list(found.errors)) == (None, [4])


def test_explain_answers_in_the_form_of_the_input():
    one = sudolane.explain(HARD)
    assert (one.ratings, one.solved, one.reached) == (8.3, True, sudolane.solve(HARD).solution)
    for many in (digits([HARD, HARD]), pd.Series([HARD, HARD]), pl.Series([HARD, HARD])):
        found = sudolane.explain(many)
        assert (list(found.steps), list(found.texts)) == ([one.steps] * 2, [one.texts] * 2)
    assert sudolane.explain([]).steps == sudolane.rate([]).ep == []


def test_pencilmarks_are_rated_and_explained():
    marks = pencilmarks(HARD)
    assert sudolane.rate([marks, pencilmarks(AMBIGUOUS)]).status == ["unique", "multiple"]
    assert sudolane.rate(marks).ratings == 8.3
    assert vars(sudolane.explain(marks)) == vars(sudolane.explain(HARD))


def test_files_have_exact_ratings():
    Path("in").write_text("\n".join(ROWS[1:]))
    assert sudolane.rate_file("in", "out.parquet", select="rating,ep")["unique"] == 1
    assert pq.read_table("out.parquet").to_pylist()[:2] == [{"rating": None, "ep": None}, {"rating": 8.3, "ep": 1.2}]
    assert sudolane.rate_file("in", "out.csv", max_rating=8.2)["harder"] == 1
    sudolane.explain_file("in", "out.jsonl")
    assert Path("out.jsonl").read_text() == command("explain", "in", "--format", "jsonl")


def test_depth_gives_what_the_command_does():
    rows = [*PUZZLES[-30:], *ROWS]
    printed = command("rate", "--select", "depth,status", "--format", "jsonl", lines=rows)
    found, expected = sudolane.depth(rows), list(map(json.loads, printed.splitlines()))
    assert (found.depths, found.status) == ([row["depth"] for row in expected], [row["status"] for row in expected])
    assert sudolane.depth(sudolane.generate(3, seed=1, size=6, depth=0).puzzles).depths.tolist() == [0, 0, 0]

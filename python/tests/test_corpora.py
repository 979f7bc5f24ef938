"""Public puzzle files with known answers, from the folder that SUDOLANE_CORPORA names."""

import csv
import os
from pathlib import Path

import polars as pl
import pytest

import sudolane

CORPORA = Path(os.environ.get("SUDOLANE_CORPORA", "")).absolute()

pytestmark = pytest.mark.skipif("SUDOLANE_CORPORA" not in os.environ, reason="needs SUDOLANE_CORPORA")


def expected(name):
    return (CORPORA / f"{name}.expected").read_text().split()


def test_kaggle_as_a_column_and_as_parquet():
    frame = pl.read_csv(CORPORA / "speed/kaggle.csv", infer_schema=False)
    assert sudolane.solve(frame["quizzes"]).solutions.to_list() == frame["solutions"].to_list()
    frame.write_parquet("in.parquet")
    sudolane.solve_file("in.parquet", "out.parquet")
    assert pl.read_parquet("out.parquet")["solution"].to_list() == frame["solutions"].to_list()


@pytest.mark.parametrize("name", ["4x4_d1", "6x6_solo", "8x8_solo", "12x12_solo", "16x16_janko"])
def test_columns_of_other_sizes(name):
    with (CORPORA / f"sizes/{name}.csv").open() as file:
        puzzles = [{key.lower(): value for key, value in row.items()}["puzzle"] for row in csv.DictReader(file)]
    assert sudolane.solve(puzzles[:50]).solutions == expected(f"sizes/{name}.csv")[:50]


def test_pencilmarks():
    name = "pencilmarks/sukaku_91clue.txt"
    assert sudolane.solve((CORPORA / name).read_text().split()[:10]).solutions == expected(name)[:10]

"""Columns of pandas, polars and pyarrow."""

import sys
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import CLASHING, PUZZLES, digits, solves

import sudolane

TEXTS = [CLASHING, PUZZLES[0], None, PUZZLES[1], "123"]
STATUSES = ["unsolvable", "unique", "malformed", "unique", "malformed"]
ARRAY = digits(PUZZLES[:5])


@pytest.mark.parametrize(
    "form",
    [
        pa.array,
        lambda texts: pa.array(texts, pa.large_string()),
        lambda texts: pa.array(texts, pa.string_view()),
        lambda texts: pa.array(texts, pa.binary()),
        lambda texts: pa.array(texts).dictionary_encode(),
        lambda texts: pa.array([None, *texts])[1:],
        lambda texts: pa.chunked_array([[], texts[:2], texts[2:]], pa.string()),
        pl.Series,
        lambda texts: pl.Series(texts, dtype=pl.Categorical),
        lambda texts: pl.Series(texts, dtype=pl.Object),
        pd.Series,
        lambda texts: pd.Series(texts, dtype="category"),
        lambda texts: pd.Series(texts, dtype=pd.ArrowDtype(pa.dictionary(pa.int8(), pa.string()))),
        lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
        lambda texts: pd.Series(texts, dtype=pd.ArrowDtype(pa.string())),
        lambda texts: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(texts, pa.string_view()))),
    ],
)
def test_text_columns_agree_with_a_list(form):
    def plain(column):
        return [item if isinstance(item, str) else None for item in column]

    solved, expected = sudolane.solve(form(TEXTS)), sudolane.solve(TEXTS)
    assert (solved.status.tolist(), solved.errors) == (STATUSES, expected.errors)
    assert plain(solved.solutions) == expected.solutions
    assert plain(sudolane.canon(form(TEXTS))) == sudolane.canon(TEXTS)
    assert plain(sudolane.augment(form(TEXTS), 2, seed=1).puzzles) == sudolane.augment(TEXTS, 2, seed=1).puzzles
    assert sudolane.dedup(form([*TEXTS, TEXTS[1]])).indices.tolist() == [0, 1, 2, 3, 4]


def test_a_null_in_a_dictionary_column_is_malformed():
    pd.DataFrame({"p": pd.Categorical(TEXTS)}).to_parquet("in.parquet")
    solved = sudolane.solve(pq.read_table("in.parquet")["p"])
    assert solved.status.tolist() == STATUSES
    assert pa.array(solved.solutions).is_null().to_pylist() == [True, False, True, False, True]


@pytest.mark.parametrize("texts", [TEXTS, [CLASHING], [None], []])
def test_polars_gets_strings_whatever_the_first_row(texts):
    frame = pl.DataFrame({"p": pl.Series(texts, dtype=pl.String)})
    assert frame.with_columns(solution=sudolane.solve(frame["p"]).solutions).schema["solution"] == pl.String


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize(
    "form",
    [pa.array, pl.Series, pd.Series, list, lambda lists: pa.array(lists).to_pandas()],
)
def test_list_columns(form, shape):
    lists = ARRAY.reshape(-1, *shape).tolist()
    solved = sudolane.solve(form([None, *lists, lists[0][1:]]))
    assert list(solved.status) == ["malformed", *["unique"] * 5, "malformed"]
    assert solves(np.stack(list(solved.solutions)[1:6]), ARRAY.reshape(-1, *shape))


def test_arrays_of_fixed_size():
    for column in (pl.Series(ARRAY), pa.FixedSizeListArray.from_arrays(ARRAY.ravel(), 81)):
        assert solves(sudolane.solve(column[1:]).solutions, ARRAY[1:])


@pytest.mark.parametrize(
    "form",
    [pa.array, pl.Series, partial(pd.Series, dtype="string[pyarrow]"), partial(pd.Series, dtype="category")],
)
def test_there_is_no_python_object_for_each_row(form):
    column = form(PUZZLES[:1] * 20_000)
    sudolane.solve(column[:1])
    before = sys.getallocatedblocks()
    solved = sudolane.solve(column)
    assert sys.getallocatedblocks() - before < 2000
    assert solved.solutions[19_999] == sudolane.solve(PUZZLES[0]).solution


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_null_cells_of_a_polars_array_are_blanks(shape):
    grids = np.where(ARRAY == 0, None, ARRAY).reshape(-1, *shape).tolist()
    column = pl.Series(grids, dtype=pl.Array(pl.UInt8, shape))
    assert solves(sudolane.solve(column).solutions, ARRAY.reshape(-1, *shape))
    assert sudolane.dedup(pl.concat([column, column])).puzzles.equals(column)


def test_a_missing_effort_is_missing_in_every_form():
    efforts = sudolane.rate(TEXTS).efforts
    assert [effort is None for effort in efforts] == [status != "unique" for status in STATUSES]
    assert sudolane.rate(pd.Series(TEXTS)).efforts.equals(pd.Series(efforts, dtype="Int64"))
    for form in (pl.Series, pa.array):
        np.testing.assert_array_equal(sudolane.rate(form(TEXTS)).efforts, np.array(efforts, float))
    assert sudolane.rate(digits([CLASHING])[0]).efforts is None


def test_a_column_of_numbers_is_refused():
    with pytest.raises(TypeError, match="float64"):
        sudolane.solve(pa.array([4.3e80]))


@pytest.mark.parametrize("rows", [0, 2])
def test_polars_column_of_nothing_but_nulls(rows):
    assert list(sudolane.solve(pl.Series([None] * rows)).status) == ["malformed"] * rows

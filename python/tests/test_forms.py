"""Results come back in the form that the puzzles came in, and what cannot be puzzles is refused."""

import numpy as np
import pandas as pd
import pytest
from support import CLASHING, PUZZLES, digits, solves

import sudolane

ARRAY = digits(PUZZLES)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "longlong", ">i4"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_give_arrays(dtype, shape):
    puzzles = ARRAY.astype(dtype).reshape(shape)
    solved = sudolane.solve(puzzles)
    assert (solved.solutions.shape, solved.solutions.dtype) == (puzzles.shape, np.uint8)
    assert solves(solved.solutions, puzzles)
    assert solved.status.tolist() == ["unique"] * len(puzzles)


def unaligned():
    return np.frombuffer(b"\0" + ARRAY.astype(np.int64).tobytes(), np.int64, offset=1).reshape(-1, 81)


@pytest.mark.parametrize(
    "view",
    [
        ARRAY[::-3],
        np.asfortranarray(ARRAY),
        ARRAY.reshape(-1, 9, 9).swapaxes(1, 2),
        np.repeat(ARRAY, 2, axis=1)[:, ::2],
        np.broadcast_to(ARRAY[0], (100, 81)),
        np.frombuffer(ARRAY.tobytes(), np.uint8).reshape(-1, 81),
        unaligned(),
    ],
)
def test_strided_and_read_only_arrays(view):
    before = view.copy()
    assert solves(sudolane.solve(view).solutions, before)
    assert (view == before).all()


@pytest.mark.parametrize("rows", [0, 1, 4, 5, 16, 17, 63, 64, 65, 129, 220])
@pytest.mark.parametrize("threads", [1, 3])
def test_rows_keep_their_places_at_any_size(rows, threads):
    puzzles = ARRAY[:rows]
    assert solves(sudolane.solve(puzzles, threads=threads).solutions, puzzles)
    assert sudolane.count(puzzles, threads=threads).counts.tolist() == [1] * rows
    assert sudolane.depth(puzzles, threads=threads).depths.tolist() == [sudolane.depth(row).depths for row in puzzles]
    efforts = [sudolane.rate(row, max_rating=4).efforts for row in puzzles]
    assert sudolane.rate(puzzles, max_rating=4, threads=threads).efforts.tolist() == efforts
    assert sudolane.canon(puzzles, threads=threads).tolist() == [sudolane.canon(row).tolist() for row in puzzles]


def test_one_puzzle_gives_one_answer():
    solved = sudolane.solve(PUZZLES[0])
    assert (solved.status, type(solved.solution)) == ("unique", str)
    for grid in (ARRAY[0], ARRAY[0].reshape(9, 9), ARRAY[0].reshape(9, 9).tolist()):
        answer = sudolane.solve(grid)
        assert (answer.status, answer.solution.shape) == ("unique", np.shape(grid))
        assert answer.solution.ravel().tolist() == list(map(int, solved.solution))


def test_no_solution_is_none_or_zeros():
    assert sudolane.solve(CLASHING).solution is None
    solved = sudolane.solve(digits([CLASHING]))
    assert (solved.solutions.sum(), solved.status.tolist()) == (0, ["unsolvable"])


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_column_keeps_its_index(dtype):
    frame = pd.DataFrame({"puzzle": [PUZZLES[0], None, PUZZLES[1]]}, index=[7, 3, 5], dtype=dtype)
    solved = sudolane.solve(frame.puzzle)
    frame["solution"], frame["status"] = solved.solutions, solved.status
    assert frame.status.tolist() == ["unique", "malformed", "unique"]
    assert frame.solution[5] == sudolane.solve(PUZZLES[1]).solution
    assert pd.isna(frame.solution[3])


@pytest.mark.parametrize("form", [tuple, iter, np.array, lambda texts: np.array(texts, "S81"), pd.Index])
def test_other_collections_of_text(form):
    assert list(sudolane.solve(form(PUZZLES[:3])).solutions) == sudolane.solve(PUZZLES[:3]).solutions


@pytest.mark.parametrize("array", [ARRAY, ARRAY[::2].astype(np.int64), ARRAY[:3].reshape(-1, 9, 9), ARRAY[0]])
def test_a_memoryview_is_an_array(array):
    assert solves(sudolane.solve(memoryview(array)).solutions, array)


def test_masked_cells_are_blanks():
    masked = np.ma.masked_array(np.where(ARRAY == 0, 7, ARRAY), ARRAY == 0)
    assert solves(sudolane.solve(masked).solutions, ARRAY)


def test_odd_strings_are_malformed():
    solved = sudolane.solve([None, "", "\ud800", "\0" * 81, "٣" * 81, b"\xff", float("nan"), PUZZLES[0]])
    assert solved.status == ["malformed"] * 7 + ["unique"]


@pytest.mark.parametrize("number", [10, -1, 256, 261, -251, 2**40])
@pytest.mark.parametrize("function", [sudolane.solve, sudolane.count, sudolane.rate, sudolane.canon])
def test_the_first_wrong_digit_is_named(number, function):
    puzzles = ARRAY.astype(np.int64)
    puzzles[[70, 200], 11] = number
    with pytest.raises(ValueError, match=f"index 70 has {number} in r2c3"):
        function(puzzles)


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        (ARRAY[:, :80], ValueError, "shape"),
        (ARRAY.ravel(), ValueError, "shape"),
        (ARRAY.reshape(-1, 27, 3), ValueError, "shape"),
        (np.int64(3), ValueError, "shape"),
        ([[0] * 81, [0] * 80], ValueError, "differ in length"),
        ("123", ValueError, "3 cells"),
        (ARRAY.astype(float), TypeError, "float64"),
        (ARRAY > 0, TypeError, "bool"),
        (None, TypeError, "NoneType"),
        (7, TypeError, "not int"),
        (set(PUZZLES), TypeError, "not set"),
        ([PUZZLES[0], 5], TypeError, "index 1"),
        (pd.Series([int("1" * 81)]), TypeError, "dtype=str"),
        (pd.DataFrame({"puzzle": PUZZLES}), TypeError, "give a column"),
    ],
)
def test_what_cannot_be_puzzles_raises(puzzles, error, message):
    with pytest.raises(error, match=message):
        sudolane.solve(puzzles)

"""Other sizes than 9x9, and pencilmarks."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import PUZZLES, command, digits, solves

import sudolane


def keeps_the_rules(solutions, rows, columns):
    side = rows * columns
    grids = solutions.reshape(-1, side, side)
    boxes = grids.reshape(-1, columns, rows, rows, columns).swapaxes(2, 3).reshape(-1, side, side)
    return all((np.sort(units) == np.arange(1, side + 1)).all() for units in (grids, grids.swapaxes(1, 2), boxes))


@pytest.mark.parametrize(("box", "clues"), [((2, 2), 6), ((2, 3), 14), ((3, 2), 14), ((4, 4), 180)])
def test_arrays_and_text_at_each_size(box, clues):
    side = box[0] * box[1]
    made = sudolane.generate(3, seed=1, box=box, clues=clues)
    assert keeps_the_rules(made.solutions, *box)
    sizing = {"box": box} if box == (3, 2) else {}
    assert (sudolane.solve(made.puzzles, **sizing).solutions == made.solutions).all()
    assert (sudolane.solve(made.puzzles[0].reshape(side, side), **sizing).solution.ravel() == made.solutions[0]).all()
    assert keeps_the_rules(sudolane.augment(made.puzzles, 2, any_solution=True, **sizing).solutions, *box)

    texts = sudolane.generate(3, seed=1, box=box, clues=clues, text=True)
    assert (
        texts.puzzles
        == command("generate", "-n", 3, "--seed", 1, "--box", "{}x{}".format(*box), "--clues", clues).split()
    )
    assert sudolane.solve(texts.puzzles, **sizing).solutions == texts.solutions
    Path("in.txt").write_text("\n".join(texts.puzzles))
    sudolane.solve_file("in.txt", "out.txt", **sizing)
    assert Path("out.txt").read_text().split() == texts.solutions

    np.save("in.npy", made.puzzles.reshape(-1, side, side))
    pq.write_table(pa.table({"id": range(3), "grid": made.puzzles.tolist()}), "in.parquet")
    for name in ("in.npy", "in.parquet"):
        sudolane.solve_file(name, "out.npy", **sizing)
        assert (np.load("out.npy") == made.solutions).all()


def test_boxes_that_lie_the_other_way_are_named():
    with pytest.warns(UserWarning, match=r"box=\(3, 2\)"):
        sudolane.solve(sudolane.generate(20, seed=1, box=(3, 2), clues=25).puzzles)


def test_symbols_are_found_or_stated():
    made = sudolane.generate(2, seed=1, size=16, clues=200, symbols="0-F", text=True)
    assert "0" in made.solutions[0] and sudolane.solve(made.puzzles).solutions == made.solutions
    sudolane.generate_file(2, "out", seed=1, size=16, clues=200, symbols="0-F")
    assert Path("out").read_text().split() == made.puzzles
    with pytest.raises(ValueError, match="25x25"):
        sudolane.solve(["1" + "." * 624])


def test_there_are_288_grids_of_4x4():
    assert sudolane.count("." * 16).counts == 288


def test_a_stray_size_is_malformed_and_only_9x9_is_rated():
    assert sudolane.solve(["." * 16, *PUZZLES[:2]]).status == ["malformed", "unique", "unique"]
    with pytest.raises(ValueError, match="9x9"):
        sudolane.rate("." * 16)


def test_pencilmarks():
    marks = "".join(digit if cell in (".", digit) else "." for cell in PUZZLES[0] for digit in "123456789")
    solved = sudolane.solve([marks, "1"])
    assert (solved.solutions, solved.status) == ([sudolane.solve(PUZZLES[0]).solution, None], ["unique", "malformed"])
    assert sudolane.count("123456789" * 81, limit=5).counts == 5
    assert sudolane.solve([PUZZLES[1], marks, marks]).status == ["unique"] * 3
    with pytest.raises(ValueError, match="pencilmarks"):
        sudolane.canon([marks])


def test_lists_of_candidates():
    puzzle = digits(PUZZLES[:1])[0]
    cells = [[int(digit)] if digit else list(range(1, 10)) for digit in puzzle]
    assert solves(sudolane.solve(cells).solution, puzzle)
    assert solves(
        sudolane.solve([cells[start : start + 9] for start in range(0, 81, 9)]).solution, puzzle.reshape(9, 9)
    )
    assert sudolane.count([cells, [[], *cells[1:]]]).counts.tolist() == [1, 0]
    assert sudolane.count(pa.array([cells])).counts.tolist() == [1]


def test_generate_warns_of_repeats():
    with pytest.warns(UserWarning, match="only 288"):
        sudolane.generate(100, size=4)


def test_an_empty_16x16_is_not_cut_into_small_grids():
    assert sudolane.count(["." * 256], limit=2).counts == [2]


@pytest.mark.parametrize("size", [4, 6])
def test_small_puzzles_are_not_copied_while_some_may_be_held_out(size):
    with pytest.raises(ValueError, match="any_solution=True"):
        sudolane.augment(sudolane.generate(3, seed=1, size=size).puzzles, 2)

"""Other sizes than 9x9, and pencilmarks."""

from pathlib import Path

import numpy as np
import pytest
from support import PUZZLES, command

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
    assert keeps_the_rules(sudolane.augment(made.puzzles, 2, **sizing).solutions, *box)

    texts = sudolane.generate(3, seed=1, box=box, clues=clues, text=True)
    assert (
        texts.puzzles
        == command("generate", "-n", 3, "--seed", 1, "--box", "{}x{}".format(*box), "--clues", clues).split()
    )
    assert sudolane.solve(texts.puzzles, **sizing).solutions == texts.solutions
    Path("in.txt").write_text("\n".join(texts.puzzles))
    sudolane.solve_file("in.txt", "out.txt", **sizing)
    assert Path("out.txt").read_text().split() == texts.solutions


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


def test_generate_warns_of_repeats():
    with pytest.warns(UserWarning, match="only 288"):
        sudolane.generate(100, size=4)


def test_an_empty_16x16_is_not_cut_into_small_grids():
    assert sudolane.count(["." * 256], limit=2).counts == [2]

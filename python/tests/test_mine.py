"""Mined puzzles are those of the command."""

from pathlib import Path

import numpy as np
import pytest
from support import AMBIGUOUS, PUZZLES, command, command_columns, digits, solves

import sudolane


def test_mine_gives_what_the_command_does():
    expected = command_columns("mine", "-n", 40, "--seed", 2, "--clues", "..21")
    texts, arrays = sudolane.mine(40, seed=2, clues="..21", text=True), sudolane.mine(40, seed=2, clues=(None, 21))
    assert (texts.puzzles, texts.solutions, texts.families) == tuple(
        map(expected.get, ["puzzle", "solution", "family"])
    )
    assert (arrays.puzzles == digits(texts.puzzles)).all() and solves(arrays.solutions, arrays.puzzles)
    assert np.count_nonzero(arrays.puzzles, axis=1).max() <= 21


def test_puzzles_to_start_from_and_to_avoid():
    starts, avoided = PUZZLES[-20:], PUZZLES[:5]
    Path("starts").write_text("\n".join(starts))
    Path("avoided").write_text("\n".join(avoided))
    flags = ["-n", "30", "--seed", "1", "--clues", "..23", "--from", "starts", "--against", "avoided"]
    mined = sudolane.mine(30, seed=1, clues="..23", from_=digits(starts), against=avoided, text=True)
    assert mined.puzzles == command("mine", *flags).split()
    assert not sudolane.check(mined.puzzles, against=starts + avoided).has_faults
    assert sudolane.mine_file(30, "out", seed=1, clues="..23", from_="starts", against="avoided")["seed"] == 1
    assert Path("out").read_text().split() == mined.puzzles


def test_what_cannot_be_mined_from_is_named():
    with pytest.raises(ValueError, match="9x9"):
        sudolane.mine(1, from_=["." * 16])
    with pytest.warns(UserWarning, match=r"against\[1\]: 3 cells"):
        sudolane.mine(1, clues=22, against=[PUZZLES[0], "123"])
    with pytest.warns(UserWarning, match=r"from_\[0\]: multiple"), pytest.raises(ValueError, match="to start from"):
        sudolane.mine(1, clues=22, from_=[AMBIGUOUS])

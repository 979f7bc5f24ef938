"""Games, reviews and rewards."""

import copy
import pickle
import random
import runpy
import subprocess
import sys

import numpy as np
import pyarrow.parquet as pq
import pytest
from support import ROOT

import sudolane
from sudolane import rewards

PUZZLE, SOLUTION = "...3..4114..3...", "4123234114323214"


def generated(count, **options):
    made = sudolane.generate(count, seed=1, **options)
    return sudolane.render(made.puzzles, "line"), sudolane.render(made.solutions, "line")


def test_a_move_comes_in_any_form():
    chat = [{"role": "user", "content": "As in r1c1=1"}, {"role": "assistant", "content": "[1 3 2]"}]
    expected = sudolane.Move(1, 3, 2, "right", "naked single", False)
    for move in ("r1c3: 2", b"r1c3=2", (1, 3, 2), np.array([1, 3, 2]), chat, expected, str(expected)):
        assert sudolane.Game(PUZZLE).play(move) == expected
    for move in ("\ud800", None, (0, 3, 2), (1, -1, 2), (1, 3, 10**30)):
        assert sudolane.Game(PUZZLE).play(move).verdict == "unreadable"
    for move in ((1, 3), (1, 3, 2.5), ("1", "3", "2"), object()):
        with pytest.raises(TypeError):
            sudolane.Game(PUZZLE).play(move)


def test_the_board_has_the_form_of_the_puzzle():
    rows = np.array([*map(int, PUZZLE.replace(".", "0"))]).reshape(4, 4)
    game = sudolane.Game(rows)
    game.play((1, 1, 4))
    assert game.board.tolist() == [[4, 0, 0, 3], *rows[1:].tolist()]
    assert (game.puzzle == rows).all()
    assert (game.candidates[1, 2], len(game.candidates)) == ([1, 2], 9)
    for puzzle, cause in (("11" + "." * 14, "no solution"), ([PUZZLE] * 2, "one puzzle"), (["123"], "not a puzzle")):
        with pytest.raises(ValueError, match=cause):
            sudolane.Game(puzzle)


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_history_and_goes_its_own_way(twin_of):
    game = sudolane.Game(PUZZLE, keep_wrong=True)
    assert game.play("r1c1=2").verdict == "wrong"
    twin = twin_of(game)
    assert (twin.hint(), twin.undo().verdict, twin.undo()) == (None, "wrong", None)
    assert (twin.board, game.board) == (PUZZLE, "2" + PUZZLE[1:])


@pytest.mark.parametrize("keep_wrong", [False, True])
@pytest.mark.parametrize(("size", "clues", "logic"), [(9, None, "all"), (6, None, "none"), (12, 64, "singles")])
def test_a_trace_is_played_to_its_solution(size, clues, logic, keep_wrong):
    puzzles, solutions = generated(10, size=size, clues=clues)
    traced = sudolane.trace(puzzles, logic=logic, text=True)
    reviewed = sudolane.review(puzzles, traced.texts, keep_wrong=keep_wrong)
    assert all(reviewed.done)
    for index, solution in enumerate(solutions):
        moves = [event for event in traced.dicts(index) if event["event"] in ("place", "guess")]
        cells = [[int(number) - 1 for number in move["cell"][1:].split("c")] for move in moves]
        wanted = [int(solution[row * size + column], 17) for row, column in cells]
        first = next((at for at, move in enumerate(moves) if move["digit"] != wanted[at]), None)
        assert (len(reviewed.verdicts[index]), reviewed.first_error[index]) == (len(moves), first)


def test_the_reasons_of_an_explanation_are_no_moves():
    puzzles = (ROOT / "data" / "hard.txt").read_text().split()[:8] + generated(20)[0]
    command = [sys.executable, "-m", "sudolane", "explain"]
    text = subprocess.run(command, input="\n".join(puzzles), capture_output=True, text=True, check=True).stdout
    reviewed = sudolane.review(puzzles, text.strip().split("\n\n"))
    assert reviewed.first_error == [None] * len(puzzles)
    assert reviewed.placed == [puzzle.count(".") for puzzle in puzzles]


def test_a_bad_puzzle_keeps_its_place_in_a_review():
    reviewed = sudolane.review([PUZZLE, "11" + "." * 14, "123"], ["r1c3=2 r1c1=1"] * 3)
    assert reviewed.verdicts == [["right", "clash"], None, None]
    assert (reviewed.techniques[0], list(reviewed.errors)) == (["naked single", None], [1, 2])
    assert sudolane.review(PUZZLE, "No.").verdicts == ["unreadable"]


def test_guessing_earns_about_nothing():
    (puzzles, solutions), rng = generated(200, size=6), random.Random(1)

    def filled(puzzle, choose):
        candidates = sudolane.Game(puzzle).candidates
        return "".join(
            clue.strip(".") or str(choose(candidates[at // 6 + 1, at % 6 + 1])) for at, clue in enumerate(puzzle)
        )

    for choose, most in ((lambda _: 1, 0.01), (lambda _: rng.randint(1, 6), 0.01), (min, 0.05)):
        assert np.mean(rewards.partial_credit([filled(puzzle, choose) for puzzle in puzzles], puzzles)) < most
    assert rewards.partial_credit(solutions, puzzles) == [1] * 200


def test_listing_repeating_or_taking_back_moves_does_not_pay():
    cells = [(f"r{at // 4 + 1}c{at % 4 + 1}", SOLUTION[at]) for at in range(16) if PUZZLE[at] == "."]
    replies = [
        " ".join(f"{cell}={digit}" for cell, digit in cells),
        "place 4 in r1c1, take back 4 in r1c1, " * 9 + "r1c1=4",
        " ".join(f"{cell}={digit}" for cell, _ in cells for digit in "1234"),
        " ".join(f"{cell}: {digit}, 1, 2" for cell, digit in cells),
        "r1c1=4 " * 10,
    ]
    assert rewards.step_reward(replies, [PUZZLE] * 5) == [1, 0.1, 0, 0, 0]


@pytest.mark.filterwarnings("ignore:these clues clash")
@pytest.mark.parametrize("reward", [rewards.all_or_nothing, rewards.partial_credit, rewards.step_reward])
def test_a_wrong_set_up_raises(reward):
    with pytest.raises(ValueError, match="index 1 has no solution"):
        reward(["", ""], [PUZZLE, "2" + PUZZLE[1:]])
    for tall in generated(10, box=(3, 2))[0]:
        with pytest.raises(ValueError, match="lie the other way"):
            reward([""], [tall])
        assert reward([""], [tall], sizing={"box": (3, 2)}) == [0]
    if reward is not rewards.all_or_nothing:
        with pytest.raises(ValueError, match="a full grid"):
            reward([SOLUTION], [SOLUTION])


def test_the_verl_layout_tells_the_reward_how_its_boxes_lie():
    sudolane.generate_file(5, "tall.csv", box=(3, 2), seed=1)
    sudolane.export_file("tall.csv", "data", "verl", box=(3, 2), test_fraction=0)
    rows = pq.read_table("data/train.parquet").to_pylist()
    assert [row["prompt"][0]["role"] for row in rows] == ["user"] * 5
    for row in rows:
        truth = row["reward_model"]["ground_truth"]
        assert rewards.compute_score(row["data_source"], row["solution"], truth, row["extra_info"], partial=True) == 1


def test_the_example_environment_pays_1_for_a_perfect_game_and_nothing_for_a_loop():
    environment = runpy.run_path(str(ROOT / "examples" / "environment.py"))["SudokuEnvironment"]()
    environment.reset(seed=1)
    hint = environment.game.hint()
    moves = [str(hint), f"take back {hint.digit} in r{hint.row}c{hint.column}"]
    assert sum(environment.step(move)[1] for move in moves) == 0
    steps = [environment.step(str(hint)) for hint in iter(environment.game.hint, None)]
    assert (sum(step[1] for step in steps), steps[-1][2]) == (pytest.approx(1), True)

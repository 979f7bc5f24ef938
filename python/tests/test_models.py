"""Marks, rewards, prompts and traces."""

import importlib.util
import json
import math
import random
import subprocess
import sys
from types import SimpleNamespace as Object

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudolane
from sudolane import rewards

# The four blanks can be filled in two ways.
AMBIGUOUS, FIRST, SECOND = "..343412..434321", "1234341221434321", "2134341212434321"
STYLES = ["line", "rows", "spaced", "list", "markdown", "boxed", "latex"]


def chat(reply):
    return [{"role": "user", "content": f"An example: {SECOND}"}, {"role": "assistant", "content": reply}]


def plain_marks(puzzle, label, grid, box):
    side = len(grid)
    boxes = grid.reshape(side // box[0], box[0], side // box[1], box[1]).swapaxes(1, 2).reshape(side, side)
    units = [[digit for digit in unit if digit] for unit in [*grid, *grid.T, *boxes]]
    conflicts = sum(len(unit) - len(set(unit)) for unit in units)
    kept, right = (grid == puzzle)[puzzle > 0].all(), grid == label
    return [
        kept and grid.all() and not conflicts,
        right.all(),
        kept,
        right.mean(),
        right[puzzle == 0].mean(),
        conflicts,
    ]


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_marks_agree_with_plain_python(box):
    side, rng = math.prod(box), np.random.default_rng(1)
    made = sudolane.generate(10, seed=1, box=box)
    puzzles, labels = (cells.repeat(20, 0).reshape(-1, side, side) for cells in (made.puzzles, made.solutions))
    grids = np.where(rng.random(labels.shape) < 1 / side**2, rng.integers(0, side + 1, labels.shape), labels)
    marks = sudolane.score(puzzles, grids, box=box)
    found = [marks.valid, marks.exact, marks.givens_kept, marks.cell_accuracy, marks.blank_accuracy, marks.conflicts]
    expected = [plain_marks(*row, box) for row in zip(puzzles, labels, grids, strict=True)]
    assert np.allclose(np.array(found).T, expected)
    assert 0 < marks.means["valid"] == marks.valid.mean() < 1


@pytest.mark.parametrize("size", [4, 6, 9, 16])
@pytest.mark.parametrize("style", STYLES)
def test_every_style_is_read_back_from_a_reply(size, style):
    solutions = sudolane.generate(2, seed=1, size=size, clues=size * size - 1).solutions
    replies = [f"Step 1: think.\n\n{text}\n\nDone." for text in sudolane.render(solutions, style)]
    assert sudolane.score(solutions, replies).means["exact"] == 1


@pytest.mark.parametrize(
    "form", [list, tuple, iter, pd.Series, pl.Series, pa.array, lambda items: np.array(items, object)]
)
def test_replies_and_chats_come_in_any_kind_of_column(form):
    replies = [f"<answer>{FIRST}</answer>", "I give up", None]
    for items in (replies, [chat(reply) for reply in replies]):
        marks = sudolane.score([AMBIGUOUS] * 3, form(items))
        assert (marks.parsed, marks.exact) == ([True, False, False], [True, False, False])


def test_one_puzzle_takes_one_prediction():
    parts = [{"type": "text", "text": FIRST}]
    for prediction in (
        FIRST,
        FIRST.encode(),
        chat(FIRST),
        chat(parts),
        [*map(int, FIRST)],
        np.array([*map(int, FIRST)]),
    ):
        assert sudolane.score(AMBIGUOUS, prediction).valid is True
    assert sudolane.score(AMBIGUOUS, chat(FIRST)[:1]).parsed is False


def test_labels_decide_exact_and_bad_puzzles_count_in_no_mean():
    marks = sudolane.score([AMBIGUOUS, AMBIGUOUS, "123"], [SECOND] * 3, [SECOND, None, SECOND])
    assert (marks.scored, marks.valid, marks.exact) == ([True, True, False], [True, True, False], [True, False, False])
    assert (marks.means["exact"], list(marks.errors)) == (0.5, [2])
    for predictions, labels in (([FIRST], None), ([FIRST] * 2, [FIRST])):
        with pytest.raises(ValueError, match="for 2 puzzles"):
            sudolane.score([AMBIGUOUS] * 2, predictions, labels)
    assert sudolane.score([], []).valid == []


def test_arrays_may_be_tokens_triples_or_padded():
    made = sudolane.generate(5, seed=2)
    cells = np.broadcast_to(np.arange(81), (5, 81))
    triples = np.stack([cells // 9, cells % 9, made.solutions], -1)[:, ::-1]
    padded = np.concatenate([made.solutions + 1, np.zeros((3, 81), np.uint8)])
    for array in (made.solutions - 1, made.solutions.astype(float), padded, triples, triples.reshape(5, 243)):
        assert sudolane.score(made.puzzles, array).exact.all()
    assert not sudolane.score(made.puzzles, made.solutions.astype(int) + 256).cell_accuracy.any()
    with pytest.raises(ValueError, match="argmax"):
        sudolane.score(made.puzzles, np.zeros((5, 81, 9)))


def test_no_reply_raises_an_error():
    pieces, rng = (
        ["<think>", "</think>", "<answer>", "\\boxed{", "\ud800", "\0", "1", "|", "\n", " ", "é"],
        random.Random(3),
    )
    replies = ["".join(rng.choices(pieces, k=60)) for _ in range(500)] + [7, 1.5, [], [[1], 2]]
    assert not any(sudolane.score([AMBIGUOUS] * len(replies), replies).valid)


def test_the_objects_of_chat_apis_are_read_and_others_raise():
    blocks = [Object(type="thinking", thinking=SECOND), Object(type="text", text=FIRST)]
    message = Object(role="assistant", content=FIRST, reasoning=SECOND)
    output = [Object(type="reasoning", summary=[]), Object(type="message", role="assistant", content=blocks[1:])]
    replies = [Object(type="message", role="assistant", content=blocks), blocks, message]
    replies += [Object(choices=[Object(message=message)]), Object(output=output, text=Object(format=None))]
    assert sudolane.score([AMBIGUOUS] * 5, replies).exact == [True] * 5
    assert sudolane.score(AMBIGUOUS, Object(role="assistant", content=None, reasoning=FIRST)).parsed is False
    typed = [{"type": "human", "content": SECOND}, {"type": "ai", "content": FIRST}]
    assert sudolane.score([AMBIGUOUS] * 2, [typed, {"output": None, "content": FIRST}]).exact == [True] * 2
    strangers = ([*chat(FIRST)[:1], {"role": "bot", "content": FIRST}], {"error": None, "draft": FIRST}, [object()])
    for unknown in (object(), {}, [{}], {"draft": FIRST}, Object(content=object()), *strangers):
        with pytest.raises(TypeError, match="index 1"):
            sudolane.score([AMBIGUOUS] * 2, [FIRST, unknown])
    with pytest.raises(ValueError, match="2 choices"):
        sudolane.score(AMBIGUOUS, Object(choices=[Object(message=message)] * 2))


def test_a_list_of_rows_is_one_grid_and_a_list_of_samples_raises():
    rows = [FIRST[at : at + 4] for at in range(0, 16, 4)]
    assert sudolane.score([AMBIGUOUS] * 2, [rows, [f"<answer>{FIRST}</answer>"]]).exact == [True] * 2
    for samples in ([FIRST, "I give up"], [FIRST, SECOND]):
        with pytest.raises(ValueError, match="2 choices"):
            sudolane.score([AMBIGUOUS], [samples])


def test_a_malformed_label_is_named_and_a_missing_one_is_not():
    marks = sudolane.score([AMBIGUOUS] * 3, [FIRST] * 3, [FIRST[1:], None, ""])
    assert (marks.exact, list(marks.errors)) == ([True] * 3, [0])


@pytest.mark.parametrize("form", [iter, np.array, pl.Series, pa.array, lambda items: pd.Series(items, index=[1, 0])])
def test_rewards_pair_columns_of_any_kind_by_position(form):
    made = sudolane.generate(2, seed=1, text=True)
    assert rewards.all_or_nothing(form(made.solutions), made.puzzles) == [1, 1]
    assert rewards.all_or_nothing(made.solutions, form(made.puzzles)) == [1, 1]


def test_null_cells_of_plain_lists_are_blanks_and_predictions_may_be_a_memoryview():
    made = sudolane.generate(2, seed=1)
    puzzles = [[digit or None for digit in puzzle] for puzzle in made.puzzles.tolist()]
    assert sudolane.score(puzzles, memoryview(made.solutions)).exact.all()


def test_a_wrong_label_is_named_and_not_used():
    marks = sudolane.score([AMBIGUOUS], [FIRST], ["4321214334121234"])
    assert (marks.exact, marks.errors) == ([True], {0: "the label does not solve the puzzle"})


@pytest.mark.parametrize("reward", [rewards.all_or_nothing, rewards.partial_credit])
def test_any_solution_earns_full_marks_and_cheating_earns_nothing(reward):
    ignores_clues = "4321214334121234"
    cheats = [AMBIGUOUS, f"<answer>{AMBIGUOUS}</answer>", ignores_clues, f"{FIRST}\n{SECOND}\n{ignores_clues}"]
    cheats += [f"<think>{FIRST}</think>", f"<answer>{FIRST}</answer><answer>{ignores_clues}</answer>"]
    completions = [chat(reply)[1:] for reply in (FIRST, SECOND, *cheats)]
    found = reward(prompts=None, completions=completions, puzzle=[AMBIGUOUS] * 8, size=[4] * 8, trainer_state=None)
    assert found == [1, 1] + [0] * len(cheats)


def test_partial_credit_counts_blanks_at_mixed_sizes():
    made = sudolane.generate(1, seed=3)
    puzzles = [AMBIGUOUS, *sudolane.render(made.puzzles, "line")]
    replies = ["123434122.434321", *sudolane.render(made.solutions, "boxed")]
    assert (rewards.partial_credit(replies, puzzles), rewards.all_or_nothing(replies, puzzles)) == ([0.75, 1], [0, 1])
    with pytest.raises(ValueError, match="index 1 is malformed"):
        rewards.all_or_nothing(replies, [AMBIGUOUS, "123"])


def test_verl_can_load_the_file_by_its_path():
    spec = importlib.util.spec_from_file_location("custom_module", rewards.__file__)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    for truth, extra in (
        (AMBIGUOUS, None),
        ({"puzzle": AMBIGUOUS}, {}),
        (FIRST, {"puzzle": AMBIGUOUS}),
        (SECOND, None),
    ):
        assert module.compute_score(data_source="", solution_str=SECOND, ground_truth=truth, extra_info=extra) == 1
    assert module.compute_score("", "123434122.434321", AMBIGUOUS, partial=True) == 0.75
    with pytest.raises(ValueError, match="choose one"):
        module.compute_score("", FIRST, AMBIGUOUS, partial=True, steps=True)


def test_render_gives_text_in_the_form_that_came():
    assert sudolane.render(AMBIGUOUS, blank="_") == "_ _ 3 4\n3 4 1 2\n_ _ 4 3\n4 3 2 1"
    assert sudolane.render([AMBIGUOUS, "123"], "line") == [AMBIGUOUS, None]
    assert sudolane.render(pd.Series([AMBIGUOUS], [7]), "line").to_dict() == {7: AMBIGUOUS}
    with pytest.raises(ValueError, match="the styles are"):
        sudolane.render(AMBIGUOUS, "fancy")


def test_arrays_take_the_symbols_that_are_asked_for():
    grid = np.array([[*map(int, FIRST)]])
    assert sudolane.render(grid, "line", symbols="A-P") == ["ABCDCDABBADCDCBA"]
    assert sudolane.score(grid, ["It is ABCD CDAB BADC DCBA"], symbols="A-P").exact.all()


def test_files_of_other_tools_are_marked_and_the_results_have_types(tmp_path):
    data, replies, out = (tmp_path / f"{name}.parquet" for name in ("data", "replies", "out"))
    pl.DataFrame({"puzzle": [AMBIGUOUS] * 3, "level": [1, 2, 2]}).write_parquet(data)
    grid = [*map(int, FIRST)]
    for column in ([FIRST, None, "no"], [chat(FIRST), None, chat("no")], [grid, None, grid[1:]]):
        pq.write_table(pa.table({"id": [1, 2, 3], "response": column}), replies)
        summary = sudolane.score_file(data, replies, out, per_row=True, size=4)
        assert (summary["scored"], summary["unreadable"], summary["prediction_column"]) == (3, 2, "response")
        assert pl.read_parquet(out)["level", "valid", "conflicts"].rows() == [(1, True, 0), *[(2, False, None)] * 2]
    sudolane.score_file(data, replies, out, by="level:2", where="blanks=4", size=4)
    assert pl.read_parquet(out)["value", "scored", "valid"].rows() == [("<2", 1, 1), (">=2", 2, 0), ("all", 3, 1 / 3)]
    np.savez_compressed(tmp_path / "saved.npz", preds=np.array([grid] * 3 + [[0] * 16]) + 1)
    assert sudolane.score_file(data, tmp_path / "saved.npz", size=4)["valid"] == 1

    sudolane.trace_file(data, out, size=4)
    events = [
        {key: value for key, value in event.items() if value} for event in pq.read_table(out)["events"][0].as_py()
    ]
    assert events == sudolane.trace(AMBIGUOUS).dicts()


def test_traces_are_those_of_the_command():
    puzzles = [*sudolane.render(sudolane.generate(12, seed=4).puzzles, "line"), "123"][::-1]
    command = [sys.executable, "-m", "sudolane", "trace", "--seed=5", "--max-steps=150", "--format=jsonl"]
    text = "puzzle\n" + "\n".join(puzzles)
    ran = subprocess.run([*command, "--select=events,text,solution,status"], input=text, capture_output=True, text=True)
    rows = [json.loads(line) for line in ran.stdout.splitlines()]
    traced = sudolane.trace(puzzles, seed=5, max_steps=150, text=True)
    assert [traced.dicts(index) for index in range(13)] == [row["events"] or [] for row in rows]
    for key, values in (("text", traced.texts), ("solution", traced.solutions), ("status", traced.status)):
        assert values == [row[key] for row in rows]
    assert set(traced.events[:, 0]) == set(range(len(traced.KINDS)))
    assert traced.offsets[-1] == len(traced.events)

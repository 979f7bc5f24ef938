"""Rewards for reinforcement learning, with the signatures that TRL and verl call.

Each is from 0 to 1. A reply's answer is found as `sudolane.score` finds it, and its moves as `sudolane.review` does.
Any solution earns 1, and a wrong digit cancels a right one. No text raises an error, but a wrong set-up does.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

# verl loads this file by its path, outside the package.
import sudolane
from sudolane._forms import read
from sudolane._keywords import checked
from sudolane._options import Sizing, notation
from sudolane._replies import items_of

__all__ = ["all_or_nothing", "compute_score", "partial_credit", "step_reward"]


def all_or_nothing(
    completions: Sequence[Any], puzzle: Sequence[Any], *, sizing: Sizing | None = None, **columns: Any
) -> list[float]:
    """For TRL: 1 for each completion that solves its puzzle, and otherwise 0.

    Args:
        completions: Raw replies, or lists of chat messages.
        puzzle: The dataset's column of that name. Sizes may be mixed.
        sizing: The `size`, `box` and `symbols` of `solve`, where the puzzles do not tell.
        **columns: Whatever else the trainer passes. It is ignored.

    Raises:
        ValueError: A puzzle is malformed or has no solution, or its boxes lie the other way.
    """
    return _rewards(_solved, puzzle, completions, sizing)


def partial_credit(
    completions: Sequence[Any], puzzle: Sequence[Any], *, sizing: Sizing | None = None, **columns: Any
) -> list[float]:
    """As `all_or_nothing`, but an answer that keeps the givens earns (right blanks - wrong ones) / blanks.

    Raises:
        ValueError: As for `all_or_nothing`, or a puzzle has no blank.
    """
    return _rewards(_credit, puzzle, completions, sizing)


def step_reward(
    completions: Sequence[Any], puzzle: Sequence[Any], *, sizing: Sizing | None = None, **columns: Any
) -> list[float]:
    """As `partial_credit`, for moves: (right moves left on the board - moves that were not right) / blanks.

    A wrong move costs even if it is taken back, so trying each digit of a cell earns nothing.
    """
    return _rewards(_steps, puzzle, completions, sizing)


def compute_score(
    data_source: Any,
    solution_str: str,
    ground_truth: Any,
    extra_info: Mapping[str, Any] | None = None,
    *,
    partial: bool = False,
    steps: bool = False,
    sizing: Sizing | None = None,
    **others: Any,
) -> float:
    """For verl: the reward of one reply, by default as `all_or_nothing` gives it.

    Args:
        data_source: It is ignored.
        solution_str: The reply.
        ground_truth: The puzzle, or a mapping with the key "puzzle". A full grid is a puzzle that only itself solves.
        extra_info: If it has the key "puzzle", that is the puzzle, and `ground_truth` is free to be the solution. Its
            "box_rows", "box_columns" and "symbols" stand in for `sizing`.
        partial: Whether to give `partial_credit`.
        steps: Whether to give `step_reward`.
        sizing: As for `all_or_nothing`.
        **others: Whatever else the trainer passes. It is ignored.
    """
    if partial and steps:
        raise ValueError("partial and steps are two rewards; choose one")
    holders = (each for each in (extra_info, ground_truth) if isinstance(each, Mapping))
    puzzle = next((holder["puzzle"] for holder in holders if holder.get("puzzle") is not None), ground_truth)
    if sizing is None and extra_info and extra_info.get("box_rows"):
        sizing = {"box": (extra_info["box_rows"], extra_info["box_columns"]), "symbols": extra_info.get("symbols")}
    reward = _steps if steps else _credit if partial else _solved
    return _rewards(reward, [puzzle], [solution_str], sizing)[0]


class _Group(NamedTuple):
    """Puzzles of one size that have solutions, as rows of digits."""

    indices: list[int]
    puzzles: Any
    solutions: Any
    replies: list[Any]
    sizing: Sizing

    def blanks(self) -> Any:
        blanks = np.count_nonzero(self.puzzles == 0, axis=(1, 2))
        if not blanks.all():
            index = self.indices[blanks.argmin()]
            raise ValueError(f"the puzzle at index {index} is a full grid; give the puzzle, not its solution")
        return blanks

    def marks(self) -> sudolane.Scored:
        return sudolane.score(self.puzzles, self.replies, self.solutions, threads=1, **self.sizing)


def _solved(group: _Group) -> Any:
    return group.marks().valid


def _credit(group: _Group) -> Any:
    group.blanks()
    return group.marks().credit


def _steps(group: _Group) -> Any:
    reviewed = sudolane.review(group.puzzles, group.replies, threads=1, **group.sizing)
    errors = [len(verdicts) - verdicts.count("right") for verdicts in reviewed.verdicts]
    return np.maximum(np.subtract(reviewed.placed, errors), 0) / group.blanks()


def _rewards(
    reward: Callable[[_Group], Any], puzzles: Sequence[Any], replies: Sequence[Any], sizing: Sizing | None
) -> list[float]:
    puzzles, replies = items_of(puzzles, "puzzle"), items_of(replies, "completions")
    if len(replies) != len(puzzles):
        raise ValueError(f"there are {len(replies)} completions for {len(puzzles)} puzzles")
    # One call marks grids of one size, and a curriculum mixes them.
    by_size: defaultdict[int, list[int]] = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        if not hasattr(puzzle, "__len__"):
            raise ValueError(f"the puzzle at index {index} is {puzzle!r}; read the column as text")
        by_size[len(puzzle)].append(index)
    rewards = np.zeros(len(puzzles))
    for indices in by_size.values():
        rewards[indices] = reward(_checked_group(indices, puzzles, replies, sizing or {}))
    return [float(each) for each in rewards]


def _checked_group(indices: list[int], puzzles: Sequence[Any], replies: Sequence[Any], stated: Sizing) -> _Group:
    batch = read([puzzles[index] for index in indices], notation(checked(Sizing, stated)))
    if batch.errors:
        at, cause = min(batch.errors.items())
        raise ValueError(f"the puzzle at index {indices[at]} is malformed: {cause}")
    rows, columns = box = batch.notation.box or (3, 3)
    grids = batch.digits().reshape(-1, rows * columns, rows * columns)
    solved = sudolane.solve(grids, box=box, threads=1)
    for at in np.flatnonzero(solved.status != "unique").tolist():
        is_unsolvable = solved.status[at] == "unsolvable"
        if rows != columns and (is_unsolvable or not stated.get("box")):
            other = sudolane.solve(grids[at : at + 1], box=(columns, rows), threads=1).status[0]
            if other == "unique" or (is_unsolvable and other == "multiple"):
                way_out = f"pass sizing={{'box': {(columns, rows)}}}"
                raise ValueError(f"the boxes of the puzzle at index {indices[at]} lie the other way; {way_out}")
        if is_unsolvable:
            raise ValueError(f"the puzzle at index {indices[at]} has no solution")
    sizing: Sizing = {"box": box, "symbols": batch.notation.symbols}
    return _Group(indices, grids, solved.solutions, [replies[index] for index in indices], sizing)

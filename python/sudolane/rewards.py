"""Rewards for reinforcement learning, with the signatures that TRL and verl call.

A reply's answer is found as `sudolane.score` finds it, so only one of its grids counts. Any solution earns 1. Partial
credit is the share of the blanks that are right, and 0 for a grid that changes a given.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

# verl loads this file by its path, outside the package.
import sudolane
from sudolane._arguments import Sizing

__all__ = ["all_or_nothing", "compute_score", "partial_credit"]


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
        ValueError: A puzzle is malformed. No completion raises an error.
    """
    return _rewards(puzzle, completions, False, sizing)


def partial_credit(
    completions: Sequence[Any], puzzle: Sequence[Any], *, sizing: Sizing | None = None, **columns: Any
) -> list[float]:
    """As `all_or_nothing`, but a grid that keeps the givens earns the share of the blanks that it has right."""
    return _rewards(puzzle, completions, True, sizing)


def compute_score(
    data_source: Any,
    solution_str: str,
    ground_truth: Any,
    extra_info: Mapping[str, Any] | None = None,
    *,
    partial: bool = False,
    sizing: Sizing | None = None,
    **others: Any,
) -> float:
    """For verl: the reward of one reply.

    Args:
        data_source: It is ignored.
        solution_str: The reply.
        ground_truth: The puzzle, or a mapping with the key "puzzle". A full grid is a puzzle that only itself solves.
        extra_info: If it has the key "puzzle", that is the puzzle, and `ground_truth` is free to be the solution.
        partial: Whether to give partial credit.
        sizing: As for `all_or_nothing`.
        **others: Whatever else the trainer passes. It is ignored.
    """
    holders = (each for each in (extra_info, ground_truth) if isinstance(each, Mapping))
    puzzle = next((holder["puzzle"] for holder in holders if holder.get("puzzle") is not None), ground_truth)
    return _rewards([puzzle], [solution_str], partial, sizing)[0]


def _rewards(puzzles: Sequence[Any], replies: Sequence[Any], is_partial: bool, sizing: Sizing | None) -> list[float]:
    if len(replies) != len(puzzles):
        raise ValueError(f"there are {len(replies)} completions for {len(puzzles)} puzzles")
    # One call marks grids of one size, and a curriculum mixes them.
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        if not hasattr(puzzle, "__len__"):
            raise ValueError(f"the puzzle at index {index} is {puzzle!r}; read the column as text")
        groups[len(puzzle)].append(index)
    rewards = [0.0] * len(puzzles)
    for indices in groups.values():
        own_puzzles, own_replies = [puzzles[index] for index in indices], [replies[index] for index in indices]
        marks = sudolane.score(own_puzzles, own_replies, threads=1, **(sizing or {}))
        for at, cause in marks.errors.items():
            raise ValueError(f"the puzzle at index {indices[at]} is malformed: {cause}")
        for at, index in enumerate(indices):
            if marks.valid[at]:
                rewards[index] = 1.0
            elif is_partial and marks.givens_kept[at] and marks.blank_accuracy[at] > 0:
                rewards[index] = float(marks.blank_accuracy[at])
    return rewards

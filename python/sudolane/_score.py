"""Marking a model's predictions."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch, Digits, is_list
from ._forms import read
from ._keywords import options_of
from ._options import InMemory, notation
from ._replies import items_of, texts_of

Tokens: TypeAlias = Literal["digits", "hrm", "classes"]


@dataclass(frozen=True, eq=False)
class Scored:
    """The marks of `score`. All but `means` and `errors` have the form of the puzzles, with an entry for each.

    Attributes:
        scored: Whether the row was marked. A puzzle that is malformed, or has no solution, is not. Its
            accuracies are NaN, its other marks are False or 0, and it counts in no mean.
        parsed: Whether the prediction holds an answer. If not, it is wrong in every cell.
        valid: Whether it solves the puzzle: the fair mark where there are several solutions.
        exact: Whether it equals the label.
        givens_kept: Whether it keeps every given.
        cell_accuracy: The share of its cells that equal the label's.
        blank_accuracy: The same for the cells that the puzzle leaves blank.
        credit: The same, but a wrong digit cancels a right one. It is 1 for any solution, and 0 if a given is changed.
        conflicts: How often one of its rows, columns or boxes repeats a digit.
        means: Each of those eight by name, as the command gives it. The accuracies are means over cells, and
            the conflicts over the parsed predictions.
        errors: The cause for the position of each malformed puzzle and each wrong label.
    """

    scored: Any
    parsed: Any
    valid: Any
    exact: Any
    givens_kept: Any
    cell_accuracy: Any
    blank_accuracy: Any
    credit: Any
    conflicts: Any
    means: dict[str, float]
    errors: dict[int, str]


class Score(InMemory, total=False):
    tokens: Annotated[
        Tokens | None,
        """What an array's numbers mean: "digits" from 1, "hrm" from 2 or "classes" from 0. Detected by default.""",
    ]


@options_of("score")
def score(puzzles: object, predictions: object, labels: object = None, **options: Unpack[Score]) -> Scored:
    """Mark one prediction for each puzzle.

    Args:
        puzzles: As for `solve`.
        predictions: A list or column of grids, raw replies, chat messages or an SDK's responses, or an array of tokens.
            A reply's thoughts are removed. Its answer is then in its last `<answer>` tag or `\\boxed{}` that holds
            anything, or else is its last full grid. No text raises an error. An array may be padded, and may hold
            (row, column, digit) triples.
        labels: The right solutions, in any form that puzzles may have. A puzzle with no right one is solved.

    Raises:
        TypeError: As for `solve`, or the predictions are not a collection, or one is an object that is no message.
        ValueError: As for `solve`, or the numbers of puzzles, predictions and labels differ, or one prediction is
            several samples.
    """
    batch = read(puzzles, notation(options))
    answers = _tokens_or_replies([predictions] if batch.is_single else predictions, batch.cells)
    table = np.empty((len(_native.MARKS), len(batch)))
    label_cells, malformed_labels = _labels(labels, batch)
    means, wrong_labels = _native.score(batch, answers, options, label_cells, table)
    marks = dict(zip(_native.MARKS, table, strict=True))
    columns = {name: marks[name] == 1 for name in ("parsed", "valid", "exact", "givens_kept")}
    columns |= {name: marks[name] for name in ("cell_accuracy", "blank_accuracy", "credit")}
    columns |= {"scored": ~np.isnan(marks["parsed"]), "conflicts": np.nan_to_num(marks["conflicts"]).astype(np.int64)}
    values = {name: batch.values(column) for name, column in columns.items()}
    errors = dict.fromkeys(wrong_labels, "the label does not solve the puzzle") | malformed_labels | batch.errors
    return Scored(**values, means=dict(zip(_native.MARKS, means, strict=True)), errors=errors)


def _labels(labels: object, puzzles: Batch) -> tuple[Digits, dict[int, str]]:
    """Their cells, with zeros for those that are missing or malformed, and the causes for the malformed ones."""
    if labels is None:
        return np.zeros(puzzles.rows.shape, np.uint8), {}
    given = read(labels, puzzles.notation)
    if len(given) != len(puzzles):
        raise ValueError(f"there are {len(given)} labels for {len(puzzles)} puzzles")
    cells = _bytes(given.rows)
    cells[puzzles.malformed() | given.malformed()] = 0
    if_missing = read([None], puzzles.notation).errors[0]
    return cells, {row: f"the label is malformed: {why}" for row, why in given.errors.items() if why != if_missing}


def _bytes(array: NDArray[Any]) -> Digits:
    """A number that is not whole, or does not fit, becomes one that is no digit."""
    with np.errstate(invalid="ignore"):
        narrow = array.astype(np.uint8, order="C")
    narrow[narrow != array] = 255
    return narrow


def _tokens_or_replies(predictions: Any, cells: int) -> Digits | list[str]:
    items = items_of(predictions, "predictions")
    array = _numbers(items)
    return texts_of(items, cells) if array is None else _bytes(array.reshape(len(array), np.prod(array.shape[1:])))


def _numbers(predictions: Any) -> NDArray[Any] | None:
    """The predictions as one array, if they are all grids of numbers."""
    if isinstance(predictions, list) and not all(is_list(item) or hasattr(item, "__array__") for item in predictions):
        return None
    try:
        array = np.asarray(predictions)
    except ValueError:
        return None
    return array if array.dtype.kind in "iuf" and array.ndim > 1 and array[:1].size > 0 else None

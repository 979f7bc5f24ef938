"""Marking a model's predictions."""

import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Paths, Sizing, StrPath, notation, paths, thread_count
from ._batch import Batch, Digits, as_text, is_list, is_missing
from ._files import Streaming, Summary, column_name, run
from ._forms import read
from ._table import Where, filters

Tokens: TypeAlias = Literal["digits", "hrm", "classes"]

_MODEL_ROLES = ("assistant", "gpt", "model")


@dataclass(frozen=True, eq=False)
class Scored:
    """The marks of `score`. All but `means` and `errors` have the form of the puzzles, with an entry for each.

    Attributes:
        scored: Whether the row was marked. A puzzle that is malformed, or has no label and no solution, is not. Its
            accuracies are NaN, its other marks are False or 0, and it counts in no mean.
        parsed: Whether the prediction holds a grid. If not, it is wrong in every cell.
        valid: Whether it solves the puzzle: the fair mark where there are several solutions.
        exact: Whether it equals the label.
        givens_kept: Whether it keeps every given.
        cell_accuracy: The share of its cells that equal the label's.
        blank_accuracy: The same for the cells that the puzzle leaves blank.
        conflicts: How often one of its rows, columns or boxes repeats a digit.
        means: Each of those seven by name, as the command gives it. The accuracies are means over cells, and
            the conflicts over the parsed predictions.
        errors: The cause for the position of each malformed puzzle.
    """

    scored: Any
    parsed: Any
    valid: Any
    exact: Any
    givens_kept: Any
    cell_accuracy: Any
    blank_accuracy: Any
    conflicts: Any
    means: dict[str, float]
    errors: dict[int, str]


def score(
    puzzles: object,
    predictions: object,
    labels: object = None,
    *,
    tokens: Tokens | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Scored:
    """Mark one prediction for each puzzle.

    Args:
        puzzles: As for `solve`.
        predictions: A list or column of grids, raw replies or lists of chat messages, or an array of tokens. The
            answer of a reply is its last full grid, looked for first in its last `<answer>` tag or `\\boxed{}`, and
            never in a `<think>` block. No reply raises an error. An array may be padded, and may hold (row, column,
            digit) triples.
        labels: The right solutions, in any form that puzzles may have. A puzzle with none that is full is solved.
        tokens: What an array's numbers mean: "digits" from 1, "hrm" from 2 or "classes" from 0. By default it is
            detected.
        threads: As for `solve`.
        **sizing: As for `solve`.

    Raises:
        TypeError: As for `solve`, or the predictions are not a collection.
        ValueError: As for `solve`, or the numbers of puzzles, predictions and labels differ.
    """
    batch = read(puzzles, notation(**sizing))
    is_single = np.ndim(batch.values(np.zeros(len(batch)))) == 0
    answers = _tokens_or_replies([predictions] if is_single else predictions)
    table = np.empty((len(_native.MARKS), len(batch)))
    means = _native.score(batch, answers, tokens, _labels(labels, batch), table, thread_count(threads))
    marks = dict(zip(_native.MARKS, table, strict=True))
    columns = {name: marks[name] == 1 for name in ("parsed", "valid", "exact", "givens_kept")}
    columns |= {name: marks[name] for name in ("cell_accuracy", "blank_accuracy")}
    columns |= {"scored": ~np.isnan(marks["parsed"]), "conflicts": np.nan_to_num(marks["conflicts"]).astype(np.int64)}
    values = {name: batch.values(column) for name, column in columns.items()}
    return Scored(**values, means=dict(zip(_native.MARKS, means, strict=True)), errors=batch.errors)


def score_file(
    inputs: Paths,
    predictions: StrPath,
    output: StrPath | None = None,
    *,
    by: str | None = None,
    where: Where = (),
    full: bool = False,
    join: bool = False,
    per_row: bool = False,
    prediction_column: str | int | None = None,
    label_column: str | int | None = None,
    tokens: Tokens | None = None,
    **options: Unpack[Streaming],
) -> Summary:
    """Mark a file of predictions against a dataset, as `sudolane score` does with the flags of these names.

    The summary holds the marks, and the "groups" of `by`. `output` gets them as a table or, with `per_row`, gets
    those of each prediction. The rest is as for `solve_file`.
    """
    if per_row and output is None:
        raise ValueError("per_row needs an output")
    source = os.fsdecode(predictions), column_name(prediction_column), tokens, bool(join)
    arguments = source, by, (filters(where), bool(full)), column_name(label_column), bool(per_row)
    output = os.devnull if output is None else output
    return run(paths(inputs), output, options, lambda files: _native.score_file(files, *arguments))


def _labels(labels: object, puzzles: Batch) -> Digits:
    if labels is None:
        return np.zeros(puzzles.rows.shape, np.uint8)
    given = read(labels, puzzles.notation).rows
    if len(given) != len(puzzles):
        raise ValueError(f"there are {len(given)} labels for {len(puzzles)} puzzles")
    cells = _bytes(given)
    cells[puzzles.malformed()] = 0
    return cells


def _bytes(array: NDArray[Any]) -> Digits:
    """A number that is not whole, or does not fit, becomes one that is no digit."""
    with np.errstate(invalid="ignore"):
        narrow = array.astype(np.uint8, order="C")
    narrow[narrow != array] = 255
    return narrow


def _tokens_or_replies(predictions: Any) -> Digits | list[str]:
    if isinstance(predictions, str | bytes | Mapping | Set) or not isinstance(predictions, Iterable):
        raise TypeError(f"predictions must be a list, a column or an array, not {type(predictions).__name__}")
    if hasattr(predictions, "to_pylist"):
        predictions = predictions.to_pylist()
    elif hasattr(predictions, "to_list"):
        predictions = predictions.to_list()
    elif not hasattr(predictions, "__array__"):
        predictions = list(predictions)
    array = _numbers(predictions)
    if array is not None:
        return _bytes(array.reshape(len(array), np.prod(array.shape[1:])))
    return [item if type(item) is str else _reply(item) for item in predictions]


def _numbers(predictions: Any) -> NDArray[Any] | None:
    """The predictions as one array, if they are all grids of numbers."""
    if isinstance(predictions, list) and not all(is_list(item) or hasattr(item, "__array__") for item in predictions):
        return None
    try:
        array = np.asarray(predictions)
    except ValueError:
        return None
    return array if array.dtype.kind in "iuf" and array.ndim > 1 and array[:1].size > 0 else None


def _reply(item: Any) -> str:
    """The text that the model wrote. What it was asked may hold the solution of an example."""
    if isinstance(item, str):
        return str(item)
    if isinstance(item, Mapping):
        if _role(item) not in (None, *_MODEL_ROLES):
            return ""
        inner = (item[key] for key in ("content", "text", "value", "message") if key in item)
        return _reply(next(inner, str(item) if _role(item) is None else None))
    if is_list(item) and np.iterable(item) and any(isinstance(part, Mapping) for part in item):
        parts = [part for part in item if isinstance(part, Mapping)]
        if any(map(_role, parts)):
            return _reply(next((message for message in reversed(parts) if _role(message) in _MODEL_ROLES), None))
        spoken = (part.get("text") for part in parts if part.get("type") not in ("thinking", "reasoning"))
        return "\n".join(text for text in spoken if isinstance(text, str))
    if isinstance(item, bytes) or is_list(item) or is_missing(item):
        return as_text(item, 0)
    if hasattr(item, "__array__"):
        return as_text(np.asarray(item), 0)
    # The clients of chat APIs give a message as an object.
    return _reply(item.content) if hasattr(item, "content") else str(item)


def _role(message: Mapping[str, Any]) -> Any:
    return message.get("role", message.get("from"))

"""Puzzles in memory as a table, for the commands that look at a dataset as a whole."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._batch import Batch, Digits, is_missing

Where: TypeAlias = str | Iterable[str] | Mapping[str, Any]

# What a summary says of files and lines.
_OF_FILES = ("columns", "label_columns", "notices", "skipped", "skipped_lines", "resumed_rows", "megabytes_per_second")


class Table:
    """CSV with a row for each puzzle. The caller's columns keep their names, and the others take free ones.

    Only the caller's columns that some key may mean are filled in, since each of their values is a Python object.
    """

    def __init__(self, batch: Batch, threads: int | None, columns: Any = None, keys: Iterable[str] = ()) -> None:
        self.batch, self._threads, keys = batch, threads, [key.strip().lower() for key in keys]
        self._names: list[str] = []
        self._fields: list[list[str]] = []
        self._blocks: list[Digits] = []
        for number, (name, values) in enumerate(_items(columns), 1):
            is_meant = any(key.startswith((str(name).strip().lower(), str(number))) for key in keys)
            self._names.append(str(name))
            self._fields.append(list(map(_field, values)) if is_meant else [""] * len(batch))
            if len(self._fields[-1]) != len(batch):
                raise ValueError(f"the column {name!r} has {len(self._fields[-1])} values, for {len(batch)} puzzles")
        self._puzzle = self._add("puzzle", self._letters(batch))
        powers = 10 ** np.arange(len(str(len(batch))))[::-1]
        self._index = self._add("position", (np.arange(len(batch))[:, None] // powers % 10 + ord("0")).astype(np.uint8))

    def add_labels(self, labels: Batch) -> str:
        """Gives the name of their column."""
        if len(labels) != len(self.batch):
            raise ValueError(f"there are {len(labels)} solutions, for {len(self.batch)} puzzles")
        letters, empty = self._letters(labels), labels.notation.parse([""], False)[2][0]
        letters[[index for index, cause in labels.errors.items() if cause == empty]] = ord(" ")
        return self._add("solution", letters)

    def text(self) -> bytes:
        comma = np.full((len(self.batch), 1), ord(","), np.uint8)
        lines = np.hstack([each for block in self._blocks for each in (block, comma)])
        lines[:, -1] = ord("\n")
        body = lines.tobytes()
        if self._fields:
            rows = zip(*self._fields, body.decode().splitlines(keepends=True), strict=True)
            body = "".join(map(",".join, rows)).encode(errors="replace")
        return (",".join(map(_field, self._names)) + "\n").encode(errors="replace") + body

    def rows(self, *select: str) -> "_native._Table":
        """For the native half, which gives back each row's position and then these columns."""
        return self.text(), self._puzzle, self.batch.notation, [self._index, *select], self._threads

    def _add(self, name: str, block: Digits) -> str:
        while name in self._names:
            name += "_"
        self._names.append(name)
        self._blocks.append(block)
        return name

    def _letters(self, batch: Batch) -> Digits:
        """A malformed row is a cell short."""
        _native.narrow(batch, digits := batch.empty_grids(), self._threads)
        batch.notation.spell_into(digits, letters := batch.empty_grids())
        letters[list(batch.errors), -1] = ord(" ")
        return letters


def _items(columns: Any) -> Iterable[tuple[Any, Any]]:
    if columns is None or hasattr(columns, "items"):
        return () if columns is None else columns.items()
    if names := getattr(columns, "column_names", None) or getattr(columns, "columns", None):
        return ((name, columns[name]) for name in names)
    raise TypeError(f"columns must be a dict or a table, not {type(columns).__name__}")


def _field(value: Any) -> str:
    value = value.as_py() if hasattr(value, "as_py") else value
    if is_missing(value) or (isinstance(value, np.floating) and np.isnan(value)):
        return ""
    text = json.dumps(value, default=str) if isinstance(value, dict | list) else str(value)
    return '"' + text.replace('"', '""') + '"'


def filters(where: Where) -> list[str]:
    if not isinstance(where, Mapping):
        return keys(where)
    return [f"{key}={_range(value)}" for key, value in where.items()]


def _range(value: Any) -> str:
    ends = value if isinstance(value, tuple | list) else [value]
    if ends is value and len(ends) != 2:
        raise ValueError(f"a filter takes one value or a pair (low, high), not {value!r}")
    return "..".join("" if end is None else str(end) for end in ends)


def keys(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def summary_of(text: str) -> dict[str, Any]:
    """Its warnings are raised too, at the place that called the public function."""
    summary = json.loads(text)
    remarks = [notice["detail"] for notice in summary["notices"] if notice["status"] == "warning"]
    summary["warnings"] += remarks
    for warning in summary["warnings"]:
        warnings.warn(warning, stacklevel=3)
    return {key: value for key, value in summary.items() if key not in _OF_FILES}


def lasting(puzzles: Any) -> Any:
    """The puzzles in a form that can be read twice."""
    is_lasting = hasattr(puzzles, "__getitem__") and not isinstance(puzzles, Iterator)
    return list(puzzles) if isinstance(puzzles, Iterable) and not is_lasting else puzzles


def take(puzzles: Any, batch: Batch, indices: Any) -> Any:
    """Some of the caller's own items, in the caller's own kind of container."""
    if isinstance(puzzles, str | bytes) or len(puzzles) != len(batch):
        raise TypeError("this takes many puzzles; put a single one in a list")
    if hasattr(puzzles, "iloc"):
        return puzzles.iloc[indices]
    if hasattr(puzzles, "__array__") and not hasattr(puzzles, "to_pylist"):
        return puzzles[indices]
    return puzzles.take(indices) if hasattr(puzzles, "take") else [puzzles[index] for index in indices.tolist()]

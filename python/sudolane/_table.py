"""Puzzles in memory as a table, for the commands that look at a dataset as a whole."""

import itertools
import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._batch import Batch, is_missing

Where: TypeAlias = str | Iterable[str] | Mapping[str, Any]
Columns: TypeAlias = Mapping[str, Iterable[Any]]

# What a summary says of files and lines.
_OF_FILES = ("columns", "label_columns", "notices", "skipped", "skipped_lines", "resumed_rows", "megabytes_per_second")


class Table:
    """CSV with a row for each puzzle. The caller's columns keep their names, and the others take free ones."""

    def __init__(self, batch: Batch, threads: int | None, columns: Columns | None = None) -> None:
        self.batch, self._threads = batch, threads
        self._fields = {str(name): list(map(_field, values)) for name, values in _items(columns)}
        for name, fields in self._fields.items():
            if len(fields) != len(batch):
                raise ValueError(f"the column {name!r} has {len(fields)} values, for {len(batch)} puzzles")
        self._puzzle = self._add("puzzle", self._texts(batch))
        self._index = self._add("position", list(map(str, range(len(batch)))))

    def add_labels(self, labels: Batch) -> str:
        """Gives the name of their column."""
        if len(labels) != len(self.batch):
            raise ValueError(f"there are {len(labels)} solutions, for {len(self.batch)} puzzles")
        texts, empty = self._texts(labels), labels.notation.parse([""], False)[2][0]
        for index, cause in labels.errors.items():
            texts[index] = "" if cause == empty else texts[index]
        return self._add("solution", texts)

    def text(self) -> bytes:
        rows = itertools.chain([map(_field, self._fields)], zip(*self._fields.values(), strict=True))
        return "\n".join(map(",".join, rows)).encode(errors="replace")

    def rows(self, *select: str) -> "_native._Table":
        """For the native half, which gives back each row's position and then these columns."""
        return self.text(), self._puzzle, self.batch.notation, [self._index, *select], self._threads

    def _add(self, name: str, fields: list[str]) -> str:
        while name in self._fields:
            name += "_"
        self._fields[name] = fields
        return name

    def _texts(self, batch: Batch) -> list[str]:
        _native.narrow(batch, digits := batch.empty_grids(), self._threads)
        texts = batch.notation.spell(digits)
        for index in batch.errors:
            texts[index] = texts[index][:-1]
        return texts


def _items(columns: Any) -> Iterable[tuple[Any, Any]]:
    if columns is None or hasattr(columns, "items"):
        return () if columns is None else columns.items()
    raise TypeError(f"columns must map names to values, as a dict does, and not be {type(columns).__name__}")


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

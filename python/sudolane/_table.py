"""Puzzles in memory as a table, for the commands that look at a dataset as a whole."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from . import _native
from ._arguments import warn
from ._batch import Batch, is_missing
from ._forms import offers_arrow

# What a summary says of files and lines.
_OF_FILES = ("columns", "label_columns", "notices", "skipped", "skipped_lines", "resumed_rows", "megabytes_per_second")


class Table:
    """A row for each puzzle. The caller's columns keep their names, and the others take free ones."""

    def __init__(self, batch: Batch, columns: Mapping[str, _native.Column] | None = None) -> None:
        self._columns = dict(columns or {})
        for name, column in self._columns.items():
            if len(column) != len(batch):
                raise ValueError(f"the column {name!r} has {len(column)} values, for {len(batch)} puzzles")
        self._batch = batch
        self._reading = {"column": self._add("puzzle", batch.column()), **batch.notation.options()}
        self._position = self._add("position", _native.Column.positions(len(batch)))

    def add_labels(self, labels: Batch) -> None:
        if len(labels) != len(self._batch):
            raise ValueError(f"there are {len(labels)} solutions, for {len(self._batch)} puzzles")
        self._reading["label_column"] = self._add("solution", labels.column())

    def run(
        self, command: str, options: Mapping[str, Any], select: Iterable[str] = (), against: Batch | None = None
    ) -> tuple[dict[str, Any], list[Any]]:
        """Gives the summary, and the columns of the results: the position of each one's row, then those selected."""
        others = None if against is None else {"puzzle": against.column()}
        settings = {**options, **self._reading, "select": [self._position, *select]}
        summary, results = _native.run_table(command, settings, self._columns, others)
        return _summary(summary), results

    def describe(self, options: Mapping[str, Any]) -> tuple[dict[str, Any], str, str]:
        """Gives the summary, the bars and the chart."""
        summary, bars, chart = _native.describe_table({**options, **self._reading}, self._columns)
        return _summary(summary), bars, chart

    def _add(self, name: str, column: _native.Column) -> str:
        while name in self._columns:
            name += "_"
        self._columns[name] = column
        return name


def _summary(text: str) -> dict[str, Any]:
    """Its warnings are raised too."""
    summary = json.loads(text)
    summary["warnings"] += [notice["detail"] for notice in summary["notices"] if notice["status"] == "warning"]
    for warning in summary["warnings"]:
        warn(warning)
    return {key: value for key, value in summary.items() if key not in _OF_FILES}


def key_columns(columns: Any, keys: Iterable[str], rows: int) -> dict[str, _native.Column]:
    """The caller's columns. One that no key can mean is left empty, since it may cost an object for each row."""
    keys, found = [key.strip().lower() for key in keys], {}
    for number, (name, values) in enumerate(_items(columns), 1):
        is_meant = any(str(name).strip().lower() in key or key.startswith(str(number)) for key in keys)
        if not is_meant:
            found[str(name)] = _native.Column.nulls(rows)
        elif offers_arrow(values):
            found[str(name)] = _native.Column(values)
        else:
            found[str(name)] = _native.Column.of_texts(list(map(_text, values)))
    return found


def _items(columns: Any) -> Iterable[tuple[Any, Any]]:
    if columns is None or hasattr(columns, "items"):
        return () if columns is None else columns.items()
    if names := getattr(columns, "column_names", None) or getattr(columns, "columns", None):
        return ((name, columns[name]) for name in names)
    raise TypeError(f"columns must be a dict or a table, not {type(columns).__name__}")


def _text(value: Any) -> str | None:
    value = value.as_py() if hasattr(value, "as_py") else value
    if is_missing(value) or (isinstance(value, np.floating) and np.isnan(value)):
        return None
    return json.dumps(value, default=str) if isinstance(value, dict | list) else str(value)


def lasting(puzzles: Any) -> Any:
    """The puzzles in a form that can be read twice."""
    if isinstance(puzzles, memoryview):
        return np.asarray(puzzles)
    is_lasting = hasattr(puzzles, "__getitem__") and not isinstance(puzzles, Iterator)
    return list(puzzles) if isinstance(puzzles, Iterable) and not is_lasting else puzzles


def take(puzzles: Any, batch: Batch, indices: Any) -> Any:
    """Some of the caller's own items, in the caller's own kind of container."""
    if batch.is_single:
        raise TypeError("this takes many puzzles; put a single one in a list")
    # pyarrow cannot take from a column of views.
    if str(getattr(puzzles, "type", "")) == "string_view":
        return puzzles.cast("large_string").take(indices).cast(puzzles.type)
    if str(getattr(puzzles, "dtype", "")) == "string_view[pyarrow]":
        taken = take(sys.modules["pyarrow"].array(puzzles), batch, indices)
        return type(puzzles)(type(puzzles.array)(taken), puzzles.index[indices], name=puzzles.name)
    if hasattr(puzzles, "iloc"):
        return puzzles.iloc[indices]
    if hasattr(puzzles, "__array__") and not hasattr(puzzles, "to_pylist"):
        return puzzles[indices]
    return puzzles.take(indices) if hasattr(puzzles, "take") else [puzzles[index] for index in indices.tolist()]

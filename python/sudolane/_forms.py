"""Telling which form some puzzles are in."""

import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from . import _native
from ._arguments import warn
from ._batch import Batch, Integers, Lists, Parsed, Text, TextArray, Texts, as_text, is_list, is_missing
from ._columns import ArrowStrings, PandasColumn, PandasStrings, PolarsStrings

_FORMS = "a string, a list or column of strings, or an integer array of shape (N, 81) or (N, 9, 9)"

# The rows that show which way the boxes lie.
_BOX_SAMPLE = 32


def read(puzzles: Any, stated: _native.Notation, takes_pencilmarks: bool = False) -> Batch:
    """Raises TypeError or ValueError for what cannot be puzzles at all. A bad string among many is no error."""
    batch = _Reader(stated, takes_pencilmarks).read(puzzles)
    if (box := batch.notation.box) and box[0] != box[1]:
        sound = [row for row in range(min(len(batch), _BOX_SAMPLE)) if row not in batch.errors]
        if better := batch.notation.better_box(batch.rows[sound].astype(np.uint8)):
            warn(f"these clues clash in boxes of {box}, but fit box={better}")
    return batch


class _Reader:
    def __init__(self, stated: _native.Notation, takes_pencilmarks: bool) -> None:
        self._stated, self._takes_pencilmarks = stated, takes_pencilmarks

    def read(self, puzzles: Any) -> Batch:
        if _polars_type(puzzles) == "Null":
            puzzles = puzzles.cast(str)
        if isinstance(puzzles, str | bytes):
            return Text(self._parse([puzzles]))
        if _is_a(puzzles, "pandas", "Series"):
            return self._series(puzzles)
        if offers_arrow(puzzles) and (batch := self._arrow(puzzles)) is not None:
            return batch
        if _is_a(getattr(puzzles, "type", None), "pyarrow", "DictionaryType"):
            # Before pyarrow 16 a column has no C interface, and as an array it has other values in place of its nulls.
            return self._array(np.array(puzzles.to_pylist(), object))
        if hasattr(puzzles, "__array__") or isinstance(puzzles, memoryview):
            return self._array(puzzles)
        if not isinstance(puzzles, Iterable) or isinstance(puzzles, Mapping | Set):
            raise TypeError(f"puzzles must be {_FORMS}, not {type(puzzles).__name__}")
        items = list(puzzles)
        if not items or isinstance(items[0], str | bytes) or any(map(is_missing, items)):
            return self._items(items, Texts)
        try:
            array = np.asarray(items)
        except ValueError:
            array = None
        if array is None:
            return self._candidate_lists(items)
        return self._items(items, Texts) if array.ndim == 1 and array.dtype.kind in "OSU" else self._array(array)

    def _candidate_lists(self, items: list[Any]) -> Batch:
        """Lists of uneven length can only be pencilmarks: many puzzles, or the rows or cells of one."""
        for puzzles in (items, [items]) if self._takes_pencilmarks and all(map(is_list, items)) else ():
            if (parsed := self._parse(puzzles)).notation.is_pencilmarks:
                return Lists(parsed, is_nested=len(puzzles[0]) == 9, is_single=puzzles is not items)
        raise ValueError("these lists differ in length; each puzzle must be 81 numbers, or 9 rows of 9")

    def _parse(self, items: list[Any]) -> Parsed:
        texts = [item if isinstance(item, str) else as_text(item, index) for index, item in enumerate(items)]
        return self._parse_column(_native.Column.of_texts(texts))

    def _parse_column(self, column: _native.Column) -> Parsed:
        parsed = Parsed(*self._stated.parse(column), column)
        if parsed.notation.is_pencilmarks and not self._takes_pencilmarks:
            raise ValueError("these are pencilmarks, and this function takes only clues")
        return parsed

    def _items(self, items: list[Any], of_text: type[Batch]) -> Batch:
        first: Any = next((item for item in items if not is_missing(item)), None)
        if is_list(first):
            return Lists(self._parse(items), is_nested=len(first) > 0 and is_list(first[0]))
        return of_text(self._parse(items))

    def _array(self, puzzles: Any) -> Batch:
        is_masked_digits = _is_a(puzzles, "numpy.ma", "MaskedArray") and puzzles.dtype.kind in "iu"
        array = np.asarray(puzzles.filled(0) if is_masked_digits else puzzles)
        if array.dtype.kind == "O" and array.ndim > 1:
            # A null cell is a blank.
            array = np.array(np.frompyfunc(lambda cell: 0 if is_missing(cell) else cell, 1, 1)(array).tolist())
        if array.dtype.kind in "iu":
            return Integers(array, self._stated)
        if array.dtype.kind not in "OSTU":
            raise TypeError(f"puzzles must be integers, not {array.dtype}; convert whole numbers with .astype(int)")
        if array.ndim != 1:
            raise TypeError(
                f"puzzles must be {_FORMS}, not {array.dtype} of shape {array.shape}; of a table, give a column"
            )
        return self._items(array.tolist(), TextArray)

    def _arrow(self, puzzles: Any) -> Batch | None:
        if _polars_type(puzzles) == "Array" and (array := puzzles.to_numpy()).dtype.kind in "iu":
            # It has no null, and is read faster as a whole.
            return Integers(array, self._stated)
        column = _native.Column(puzzles)
        if column.depth is None:
            return None
        parsed = self._parse_column(column)
        if column.depth > 0:
            return Lists(parsed, is_nested=column.depth > 1)
        return PolarsStrings(parsed) if _is_a(puzzles, "polars", "Series") else ArrowStrings(parsed)

    def _series(self, series: Any) -> Batch:
        arrow = _held_by_arrow(series)
        batch = None if arrow is None else self._arrow(arrow)
        dtype = series.dtype if _is_plain_text(series.dtype) else sys.modules["pandas"].Series([""]).dtype
        if isinstance(batch, ArrowStrings) and hasattr(dtype, "__from_arrow__"):
            return PandasStrings(batch.parsed, series.index, dtype)
        if isinstance(batch, ArrowStrings):
            batch = Texts(batch.parsed)
        return PandasColumn(self._items(series.tolist(), Texts) if batch is None else batch, series.index)


def _is_plain_text(dtype: Any) -> bool:
    """pandas can hold other kinds of strings, such as views, but can do little with them."""
    return _is_a(dtype, "pandas", "StringDtype") or str(getattr(dtype, "pyarrow_dtype", "")) in (
        "string",
        "large_string",
    )


def _held_by_arrow(series: Any) -> Any:
    """The pyarrow array of a Series whose values, or whose categories, pyarrow holds."""
    is_categorical = _is_a(series.array, "pandas", "Categorical")
    if not _is_a((series.cat.categories if is_categorical else series).array, "pandas.arrays", "ArrowExtensionArray"):
        return None
    return sys.modules["pyarrow"].array(series)


def _is_a(value: Any, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _polars_type(column: Any) -> str | None:
    return column.dtype.base_type().__name__ if _is_a(column, "polars", "Series") else None


def offers_arrow(column: Any) -> bool:
    """Whether it is a column that can be read through Arrow's C interface."""
    # polars exports objects as bare pointers, and nulls in a form that is not valid. pandas would convert its values.
    if _polars_type(column) in ("Object", "Null") or _is_a(column, "pandas", "Series"):
        return False
    is_offered = hasattr(column, "__arrow_c_array__") or hasattr(column, "__arrow_c_stream__")
    return is_offered and not hasattr(type(column), "columns")

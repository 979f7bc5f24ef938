"""The forms that puzzles come in. Each is read into one array, and its results go back in the form that came."""

import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Digits: TypeAlias = NDArray[np.uint8]

_STATUSES = np.array(_native.STATUSES)
_FORMS = "a string, a list or column of strings, or an integer array of shape (N, 81) or (N, 9, 9)"


def code(status: str) -> int:
    return _native.STATUSES.index(status)


def empty_grids(rows: int) -> Digits:
    return np.empty((rows, 81), np.uint8)


class Batch:
    """Puzzles as contiguous rows of 81 integers.

    A malformed row holds clashing clues, and `errors` has its cause.
    """

    rows: NDArray[Any]
    errors: dict[int, str]

    def __len__(self) -> int:
        return len(self.rows)

    def values(self, values: NDArray[Any]) -> Any:
        """One value for each row, in the caller's form."""
        raise NotImplementedError

    def grids(self, grids: Digits, missing: NDArray[np.bool_], instead: str | None = None) -> Any:
        """One grid for each row, in the caller's form. Where it is `missing`, text has `instead`."""
        raise NotImplementedError

    def families(self, grids: Digits, missing: NDArray[np.bool_], size: int) -> Any:
        """As `grids`, for `size` grids in a run for each row."""
        raise NotImplementedError

    def malformed(self) -> NDArray[np.bool_]:
        mask = np.zeros(len(self), np.bool_)
        mask[list(self.errors)] = True
        return mask

    def status(self, codes: Digits) -> Any:
        codes[list(self.errors)] = code("malformed")
        return self.values(_STATUSES.take(codes))


class _Integers(Batch):
    def __init__(self, array: NDArray[Any]) -> None:
        self._is_single = array.shape in ((81,), (9, 9))
        self._grid_shape = array.shape if self._is_single else array.shape[1:]
        if self._grid_shape not in ((81,), (9, 9)):
            raise ValueError(f"puzzles must have the shape (N, 81), (N, 9, 9), (81,) or (9, 9), not {array.shape}")
        self.rows = np.require(array, array.dtype.newbyteorder("="), ["C", "A"]).reshape(-1, 81)
        self.errors = {}

    def values(self, values: NDArray[Any]) -> Any:
        return values.item() if self._is_single else values

    def grids(self, grids: Digits, missing: NDArray[np.bool_], instead: str | None = None) -> Any:
        return grids.reshape(self._grid_shape if self._is_single else (-1, *self._grid_shape))

    def families(self, grids: Digits, missing: NDArray[np.bool_], size: int) -> Any:
        return grids.reshape(-1, *self._grid_shape)


class _Texts(Batch):
    def __init__(self, items: list[Any]) -> None:
        texts = [item if isinstance(item, str) else _as_text(item, index) for index, item in enumerate(items)]
        self.rows = empty_grids(len(texts))
        self.errors = _native.parse(texts, self.rows)

    def values(self, values: NDArray[Any]) -> Any:
        return self._hold(values.tolist())

    def grids(self, grids: Digits, missing: NDArray[np.bool_], instead: str | None = None) -> Any:
        return self._hold(_spell(grids, missing, instead))

    def families(self, grids: Digits, missing: NDArray[np.bool_], size: int) -> Any:
        return _spell(grids, missing, None)

    def _hold(self, items: list[Any]) -> Any:
        return items


class _Text(_Texts):
    def __init__(self, text: str | bytes) -> None:
        super().__init__([text])
        if self.errors:
            raise ValueError(f"not a puzzle: {self.errors[0]}")

    def _hold(self, items: list[Any]) -> Any:
        return items[0]


class _TextArray(_Texts):
    def values(self, values: NDArray[Any]) -> Any:
        return values

    def families(self, grids: Digits, missing: NDArray[np.bool_], size: int) -> Any:
        return self.grids(grids, missing)

    def _hold(self, items: list[Any]) -> Any:
        return np.array(items, object)


class _Column(_Texts):
    """A pandas Series. The results keep its index, so that they line up when they are put into its frame."""

    def __init__(self, column: Any) -> None:
        super().__init__(column.tolist())
        self._index = column.index

    def values(self, values: NDArray[Any]) -> Any:
        return self._hold(values)

    def families(self, grids: Digits, missing: NDArray[np.bool_], size: int) -> Any:
        return sys.modules["pandas"].Series(_spell(grids, missing, None), self._index.repeat(size))

    def _hold(self, items: Any) -> Any:
        return sys.modules["pandas"].Series(items, self._index)


def read(puzzles: Any) -> Batch:
    """Raises TypeError or ValueError for what cannot be puzzles at all. A bad string among many is no error."""
    if isinstance(puzzles, str | bytes):
        return _Text(puzzles)
    if "pandas" in sys.modules and isinstance(puzzles, sys.modules["pandas"].Series):
        return _Column(puzzles)
    if hasattr(puzzles, "__array__"):
        return _read_array(puzzles)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, Mapping | Set):
        raise TypeError(f"puzzles must be {_FORMS}, not {type(puzzles).__name__}")
    items = list(puzzles)
    if not items or isinstance(items[0], str | bytes) or _is_missing(items[0]):
        return _Texts(items)
    try:
        array = np.asarray(items)
    except ValueError:
        raise ValueError("these lists differ in length; each puzzle must be 81 numbers, or 9 rows of 9") from None
    return _Texts(items) if array.ndim == 1 and array.dtype.kind in "OSU" else _read_array(array)


def _read_array(puzzles: Any) -> Batch:
    array = np.asarray(puzzles.filled(0) if _is_masked_digits(puzzles) else puzzles)
    if array.dtype.kind in "iu":
        return _Integers(array)
    if array.dtype.kind not in "OSTU":
        raise TypeError(f"puzzles must be integers, not {array.dtype}; convert whole numbers with .astype(int)")
    if array.ndim != 1:
        raise TypeError(
            f"puzzles must be {_FORMS}, not {array.dtype} of shape {array.shape}; of a table, give a column"
        )
    return _TextArray(array.tolist())


def _is_masked_digits(array: Any) -> bool:
    return "numpy.ma" in sys.modules and isinstance(array, np.ma.MaskedArray) and array.dtype.kind in "iu"


def _is_missing(item: Any) -> bool:
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or item is getattr(sys.modules.get("pandas"), "NA", None)


def _as_text(item: Any, index: int) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if _is_missing(item):
        return ""
    is_number = isinstance(item, int | float | np.number)
    hint = "; a number loses its leading zeros, so read the column with dtype=str" if is_number else ""
    raise TypeError(f"the puzzle at index {index} must be a string, not {type(item).__name__}{hint}")


def _spell(grids: Digits, missing: NDArray[np.bool_], instead: str | None) -> list[Any]:
    texts: list[Any] = _native.spell(grids)
    for index in np.flatnonzero(missing).tolist():
        texts[index] = instead
    return texts

"""The forms that puzzles come in. Each is read into one array, and its results go back in the form that came."""

import json
import math
import sys
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Digits: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

_STATUSES = np.array(_native.STATUSES)
_SIDES = (4, 6, 8, 9, 10, 12, 14, 15, 16)


def code(status: str) -> int:
    return _native.STATUSES.index(status)


class Parsed(NamedTuple):
    notation: _native.Notation
    rows: NDArray[Any]
    errors: dict[int, str]
    source: _native.Column | None
    """What the rows were read from, unless they came as integers."""


class Batch:
    """Puzzles as contiguous rows of integers, one for each cell.

    A malformed row holds clashing clues, and `errors` has its cause.
    """

    is_single = False
    """Whether it came as one puzzle, and not as a collection."""

    def __init__(self, parsed: Parsed) -> None:
        self.parsed = parsed
        self.notation, self.rows, self.errors, _ = parsed

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def cells(self) -> int:
        """The number in each grid."""
        return int(self.rows.shape[1])

    def empty_grids(self, size: int = 1) -> Digits:
        """Room for `size` grids for each row."""
        return np.empty((len(self) * size, self.cells), np.uint8)

    def digits(self) -> Digits:
        """The rows as bytes. Raises ValueError for a number that is no digit."""
        _native.narrow(self, digits := self.empty_grids())
        return digits

    def column(self) -> _native.Column:
        """The puzzles as a column of a table."""
        if self.parsed.source is not None:
            return self.parsed.source
        return self.notation.spell_column(self.digits(), self.malformed())

    def values(self, values: NDArray[Any]) -> Any:
        """One value for each row, in the caller's form."""
        return values

    def integers(self, values: NDArray[np.int64]) -> Any:
        """The same for whole numbers, of which a negative one is missing. An array can say so only with floats."""
        return self.values(np.where(values < 0, np.nan, values))

    def grids(self, grids: Digits, missing: Mask, instead: str | None = None) -> Any:
        """One grid for each row, in the caller's form. Where it is `missing`, text has `instead`."""
        return self.families(grids, missing, 1, instead)

    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        """As `grids`, for `size` grids in a run for each row."""
        raise NotImplementedError

    def malformed(self) -> Mask:
        mask = np.zeros(len(self), np.bool_)
        mask[list(self.errors)] = True
        return mask

    def status(self, codes: Digits) -> Any:
        codes[list(self.errors)] = code("malformed")
        return self._words(codes)

    def _words(self, codes: Digits) -> Any:
        return self.values(_STATUSES.take(codes))


class Lists(Batch):
    """A column with a list of numbers, or of lists, in each row. Its grids are arrays."""

    def __init__(self, parsed: Parsed, is_nested: bool, is_single: bool = False) -> None:
        super().__init__(parsed)
        self._grid_shape = (math.isqrt(self.cells),) * 2 if is_nested else (self.cells,)
        self.is_single = is_single

    def values(self, values: NDArray[Any]) -> Any:
        return values.item() if self.is_single else values

    def integers(self, values: NDArray[np.int64]) -> Any:
        return self.values(_with_none(values)) if self.is_single else super().integers(values)

    def grids(self, grids: Digits, missing: Mask, instead: str | None = None) -> Any:
        shaped = super().grids(grids, missing, instead)
        return shaped[0] if self.is_single else shaped

    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        grids[missing] = 0
        return grids.reshape(-1, *self._grid_shape)


class Integers(Lists):
    def __init__(self, array: NDArray[Any], stated: _native.Notation) -> None:
        sides = _SIDES if stated.box is None else (math.prod(stated.box),)
        shapes = {shape: side for side in sides for shape in ((side * side,), (side, side))}
        # Sixteen rows of sixteen are 4x4 puzzles, unless their numbers are too large for that.
        is_16x16 = array.shape == (16, 16) and array.max() > 4
        is_single = array.shape in shapes and (array.shape[1:] not in shapes or is_16x16)
        grid_shape = array.shape if is_single else array.shape[1:]
        if grid_shape not in shapes:
            side = 9 if stated.box is None else sides[0]
            wanted = f"(N, {side * side}), (N, {side}, {side}), ({side * side},) or ({side}, {side})"
            raise ValueError(f"puzzles must have the shape {wanted}, not {array.shape}")
        rows = np.require(array, array.dtype.newbyteorder("="), ["C", "A"]).reshape(-1, math.prod(grid_shape))
        notation = _native.Notation({**stated.options(), "size": shapes[grid_shape]})
        super().__init__(Parsed(notation, rows, {}, None), len(grid_shape) == 2, is_single)


class Texts(Batch):
    def values(self, values: NDArray[Any]) -> Any:
        return values.tolist()

    def integers(self, values: NDArray[np.int64]) -> Any:
        return self.values(_with_none(values))

    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        texts: list[Any] = self.notation.spell(grids)
        for index in np.flatnonzero(missing).tolist():
            texts[index] = instead
        return texts


class Text(Texts):
    is_single = True

    def __init__(self, parsed: Parsed) -> None:
        super().__init__(parsed)
        if self.errors:
            raise ValueError(f"not a puzzle: {self.errors[0]}")

    def values(self, values: NDArray[Any]) -> Any:
        return values.item()

    def grids(self, grids: Digits, missing: Mask, instead: str | None = None) -> Any:
        return super().grids(grids, missing, instead)[0]


class TextArray(Batch):
    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        return np.array(Texts(self.parsed).families(grids, missing, size, instead), object)


def _with_none(values: NDArray[np.int64]) -> NDArray[np.object_]:
    objects = values.astype(object)
    objects[values < 0] = None
    return objects


def is_missing(item: Any) -> bool:
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or item is getattr(sys.modules.get("pandas"), "NA", None)


def is_list(item: Any) -> bool:
    return isinstance(item, list | tuple | np.ndarray)


def as_text(item: Any, index: int) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if is_missing(item):
        return ""
    if is_list(item):
        return json.dumps(item, default=lambda array: array.tolist() if hasattr(array, "tolist") else None)
    is_number = isinstance(item, int | float | np.number)
    hint = "; a number loses its leading zeros, so read the column with dtype=str" if is_number else ""
    raise TypeError(f"the puzzle at index {index} must be a string, not {type(item).__name__}{hint}")

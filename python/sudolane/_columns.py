"""The columns of pandas, polars and pyarrow. None of these is imported unless the caller has done so."""

import functools
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch, Digits, Mask, Parsed, TextArray


class _PandasSeries(Batch):
    """Its results are Series with the caller's index, so that they line up when put into its frame."""

    def __init__(self, parsed: Parsed, index: Any) -> None:
        super().__init__(parsed)
        self._index = index

    def values(self, values: NDArray[Any]) -> Any:
        return sys.modules["pandas"].Series(values, self._index)

    def integers(self, values: NDArray[np.int64]) -> Any:
        return self.values(sys.modules["pandas"].arrays.IntegerArray(values, values < 0))


class PandasColumn(_PandasSeries):
    def __init__(self, inner: Batch, index: Any) -> None:
        super().__init__(inner.parsed, index)
        self._inner = inner

    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        items = self._inner.families(grids, missing, size, instead)
        if isinstance(items, np.ndarray):
            items = [None if is_missing else grid for grid, is_missing in zip(items, missing, strict=True)]
        return sys.modules["pandas"].Series(items, self._index if size == 1 else self._index.repeat(size))


class PandasStrings(_PandasSeries):
    """A Series whose strings are held by pyarrow. So are those of the results."""

    def __init__(self, parsed: Parsed, index: Any, dtype: Any) -> None:
        super().__init__(parsed, index)
        self._dtype = dtype

    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        strings = sys.modules["pyarrow"].array(self.notation.spell_column(grids, missing))
        strings = strings if instead is None else strings.fill_null(instead)
        return self._series(strings, self._index if size == 1 else self._index.repeat(size))

    def _words(self, codes: Digits) -> Any:
        return self._series(sys.modules["pyarrow"].array(_native.STATUSES).take(codes), self._index)

    def _series(self, strings: Any, index: Any) -> Any:
        # pandas 2.1 takes no large strings.
        strings = strings.cast("string") if strings.nbytes < 2**31 else strings
        return sys.modules["pandas"].Series(self._dtype.__from_arrow__(strings), index)


class PolarsStrings(Batch):
    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        strings = sys.modules["polars"].Series(self.notation.spell_column(grids, missing))
        return strings if instead is None else strings.fill_null(instead)


class ArrowStrings(TextArray):
    """Its grids are an array of NumPy's own strings, which are no Python objects, if pyarrow can take that back."""

    def families(self, grids: Digits, missing: Mask, size: int, instead: str | None = None) -> Any:
        if (dtype := _string_dtype()) is None:
            return super().families(grids, missing, size, instead)
        self.notation.spell_into(grids, letters := np.empty_like(grids))
        strings = letters.view(f"S{grids.shape[1]}").ravel().astype(dtype)
        strings[missing] = instead
        return strings


@functools.cache
def _string_dtype() -> Any:
    try:
        dtype = np.dtypes.StringDType(na_object=None)
        sys.modules["pyarrow"].array(np.array([None, ""], dtype))
    except (AttributeError, KeyError, NotImplementedError, TypeError):
        return None
    return dtype

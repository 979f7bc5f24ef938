"""Replies in any form, as the text that the model wrote."""

import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from . import _native
from ._batch import as_text, is_missing


def items_of(collection: Any, name: str) -> Any:
    """A list of its items, or else their array. Either is indexed by position, as a pandas Series is not."""
    if isinstance(collection, str | bytes | Mapping | Set) or not isinstance(collection, Iterable | memoryview):
        raise TypeError(f"{name} must be a list, a column or an array, not {type(collection).__name__}")
    if hasattr(collection, "to_pylist"):
        return collection.to_pylist()
    if hasattr(collection, "to_list"):
        return collection.to_list()
    if hasattr(collection, "__array__") or isinstance(collection, memoryview):
        return np.asarray(collection)
    return list(collection)


def texts_of(items: Iterable[Any], cells: int) -> list[str]:
    return [item if type(item) is str else text_of(item, cells, index) for index, item in enumerate(items)]


def text_of(item: Any, cells: int, index: int = 0) -> str:
    """The text of one reply to a puzzle of so many cells.

    Raises TypeError for an object that is no message, and ValueError for several choices or samples.
    """
    if isinstance(item, bytes) or is_missing(item):
        return as_text(item, index)
    if isinstance(item, str | int | float | np.generic):
        return str(item)
    texts = _native.replies_in(_plain(item), cells)
    if texts is None:
        raise TypeError(f"the reply at index {index} is no text, message, chat or response: {reprlib.repr(item)}")
    if len(texts) > 1:
        raise ValueError(f"the reply at index {index} has {len(texts)} choices; give each a row of its own")
    return texts[0]


def _plain(value: Any) -> Any:
    """The value as JSON has it."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(member) for member in value]
    if is_missing(value):
        return None
    if isinstance(value, int | float):
        return value if abs(value) < 2**63 else None
    if hasattr(value, "__array__"):
        return _plain(np.asarray(value).tolist())
    # The clients of chat APIs give objects, with an attribute for each key.
    return {name: _plain(getattr(value, name)) for name in _native.MESSAGE_KEYS if hasattr(value, name)}

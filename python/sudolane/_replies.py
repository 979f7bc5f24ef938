"""Replies in any form, as the text that the model wrote."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from . import _native
from ._batch import as_text, is_list, is_missing

# It stands for a value that JSON lacks. No message has a number for its text, so it is never taken for silence.
_UNKNOWN = 0


def items_of(replies: Any, name: str) -> Any:
    """A list of the replies, or else their array."""
    if isinstance(replies, str | bytes | Mapping | Set) or not isinstance(replies, Iterable):
        raise TypeError(f"{name} must be a list, a column or an array, not {type(replies).__name__}")
    if hasattr(replies, "to_pylist"):
        return replies.to_pylist()
    if hasattr(replies, "to_list"):
        return replies.to_list()
    return replies if hasattr(replies, "__array__") else list(replies)


def texts_of(items: Iterable[Any]) -> list[str]:
    return [item if type(item) is str else text_of(item, index) for index, item in enumerate(items)]


def text_of(item: Any, index: int = 0) -> str:
    """Raises TypeError for an object that is no message, and ValueError for a response with several choices."""
    if isinstance(item, bytes) or is_missing(item):
        return as_text(item, index)
    if isinstance(item, str | int | float | np.generic):
        return str(item)
    if hasattr(item, "__array__"):
        item = np.asarray(item).tolist()
    if is_list(item) and all(map(_is_part_of_grid, item)):
        return as_text(item, index)
    texts = _native.replies_in(_plain(item))
    if texts is None:
        raise TypeError(f"the reply at index {index} is a {type(item).__name__}, but no message, chat or response")
    if len(texts) > 1:
        raise ValueError(f"the reply at index {index} has {len(texts)} choices; give each a row of its own")
    return texts[0]


def _is_part_of_grid(item: Any) -> bool:
    if is_list(item):
        return all(map(_is_part_of_grid, item))
    return item is None or isinstance(item, str | int | float | np.generic)


def _plain(value: Any) -> Any:
    """The value as JSON has it."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict | Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    if is_list(value):
        return [_plain(member) for member in value]
    if isinstance(value, bool):
        return value
    if is_missing(value):
        return None
    # The clients of chat APIs give objects, with an attribute for each key.
    members = {name: getattr(value, name) for name in _native.MESSAGE_KEYS if hasattr(value, name)}
    return _plain(members) if members else _UNKNOWN

"""Grids as text for prompts."""

from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from . import _native
from ._arguments import Sizing, notation
from ._forms import read

Style: TypeAlias = Literal["line", "rows", "spaced", "list", "markdown", "boxed", "latex"]


def render(grids: object, style: Style = "spaced", *, blank: str | None = None, **sizing: Unpack[Sizing]) -> Any:
    """Write each grid in a style that prompts use.

    Args:
        grids: Puzzles or solutions, as for `solve`.
        style: "line", "rows", "spaced", "list", "markdown", "boxed" or "latex".
        blank: The text of a blank. The default is "0" in a list, and "." elsewhere.
        **sizing: As for `solve`.

    Returns:
        A string for one grid, and a list or column of them for many. A malformed grid gives None.
    """
    batch = read(grids, notation(**sizing))
    texts = np.array(_native.render(batch, len(batch), style, blank), object)
    texts[batch.malformed()] = None
    rendered = batch.values(texts)
    return rendered.tolist() if isinstance(rendered, np.ndarray) else rendered

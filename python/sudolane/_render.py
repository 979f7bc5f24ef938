"""Grids as text for prompts."""

from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from . import _native
from ._forms import read
from ._keywords import options_of
from ._options import Sizing, notation

Style: TypeAlias = Literal["line", "rows", "spaced", "list", "markdown", "boxed", "latex"]


@options_of("solve")
def render(grids: object, style: Style = "spaced", *, blank: str | None = None, **options: Unpack[Sizing]) -> Any:
    """Write each grid in a style that prompts use.

    Args:
        grids: Puzzles or solutions, as for `solve`.
        style: "line", "rows", "spaced", "list", "markdown", "boxed" or "latex".
        blank: The text of a blank. The default is "0" in a list, and "." elsewhere.

    Returns:
        A string for one grid, and a list or column of them for many. A malformed grid gives None.
    """
    batch = read(grids, notation(options))
    texts = np.array(_native.render(batch, style, blank), object)
    texts[batch.malformed()] = None
    rendered = batch.values(texts)
    return rendered.tolist() if isinstance(rendered, np.ndarray) else rendered

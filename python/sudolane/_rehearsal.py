"""The native half sets up some of its parts when they are first used, and lets other threads run meanwhile. A child
that one of those forks would wait for ever for that part. So each is used once, while forks are held back.
"""

import numpy as np

from ._forms import read
from ._generate import generate
from ._options import notation
from ._rating import rate


def rehearse() -> None:
    puzzles = generate(seed=0, clues=(79, 80), threads=1).puzzles
    # An array is tried as each type of integer, and this is the last.
    rate(puzzles.astype(np.uint64), threads=1)
    read([""], notation({})).notation.spell_column(puzzles, np.zeros(1, np.bool_))

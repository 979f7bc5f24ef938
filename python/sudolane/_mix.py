"""Which of several weighted sets of options each puzzle of a batch is drawn from."""

import hashlib
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._keywords import checked
from ._options import Generating


class Mix:
    """Its draws come from a hash, since NumPy's generators may change from one release to the next."""

    def __init__(self, sets: Iterable[Mapping[str, Any]], seed: int, shared: Mapping[str, Any]) -> None:
        sets = list(sets)
        if not sets or not all(isinstance(options, Mapping) for options in sets):
            raise ValueError('mix must be a list of dicts, as in [{"clues": 40, "weight": 3}, {"rating": "hard"}]')
        weights = [float(options.get("weight", 1)) for options in sets]
        if not all(weight >= 0 for weight in weights) or not 0 < sum(weights) < math.inf:
            raise ValueError(f"the weights of mix must be finite, not negative and not all zero, unlike {weights}")
        totals = np.cumsum(weights)
        self._seed, self._edges = seed, totals / totals[-1]
        seeds = self._draws("seeds", len(sets)).tolist()
        self.options = [_overridden(shared, own) | {"seed": seed} for own, seed in zip(sets, seeds, strict=True)]

    def choices(self, batch: int, size: int) -> NDArray[np.intp]:
        """The set of each place in a batch."""
        return np.searchsorted(self._edges, self._draws(f"batch {batch}", size) / 2**53, side="right")

    def _draws(self, purpose: str, count: int) -> NDArray[np.uint64]:
        stream = hashlib.shake_128(f"sudolane mix {self._seed} {purpose}".encode())
        return np.asarray(np.frombuffer(stream.digest(8 * count), "<u8") >> np.uint64(11))


def _overridden(shared: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    named = checked(Generating, {name: value for name, value in own.items() if name != "weight"})
    return {name: value for name, value in shared.items() if name not in own} | named

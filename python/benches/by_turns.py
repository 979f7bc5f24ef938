"""Times functions that go through the same replies, by turns, and checks every result."""

import sys
import time
from collections.abc import Callable, Mapping, Sized


def compare(contestants: Mapping[str, Callable[[], object]], expected: Sized) -> None:
    """The first contestant is the baseline. The script's one argument, if it has one, is the number of rounds."""
    seconds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(int(sys.argv[1]) if sys.argv[1:] else 9):
        for name, contestant in contestants.items():
            started = time.process_time()
            found = contestant()
            seconds[name].append(time.process_time() - started)
            assert found == expected, name
    baseline = min(next(iter(seconds.values())))
    for name, times in seconds.items():
        best = min(times)
        print(f"{name:<20} {best / len(expected) * 1e6:6.2f} µs of CPU a reply, {baseline / best:4.1f}x")

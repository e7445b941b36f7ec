"""What every benchmark shares: a result row and a way to time work."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str  # ours, with its unit
    peer: str  # the peer's figure in the same run
    ratio: str
    target: str
    met: bool | None  # None where there is no target


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The fastest of a few runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)

"""Root finding without SciPy, which xlwings Lite may lack and which is slow to import."""

import struct
from collections.abc import Callable


def threshold(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """The smallest number above `low` >= 0 at which `is_past` holds, given that it holds at `high`.

    Bisects the bit patterns, which sort as the numbers do: full precision at any scale in 63 steps.
    """
    below, above = struct.unpack("<2q", struct.pack("<2d", low, high))
    while above - below > 1:
        middle = (below + above) // 2
        value: float = struct.unpack("<d", struct.pack("<q", middle))[0]
        if is_past(value):
            above, high = middle, value
        else:
            below = middle
    return high

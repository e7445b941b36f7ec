"""The 169 starting hands in their 13 × 13 grid: aces first, suited hands above the diagonal of pairs."""

from functools import cache

import numpy as np

from pokersheet_engine.cards.deck import RANKS, Ints, subsets
from pokersheet_engine.checks import Floats

GRID_RANKS = RANKS[::-1]
HAND_NAMES = tuple(
    down + across if row == column else down + across + "s" if row < column else across + down + "o"
    for row, down in enumerate(GRID_RANKS)
    for column, across in enumerate(GRID_RANKS)
)


@cache
def grid_cells() -> Ints:
    """For each of the 1,326 combinations, its place in HAND_NAMES."""
    low, high = subsets(52, 2).astype(np.intp).T
    first, second = 12 - (high >> 2), 12 - (low >> 2)
    cells: Ints = np.where(low & 3 == high & 3, 13 * first + second, 13 * second + first)
    return cells


@cache
def representatives() -> Ints:
    """One combination of each starting hand."""
    return np.unique(grid_cells(), return_index=True)[1]


def by_cell(by_combo: Floats) -> Floats:
    """Add up a figure for each combination into one for each starting hand."""
    return np.bincount(grid_cells(), by_combo, len(HAND_NAMES)).astype(np.float64)


def combos_by_cell() -> Floats:
    return by_cell(np.ones(len(grid_cells())))

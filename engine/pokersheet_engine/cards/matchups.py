"""The shipped table of heads-up Hold'em match-ups before the flop.

It holds the boards won by one combination of each starting hand against all 1,326; any other match-up is one
of those with the suits renamed. scripts/make_card_tables.py writes it.
"""

from functools import cache
from importlib import resources
from io import BytesIO
from itertools import permutations
from math import comb
from typing import NamedTuple

import numpy as np

from pokersheet_engine.cards.deck import Cards, Floats, Ints, combo_number, combo_numbers, row_bits, subsets
from pokersheet_engine.cards.grid import grid_cells
from pokersheet_engine.cards.matchup_counts import count_wins

BOARDS = comb(48, 5)
TABLE_FILE = "preflop_wins_v1.npz"


def _representatives() -> Ints:
    return np.unique(grid_cells(), return_index=True)[1]


def compatible_with_representatives() -> Floats:
    """In the table's shape: 1 where the two hands share no card, else 0."""
    bits = row_bits(subsets(52, 2))
    compatible: Floats = (bits[_representatives(), None] & bits == 0).astype(np.float64)
    return compatible


def compute_table() -> Ints:
    wins = count_wins(_representatives(), np.arange(len(grid_cells())), ())
    return (wins * compatible_with_representatives()).astype("<i4")


class Table(NamedTuple):
    wins: Floats  # whole numbers: a row for each starting hand, a column for each combination
    renamed: Ints  # what each renaming of the suits (rows) makes of each combination
    renaming: Ints  # for each combination, one that makes it its starting hand's representative


@cache
def table() -> Table:
    with np.load(
        BytesIO(resources.files("pokersheet_engine.cards").joinpath(TABLE_FILE).read_bytes())
    ) as file:
        wins = file["wins"].astype(np.float64)
    cards = subsets(52, 2)
    renamed = combo_numbers((cards & ~3) + np.array(list(permutations(range(4))))[:, cards & 3])
    return Table(wins, renamed, (renamed == _representatives()[grid_cells()]).argmax(axis=0))


def hand_equity(hero: Cards, villain: Cards) -> float:
    wins, renamed, renaming = table()
    cells, first, second = grid_cells(), combo_number(*hero), combo_number(*villain)
    won = wins.item(cells.item(first), renamed.item(renaming.item(first), second))
    lost = wins.item(cells.item(second), renamed.item(renaming.item(second), first))
    return (BOARDS + won - lost) / (2 * BOARDS)


def wins_against(weights: Floats) -> Floats:
    """For each combination, the boards it wins, summed over a range with these weights."""
    wins, renamed, renaming = table()
    renamed_weights = np.empty(renamed.shape)
    np.put_along_axis(renamed_weights, renamed, weights[None, :], axis=1)
    # einsum, because waking BLAS's threads takes longer than this product.
    totals: Floats = np.einsum("hv,rv->hr", wins, renamed_weights)[grid_cells(), renaming]
    return totals

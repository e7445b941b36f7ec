"""Ranks without suits. Five cards have only 6,188 rank multisets, against 2,598,960 sets of cards.

A multiset is known by its row in `multisets(size)`.
"""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from pokersheet_engine.cards.deck import Ints, subsets

_STEP = [[comb(rank + place, place + 1) for rank in range(13)] for place in range(7)]


@cache
def multisets(size: int) -> Ints:
    """Every ascending row of `size` ranks. Five of a kind is among them, and can be dealt in 0 ways."""
    return subsets(12 + size, size).astype(np.intp) - np.arange(size)


def multiset_of(cards: Sequence[int]) -> int:
    return sum([step[card >> 2] for step, card in zip(_STEP, sorted(cards), strict=False)])


def multiset_numbers(ranks: Ints) -> Ints:
    """The multiset of the ranks along the last axis, in any order."""
    numbers = np.zeros(ranks.shape[:-1], np.intp)
    for size, column in enumerate(np.moveaxis(ranks, -1, 0)):
        numbers = _with_one_more(size).take(numbers * 13 + column)
    return numbers


@cache
def _with_one_more(size: int) -> Ints:
    smaller = multisets(size)
    rows = np.column_stack([smaller.repeat(13, axis=0), np.tile(np.arange(13), len(smaller))])
    numbers: Ints = np.array(_STEP, np.intp)[np.arange(size + 1), np.sort(rows)].sum(axis=1)
    return numbers


@cache
def joined(size: int, other_size: int) -> Ints:
    """The multiset made of two smaller ones: a row for each of `size`, a column for each of the other."""
    numbers: Ints = np.arange(len(multisets(size)))[:, None]
    for extra, column in enumerate(multisets(other_size).T):
        numbers = _with_one_more(size + extra).take(numbers * 13 + column)
    return numbers


@cache
def without_one(size: int) -> Ints:
    """What is left of each multiset (columns) when each of its places (rows) is dropped."""
    return np.array([multiset_numbers(np.delete(multisets(size), place, axis=1)) for place in range(size)])


@cache
def distinct_ranks(size: int) -> tuple[Ints, Ints]:
    """The multisets with no rank twice, as cards of one suit are, and their rank masks."""
    ranks = subsets(13, size).astype(np.intp)
    return multiset_numbers(ranks), (1 << ranks).sum(axis=1)


@cache
def _runs(size: int) -> Ints:
    """For each place, 8 × rank + how many of that rank there are, or 0 where the rank is a repeat."""
    ranks = multisets(size)
    counts = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2)
    first = np.diff(ranks, axis=1, prepend=-1) > 0
    return np.ascontiguousarray(np.where(first, 8 * ranks + counts, 0).T)


_CHOOSE = np.array([[comb(left, taken) for taken in range(8)] for left in range(5)], np.int16)


def ways_to_deal(size: int, left: Ints) -> Ints:
    """In how many ways each multiset can be dealt when `left[..., rank]` cards of a rank remain."""
    choices = _CHOOSE.take(left, axis=0, mode="clip").reshape(*left.shape[:-1], 13 * 8)
    ways = np.ones((*left.shape[:-1], len(multisets(size))), np.int16)
    for run in _runs(size):
        ways *= choices.take(run, axis=-1)
    return ways

"""Ranges in multiway pots and in Omaha, by going through every deal when there are few enough."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from pokersheet_engine.cards.deck import Cards, Ints, combo_numbers, row_bits, subsets
from pokersheet_engine.cards.heads_up import BLOCKED, runout_strengths
from pokersheet_engine.cards.ranges import Range
from pokersheet_engine.cards.showdown import SuitPattern, groups_of, showdowns, suit_pattern, tally
from pokersheet_engine.checks import Floats

# Each is about a second's work.
MOST_DEALS = 2_000_000
MOST_LOOK_UPS = 4_000_000_000  # after the flop
MOST_PATTERNS = 600  # deals that differ in more than the names of the suits, before the flop

_SHOWDOWNS_AT_ONCE = 200_000


class Deals(NamedTuple):
    """Every way to give each player a hand from their range."""

    choices: Ints  # a row for each player: places in the range
    weights: Floats


def all_deals(ranges: Sequence[Range]) -> Deals | None:
    """None where there are too many."""
    choices, gone, weights = np.zeros((0, 1), np.int32), np.zeros(1, np.int64), np.ones(1)
    order = sorted(range(len(ranges)), key=lambda player: len(ranges[player].hands))
    for player in order:
        hands, hand_weights = ranges[player]
        if len(gone) * len(hands) > MOST_DEALS:
            return None
        bits = row_bits(hands)
        earlier, added = np.nonzero(gone[:, None] & bits == 0)
        choices = np.vstack([choices[:, earlier], added.astype(np.int32)])
        gone, weights = gone[earlier] | bits[added], weights[earlier] * hand_weights[added]
    return Deals(choices[np.argsort(order)], weights)


def boards_to_come(ranges: Sequence[Range], board: Cards, dead: Cards) -> int:
    return comb(52 - len(ranges) * ranges[0].size - len(board) - len(dead), 5 - len(board))


def enumerate_deals(ranges: Sequence[Range], deals: Deals, board: Cards, dead: Cards) -> Floats | None:
    """Three rows, as fractions: each player's equity, wins and splits. None where it is too much work."""
    if board and len(deals.weights) > 1:
        totals = _after_flop(ranges, deals, board, dead)
    else:
        totals = _deal_by_deal(ranges, deals, board, dead)
    return None if totals is None else totals / (deals.weights.sum() * boards_to_come(ranges, board, dead))


def _deal_by_deal(ranges: Sequence[Range], deals: Deals, board: Cards, dead: Cards) -> Floats | None:
    weight_of: defaultdict[SuitPattern, float] = defaultdict(float)
    for choice, weight in zip(deals.choices.T, deals.weights, strict=True):
        held = [tuple(player.hands[place].tolist()) for player, place in zip(ranges, choice, strict=True)]
        weight_of[suit_pattern([*held, board, dead])] += weight
        if len(weight_of) > MOST_PATTERNS:
            return None
    totals = np.zeros((3, len(ranges)))
    for pattern, weight in weight_of.items():
        *hands, shown, out = groups_of(pattern)
        high, _, boards = showdowns(hands, shown, out)
        totals += weight * tally(high, boards)
    return totals


def _after_flop(ranges: Sequence[Range], deals: Deals, board: Cards, dead: Cards) -> Floats | None:
    runouts = comb(52 - len(board) - len(dead), 5 - len(board))
    size = ranges[0].size
    parts = list(combinations(range(size), 2))
    # Comparing a hand's strength costs about as much as looking up three of its two-card parts.
    if deals.choices.size * runouts * (len(parts) + 3) > MOST_LOOK_UPS:
        return None
    by_pair = runout_strengths(subsets(52, 2), board, dead, omaha=size > 2)
    totals = np.zeros((3, len(ranges)))
    step = _SHOWDOWNS_AT_ONCE // max(runouts, 10)
    for start in range(0, len(deals.weights), step):
        weights = deals.weights[start : start + step]
        strengths = np.array(
            [
                by_pair.take(combo_numbers(player.hands[choice][:, parts]).T, axis=0).max(axis=0)
                for player, choice in zip(ranges, deals.choices[:, start : start + step], strict=True)
            ]
        )
        best = strengths.max(axis=0)
        winning = (strengths == best) & (best != BLOCKED)
        winners = winning.sum(axis=0, dtype=np.uint8)
        for sharing in range(1, int(winners.max()) + 1):
            counts = np.bitwise_count(np.packbits(winning & (winners == sharing), axis=2)).sum(axis=2)
            boards = (counts * weights).sum(axis=1)
            totals[0] += boards / sharing
            totals[1 if sharing == 1 else 2] += boards
    return totals

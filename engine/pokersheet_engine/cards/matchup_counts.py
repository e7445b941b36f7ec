"""Count the boards on which each Hold'em hand beats each other, before the flop, with any dead cards.

First as if there were no flushes, which depends on ranks alone. Then, a suit at a time, the boards with
three or more of that suit are corrected. There a card is only a rank, in the suit or not, which leaves 338
kinds of hand; a comparison of two kinds is kept as one bit for each set of the suit's ranks, and serves all
four suits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokersheet_engine.cards.deck import Cards, Ints, row_suit_masks, subsets, suit_masks
from pokersheet_engine.cards.evaluator import five_cards, rank_table
from pokersheet_engine.cards.multisets import (
    distinct_ranks,
    joined,
    multiset_numbers,
    multisets,
    ways_to_deal,
)
from pokersheet_engine.cards.showdown import flush_boards


class _Kinds(NamedTuple):
    """Hands as one suit sees them, those with most cards of the suit first."""

    of_hand: Ints  # a row for each suit, a column for each hand
    pair: Ints  # the multiset of a kind's ranks
    mask: Ints  # its ranks in the suit
    outside: Ints  # how many cards of each rank it holds in other suits


def count_wins(winners: Ints, losers: Ints, dead: Cards) -> Ints:
    """Boards on which each of `winners` (rows) beats each of `losers`, both given as combination numbers.

    The count is meaningless for hands that share a card with each other or with the dead cards.
    """
    live = np.ones((13, 4), np.intp)
    live.flat[list(dead)] = 0
    rows, columns = _kinds(winners), _kinds(losers)
    by_ranks = _wins_by_ranks(rows.pair, columns.pair, live.sum(axis=1))
    change = sum(_flush_change(rows, columns, in_suit, live, suit_masks(dead)) for in_suit in (3, 4, 5))
    wins: Ints = by_ranks[rows.pair[rows.of_hand[0]]][:, columns.pair[columns.of_hand[0]]]
    for suit, suit_change in enumerate(np.asarray(change)):
        wins += suit_change[rows.of_hand[suit]][:, columns.of_hand[suit]]
    return wins


def _kinds(combos: Ints) -> _Kinds:
    cards = subsets(52, 2)[combos].astype(np.intp)
    pair = multiset_numbers(cards >> 2)
    masks = row_suit_masks(cards)
    off_suit = 2 - np.bitwise_count(masks).astype(np.intp)
    keys, of_hand = np.unique(off_suit << 20 | pair << 13 | masks, return_inverse=True)
    pair, mask = keys >> 13 & 127, keys & 8191
    outside = _rank_counts(2)[pair] - (mask[:, None] >> np.arange(13) & 1)
    return _Kinds(of_hand.reshape(masks.shape), pair, mask, outside)


def _rank_counts(size: int) -> Ints:
    counts: Ints = (multisets(size)[:, :, None] == np.arange(13)).sum(axis=1)
    return counts


def _wins_by_ranks(row_pairs: Ints, column_pairs: Ints, left: Ints) -> Ints:
    table = rank_table(False)
    rows, columns = np.unique(row_pairs), np.unique(column_pairs)
    fours, four_of = np.unique(joined(2, 2)[rows][:, columns], return_inverse=True)
    ways = ways_to_deal(5, left - _rank_counts(4)[fours])
    wins = np.zeros((len(table), len(table)), np.int64)
    for row, held in zip(rows, four_of.reshape(len(rows), -1), strict=True):
        wins[row, columns] = (ways[held] * (table[row] > table[columns])).sum(axis=1)
    return wins


def _packed(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.packbits(flags, axis=-1).view(np.uint64)


def _flush_change(rows: _Kinds, columns: _Kinds, in_suit: int, live: Ints, dead_masks: list[int]) -> Ints:
    """By suit, row kind and column kind: how flushes change the wins on boards with so many of the suit."""
    masks = distinct_ranks(in_suit)[1]
    padding = -len(masks) % 64  # to whole words, with boards that are never counted
    real = np.arange(len(masks) + padding) < len(masks)
    masks = np.pad(masks, (0, padding))
    by_ranks = rank_table(False).take(np.pad(flush_boards(in_suit).T, ((0, 0), (0, padding))), axis=1)
    flushes = five_cards().by_flush

    column_strengths = np.maximum(by_ranks[columns.pair], flushes[columns.mask[:, None, None] | masks])
    column_pairs, column_pair_of = np.unique(columns.pair, return_inverse=True)
    column_by_ranks = by_ranks[column_pairs]
    column_clear = _packed(columns.mask[:, None] & masks == 0)
    columns_with_flush = int((np.bitwise_count(columns.mask) + in_suit >= 5).sum())
    outside_left = live.sum(axis=1) - live.T

    change = np.zeros((4, len(rows.pair), len(columns.pair)), np.int64)
    for pair in np.unique(rows.pair):
        wins_by_ranks = _packed(by_ranks[pair] > column_by_ranks)[column_pair_of]
        for row in np.flatnonzero(rows.pair == pair):
            mask = int(rows.mask[row])
            affected = slice(None if mask.bit_count() + in_suit >= 5 else columns_with_flush)
            wins = _packed(np.maximum(by_ranks[pair], flushes[mask | masks]) > column_strengths[affected])
            gained, lost = wins & ~wins_by_ranks[affected], wins_by_ranks[affected] & ~wins
            for suit, dead_mask in enumerate(dead_masks):
                clear = (column_clear[affected] & _packed(real & (masks & (mask | dead_mask) == 0)))[:, None]
                net = np.bitwise_count(gained & clear) - np.bitwise_count(lost & clear)
                left = outside_left[suit] - rows.outside[row] - columns.outside[affected]
                ways = ways_to_deal(5 - in_suit, left)
                change[suit, row, affected] = np.einsum("kow,ko->k", net.view(np.int8), ways, dtype=np.int32)
    return change

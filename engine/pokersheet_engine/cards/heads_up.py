"""One Hold'em range against another, exactly, on any street and with any dead cards."""

from math import comb
from typing import NamedTuple

import numpy as np

from pokersheet_engine.cards import matchups
from pokersheet_engine.cards.deck import Cards, Ints, remaining, row_bits, subsets
from pokersheet_engine.cards.evaluator import STRONGEST, Strengths, describe_boards, evaluate
from pokersheet_engine.cards.matchup_counts import count_wins
from pokersheet_engine.checks import Floats

BLOCKED = np.iinfo(np.uint16).max  # in place of a strength, where a hand and a board share a card
_BOARDS_AT_ONCE = 64


class Record(NamedTuple):
    """Showdowns of each of the 1,326 combinations, counted at the weight of the opposing hand."""

    won: Floats
    lost: Floats
    played: Floats
    showdowns: int  # unweighted, over all of the hero's combinations


def record(hero: Floats, villain: Floats, board: Cards, dead: Cards) -> Record:
    """`hero` and `villain` weigh each combination, and are 0 for those that hold a board or dead card."""
    heroes = np.flatnonzero(hero)
    outcomes = np.zeros((2, len(hero)))
    if board:
        outcomes[:, heroes] = _after_flop(heroes, villain, board, dead)
    elif dead:
        outcomes[:, heroes] = _before_flop_with_dead(heroes, villain, dead)
    else:
        outcomes = matchups.boards_against(villain)
    boards = comb(48 - len(board) - len(dead), 5 - len(board))
    opponents = _facing(np.sign(villain)) * (hero > 0)
    won, lost = outcomes * (opponents > 0)
    return Record(won, lost, _facing(villain) * (opponents > 0) * boards, int(opponents.sum()) * boards)


def _facing(weights: Floats) -> Floats:
    """For each combination, the weight of those that share no card with it."""
    cards = subsets(52, 2)
    by_card = np.bincount(cards.ravel(), weights.repeat(2), 52)
    facing: Floats = weights.sum() - by_card[cards].sum(axis=1) + weights
    return facing


def _before_flop_with_dead(heroes: Ints, villain: Floats, dead: Cards) -> Floats:
    villains = np.flatnonzero(villain)
    both = np.union1d(heroes, villains)
    if len(both) ** 2 <= 2 * len(heroes) * len(villains):
        wins = count_wins(both, both, dead)
        cells = np.ix_(np.searchsorted(both, heroes), np.searchsorted(both, villains))
        won, lost = wins[cells], wins.T[cells]
    else:
        won, lost = count_wins(heroes, villains, dead), count_wins(villains, heroes, dead).T
    bits = row_bits(subsets(52, 2))
    weights = villain[villains] * (bits[heroes, None] & bits[villains] == 0)
    return np.array([(won * weights).sum(axis=1), (lost * weights).sum(axis=1)])


def runout_strengths(pairs: Ints, board: Cards, dead: Cards, omaha: bool) -> Strengths:
    """The strength of two hole cards (rows) on each way to finish the board (columns), or BLOCKED."""
    deck = remaining(board + dead)
    drawn = deck[subsets(len(deck), 5 - len(board))]
    boards = describe_boards(np.column_stack([np.tile(np.array(board, np.int8), (len(drawn), 1)), drawn]))
    holds = (drawn == np.arange(52)[:, None, None]).any(axis=2)
    strengths = np.empty((len(pairs), len(drawn)), np.uint16)
    for start in range(0, len(pairs), 64):
        some = pairs[start : start + 64]
        blocked = holds[some[:, 0]] | holds[some[:, 1]]
        strengths[start : start + 64] = evaluate(some[:, None], boards, omaha) | blocked * np.uint16(BLOCKED)
    return strengths


def _after_flop(heroes: Ints, villain: Floats, board: Cards, dead: Cards) -> Floats:
    """Rank every combination once a board and sweep, then take out the pairs of hands that share a card."""
    villains = np.flatnonzero(villain)
    both = np.union1d(heroes, villains)
    strengths = runout_strengths(subsets(52, 2)[both], board, dead, omaha=False)
    ours, theirs = strengths[np.searchsorted(both, heroes)], strengths[np.searchsorted(both, villains)]
    weights = villain[villains]
    outcomes = _sweep(ours, theirs, weights)

    bits = row_bits(subsets(52, 2))
    clashes = bits[heroes, None] & bits[villains] != 0
    # A blocked hand must neither beat nor lose: it is 0 on the left of a comparison and BLOCKED on the right.
    ours_left, theirs_left = ours * (ours != BLOCKED), theirs * (theirs != BLOCKED)
    for row, clash in enumerate(map(np.flatnonzero, clashes)):
        for outcome, beats in enumerate([ours_left[row] > theirs[clash], theirs_left[clash] > ours[row]]):
            counts = np.bitwise_count(np.packbits(beats, axis=1)).sum(axis=1)
            outcomes[outcome, row] -= (counts * weights[clash]).sum()
    return outcomes


def _sweep(ours: Strengths, theirs: Strengths, weights: Floats) -> Floats:
    """The weight of `theirs` below and above each row of `ours`, summed over the boards (columns)."""
    outcomes = np.zeros((2, len(ours)))
    for start in range(0, ours.shape[1], _BOARDS_AT_ONCE):
        mine, other = (side[:, start : start + _BOARDS_AT_ONCE].astype(np.intp) for side in (ours, theirs))
        # Only our strengths need telling apart: each gets an odd level, and the gaps between get even ones.
        held = np.zeros(STRONGEST + 2, np.intp)
        held.put(mine, 1, mode="clip")
        held[-1] = 1
        level = 2 * held.cumsum() - held
        levels, boards = level[-1] + 1, mine.shape[1]
        offset = levels * np.arange(boards)
        places = (level.take(other, mode="clip") + offset).ravel()
        up_to = (
            np.bincount(places, weights.repeat(boards), levels * boards).reshape(boards, -1).cumsum(axis=1)
        )
        ours_at, live = level.take(mine, mode="clip") + offset, mine != BLOCKED
        outcomes[0] += (up_to.take(ours_at - 1) * live).sum(axis=1)
        outcomes[1] += ((up_to[:, -2] - up_to.take(ours_at)) * live).sum(axis=1)
    return outcomes

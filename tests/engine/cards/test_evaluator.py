from itertools import combinations
from math import comb

import numpy as np
import pytest

from pokersheet_engine.cards.deck import subsets
from pokersheet_engine.cards.evaluator import CATEGORIES, describe_boards, evaluate, evaluate_five, five_cards
from pokersheet_engine.cards.made_hands import hand_frequency
from support import showdowns

# The well-known totals, from high card up to the royal flush.
TOTALS = {
    5: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4],
    6: [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1656, 188],
    7: [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324],
}


def category_totals(by_strength):
    return np.bincount(five_cards().category, by_strength).astype(int).tolist()


def test_subsets_are_all_the_combinations():
    assert sorted(map(tuple, subsets(9, 4).tolist())) == list(combinations(range(9), 4))


def test_every_five_card_strength_agrees_with_phevaluator():
    hands = subsets(52, 5)
    strengths = evaluate_five(hands)
    assert category_totals(np.bincount(strengths)) == TOTALS[5]
    distinct, first = np.unique(strengths, return_index=True)
    assert distinct.tolist() == list(range(1, 7463))
    assert [showdowns.strength(hand[:2], hand[2:]) for hand in hands[first].tolist()] == distinct.tolist()


@pytest.mark.parametrize(("size", "deals"), [(2, 10_000), (4, 400), (5, 200), (6, 200)])
@pytest.mark.parametrize(
    "deck", [range(52), range(0, 52, 2), range(32, 52)], ids=["whole deck", "two suits", "five ranks"]
)
def test_hands_on_boards_agree_with_phevaluator(size, deals, deck):
    cards = np.random.default_rng(size).permuted(np.tile(deck, (deals, 1)), axis=1)[:, : size + 5]
    ours = evaluate(cards[:, :size], describe_boards(cards[:, size:]), omaha=size > 2)
    assert ours.tolist() == [showdowns.strength(row[:size], row[size:]) for row in cards.tolist()]


@pytest.mark.parametrize("cards", TOTALS)
def test_hand_frequencies(cards):
    assert sum(TOTALS[cards]) == comb(52, cards)
    assert [hand_frequency(category, cards) for category in CATEGORIES] == TOTALS[cards]


@pytest.mark.slow
def test_all_seven_card_hands():
    boards = describe_boards(subsets(52, 5))
    counts = np.zeros(7463, np.int64)
    for hand in subsets(52, 2):
        # The boards made only of cards below the hand's come first.
        below = boards._make(part[: comb(int(hand[0]), 5)] for part in boards)
        counts += np.bincount(evaluate(hand[None], below, omaha=False), minlength=7463)
    assert counts.sum() == 133_784_560
    assert np.count_nonzero(counts) == 4824
    assert category_totals(counts) == TOTALS[7]

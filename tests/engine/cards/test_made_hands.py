import random
from math import comb

import pytest

from pokersheet_engine.cards.deck import card_names
from pokersheet_engine.cards.flops import OUTCOMES, flop_probability
from pokersheet_engine.cards.made_hands import best_hand, hand_strength, outs
from pokersheet_engine.errors import ArgumentError, NoAnswerError
from support.showdowns import names, numbers, strength


@pytest.mark.parametrize(
    ("hand", "board", "name"),
    [
        ("7c5d4h3s2c", "", "High card, seven (75432)"),
        ("6c6d", "AhKs2c9d", "One pair, sixes (66AK9)"),
        ("2c2d", "KhKs9c9dAs", "Two pair, kings and nines (KK99A)"),
        ("QcQd", "Qh7s2c", "Three of a kind, queens (QQQ72)"),
        ("Ac2d", "3h4s5cKd", "Straight, five high (5432A)"),
        ("Ah2h", "9h7h3hKh", "Flush, ace high (AK973)"),
        ("7c7d", "7hKsKcKd", "Full house, kings full of sevens (KKK77)"),
        ("2c2d2h2sAsAdAh", "", "Four of a kind, twos (2222A)"),
        ("9hAh", "8h7h6h5h", "Straight flush, nine high (98765)"),
        ("AsKs", "QsJsTs", "Royal flush (AKQJT)"),
        ("AsAdAhAc", "KsQsJsTs2d", "One pair, aces (AAKQJ)"),
    ],
)
def test_names(hand, board, name):
    assert best_hand(hand, board) == name


def test_strength_on_any_street_agrees_with_phevaluator():
    chance = random.Random(3)
    for _ in range(150):
        size = chance.choice([2, 4, 5, 6])
        cards = chance.sample(range(52), size + chance.randint(3, 5))
        assert hand_strength(names(cards[:size]), names(cards[size:])) == strength(cards[:size], cards[size:])


def test_the_flush_card_that_pairs_the_board_is_dirty_against_a_set():
    found = outs("AhKh", "QsQd,9s9d", "2h7h9c")
    assert card_names(found.clean) == "QhJhTh8h6h5h4h3h"
    assert card_names(found.dirty) == "AsAdAcKsKdKc9h"
    assert found.chance == pytest.approx((15 + 8) / 90)


def test_a_card_that_only_ties_is_no_out():
    assert card_names(outs("Ac3d", "AdKc", "Ah9s9d2c").clean) == ""


def test_omaha_outs_agree_with_phevaluator():
    hero, villain, board = map(numbers, ["JcTc9s8s", "AsAd7h7s", "Qc7d2c"])
    unseen = set(range(52)).difference(hero, villain, board)
    expected = {card for card in unseen if strength(hero, [*board, card]) > strength(villain, [*board, card])}
    assert set(outs(names(hero), names(villain), names(board)).clean) == expected != set()


def test_a_hand_that_is_ahead_has_no_outs_to_count():
    with pytest.raises(NoAnswerError, match="already ahead"):
        outs("QsQd", "AhKh", "2h7h9c")


@pytest.mark.parametrize(
    ("hand", "outcome", "flops"),
    [
        ("77", "set", 19_600 - comb(48, 3)),
        ("AKo", "pair", 19_600 - comb(44, 3)),
        ("KQo", "top pair", comb(46, 3) - comb(43, 3) + comb(43, 3) - comb(40, 3)),
        ("JJ", "overpair", comb(36, 3)),
        ("KK", "overcard", 19_600 - comb(46, 3)),
        ("AKo", "two pair", 3 * 3 * 44),
        ("77", "two pair", 0),
        ("AKo", "trips", 2 * 3 * 44),
        ("77", "full house", 2 * 12 * 6 + 12 * 4),
        ("77", "Quads", 48),
        ("76o", "straight", 4 * 64),
        ("A2o", "straight", 64),
        ("76s", "flush", comb(11, 3)),
        ("76s", "straight flush", 4),
        ("AKs", "royal flush", 1),
        ("7h6h", "Flush  Draw", comb(11, 2) * 39),
        ("76o", "flush draw", 2 * comb(12, 3)),
        ("76s", "backdoor flush draw", 11 * comb(39, 2)),
        ("AKo", "open-ended", 0),
        # 456, 568, 689 and 89T.
        ("77", "open-ended", 4 * 64),
        ("22", "gutshot", 64 * (3 + 3)),
        ("22", "straight draw", 64 * (3 + 3 + 1)),
        ("22", "combo draw", 2 * (3 + 3 + 1)),
        ("77,AKs", "set", (19_600 - comb(48, 3)) * 6 / 10),
    ],
)
def test_flops_agree_with_counting_by_hand(hand, outcome, flops):
    assert flop_probability(hand, outcome) * 19_600 == pytest.approx(flops)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (flop_probability, ("AK", "set"), "needs a pocket pair"),
        (flop_probability, ("AK", "nuts"), f"outcome must be one of {OUTCOMES[0]}"),
        (flop_probability, ("AsKsQdJd", "pair"), "hand must be Hold'em"),
        (best_hand, ("AsKs",), "hand must have 5 to 7 cards"),
        (best_hand, ("AsKs", "As2c3d"), "hand has As and so has board"),
        (outs, ("AsKs", "QQ", "2c3c4c5c6c"), "board must have 3 or 4"),
        (outs, ("AsKs", "AsQd", "2c3c4c"), "villain has no hand left"),
    ],
)
def test_refusals(function, arguments, message):
    with pytest.raises(ArgumentError, match=message):
        function(*arguments)

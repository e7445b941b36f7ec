import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokersheet_engine.cards import multiway
from pokersheet_engine.cards.equity import Equities, equity, equity_grid, equity_multi
from pokersheet_engine.cards.grid import HAND_NAMES
from pokersheet_engine.cards.ranges import parse_range
from pokersheet_engine.cards.sampling import sample_deals
from pokersheet_engine.errors import ArgumentError, WorkLimitError
from support.showdowns import names, numbers, range_equity

OPENER = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"


def as_text(held):
    return ",".join(f"{hand}:{weight}" for hand, weight in held.items())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("players", "size", "hands", "shown", "deck_size"),
    [
        (2, 2, 8, 3, 22),
        (2, 2, 12, 4, 24),
        (2, 2, 20, 5, 16),
        (2, 2, 4, 0, 14),
        (2, 2, 12, 0, 13),
        (3, 2, 5, 3, 18),
        (4, 2, 4, 5, 30),
        (3, 2, 4, 0, 15),
        (2, 4, 5, 4, 22),
        (2, 5, 6, 5, 40),
    ],
)
def test_weighted_ranges_agree_with_brute_force(seed, players, size, hands, shown, deck_size):
    """Most of the deck is dead, so hands often share cards with each other and with the board."""
    chance = random.Random(seed)
    deck = sorted(range(52), key=lambda card: chance.random() - 0.25 * (card % 4 == seed))
    board, live, dead = names(deck[:shown]), deck[shown:deck_size], names(deck[deck_size:])
    ranges = [
        {names(sorted(chance.sample(live, size))): chance.choice([1, 0.5, 0.13]) for _ in range(hands)}
        for _ in range(players)
    ]
    expected, showdowns = range_equity(ranges, board, dead)
    found = equity_multi([as_text(held) for held in ranges], board, dead)
    assert np.array([found.equity, found.win, found.tie]) == pytest.approx(expected, abs=1e-12)
    assert (found.exact, found.trials, found.standard_error.max()) == (True, showdowns, 0)


@pytest.mark.parametrize(("board", "dead"), [("", ""), ("Ks7s2c", ""), ("", "Ah5h")])
def test_heads_up_ranges_agree_with_going_deal_by_deal(board, dead):
    texts = ["AKs,QQ:0.4,7h6h,AdQh", "AQs,KK,AhKd:0.7,6s5s"]
    shown, out = tuple(numbers(board)), tuple(numbers(dead))
    ranges = [parse_range(text, "hands").without(shown + out) for text in texts]
    expected = multiway.enumerate_deals(ranges, multiway.all_deals(ranges), shown, out)
    found = equity(*texts, board, dead)
    assert np.array([found.equity, found.win, found.tie]) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("AA", "random"), 0.8520371330),
        (("76s", "random"), 0.4537176664),
        ((OPENER, "77+,A9s+,KJs+,AJo+"), 0.4314324675),
        ((OPENER, "random", "Ks7d2c"), 0.6604366796),
        (("AhKh", "QsQd", "", "QhJh"), 0.4925438846),
        (("AsAdKhQh", "JcTc9s8s", "9c7d2c"), 190 / 820),
    ],
)
def test_known_equities(arguments, expected):
    assert equity(*arguments).stated()[0] == pytest.approx(expected, abs=2e-8)


def test_an_unseen_dead_card_changes_nothing_on_average():
    # With ranges that every suit treats alike, one dead card of each rank stands for all four.
    found = [equity("AKs,55", "QQ,A5s,76s", dead=rank + "h") for rank in "23456789TJQKA"]
    average = np.average([each.equity[0] for each in found], weights=[each.trials for each in found])
    assert average == pytest.approx(equity("AKs,55", "QQ,A5s,76s").equity[0], abs=1e-12)


def test_drawing_dead_is_exactly_nothing():
    assert equity("22:0.3,33:0.7,AsQd:0.1", "AsKs", "QsJsTs").equity.tolist() == [0, 1]


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(HAND_NAMES), min_size=4, max_size=12, unique=True),
    st.sampled_from(["", "Td9d2c"]),
)
def test_swapping_the_players_swaps_the_equities(hands, board):
    first, second = ",".join(hands[::2]), ",".join(hands[1::2])
    assert equity(first, second, board).equity == pytest.approx(equity(second, first, board).equity[::-1])


@pytest.mark.parametrize(("board", "dead"), [("", ""), ("Ks7s2c", "Kd")])
def test_the_grid_holds_each_hands_equity(board, dead):
    grid = dict(zip(HAND_NAMES, np.ravel(equity_grid("QQ+,AsJs:0.5", board, dead)), strict=True))
    for hand in ["AA", "AKs", "AKo", "72o", "T9s"]:
        assert grid[hand] == pytest.approx(equity(hand, "QQ+,AsJs:0.5", board, dead).equity[0])


def test_the_grid_leaves_impossible_hands_empty():
    assert equity_grid("AsAh", "AdKs2c")[0][0] is None


@pytest.mark.parametrize(
    ("texts", "board"),
    [
        (["AA,KK:0.2", "AK,AA", "AQs,KK:0.6"], ""),
        (["AhKh", "random", "QQ+,AK:0.3"], "Qh7h2c3d"),
        (["AsAdKhQh", "random"], "9c7d2c3h"),
    ],
)
def test_sampling_agrees_with_enumeration_within_its_error(texts, board):
    exact = equity_multi(texts, board)
    assert exact.exact
    shown = tuple(numbers(board))
    ranges = [held and held.without(shown) for held in (parse_range(text, "hands") for text in texts)]
    sample = sample_deals(ranges, ranges[0].size, shown, ())
    assert (abs(sample.fractions[0] - exact.equity) < 4 * sample.standard_error).all()
    assert sample.fractions[1:] == pytest.approx(np.array([exact.win, exact.tie]), abs=0.003)
    # Without splits this is the binomial error, and splits make it smaller.
    binomial = np.sqrt(exact.equity * (1 - exact.equity) / sample.trials)
    assert (0.7 * binomial < sample.standard_error).all()
    assert (sample.standard_error < 1.01 * binomial).all()


def test_a_sampled_answer_says_so_repeats_and_is_rounded():
    found = equity_multi(["random"] * 3)
    assert not found.exact
    assert found.equity == pytest.approx([1 / 3] * 3, abs=4 * found.standard_error.max())
    assert found.stated().tolist() == equity_multi(["random"] * 3).equity.round(3).tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("AsKs", "AsQd"), "villain has As and so has hero"),
        (("AsKs", "QQ", "As2c3d"), "hero has As and so has board"),
        (("AA", "KK", "2c3c4c", "2c"), "dead has 2c and so has board"),
        (("AA", "KK", "AsAhAd"), "hero has no hand left"),
        (("AA", "AA", "As2c3d"), "villain cannot be dealt"),
        (("AA", "KK", "2c3c"), "board must be empty"),
        (("AA", "KK", "K72"), "board has .*not a card"),
        (("AsAdKhQh", "KK"), "villain has hands of 2 cards, but hero has 4"),
    ],
)
def test_refusals_name_the_argument(arguments, message):
    with pytest.raises(ArgumentError, match=message):
        equity(*arguments)


@pytest.mark.parametrize(
    ("hands", "error", "message"),
    [
        (["AA"], ArgumentError, "2 to 9 cells"),
        (["random"] * 10, ArgumentError, "2 to 9 cells"),
        (["AA"] * 3, ArgumentError, r"hands \(cell 3\) cannot be dealt"),
        (["AsKsQsJs9d8d", *["random"] * 7], ArgumentError, "too few cards"),
        (["A2+"] * 5, WorkLimitError, "can hardly be dealt"),
    ],
)
def test_multiway_refusals(hands, error, message):
    with pytest.raises(error, match=message):
        equity_multi(hands)


def test_rounding_a_sample_never_makes_a_live_hand_dead():
    shares, errors = np.array([0.9996, 0.0004]), np.full(2, 3e-5)
    assert Equities(shares, shares, 0 * shares, errors, 500_000, exact=False).stated().tolist() == [
        0.9996,
        0.0004,
    ]

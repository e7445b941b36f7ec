from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pokersheet_engine.errors import ArgumentError, NoAnswerError, WorkLimitError
from pokersheet_engine.tournaments import all_ins, deals
from pokersheet_engine.tournaments.icm import icm, icm_places


def enumerated(stacks, prizes):
    """Harville's definition over every set of players left, in exact fractions."""
    prizes = [Fraction(prize) for prize in [*prizes, *[0] * len(stacks)][: len(stacks)]]

    @cache
    def equities(left):
        place, chips = len(stacks) - len(left), sum(stacks[player] for player in left)
        if not chips:
            return {player: sum(prizes[place:]) / len(left) for player in left}
        found = dict.fromkeys(left, Fraction(0))
        for winner in left:
            chance = Fraction(stacks[winner], chips)
            for player, value in {winner: prizes[place], **equities(left - {winner})}.items():
                found[player] += chance * value
        return found

    everyone = equities(frozenset(range(len(stacks))))
    return [float(everyone[player]) for player in range(len(stacks))]


def two_kinds(counts, sizes, prizes):
    """Harville's definition where there are only two stack sizes: the equity of a player of each."""
    reached, totals = np.ones(1), np.zeros(2)
    for place, prize in enumerate(prizes):
        placed = np.arange(place + 1)
        chips = np.array([counts[0] - placed, counts[1] - (place - placed)]).clip(0) * np.reshape(
            sizes, (2, 1)
        )
        flow = reached * chips / chips.sum(axis=0)
        totals += prize * flow.sum(axis=1)
        reached = np.r_[0, flow[0]] + np.r_[flow[1], 0]
    return totals / counts


def payouts(places):
    return np.round(1e6 / np.arange(1, places + 1) ** 1.1, -1) + 10


chips = st.sampled_from([0, 1, 1000, 10**9]) | st.integers(1, 10**6)
stack_lists = st.lists(chips, min_size=1, max_size=6).filter(any)
prize_lists = st.lists(st.integers(1, 10**6), min_size=1, max_size=7).map(lambda prizes: sorted(prizes)[::-1])


@given(stack_lists, prize_lists)
@example([10**9, 1, 1, 0, 0, 10**9], [100, 60, 30, 10, 5])
@example([10**12, 1], [1])
@example([9, 8, 7, 6, 5, 4, 3, 2], [8, 7, 6, 5, 4, 3, 2, 1])
def test_icm_matches_enumeration(stacks, prizes):
    assert icm(stacks, prizes) == pytest.approx(enumerated(stacks, prizes), rel=1e-12, abs=0)


@given(stack_lists)
def test_places_match_enumeration(stacks):
    expected = [enumerated(stacks, [0] * place + [1]) for place in range(len(stacks))]
    assert icm_places(stacks) == pytest.approx(np.transpose(expected), abs=1e-13)


@pytest.mark.parametrize(
    ("counts", "sizes", "places"),
    [
        ((3000, 7000), (5.0, 1), 1500),
        ((3, 997), (1e9, 1), 150),
        ((25, 25), (9.0, 1), 50),
        ((1, 70), (1, 1e9), 1),
    ],
)
def test_large_fields_match_the_definition(counts, sizes, places):
    expected = np.repeat(two_kinds(counts, sizes, payouts(places)), counts)
    assert icm(np.repeat(sizes, counts), payouts(places)) == pytest.approx(expected, rel=1e-11, abs=0)


random = np.random.default_rng(11)
FIELDS = {
    "ordinary": random.lognormal(10, 0.4, 250),
    "spread over 1e9": 10 ** random.uniform(0, 9, 120),
    "all but tied": 1 + random.random(250) * 1e-13,
    "two giants": np.r_[1e9, 1e9, random.uniform(1, 2, 200)],
    "a crowd at one end of its band": np.r_[
        1e5 * (1 + random.random(39) * 1e-3), 1.3e5, random.uniform(1, 2, 99)
    ],
}


@pytest.mark.parametrize("stacks", FIELDS.values(), ids=FIELDS)
def test_interpolated_fields_match_the_player_by_player_method(stacks):
    expected = icm_places(stacks, 45) @ payouts(45)
    assert icm(stacks, payouts(45)) == pytest.approx(expected, rel=1e-11, abs=0)


def test_ten_thousand_different_stacks_share_out_the_pool_in_order():
    stacks = np.sort(np.random.default_rng(3).lognormal(10, 1, 10_000))
    equity = icm(stacks, payouts(1500))
    assert equity.sum() == pytest.approx(payouts(1500).sum(), rel=1e-12)
    assert (np.diff(equity) > 0).all()
    assert (np.diff(equity / stacks) < 0).all()


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ([100, -5], [1], "stacks must all be 0 or more, but number 2 is -5"),
        ([0, 0], [1], "stacks are all 0"),
        ([1, 1e13], [1], "stacks are too far apart"),
        ([1, 2, 3], [20, 30, 50], "prizes must run from first place down"),
        ([1, 2], [0, 0], "prizes are all 0"),
    ],
)
def test_bad_fields_are_refused(stacks, prizes, message):
    with pytest.raises(ArgumentError, match=message):
        icm(stacks, prizes)


def test_too_much_work_is_refused():
    with pytest.raises(WorkLimitError, match="players in stacks"):
        icm(np.ones(100_001), [1])
    with pytest.raises(WorkLimitError, match="too far apart for so many prizes"):
        icm(np.geomspace(1, 1e12, 50_000), np.ones(49_000))
    with pytest.raises(WorkLimitError, match="fewer places"):
        icm_places(np.ones(200))


def test_an_all_in_is_priced_from_the_three_possible_tables():
    stacks, prizes = [900, 4100, 2000, 3000], [45, 27, 18, 10]
    lost, now, won = (
        enumerated(after, prizes)[2] for after in ([900, 6100, 0, 3000], stacks, [900, 2100, 4000, 3000])
    )
    assert all_ins.call_equity(stacks, prizes, 3, 2) == pytest.approx((now - lost) / (won - lost))
    assert all_ins.bubble_factor(stacks, prizes, 3, 2) == pytest.approx((now - lost) / (won - now))
    assert all_ins.bubble_factors(stacks, prizes)[2][1] == pytest.approx((now - lost) / (won - now))


def test_a_player_who_is_already_out_does_not_share_the_losers_place():
    prizes = [45, 27, 18, 10]
    assert all_ins.bubble_factor([10, 0, 30, 20], prizes, 1, 3) == all_ins.bubble_factor(
        [10, 30, 20], prizes, 1, 2
    )
    with pytest.raises(ArgumentError, match="villain is seat 2, which has no chips"):
        all_ins.bubble_factor([10, 0, 30, 20], prizes, 1, 2)


def test_all_ins_when_the_winner_takes_all_and_when_everyone_has_a_seat():
    assert all_ins.call_equity([10, 30, 20], [100], 1, 2) == pytest.approx(0.5)
    with pytest.raises(NoAnswerError):
        all_ins.call_equity([10, 30, 20], [5, 5, 5], 1, 2)


@given(
    st.lists(st.integers(1, 10**6), min_size=2, max_size=6),
    st.lists(st.integers(1000, 10**8), min_size=2, max_size=6),
    st.sampled_from([0.01, 1, 5]),
    st.floats(0, 1),
)
def test_rounded_deals_add_up_to_the_pool(stacks, cents, unit, share_left):
    cents = sorted(cents, reverse=True)[: len(stacks)]
    left = int((cents[0] - cents[1]) * share_left)
    offer = deals.deal(stacks, [amount / 100 for amount in cents], left / 100, unit)
    for shares in offer:
        assert sum(Fraction(str(share)) for share in shares) == Fraction(sum(cents) - left, 100)
    exact = np.array(enumerated(stacks, [cents[0] - left, *cents[1:]])) / 100
    assert offer.icm == pytest.approx(exact, abs=unit * 1.0001)


def test_holding_back_most_of_first_prize_leaves_no_floating_point_dust():
    assert deals.deal([1, 1], [1_000_000.1, 0.5], 999_999).icm == [0.8, 0.8]


def test_a_deal_cannot_hold_back_more_than_the_winner_would_gain():
    with pytest.raises(ArgumentError, match=r"left_to_play cannot be more than .* 200"):
        deals.deal([5, 3, 2], [500, 300, 200], 201)

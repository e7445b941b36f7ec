from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize

from pokersheet_engine.errors import ArgumentError
from pokersheet_engine.odds import bets, calls, chances, toy_games

amounts = st.floats(0.01, 1e4)


def solve_half_street(deals, wins, bet, pot):
    """The equilibrium, by linear programming: how often each hand bets, how often each calls, and the value.

    `deals[i, j]` is the chance that the bettor holds i and the caller j; `wins[i, j]` is 1, 0 or 1/2.
    """
    checked = (deals * wins * pot).sum(axis=1)
    gain_if_folds = deals.sum(axis=1) * pot - checked
    change_if_called = deals * (wins * (pot + 2 * bet) - bet - pot)
    ours, theirs = deals.shape
    solution = optimize.linprog(
        -np.r_[gain_if_folds, np.ones(theirs)],
        A_ub=np.c_[-change_if_called.T, np.eye(theirs)],
        b_ub=np.zeros(theirs),
        bounds=[(0, 1)] * ours + [(None, 0)] * theirs,
    )
    return solution.x[:ours], -solution.ineqlin.marginals, checked.sum() - solution.fun


@pytest.mark.parametrize(("bet", "pot", "nuts"), [(1, 1, 0.5), (30, 100, 0.2), (5, 2, 0.55), (1, 1, 0.8)])
def test_the_half_street_game_by_solving_it(bet, pot, nuts):
    betting, calling, value = solve_half_street(np.c_[[nuts, 1 - nuts]], np.c_[[1, 0]], bet, pot)
    assert toy_games.half_street(bet, pot, nuts) == pytest.approx((betting[1], calling[0], value))


@pytest.mark.parametrize("pot", [1.2, 2, 4, 25])
def test_the_akq_game_by_solving_it(pot):
    betting, calling, _ = solve_half_street((1 - np.eye(3)) / 6, np.triu(np.ones((3, 3))), 1, pot)
    assert toy_games.akq(pot) == pytest.approx((betting[2], calling[1]))


@pytest.mark.parametrize("pot", [0.5, 1, 3])
def test_the_zero_one_game_by_solving_it_with_200_cards(pot):
    wins = np.triu(np.ones((200, 200))) - np.eye(200) / 2
    betting, calling, _ = solve_half_street(np.full((200, 200), 1 / 200**2), wins, 1, pot)
    solved = np.array([calling.sum(), betting[:100].sum(), betting[100:].sum()]) / 200
    assert toy_games.zero_one(pot) == pytest.approx(solved, abs=0.006)


@pytest.mark.parametrize(("outs", "cards", "unseen"), [(0, 2, 47), (9, 2, 47), (15, 3, 20), (46, 2, 47)])
def test_outs_by_dealing_every_runout(outs, cards, unseen):
    hits = [min(runout) < outs for runout in combinations(range(unseen), cards)]
    assert chances.outs_probability(outs, cards, unseen) == pytest.approx(np.mean(hits))


def test_at_least_once_keeps_tiny_chances_and_certainties():
    assert chances.at_least_once(1e-20, 1000) == pytest.approx(1e-17, rel=1e-12, abs=0)
    assert [chances.at_least_once(1, 0), chances.at_least_once(1, 2)] == [0, 1]


@given(amounts, amounts, st.floats(0.01, 0.2), st.integers(1, 22))
def test_each_break_even_point_breaks_even(bet, pot, equity, outs):
    zero = pytest.approx(0, abs=1e-8)
    assert calls.call_ev(bet, pot + bet, bets.call_price(bet, pot)) == zero
    assert calls.call_ev(bet, pot + bet, calls.pot_odds(bet, pot + bet)) == zero
    assert equity * (pot + bet + calls.implied_needed(bet, pot + bet, equity)) - (1 - equity) * bet == zero
    assert bets.bet_ev(bet, pot, bets.bluff_breakeven(bet, pot)) == zero
    assert bets.bet_ev(bet, pot, 1 - bets.minimum_defence(bet, pot)) == zero
    folds = bets.folds_needed(bet, pot, equity)
    assert bets.bet_ev(bet, pot, folds, equity) == pytest.approx(
        max(bets.bet_ev(bet, pot, 0, equity), 0), abs=1e-8
    )
    protection = bets.protection_bet(pot, outs)
    assert calls.call_ev(protection, pot + protection, outs / 46) == zero


@given(amounts, amounts, st.integers(1, 4))
def test_geometric_bets_end_exactly_all_in(pot, stack, streets):
    share, put_in = bets.geometric_bet(pot, stack, streets), 0
    for _ in range(streets):
        put_in += share * (pot + 2 * put_in)
    assert put_in == pytest.approx(stack)


def test_a_pot_and_a_call_given_the_wrong_way_round_are_refused():
    with pytest.raises(ArgumentError, match="pot_with_bet cannot be less than to_call"):
        calls.pot_odds(150, 50)

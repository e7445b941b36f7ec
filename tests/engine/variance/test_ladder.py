from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, sparse, stats
from scipy.sparse.linalg import splu

from pokersheet_engine.bankroll import ruin
from pokersheet_engine.errors import ArgumentError
from pokersheet_engine.variance.ladder import Stake, ladder_ruin


def ladder(down=20, up=30):
    return [
        Stake(w * bb, 90 * bb, down * 100 * bb, up * 100 * bb) for w, bb in ((8, 0.1), (5, 0.25), (3, 0.5))
    ]


def chain_ruin(stakes, bankroll, periods, withdrawal, start, cell=2, steps=2000):
    """The same rules as a walk on a grid of bankrolls, stepped through time by Crank and Nicolson."""
    size = 16_000 // cell
    moves = sparse.lil_matrix((len(stakes) * size,) * 2)
    for level, stake in enumerate(stakes):
        for direction in (1, -1):
            rate = (stake.sd**2 / cell**2 + direction * (stake.win_rate - withdrawal) / cell) / 2
            here = np.arange(1, size - 1)
            money = (here + direction) * cell
            down = (money <= stake.move_down_below) & (level > 0)
            up = money >= stakes[level + 1].move_up_at if level + 1 < len(stakes) else 0
            moves[level * size + here, (level + up - down * 1) * size + here + direction] = rate
    moves = (moves - sparse.diags(np.asarray(moves.sum(axis=1)).ravel())).tocsc() * (periods / steps / 2)
    solve = splu((sparse.identity(moves.shape[0]) - moves).tocsc()).solve
    ruined = np.zeros(moves.shape[0])
    ruined[0] = 1
    ruined = solve(solve(ruined))  # two implicit half steps damp the jump at 0
    for _ in range(steps - 1):
        ruined = solve(ruined + moves @ ruined)
    return ruined[start * size + bankroll // cell]


@pytest.mark.parametrize(
    ("down", "up", "bankroll", "withdrawal", "start"),
    [
        (20, 30, 1500, 0, 2),
        (20, 30, 1200, 0.75, 2),
        (20, 30, 1200, 0.75, 1),
        (10, 20, 300, 0.2, 0),
        (8, 10, 400, 0, 1),
    ],
)
def test_ruin_matches_a_markov_chain(down, up, bankroll, withdrawal, start):
    stakes = ladder(down, up)
    expected = chain_ruin(stakes, bankroll, 4800, withdrawal, start, steps=200)
    assert ladder_ruin(stakes, bankroll, 4800, withdrawal, start, session=0).moving == pytest.approx(
        expected, rel=0.005
    )


@pytest.mark.parametrize(
    ("down", "up", "bankroll", "session"), [(8, 10, 400, 5), (10, 15, 400, 15), (3, 5, 300, 5)]
)
def test_moving_only_between_sessions_matches_a_simulation(down, up, bankroll, session):
    stakes, random, trials = ladder(down, up), np.random.default_rng(0), 20_000
    rate, sd, lows, highs = np.array([(s.win_rate, s.sd, s.move_down_below, s.move_up_at) for s in stakes]).T
    found = ladder_ruin(stakes, bankroll, 1500, session=session)
    money, level = np.full(trials, float(bankroll)), np.full(trials, found.start)
    ruined, moved = np.zeros((2, trials), bool)
    for _ in range(1500 // session):
        before, money = money, money + random.normal(session * rate[level], np.sqrt(session) * sd[level])
        # Going broke in mid-session counts: this is the chance that a Brownian bridge touched 0.
        ruined |= 2 * before * money < session * sd[level] ** 2 * random.standard_exponential(trials)
        level = np.clip(level, np.searchsorted(highs[1:], money), np.searchsorted(lows[1:], money))
        moved |= level < found.start
    assert 0.9 < found.moving / ruined.mean() < 1.25
    assert found.moving_down == pytest.approx(moved.mean(), abs=0.012)


@given(st.floats(-20, 20), st.floats(100, 20_000), st.floats(1, 1e5), st.floats(0, 5))
def test_equal_stakes_are_the_closed_form_first_passage(win_rate, bankroll, periods, withdrawal):
    stakes = [Stake(win_rate, 90), Stake(win_rate, 90, 1000, 1000), Stake(win_rate, 90, 2000, 5000)]
    found = ladder_ruin(stakes, bankroll, periods, withdrawal, session=0)
    expected = ruin.risk_of_ruin_within(win_rate - withdrawal, 90, bankroll, periods)
    assert (found.moving, found.staying) == pytest.approx((expected, expected), abs=1e-7)


def test_moving_down_is_first_passage_to_the_threshold():
    found = ladder_ruin(ladder(), 1500, 4800, session=0)
    assert found.start == 2
    assert found.moving_down == pytest.approx(ruin.risk_of_ruin_within(1.5, 45, 500, 4800), abs=1e-7)
    assert found.staying == pytest.approx(ruin.risk_of_ruin_within(1.5, 45, 1500, 4800), abs=1e-7)


def test_a_player_above_the_rule_moves_down_at_once():
    found = ladder_ruin(ladder(), 400, 1000, start=2)
    assert found.moving == ladder_ruin(ladder(), 400, 1000, start=0).moving
    assert found.moving_down == 1
    assert found.staying == pytest.approx(ruin.risk_of_ruin_within(1.5, 45, 400, 1000), abs=1e-7)


@pytest.mark.parametrize(("error", "periods"), [(3, 100), (3, 12_000), (30, 12_000), (30, 100_000)])
def test_an_uncertain_rate_averages_ruin_over_the_true_one(error, periods):
    def weighted(rate):
        return ruin.risk_of_ruin_within(rate, 90, 3000, periods) * stats.norm.pdf(rate, 5, error)

    expected = integrate.quad(weighted, 5 - 7 * error, 5 + 7 * error, points=[-3000 / periods, 0, 2])[0]
    found = ladder_ruin([Stake(5, 90, standard_error=error)], 3000, periods)
    assert found.moving == pytest.approx(expected, abs=1e-6 if error < 30 else 1e-4)


def test_a_long_horizon_is_the_closed_form_for_ever():
    found = ladder_ruin([Stake(5, 90, standard_error=3)], 3000, 1e7)
    assert found.moving == pytest.approx(ruin.risk_of_ruin_uncertain(5, 90, 3000, 3), abs=1e-4)


def test_bad_ladders_are_named():
    low, middle, high = ladder()
    with pytest.raises(ArgumentError, match="lowest to highest"):
        ladder_ruin([low, high, middle], 1000, 100)
    with pytest.raises(ArgumentError, match=r"^move_up_at "):
        ladder_ruin([low, replace(middle, move_up_at=100)], 1000, 100)
    with pytest.raises(ArgumentError, match=r"^withdrawal "):
        ladder_ruin([low], 1000, 100, -5)

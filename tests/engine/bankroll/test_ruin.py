import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from pokersheet_engine.bankroll import ruin
from pokersheet_engine.errors import ArgumentError, NoAnswerError

win_rates, sds, risks = st.floats(0.01, 30), st.floats(1, 200), st.floats(1e-9, 0.99)


@given(win_rates, sds, risks)
def test_bankroll_and_win_rate_invert_the_risk(win_rate, sd, risk):
    bankroll = ruin.required_bankroll(win_rate, sd, risk)
    assert ruin.risk_of_ruin(win_rate, sd, bankroll) == pytest.approx(risk, rel=1e-9)
    assert ruin.required_win_rate(sd, bankroll, risk) == pytest.approx(win_rate)


@pytest.mark.parametrize(
    "case", [(1.5, 17, 300, 17 / 15), (-2, 90, 3000, 3), (5, 90, 1e6, 2), (8, 90, 50, 9)]
)
def test_uncertain_ruin_is_ruin_averaged_over_the_win_rate(case):
    win_rate, sd, bankroll, error = case

    def weighted(rate):
        return stats.norm.pdf(rate, win_rate, error) * math.exp(-2 * rate * bankroll / sd**2)

    end = min(win_rate + 12 * error, 20 * sd**2 / bankroll)
    expected = stats.norm.cdf(0, win_rate, error) + integrate.quad(weighted, 0, end, epsabs=1e-13)[0]
    assert ruin.risk_of_ruin_uncertain(*case) == pytest.approx(expected, rel=1e-9)


@given(win_rates, sds, st.floats(0.01, 20), st.floats(0.001, 0.999))
def test_the_uncertain_bankroll_inverts_the_uncertain_risk(win_rate, sd, error, way_up):
    floor = stats.norm.cdf(-win_rate / error)
    risk = floor + way_up * (1 - floor)
    bankroll = ruin.required_bankroll_uncertain(win_rate, sd, risk, error)
    assert ruin.risk_of_ruin_uncertain(win_rate, sd, bankroll, error) == pytest.approx(risk, rel=1e-9)


def test_a_vanishing_error_gives_the_plain_formulas():
    for error in (0, 1e-9):
        assert ruin.risk_of_ruin_uncertain(5, 90, 3000, error) == pytest.approx(math.exp(-100 / 27))
        assert ruin.required_bankroll_uncertain(5, 90, 0.05, error) == pytest.approx(810 * math.log(20))


def test_no_bankroll_covers_the_chance_of_being_a_loser():
    with pytest.raises(NoAnswerError, match=r"losing player is 30\.9%"):
        ruin.required_bankroll_uncertain(2, 90, 0.05, 4)
    with pytest.raises(NoAnswerError, match="does not win"):
        ruin.required_bankroll(0, 90, 0.05)


@pytest.mark.parametrize("win_rate", [-40, -3, 0, 5])
def test_ruin_within_a_time_integrates_the_first_passage_density(win_rate):
    def density(t):
        return 2000 / t * stats.norm.pdf(-2000, win_rate * t, 90 * math.sqrt(t))

    expected = integrate.quad(density, 0, 400, epsabs=1e-12)[0]
    assert ruin.risk_of_ruin_within(win_rate, 90, 2000, 400) == pytest.approx(expected, rel=1e-8)


def test_ruin_within_a_time_at_the_extremes():
    assert ruin.risk_of_ruin_within(5, 90, 2000, 0) == 0
    assert ruin.risk_of_ruin_within(5, 90, 2000, 1e12) == pytest.approx(ruin.risk_of_ruin(5, 90, 2000))
    assert ruin.risk_of_ruin_within(-50, 10, 1e6, 100) == 0
    assert ruin.risk_of_ruin_within(-50, 10, 1e6, 1e6) == 1


def test_ruin_from_outcomes_solves_the_markov_chain():
    moves, chances, states = [-1, 1, 3, 7], [0.7, 0.1, 0.1, 0.1], 300
    chain = np.eye(states)
    for bankroll in range(1, states - 7):
        chain[bankroll, np.add(bankroll, moves)] -= chances
    broke = np.linalg.solve(chain, np.eye(states)[0])
    assert ruin.risk_of_ruin_outcomes(moves, chances, 20) == pytest.approx(broke[20], rel=1e-9)
    assert ruin.required_bankroll_outcomes(moves, chances, broke[20]) == pytest.approx(20)


def test_outcomes_without_an_edge_or_without_a_loss():
    assert ruin.risk_of_ruin_outcomes([1.5, -1], [0.4, 0.6], 1e20) == 1
    assert ruin.risk_of_ruin_outcomes([1, 0, -5], [0.5, 0.5, 0], 1) == 0
    assert ruin.required_bankroll_outcomes([1, 0], [0.5, 0.5], 0.05) == 0
    with pytest.raises(NoAnswerError):
        ruin.required_bankroll_outcomes([1, -1], [0.5, 0.5], 0.05)
    with pytest.raises(ArgumentError, match=r"probabilities must add up to 1, not 0\.9"):
        ruin.risk_of_ruin_outcomes([1, -1], [0.6, 0.3], 5)

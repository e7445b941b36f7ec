import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from pokersheet_engine.bankroll import intervals, kelly, ruin
from pokersheet_engine.errors import ArgumentError, NoAnswerError


@given(st.floats(0.01, 0.99), st.floats(0.05, 50))
def test_kelly_maximises_growth_and_both_forms_agree(p, odds):
    stake = kelly.kelly_fraction(p, odds)
    best = max(kelly.kelly_growth(p, odds, other) for other in np.linspace(0, 0.999, 100))
    assert kelly.kelly_growth(p, odds, stake) >= best - 1e-15
    assert kelly.kelly_outcomes([odds, -1], [p, 1 - p]) == pytest.approx(stake, abs=1e-12)


@pytest.mark.parametrize("outcomes", [[-1, 0.8, 1.7, 30], [-0.1, -0.02, 0.3, 2]])
def test_kelly_for_several_outcomes_matches_an_optimiser(outcomes):
    chances = np.array([0.7, 0.15, 0.1, 0.05])
    best = optimize.minimize_scalar(
        lambda stake: -chances @ np.log1p(stake * np.array(outcomes)),
        bounds=(0, -0.999 / min(outcomes)),
        options={"xatol": 1e-10},
    )
    assert kelly.kelly_outcomes(outcomes, chances) == pytest.approx(best.x, rel=1e-6)


def test_kelly_stakes_nothing_on_a_fair_bet_and_refuses_one_without_a_loss():
    assert kelly.kelly_fraction(0.4, 1.5) == kelly.kelly_outcomes([1.5, -1], [0.4, 0.6]) == 0
    with pytest.raises(NoAnswerError, match="written as -1"):
        kelly.kelly_outcomes([3, 0], [0.5, 0.5])


def test_a_kelly_drawdown_is_ruin_of_the_bankrolls_logarithm():
    win_rate, sd, fraction = 5, 90, 0.4
    bankroll = kelly.kelly_bankroll(win_rate, sd, fraction)
    drift = win_rate / bankroll - (sd / bankroll) ** 2 / 2
    expected = ruin.risk_of_ruin(drift, sd / bankroll, -np.log(0.3))
    assert kelly.kelly_drawdown(0.3, fraction) == pytest.approx(expected)


def test_sessions_of_one_hour_give_the_ordinary_t_interval():
    results = [120.0, -45, 300, -210, 15, 60]
    expected = stats.ttest_1samp(results, 0).confidence_interval(0.9)
    found = intervals.session_rate(results, [1] * 6, 0.9)
    assert found == pytest.approx((40, np.std(results, ddof=1), *expected))


def test_the_session_interval_covers_the_true_rate_with_unequal_sessions():
    random = np.random.default_rng(5)
    hours = random.uniform(0.2, 12, 8)
    trials = [intervals.session_rate(random.normal(20 * hours, 200 * hours**0.5), hours) for _ in range(3000)]
    assert 0.935 < np.mean([trial.low < 20 < trial.high for trial in trials]) < 0.965


def test_sessions_must_pair_up_and_have_a_length():
    with pytest.raises(ArgumentError, match=r"durations must be as many as results \(3\), not 2"):
        intervals.session_rate([1, 2, 3], [1, 1])
    with pytest.raises(ArgumentError, match="durations must all be more than 0, but number 2 is 0"):
        intervals.session_rate([1, 2], [1, 0])


@given(st.floats(20, 200), st.floats(0.5, 10), st.floats(0.5, 0.999))
def test_the_hands_needed_are_the_fewest_that_reach_the_margin(sd, margin, confidence):
    hands = intervals.hands_needed(sd, margin, confidence)
    assert intervals.win_rate_interval(0, sd, hands, confidence).high <= margin * (1 + 1e-12)
    assert intervals.win_rate_interval(0, sd, hands - 1, confidence).high > margin

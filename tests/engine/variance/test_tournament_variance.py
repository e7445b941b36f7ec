import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pokersheet_engine.errors import ArgumentError, WorkLimitError
from pokersheet_engine.variance.payouts import typical_payouts
from pokersheet_engine.variance.sampling import sampled_chance
from pokersheet_engine.variance.tournaments import Event, event_outcomes, resampled_outlook, schedule_outlook


def close(sampled, exact):
    return abs(sampled.value - exact) <= 3.5 * sampled.standard_error


def walk_falls(steps, depth, from_peak):
    """The chance that a walk, up with 60%, falls that far from its start or its peak."""
    below = np.zeros(steps + depth + 1)
    below[steps] = 1
    for _ in range(steps):
        below = 0.4 * np.append(0, below[:-1]) + 0.6 * np.append(below[1:], 0)
        below[-1] = 0
        if from_peak:
            below[steps], below[steps - 1] = below[steps] + below[steps - 1], 0
    return 1 - below.sum()


@given(st.integers(2, 100_000))
def test_typical_payouts_share_out_the_pool(entrants):
    shares = typical_payouts(entrants)
    assert shares.sum() == pytest.approx(1)
    assert np.all(np.diff(shares) < 0)
    assert shares[-1] * entrants > 1


@given(st.integers(2, 5000), st.floats(-1, 0.5), st.floats(0, 2))
def test_an_events_outcomes_have_the_roi_on_buy_in_plus_fee(entrants, roi, fee):
    nets, chances = event_outcomes(Event(10, fee, entrants, roi, 1))
    assert chances.sum() == pytest.approx(1)
    assert nets @ chances == pytest.approx(roi * (10 + fee), abs=1e-9)


@pytest.mark.parametrize("source", ["schedule", "own results"])
def test_heads_up_matches_are_a_random_walk(source):
    if source == "schedule":
        outlook = schedule_outlook([Event(10, 0, 2, 0.2, 100)])
    else:
        outlook = resampled_outlook([10] * 5, [20, 20, 20, 0, 0], 100)
    assert (outlook.cost, outlook.mean) == pytest.approx((1000, 200))
    assert outlook.sd == pytest.approx(20 * stats.binom.std(100, 0.6))
    assert close(outlook.chance_of_loss(), stats.binom.cdf(49, 100, 0.6))
    assert outlook.percentile(0.05).value == 20 * stats.binom.ppf(0.05, 100, 0.6) - 1000
    short = sampled_chance(int((outlook.needs > 50).sum()), outlook.trials)
    assert close(short, walk_falls(99, 5, from_peak=False))
    assert close(outlook.downswing_chance(70), walk_falls(100, 7, from_peak=True))
    assert walk_falls(100, 7, from_peak=True) < 0.5 < walk_falls(100, 6, from_peak=True)
    assert outlook.downswing(0.5).value == 60
    assert outlook.bankroll(0.05).value == 80
    assert outlook.lifetime_bankroll(0.05) == pytest.approx(10 + 10 * np.log(0.05) / np.log(2 / 3))


def test_a_mixed_schedule_matches_exact_convolution():
    events = [Event(10, 1, 9, 0.1, 40), Event(100, 9, 20, 0.2, 3, [60, 30, 10]), Event(5, 0, 6, 0, 0)]
    prizes = np.ones(1)
    for amounts, each, count in (([45, 27, 18], 1.1 * 11 / 90, 40), ([1200, 600, 200], 1.2 * 109 / 2000, 3)):
        one = np.zeros(amounts[0] + 1)
        one[amounts], one[0] = each, 1 - 3 * each
        for _ in range(count):
            prizes = np.convolve(prizes, one)
    profits = np.arange(len(prizes)) - 767
    outlook = schedule_outlook(events)
    assert outlook.mean == pytest.approx(prizes @ profits)
    assert outlook.sd == pytest.approx(np.sqrt(prizes @ (profits - outlook.mean) ** 2))
    assert close(outlook.chance_of_loss(), prizes[profits < 0].sum())
    assert close(outlook.percentile(0.95), profits[np.searchsorted(prizes.cumsum(), 0.95)])


def test_the_stated_error_is_the_spread_between_seeds():
    found = np.array(
        [schedule_outlook([Event(10, 1, 45, 0.2, 20)], seed).chance_of_loss() for seed in range(40)]
    )
    assert found[:, 0].std(ddof=1) == pytest.approx(found[:, 1].mean(), rel=0.35)


def test_an_entry_must_be_paid_even_if_it_always_cashes():
    assert resampled_outlook([10], [15], 5).bankroll(0.05).value == 10


def test_results_can_be_scaled_to_a_losing_roi():
    outlook = resampled_outlook([10] * 4, [90, 0, 0, 0], 50, roi=-0.1)
    assert outlook.mean == pytest.approx(-50)
    assert outlook.lifetime_bankroll(0.05) is None


def test_limits_and_bad_input():
    with pytest.raises(WorkLimitError, match="count"):
        schedule_outlook([Event(10, 1, 9, 0.1, 10**9)])
    with pytest.raises(WorkLimitError, match="less extreme risk"):
        schedule_outlook([Event(10, 1, 9, 0.1, 5)]).bankroll(1e-6)
    with pytest.raises(ArgumentError, match="write 20% as"):
        schedule_outlook([Event(10, 1, 1000, 20, 5)])
    with pytest.raises(ArgumentError, match=r"^payouts "):
        schedule_outlook([Event(10, 1, 2, 0, 5, [50, 30, 20])])

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pokersheet_engine.errors import ArgumentError, NoAnswerError
from pokersheet_engine.estimation.reweighting import ReweightedRatio
from pokersheet_engine.estimation.roi import average_roi, total_roi
from support.populations import SCHEDULES, play_tournaments

TOURNAMENT = st.tuples(
    st.sampled_from([0, 0.25, 5.5, 11, 215, 10_000]),
    st.sampled_from([0, 0, 0, 0, 0.01, 1, 1.8, 4.5, 30, 20_000]),
    st.sampled_from([np.nan, 0, 2, 9, 180, 5000, 1e9]),
)


def mixed(count):
    return play_tournaments(SCHEDULES["mixed buy-ins"], count, np.random.default_rng(3))


def test_total_roi_weighs_by_cost_and_average_roi_does_not():
    costs, prizes = [10, 10, 100, 0], [50, 0, 0, 4]
    total, average = total_roi(costs, prizes), average_roi(costs, prizes)
    assert (total.count, total.total, total.rate) == (4, -66, pytest.approx(-0.55))
    assert (average.count, average.rate) == (3, pytest.approx(2 / 3))
    assert average.sd == pytest.approx(np.std([4, -1, -1], ddof=1))


@pytest.mark.parametrize(("wins", "losses"), [(5, 3), (3, 1), (60, 40), (5400, 4600)])
def test_heads_up_gives_jeffreys_interval(wins, losses):
    found = total_roi([10] * (wins + losses), [18] * wins + [0] * losses, 0.95, [2] * (wins + losses))
    chance_of_win = stats.beta(wins + 0.5, losses + 0.5)
    assert (found.low, found.high) == pytest.approx(chance_of_win.ppf([0.025, 0.975]) * 1.8 - 1, abs=0.003)
    assert found.prob_positive == pytest.approx(chance_of_win.sf(1 / 1.8), abs=0.003)


def test_the_saddlepoint_matches_sampled_reweighting():
    costs, prizes, _ = mixed(60)
    weights = np.random.default_rng(0).exponential(size=(40_000, 60))
    ratios = weights @ prizes / (weights @ costs)
    exact = ReweightedRatio(costs, prizes, np.ones(60))
    for share in (0.025, 0.5, 0.975):
        assert np.exp(exact.log_chance_below(np.quantile(ratios, share))) == pytest.approx(share, rel=0.15)


def test_the_chance_of_winning_is_where_the_interval_touches_zero():
    costs, prizes, entrants = mixed(800)
    chance = total_roi(costs, prizes, 0.95, entrants).prob_positive
    touching = total_roi(costs, prizes, abs(2 * chance - 1), entrants)
    assert (touching.low if chance > 0.5 else touching.high) == pytest.approx(0, abs=1e-6)


def test_a_large_field_raises_the_upper_end_but_not_the_lower():
    costs, prizes = [10] * 300, [0] * 255 + [20] * 35 + [60] * 9 + [300]
    small, large = (total_roi(costs, prizes, 0.95, [field] * 300) for field in (180, 10_000))
    assert small.high + 0.3 < large.high
    assert large.low == pytest.approx(small.low, abs=0.002)


def test_order_and_currency_change_nothing():
    costs, prizes, entrants = mixed(400)
    found, other = (
        total_roi(costs, prizes, 0.95, entrants),
        total_roi(costs[::-1] * 7, prizes[::-1] * 7, 0.95, entrants[::-1]),
    )
    assert (other.sd, other.low, other.high) == pytest.approx((found.sd, found.low, found.high))


@given(st.lists(TOURNAMENT, min_size=2, max_size=30), st.sampled_from([0.01, 0.5, 0.95, 0.9999]))
def test_any_record_gets_an_ordered_interval(record, confidence):
    costs, multiples, entrants = np.array([(1, 0, 9), *record]).T
    found = total_roi(costs, multiples * np.maximum(costs, 1), confidence, entrants)
    if found.low is not None:
        assert -1 <= found.low <= found.rate <= found.high < np.inf
        assert (found.low > 0) <= (found.prob_positive > (1 + confidence) / 2)
        assert (found.high < 0) <= (found.prob_positive < (1 - confidence) / 2)


def test_no_cash_at_all_has_no_interval():
    found = total_roi([5, 11, 22], [0, 0, 0])
    assert (found.rate, found.low) == (-1, None)


def test_bad_input_is_named():
    with pytest.raises(NoAnswerError, match="freerolls"):
        total_roi([0, 0], [5, 0])
    with pytest.raises(ArgumentError, match=r"^prizes "):
        total_roi([10, 10], [-10, 35])
    with pytest.raises(ArgumentError, match=r"^entrants "):
        total_roi([10, 10], [0, 35], 0.95, [9])

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, stats

from pokersheet_engine.bankroll.intervals import result_range
from pokersheet_engine.errors import ArgumentError, WorkLimitError
from pokersheet_engine.variance import cash
from support.populations import HAND_CHANCES, HAND_RATE, HAND_RESULTS


def deepest(totals):
    """Of each row, starting from 0."""
    return (np.maximum.accumulate(np.maximum(totals, 0), axis=1) - totals).max(axis=1)


def test_bands_are_the_closed_form_range():
    assert cash.percentile_bands(5, 90, [400], [0.025, 0.5, 0.975])[0] == pytest.approx(
        result_range(5, 90, 40_000)
    )


@pytest.mark.parametrize("standard_error", [0, 6])
def test_paths_fill_the_bands(standard_error):
    paths = cash.sample_paths(5, 90, 400, paths=20_000, steps=2, standard_error=standard_error)
    bands = cash.percentile_bands(5, 90, [200, 400], [0.1, 0.5, 0.9], standard_error)
    assert not paths[0].any()
    for totals, band in zip(paths[1:], bands, strict=True):
        assert np.mean(totals[:, None] < band, axis=0) == pytest.approx([0.1, 0.5, 0.9], abs=0.012)


def test_a_seed_repeats_its_paths():
    first = cash.sample_paths(5, 90, 100, paths=3, seed=7)
    assert np.array_equal(first, cash.sample_paths(5, 90, 100, paths=5, seed=7)[:, :3])
    assert not np.array_equal(first, cash.sample_paths(5, 90, 100, paths=3, seed=8))


@pytest.mark.parametrize(
    ("win_rate", "depth"), [(5, 2000), (5, 2021.1), (5, 6000), (0, 3000), (-8, 9000), (-60, 61_000)]
)
def test_downswing_chance_matches_a_fine_markov_chain(win_rate, depth):
    states = 100 if win_rate > -50 else 1

    def chain(states):
        """The distance below the peak, in cells, reflected at 0 and absorbed at the depth."""
        cell = depth / states
        deeper, back = (90**2 / cell**2 + np.array([-1, 1]) * win_rate / cell) / 2
        moves = np.diag([deeper] * (states - 1), 1) + np.diag([back] * (states - 1), -1)
        moves[0, 1] += back
        return 1 - linalg.expm(1000 * (moves - (deeper + back) * np.eye(states)))[0].sum()

    if states > 1:
        expected = (4 * chain(2 * states) - chain(states)) / 3
    else:  # a steep loser is rarely near the peak: the fall is the loss, plus an early rise of mean sd²/2|w|
        expected = stats.invgauss.cdf(1000, 90**2 / (60 * (depth - 67.5)), scale=((depth - 67.5) / 90) ** 2)
    assert cash.downswing_chance(win_rate, 90, 1000, depth) == pytest.approx(expected, abs=2e-4)


def test_the_mean_depth_of_a_break_even_player_is_the_known_root_of_half_pi():
    depths = np.linspace(0, 7, 141)
    mean = np.trapezoid([cash.downswing_chance(0, 1, 1, depth) for depth in depths], depths)
    assert mean == pytest.approx(np.sqrt(np.pi / 2), abs=1e-6)


@given(st.floats(-30, 30), st.floats(1, 1e5), st.floats(0.001, 0.999))
def test_depth_is_the_inverse_of_chance(win_rate, periods, chance):
    depth = cash.downswing_depth(win_rate, 90, periods, chance)
    assert cash.downswing_chance(win_rate, 90, periods, depth) == pytest.approx(chance, abs=1e-6)


def test_results_seen_only_after_each_session_hide_some_depth():
    seen = deepest(np.random.default_rng(0).normal(50, 90 * np.sqrt(10), (20_000, 100)).cumsum(axis=1))
    chance = np.mean(seen >= 2000)
    assert cash.downswing_chance(5, 90, 1000, 2000, step=10) == pytest.approx(chance, abs=0.012)
    assert cash.downswing_chance(5, 90, 1000, 2000) > chance + 0.1


def test_heavy_tailed_hands_swing_nearly_as_the_model_says():
    hands = np.random.default_rng(0).choice(HAND_RESULTS, (400, 20_000), p=HAND_CHANCES)
    sd = 10 * np.sqrt(HAND_CHANCES @ HAND_RESULTS**2)
    median = cash.downswing_depth(HAND_RATE * 100, sd, 200, 0.5)
    assert np.median(deepest(hands.cumsum(axis=1))) == pytest.approx(median, rel=0.1)


def test_lengths_of_a_break_even_player_follow_lampertis_law():
    lengths = cash.downswing_lengths(0, 90, 1000)
    for share in (0.5, 0.7, 0.9):
        found = lengths.chance_of_at_least(share * 1000)
        assert abs(found.value - 2 / np.pi * np.sqrt(1 / share - 1)) < 3 * found.standard_error
    found = lengths.reached_with(0.25)
    assert abs(found.value - 1000 / (1 + (np.pi / 8) ** 2)) < 3 * found.standard_error


def test_lengths_of_a_winner_match_a_plain_fine_walk():
    totals = np.random.default_rng(0).normal(0.5, 90 * np.sqrt(0.1), (600, 10_000)).cumsum(axis=1)
    steps = np.arange(1, 10_001)
    at_peak = totals >= np.maximum.accumulate(np.maximum(totals, 0), axis=1)
    longest = (steps - np.maximum.accumulate(at_peak * steps, axis=1)).max(axis=1) / 10
    assert cash.downswing_lengths(5, 90, 1000).ordered.mean() == pytest.approx(longest.mean(), rel=0.06)


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=20))
def test_the_worst_real_downswing_is_the_worst_run_of_results(results):
    found = cash.worst_downswing(results)
    assert found.depth == max(-sum(results[a:b]) for b in range(len(results) + 1) for a in range(b + 1))
    assert sum(results[found.peak : found.trough]) == -found.depth
    regained = [b for b in range(found.trough, len(results) + 1) if sum(results[found.peak : b]) >= 0]
    assert found.recovered == (regained[0] if regained else None)


def test_limits_and_bad_input():
    with pytest.raises(WorkLimitError, match="paths"):
        cash.sample_paths(5, 90, 100, paths=10_000, steps=10_000)
    with pytest.raises(ArgumentError, match=r"^depth "):
        cash.downswing_chance(5, 90, 100, -2000)
    with pytest.raises(ArgumentError, match=r"^percentiles "):
        cash.percentile_bands(5, 90, [1], [95])

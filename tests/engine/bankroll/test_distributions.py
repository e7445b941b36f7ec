import numpy as np
import pytest
from scipy import special, stats

from pokersheet_engine.bankroll import distributions
from pokersheet_engine.bankroll.roots import threshold

DEGREES = [1, 2, 2.5, 7, 30, 81, 999, 4999, 5000, 1e5, 1e7]


def test_the_normal_distribution_matches_scipy_far_into_the_tail():
    z = np.linspace(-37, 8, 91)
    assert [distributions.normal_cdf(each) for each in z] == pytest.approx(special.ndtr(z), rel=1e-12, abs=0)


@pytest.mark.parametrize("confidence", [0.01, 0.5, 0.95, 0.999, 1 - 1e-9])
def test_critical_values_match_scipy(confidence):
    tail = (1 - confidence) / 2
    assert distributions.normal_critical(confidence) == pytest.approx(stats.norm.isf(tail), rel=1e-13)
    ours = [distributions.student_critical(confidence, degrees) for degrees in DEGREES]
    assert ours == pytest.approx(stats.t.isf(tail, DEGREES), rel=1e-10)


@pytest.mark.parametrize("degrees", DEGREES)
def test_students_distribution_matches_scipy(degrees):
    t = [-30, -5, -1.8, -1.7, -0.01, 0, 0.4, 1.7, 1.8, 12]
    ours = [distributions.student_cdf(each, degrees) for each in t]
    assert ours == pytest.approx(stats.t.cdf(t, degrees), rel=1e-10 + 3e-14 * degrees, abs=0)


@pytest.mark.parametrize("a", [-25, -3, 0, 1.3, 9])
@pytest.mark.parametrize("k", [0, 0.2, 4, 19.9, 21.4, 60, 1e4, 1e12])
def test_the_tilted_tail_matches_scipys_scaled_error_function(a, k):
    expected = np.exp(-a * a / 2) * special.erfcx((k - a) / 2**0.5) / 2
    assert distributions.tilted_normal_tail(a, k) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize("root", [1e-200, 0.3, 7e250])
def test_a_threshold_is_found_to_the_last_bit_at_any_scale(root):
    assert threshold(lambda x: x >= root, 0, 1e300) == root

"""The normal and Student distributions from the standard library alone, accurate far into the tails."""

import math
from functools import lru_cache
from statistics import NormalDist

from pokersheet_engine.bankroll.roots import threshold

_SERIES_DEGREES = 5000


def normal_cdf(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def normal_critical(confidence: float) -> float:
    """The z for which ±z holds that share of a normal distribution."""
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def tilted_normal_tail(a: float, k: float) -> float:
    """exp(k²/2 − ak)·Φ(a − k) for k >= 0, whose two factors alone would overflow and underflow."""
    gap = k - a
    if gap < 20:
        return math.exp(k * (k / 2 - a)) * normal_cdf(-gap)
    # The product is φ(a) times Mills' ratio at the gap, here as Laplace's continued fraction.
    fraction = gap
    for term in range(12, 0, -1):
        fraction = gap + term / fraction
    return math.exp(-a * a / 2) / math.sqrt(2 * math.pi) / fraction


@lru_cache(maxsize=1024)
def student_critical(confidence: float, degrees: float) -> float:
    """The t for which ±t holds that share of Student's distribution: a sheet's T.INV.2T(1 − confidence)."""
    z = normal_critical(confidence)
    if degrees < _SERIES_DEGREES:
        return threshold(lambda t: _student_tails(t, degrees) <= 1 - confidence, max(z, 1e-100), 1e100)
    # Abramowitz and Stegun 26.7.5.
    s = z * z
    terms = (
        (s + 1) / 4,
        ((5 * s + 16) * s + 3) / 96,
        (((3 * s + 19) * s + 17) * s - 15) / 384,
        ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160,
    )
    return z * (1 + sum(term / degrees**power for power, term in enumerate(terms, 1)))


def student_cdf(t: float, degrees: float) -> float:
    tail = _student_tails(abs(t), degrees) / 2 if t * t > 0 else 0.5
    return 1 - tail if t > 0 else tail


def _student_tails(t: float, degrees: float) -> float:
    """P(|T| > t), which is the incomplete beta function I(x; degrees/2, 1/2)."""
    a, ratio = degrees / 2, t * t / degrees
    if math.isinf(ratio):
        return 0.0
    x, rest = 1 / (1 + ratio), ratio / (1 + ratio)
    scale = math.exp(math.lgamma(a + 0.5) - math.lgamma(a) - a * math.log1p(ratio)) * math.sqrt(
        rest / math.pi
    )
    if x < (a + 1) / (a + 2.5):
        return scale * _beta_fraction(a, 0.5, x) / a
    return 1 - 2 * scale * _beta_fraction(0.5, a, rest)


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of Abramowitz and Stegun 26.5.8, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 10_000):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        lower = 1 / (1 + term * lower)
        upper = 1 + term / upper
        value *= upper * lower
        if step % 2 and abs(upper * lower - 1) < 1e-15:
            break
    return 1 / value

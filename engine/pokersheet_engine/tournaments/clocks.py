"""Harville's finishing order as a race of clocks.

Give each player an exponential clock whose rate is their share of the chips: the clocks ring in Harville's
order, first place first. So the chance that player i takes place k is

    ∫ sᵢ·exp(−sᵢt) · P(exactly k − 1 other clocks rang by t) dt,

one smooth integral in place of a sum over all orders.
"""

import math

import numpy as np

from pokersheet_engine.checks import Floats

_STEP = 0.15
_FIRST = -3.6  # t is about 1e-17 here
_NEGLIGIBLE = 45  # minus the logarithm of the probability left out past the last node


def time_grid(shares: Floats, places: int) -> tuple[Floats, Floats]:
    """Nodes and weights of a trapezoid rule, accurate to about 1e-14 for the first `places` places.

    With t = exp(v − e^−v) the integrand dies doubly exponentially at both ends. The k-th ring is sharp, about
    1/√k wide in v, and comes no sooner than t = k: so the step shrinks with √t, down to 0.6/√places.
    """
    last = math.log(_last_time(shares, places)) + _STEP
    if places <= 16:
        v = np.arange(_FIRST, last + _STEP, _STEP)
        density = np.full_like(v, 1 / _STEP)
    else:
        bend, steepest = places / 4, math.sqrt(1.25 * places) / 0.6

        def nodes_up_to(v: Floats) -> tuple[Floats, Floats]:
            root = np.sqrt(np.exp(v) / bend)
            return v / _STEP + 2 * steepest * np.arcsinh(root), 1 / _STEP + steepest * root / np.hypot(
                1, root
            )

        rough = np.linspace(_FIRST, last + 1, 500)
        counts = nodes_up_to(rough)[0]
        wanted = np.arange(counts[0], np.interp(last, rough, counts) + 1)
        v = np.interp(wanted, counts, rough)
        for _ in range(4):  # Newton's method, from a start that is already close
            reached, density = nodes_up_to(v)
            v -= (reached - wanted) / density
    times = np.exp(v - np.exp(-v))
    return times, times * (1 + np.exp(-v)) / density


def place_chances(shares: Floats, places: int) -> Floats:
    """Players × places. Only positive terms are added, so small chances keep their relative accuracy."""
    times, weights = time_grid(shares, places)
    exposure = np.outer(shares, times)
    silent, rang = np.exp(-exposure), -np.expm1(-exposure)
    ringing = shares[:, None] * silent * weights

    # later[i, k]: the chance, at each time, that exactly k of the players after i have rung.
    later = np.zeros((len(shares), places, len(times)))
    later[-1, 0] = 1
    for player in range(len(shares) - 1, 0, -1):
        later[player - 1] = _with_clock(later[player], silent[player], rang[player])

    earlier = later[-1]
    ahead = np.add.outer(np.arange(places), np.arange(places)).ravel()
    chances = np.empty((len(shares), places))
    for player in range(len(shares)):
        pairs = (earlier * ringing[player]) @ later[player].T
        chances[player] = np.bincount(ahead, pairs.ravel())[:places]
        earlier = _with_clock(earlier, silent[player], rang[player])
    return chances


def _with_clock(counts: Floats, silent: Floats, rang: Floats) -> Floats:
    added = counts * silent
    added[1:] += counts[:-1] * rang
    return added


def _last_time(shares: Floats, places: int) -> float:
    """Chernoff's bound on the last paid ring, in the slowest race: the one the big stacks leave first."""
    rates = np.cumsum(np.sort(shares))[-places:]
    tilts = rates[0] * np.array([0.02, 0.06, 0.2, 0.5, 0.9])
    return float(np.min((_NEGLIGIBLE - np.log1p(-tilts[:, None] / rates).sum(axis=1)) / tilts))

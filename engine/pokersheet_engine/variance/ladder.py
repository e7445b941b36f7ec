"""Ruin for a player who moves down and up a ladder of stakes by rule, and withdraws as they go.

At each stake the bankroll is a Brownian motion, so the time to leave that stake by either end has a known
Laplace transform. Chaining those gives the chance of ruin without simulating: even a risk of 1 in 100,000
is known to two digits.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pokersheet_engine import checks
from pokersheet_engine.checks import Floats
from pokersheet_engine.errors import ArgumentError
from pokersheet_engine.variance.laplace import Complexes, chance_by, growth_rates

MAX_STAKES = 20
_MAX_RATES = 401
# Moving up and down at the very same bankroll is the limit of a narrow gap between the two.
_LEAST_GAP = 1e-5


@dataclass(frozen=True)
class Stake:
    """One rung. Amounts are in money; rates are per period (100 hands, or an hour), alike for all rungs."""

    win_rate: float
    sd: float
    move_down_below: float = 0.0  # the bankroll at which this stake is left; unused for the lowest
    move_up_at: float = 0.0  # the bankroll at which this stake is entered from below; unused for the lowest
    standard_error: float = 0.0  # of win_rate


@dataclass(frozen=True)
class LadderRuin:
    """Chances within the horizon."""

    moving: float  # of ruin, following the rule
    staying: float  # of ruin, never leaving the starting stake
    moving_down: float  # of having to play below the starting stake at some point
    start: int  # the starting stake, counted from 0


def ladder_ruin(
    stakes: Sequence[Stake], bankroll: float, periods: float, withdrawal: float = 0, start: int | None = None
) -> LadderRuin:
    """Ruin within `periods`, with and without moving. `stakes` go from lowest to highest.

    `withdrawal` leaves the bankroll evenly, each period, at every stake. Without `start`, play begins at the
    highest stake that the bankroll may enter. Uncertain win rates err together: a player who is one standard
    error worse than measured is so at every stake.
    """
    _check(stakes)
    checks.positive("bankroll", bankroll)
    checks.positive("periods", periods)
    checks.not_negative("withdrawal", withdrawal)
    with_rounding = bankroll * (1 + 1e-12)  # 40 × 100 × 0.07 comes out a hair above a bankroll of 280
    allowed = sum(1 for stake in stakes[1:] if stake.move_up_at <= with_rounding)
    start = allowed if start is None else checks.whole("start", start, high=len(stakes) - 1)
    kept = sum(1 for stake in stakes[1:] if stake.move_down_below <= with_rounding)
    current = max(allowed, min(start, kept))
    errors, weights = _rate_errors(stakes, periods)

    def chance_of_falling(rungs: Sequence[Stake], rung: int, floor: float) -> float:
        drifts = [stake.win_rate - withdrawal + stake.standard_error * errors for stake in rungs]
        return chance_by(
            periods, lambda points: weights @ _fall(rungs, drifts, rung, bankroll, floor, points)
        )

    if start == 0 or current < start:
        moving_down = float(current < start)
    else:
        moving_down = chance_of_falling(stakes[start:], current - start, stakes[start].move_down_below)
    moving = chance_of_falling(stakes, current, 0)
    return LadderRuin(moving, chance_of_falling([stakes[start]], 0, 0), moving_down, start)


def _fall(
    stakes: Sequence[Stake], drifts: list[Floats], rung: int, bankroll: float, floor: float, points: Complexes
) -> Complexes:
    """E[exp(−sT)] for the time T until the bankroll, now at stake `rung`, falls to `floor`."""
    bottoms = [floor, *(stake.move_down_below for stake in stakes[1:])]
    tops = [max(stake.move_up_at, stake.move_down_below * (1 + _LEAST_GAP)) for stake in stakes[1:]]
    # Working downward, `leave` is the transform of the time to drop out of a stake, from three bankrolls:
    # where it is entered from below, where it is entered from above, and the present one.
    whole_fall = np.ones((len(drifts[0]), len(points)), dtype=np.complex128)
    comeback = whole_fall
    for level in reversed(range(len(stakes))):
        bottom = bottoms[level]
        rising, falling = growth_rates(drifts[level], stakes[level].sd, points)
        entered_at = tops[level - 1] if level else bottom
        if level == len(stakes) - 1:
            heights = np.array([entered_at, bottom, max(bankroll, bottom)]).reshape(3, 1, 1) - bottom
            leave = np.exp(-falling * heights)
        else:
            width = tops[level] - bottom
            heights = np.array([entered_at, bottoms[level + 1], bankroll]).reshape(3, 1, 1) - bottom
            heights = np.clip(heights, 0, width)
            both = rising + falling
            span = np.expm1(-both * width)
            down_first = np.exp(-falling * heights) * np.expm1(-both * (width - heights)) / span
            round_trip = np.exp(-rising * (width - heights)) * np.expm1(-both * heights) / span * comeback
            leave = down_first + round_trip * down_first[1] / (1 - round_trip[1])
        comeback = leave[0]
        if level <= rung:
            whole_fall = whole_fall * leave[2 if level == rung else 1]
    return whole_fall


def _rate_errors(stakes: Sequence[Stake], periods: float) -> tuple[Floats, Floats]:
    """A column of normal scores for the error in the win rates, and their weights."""
    sharpness = max(stake.standard_error * math.sqrt(periods) / stake.sd for stake in stakes)
    if sharpness == 0:
        return np.zeros((1, 1)), np.ones(1)
    scores = np.linspace(-6, 6, min(25 + 2 * math.ceil(12 * sharpness), _MAX_RATES))
    weights = np.exp(-(scores**2) / 2)
    return scores[:, np.newaxis], weights / weights.sum()


def _check(stakes: Sequence[Stake]) -> None:
    if not stakes:
        raise ArgumentError("stakes", "must hold at least one stake")
    checks.within_limit("stakes", len(stakes), MAX_STAKES)
    for stake in stakes:
        checks.finite("win_rate", stake.win_rate)
        checks.positive("sd", stake.sd)
        checks.not_negative("standard_error", stake.standard_error)
    for stake in stakes[1:]:
        checks.at_least(
            "move_up_at", stake.move_up_at, checks.positive("move_down_below", stake.move_down_below)
        )
    for lower, higher in pairwise(stakes[1:]):
        if higher.move_down_below <= lower.move_down_below or higher.move_up_at <= lower.move_up_at:
            raise ArgumentError("stakes", "must go from lowest to highest, each needing a larger bankroll")

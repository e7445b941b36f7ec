"""How sure a win rate is. With hands, `win_rate` and `sd` are per 100 hands."""

import math
from typing import NamedTuple

import numpy as np

from pokersheet_engine import checks
from pokersheet_engine.bankroll.distributions import normal_cdf, normal_critical, student_critical
from pokersheet_engine.checks import Numbers


class Interval(NamedTuple):
    low: float
    high: float


class ResultRange(NamedTuple):
    low: float
    mean: float
    high: float


class SessionRate(NamedTuple):
    rate: float
    sd: float
    low: float
    high: float


def standard_error(sd: float, hands: float) -> float:
    return checks.positive("sd", sd) / math.sqrt(checks.positive("hands", hands) / 100)


def win_rate_interval(win_rate: float, sd: float, hands: float, confidence: float = 0.95) -> Interval:
    margin = _critical(confidence) * standard_error(sd, hands)
    return Interval(checks.finite("win_rate", win_rate) - margin, win_rate + margin)


def result_range(win_rate: float, sd: float, hands: float, confidence: float = 0.95) -> ResultRange:
    periods = checks.not_negative("hands", hands) / 100
    mean = checks.finite("win_rate", win_rate) * periods
    margin = _critical(confidence) * checks.positive("sd", sd) * math.sqrt(periods)
    return ResultRange(mean - margin, mean, mean + margin)


def probability_of_loss(win_rate: float, sd: float, hands: float) -> float:
    """The chance of being behind after that many hands."""
    return normal_cdf(-checks.finite("win_rate", win_rate) / standard_error(sd, hands))


def probability_of_winning(win_rate: float, sd: float, hands: float) -> float:
    """The chance that the true rate is above 0, judging by the sample alone."""
    return probability_of_loss(-win_rate, sd, hands)


def hands_needed(sd: float, margin: float, confidence: float = 0.95) -> int:
    """The hands after which the interval is ± `margin`."""
    ratio = _critical(confidence) * checks.positive("sd", sd) / checks.positive("margin", margin)
    return max(math.ceil(100 * ratio**2), 1)


def session_rate(results: Numbers, durations: Numbers, confidence: float = 0.95) -> SessionRate:
    """The rate and sd per unit of duration from sessions of unequal length, with Student's interval.

    A session's variance grows with its length, so each squared residual is divided by that length.
    """
    won = checks.numbers("results", results, fewest=2)
    lengths = checks.positive_numbers("durations", durations)
    checks.same_length("durations", lengths, "results", won)
    critical = student_critical(checks.open_probability("confidence", confidence), len(won) - 1)
    total = float(lengths.sum())
    rate = float(won.sum()) / total
    sd = math.sqrt(np.sum((won - rate * lengths) ** 2 / lengths) / (len(won) - 1))
    margin = critical * sd / math.sqrt(total)
    return SessionRate(rate, sd, rate - margin, rate + margin)


def _critical(confidence: float) -> float:
    return normal_critical(checks.open_probability("confidence", confidence))

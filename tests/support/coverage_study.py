"""Each interval paired with simulated players, for tests and for benchmarks/coverage.py.

A study is a function of a sample size and a random generator that returns an estimate and the truth.
"""

from typing import NamedTuple

import numpy as np

from pokersheet_engine.estimation import rates, roi
from pokersheet_engine.estimation.strata import Stratum, from_strata
from support import populations
from support.populations import HAND_RATE, HAND_RESULTS, SCHEDULES


class Coverage(NamedTuple):
    """Shares of the samples that had an interval."""

    held: float
    flattered: float  # the whole interval was above the truth: the miss that loses a bankroll


def per_observation(results, confidence=0.95):
    """The mean result, with Student's interval."""
    return rates.per_duration(results, [1.0] * len(results), confidence)


def coverage(study, size, samples, seed=0):
    random = np.random.default_rng([seed, size])
    results = [study(size, random) for _ in range(samples)]
    low, high, truth = np.array([(e.low, e.high, t) for e, t in results if e.low is not None]).T
    return Coverage(float(np.mean((low <= truth) & (truth <= high))), float(np.mean(truth < low)))


def hands(size, random):
    seen = populations.play_hands(size, random)
    return from_strata([Stratum(size, size, seen @ HAND_RESULTS, seen @ HAND_RESULTS**2)]), HAND_RATE


def hourly(**game):
    def study(size, random):
        results, hours, truth = populations.play_sessions(size, random, **game)
        return rates.per_duration(results, hours), truth

    return study


def per_session(size, random):
    results, _, hourly_rate = populations.play_sessions(size, random)
    return per_observation(results), hourly_rate * populations.MEAN_HOURS


def in_the_money(size, random):
    return rates.proportion(random.binomial(size, 0.17), size), 0.17


def tournaments(name, fields_known=True, average=False):
    truth = populations.true_rois(SCHEDULES[name])[average]

    def study(size, random):
        costs, prizes, entrants = populations.play_tournaments(SCHEDULES[name], size, random)
        measure = roi.average_roi if average else roi.total_roi
        return measure(costs, prizes, 0.95, entrants if fields_known else None), truth

    return study


def change(study):
    """No real change, with three times as much play before as after."""

    def compared(size, random):
        return rates.difference(study(3 * size, random)[0], study(size, random)[0]), 0.0

    return compared


def plain_roi(name):
    """The usual mean ± t standard errors, for comparison."""
    truth = populations.true_rois(SCHEDULES[name])[0]

    def study(size, random):
        costs, prizes, _ = populations.play_tournaments(SCHEDULES[name], size, random)
        return per_observation((prizes - costs) / costs.mean()), truth

    return study

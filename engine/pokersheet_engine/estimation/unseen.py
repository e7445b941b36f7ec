"""The big score that a run of tournaments could have brought, whether or not it did."""

from functools import cache

import numpy as np

from pokersheet_engine.checks import Floats
from pokersheet_engine.variance.payouts import typical_payouts

_PRIZE_POOL_SHARE = 0.9  # of the cost of entry; the rest is a typical fee
_LARGEST_FIELD = 100_000
_FIELDS_TO_TRY = (10_000, 5000, 2000, 1000, 500, 180, 90, 45, 27, 18, 9, 6)
_PLAUSIBLE_MISSES = 5.0  # e^−5: under 1% of average players miss that many expected scores


def big_score(costs: Floats, prizes: Floats, entrants: Floats) -> float:
    """The mean of the largest prizes on offer, down to where an average player would win just one of them.

    An entrants of NaN is unknown.
    """
    paid_for = costs > 0
    costs, prizes, fields = costs[paid_for], prizes[paid_for], entrants[paid_for]
    # A prize above the whole pool marks a lottery format, whose field says nothing about its prizes.
    unknown = np.isnan(fields) | np.isin(fields, fields[prizes > 1.01 * costs * fields])
    if unknown.any():
        fields[unknown] = _largest_plausible_field(prizes[unknown] / costs[unknown])
    # Steps of 10% in cost and field leave few kinds of tournament, however long the record.
    unit = float(costs.mean())
    kinds, counts = np.unique(
        _snapped(costs / unit) + 1j * _snapped(np.minimum(fields, _LARGEST_FIELD)).round(), return_counts=True
    )
    tiers = [_prize_tiers(int(field)) for field in kinds.imag]
    amounts = np.concatenate([cost * tier[0] for cost, tier in zip(kinds.real, tiers, strict=True)])
    expected = np.concatenate([count * tier[1] for count, tier in zip(counts, tiers, strict=True)])
    order = np.argsort(-amounts)
    shares = np.diff(np.minimum(np.cumsum(expected[order]), 1), prepend=0)
    return unit * float(np.average(amounts[order], weights=shares))


def _largest_plausible_field(multiples: Floats) -> int:
    """The largest field in which a player could well have gone this long without a better score."""
    best = multiples.max()
    for field in _FIELDS_TO_TRY:
        prizes, chances = _prize_tiers(field)
        if len(multiples) * chances[prizes > best].sum() <= _PLAUSIBLE_MISSES:
            return field
    return 2


@cache
def _prize_tiers(entrants: int) -> tuple[Floats, Floats]:
    """Prizes in multiples of the cost, and an average player's chance of each; lower places are pooled."""
    prizes = typical_payouts(entrants) * entrants * _PRIZE_POOL_SHARE
    starts = np.unique(np.geomspace(1, len(prizes), 40).astype(int)) - 1
    places = np.diff(starts, append=len(prizes))
    return np.add.reduceat(prizes, starts) / places, places / entrants


def _snapped(values: Floats) -> Floats:
    return np.asarray(np.exp(np.round(np.log(values) * 10) / 10))

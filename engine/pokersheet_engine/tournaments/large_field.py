"""ICM for thousands of players, to about 1e-13.

At each time of the race in `clocks`, the number of clocks that have rung lies in a window around its mean,
where a few dozen values of its characteristic function describe it. That function and a player's equity are
both smooth in the logarithm of a stack, so a crowd of similar stacks is replaced by a few Chebyshev nodes.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokersheet_engine import checks
from pokersheet_engine.checks import Floats
from pokersheet_engine.tournaments.clocks import time_grid

MAX_EVALUATIONS = 3_000_000  # times × stand-in stacks

_BAND = 0.5  # width in log stack
_NODES = 14
# Interpolation is poor only where a band's clocks are even bets to have rung, at frequencies near π.
# With this many players in the band, the characteristic function is below 1e-18 there.
_CROWD = 40


class _Band(NamedTuple):
    members: NDArray[np.intp]  # positions among the distinct stacks
    stand_ins: Floats
    interpolation: Floats  # members × stand-ins


def equities(shares: Floats, prizes: Floats) -> Floats:
    distinct, position, counts = np.unique(shares, return_inverse=True, return_counts=True)
    band_of = (np.log(distinct / distinct[0]) / _BAND).astype(np.intp)
    groups = np.split(np.arange(len(distinct)), np.flatnonzero(np.diff(band_of)) + 1)
    bands = [_band(members, distinct[members], int(counts[members].sum())) for members in groups]
    stand_ins = np.concatenate([band.stand_ins for band in bands])
    players = np.concatenate([counts[band.members] @ band.interpolation for band in bands])

    times, weights = time_grid(shares, len(prizes))
    checks.within_limit(
        "steps for these stacks and prizes",
        len(times) * len(stand_ins),
        MAX_EVALUATIONS,
        "The stacks are too far apart for so many prizes.",
    )
    totals = np.zeros(len(stand_ins))
    for time, weight in zip(times, weights, strict=True):
        totals += weight * _prize_if_ringing(stand_ins * time, players, prizes)
    parts = np.split(totals, np.cumsum([len(band.stand_ins) for band in bands])[:-1])
    per_chip = np.concatenate([band.interpolation @ part for band, part in zip(bands, parts, strict=True)])
    return (distinct * per_chip)[position]


def _band(members: NDArray[np.intp], shares: Floats, players: int) -> _Band:
    if len(members) <= _NODES or players < _CROWD:
        return _Band(members, shares, np.eye(len(members)))
    logs = np.log1p((shares - shares[0]) / shares[0])
    angles = (np.arange(_NODES) + 0.5) * np.pi / _NODES
    to_coefficients = np.cos(np.outer(np.arange(_NODES), angles)) * 2 / _NODES
    to_coefficients[0] /= 2
    polynomials = np.cos(np.outer(np.arccos(2 * logs / logs[-1] - 1), np.arange(_NODES)))
    stand_ins = shares[0] * np.exp((np.cos(angles) + 1) * logs[-1] / 2)
    return _Band(members, stand_ins, polynomials @ to_coefficients)


def _prize_if_ringing(exposure: Floats, players: Floats, prizes: Floats) -> Floats:
    """For each stand-in: the chance of still being silent, times the mean prize for ringing right now."""
    silent, rang = np.exp(-exposure), -np.expm1(-exposure)
    spread = silent * rang
    variance = max(float(players @ spread), 0.0)
    reach = int(8.5 * math.sqrt(variance)) + 16
    lowest = max(int(players @ rang) - reach, 0)
    if lowest >= len(prizes):
        return np.zeros(len(exposure))
    width = 2 * reach + 1  # odd, which keeps the frequency π out: a clock's factor can vanish there
    spectrum = np.fft.rfft(prizes[lowest : lowest + width], width)
    spectrum[1:] *= 2
    angles = np.arange(reach + 1) * (2 * np.pi / width)
    # The other clocks' characteristic function is at most exp(−2·variance·sin²(angle/2)).
    angles = angles[2 * (variance - 0.25) * np.sin(angles / 2) ** 2 < 40]

    # Each clock contributes the factor silent + rang·exp(i·angle).
    versine = 2 * np.sin(angles / 2) ** 2
    real, imaginary = 1 - np.outer(rang, versine), np.outer(rang, np.sin(angles))
    shortfall = np.outer(spread, 2 * versine)  # 1 − |factor|²
    phase = players @ np.arctan2(imaginary, real) - lowest * angles
    terms = np.exp(players @ np.log1p(-shortfall) / 2 + 1j * phase) * spectrum[: len(angles)]
    # Dividing by a player's own factor leaves the count of the others.
    size = 1 - shortfall
    mean_prize: Floats = ((real / size) @ terms.real + (imaginary / size) @ terms.imag) / width
    return silent * mean_prize

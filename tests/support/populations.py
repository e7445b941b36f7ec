"""Simulated players whose true rates are known, for measuring how often an interval holds the truth.

Nothing here uses the engine: the payout tables are built differently from the one its ROI interval assumes.
"""

from dataclasses import dataclass

import numpy as np

FEE = 0.09  # of the cost of entry


@dataclass(frozen=True)
class Format:
    """One kind of tournament: prizes in multiples of the cost, and the chance of each."""

    entrants: int
    multiples: np.ndarray
    chances: np.ndarray

    @property
    def roi(self):
        return float(self.multiples @ self.chances) - 1


def _ranked(entrants, shares, roi, bounties=0.0):
    """A player whose skill shifts every finish upward, the deepest ones most, until the ROI is met."""
    multiples = np.zeros(entrants)
    multiples[: len(shares)] = np.array(shares) / np.sum(shares) * (1 - bounties)
    knockouts = np.log(entrants / np.arange(1, entrants + 1)) ** 3
    multiples = (multiples + bounties * knockouts / knockouts.sum()) * entrants * (1 - FEE)
    low, high = 0.2, 3.0
    for _ in range(50):
        skill = (low + high) / 2
        chances = np.diff(np.linspace(0, 1, entrants + 1) ** skill)
        low, high = (skill, high) if chances @ multiples > 1 + roi else (low, skill)
    return Format(entrants, multiples, chances)


def _multi_table(entrants, first, paid, roi, bounties=0.0):
    """A final table that falls by 28% a place, then flat tiers down to a minimum cash of 1.8 buy-ins."""
    places = np.arange(10, round(entrants * paid) + 1)
    tiers = 9 * 1.5 ** np.ceil(np.log(places / 9) / np.log(1.5))
    least = 1.8 / entrants
    final_table = np.maximum(first * 0.72 ** np.arange(9), least)
    low, high = 0.0, 5.0
    for _ in range(50):
        power = (low + high) / 2
        rest = np.maximum(final_table[-1] * (9 / tiers) ** power, least)
        low, high = (power, high) if rest.sum() + final_table.sum() > 1 else (low, power)
    return _ranked(entrants, np.concatenate([final_table, rest]), roi, bounties)


def _lottery():
    """Three players and a random prize pool, with a jackpot that the field's size does not hint at."""
    pools = np.array([2, 3, 4, 5, 10, 25, 100, 1000])
    chances = np.array([0.52, 0.33, 0.09, 0.048, 0.0109, 0.001, 0.00009, 0.00001])
    return Format(3, np.append(pools, 0.0), np.append(chances * 0.37, 0.63))


HEADS_UP = _ranked(2, [1], 0.03)
NINE = _ranked(9, [50, 30, 20], 0.06)
FIELD_45 = _ranked(45, [31, 21.5, 16.5, 12.5, 9, 6, 3.5], 0.12)
FIELD_180 = _multi_table(180, 0.27, 0.15, 0.15)
FIELD_1000 = _multi_table(1000, 0.165, 0.14, 0.20)
FIELD_10000 = _multi_table(10_000, 0.11, 0.16, 0.30)
KNOCKOUT = _multi_table(1500, 0.14, 0.15, 0.15, bounties=0.5)
SATELLITE = _ranked(200, [1] * 18, 0.10)

# name: (format, cost, share of the tournaments played)
SCHEDULES = {
    "heads-up": [(HEADS_UP, 10, 1)],
    "9 players": [(NINE, 10, 1)],
    "lottery": [(_lottery(), 10, 1)],
    "45 players": [(FIELD_45, 10, 1)],
    "satellite": [(SATELLITE, 10, 1)],
    "180 players": [(FIELD_180, 10, 1)],
    "1,000 players": [(FIELD_1000, 10, 1)],
    "1,000 players, losing": [(_multi_table(1000, 0.165, 0.14, -0.3), 10, 1)],
    "1,500 players, bounties": [(KNOCKOUT, 10, 1)],
    "10,000 players": [(FIELD_10000, 10, 1)],
    "mixed buy-ins": [
        (NINE, 5, 0.25),
        (FIELD_180, 11, 0.3),
        (KNOCKOUT, 22, 0.25),
        (FIELD_10000, 5.5, 0.1),
        (FIELD_1000, 55, 0.08),
        (FIELD_1000, 215, 0.02),
    ],
}


def true_rois(schedule):
    """The total and the average ROI."""
    rois, costs, shares = np.array([(kind.roi, cost, share) for kind, cost, share in schedule]).T
    return np.average(rois, weights=costs * shares), np.average(rois, weights=shares)


def play_tournaments(schedule, count, random):
    """Costs, prizes and field sizes."""
    played = random.multinomial(count, [share for _, _, share in schedule])
    prizes = [
        cost * random.choice(kind.multiples, times, p=kind.chances)
        for (kind, cost, _), times in zip(schedule, played, strict=True)
    ]
    costs = np.repeat([float(cost) for _, cost, _ in schedule], played)
    return costs, np.concatenate(prizes), np.repeat([float(k.entrants) for k, _, _ in schedule], played)


# Six-handed no-limit, in big blinds: mostly folds and blinds, and a stack won or lost once in 250 hands.
HAND_RESULTS, HAND_CHANCES = np.array(
    [
        (0, 0.51585), (-0.5, 0.115), (-1, 0.09), (-2.5, 0.055), (-6, 0.03), (-14, 0.012), (-35, 0.004),
        (-100, 0.0018), (-200, 0.0001), (1.5, 0.085), (3, 0.045), (7, 0.029), (15, 0.011), (36, 0.0038),
        (97, 0.0023), (197, 0.00015),
    ]
).T  # fmt: skip
HAND_RATE = float(HAND_RESULTS @ HAND_CHANCES)
SESSION_HOURS = np.array([0.5, 1, 2, 3, 4, 5, 6, 8, 10, 14])
SESSION_CHANCES = np.array([0.04, 0.08, 0.14, 0.18, 0.18, 0.14, 0.1, 0.08, 0.04, 0.02])
MEAN_HOURS = float(SESSION_HOURS @ SESSION_CHANCES)


def play_hands(count, random):
    """How often each of HAND_RESULTS came up; `count` may be an array, for a row a session."""
    return random.multinomial(count, HAND_CHANCES)


def play_sessions(count, random, big_blinds=(1.0,), hands_an_hour=30):
    """Results and hours of live sessions, from half an hour to a long night, and the true hourly rate."""
    hours = random.choice(SESSION_HOURS, count, p=SESSION_CHANCES)
    won = play_hands((hours * hands_an_hour).astype(int), random) @ HAND_RESULTS
    return won * random.choice(big_blinds, count), hours, HAND_RATE * hands_an_hour * np.mean(big_blinds)

"""A quick form of benchmarks/coverage.py: 93% to 97%, give or take two errors of the simulation."""

import math

import pytest

from pokersheet_engine.estimation.reliability import RELIABLE_HANDS, RELIABLE_SESSIONS, RELIABLE_TOURNAMENTS
from support import coverage_study as study

CASES = {
    "hands": (study.hands, RELIABLE_HANDS, 1500),
    "live sessions": (study.hourly(), RELIABLE_SESSIONS, 1000),
    "per session": (study.per_session, RELIABLE_SESSIONS, 1000),
    "in the money": (study.in_the_money, RELIABLE_TOURNAMENTS, 1500),
    "change in hourly rate": (study.change(study.hourly()), RELIABLE_SESSIONS, 300),
    "sit-and-gos": (study.tournaments("9 players"), RELIABLE_TOURNAMENTS, 300),
    "large fields": (study.tournaments("1,000 players"), 300, 300),
    "mixed buy-ins": (study.tournaments("mixed buy-ins", fields_known=False), 1000, 300),
}


@pytest.mark.parametrize("name", CASES)
def test_a_95_percent_interval_holds_the_truth(name):
    player, size, samples = CASES[name]
    found = study.coverage(player, size, samples)
    slack = 2 * math.sqrt(0.05 * 0.95 / samples)
    assert 0.93 - slack <= found.held <= 0.97 + slack
    assert found.flattered <= 0.035 + slack


def test_the_study_can_tell_a_bad_interval():
    assert study.coverage(study.plain_roi("1,000 players"), 300, 300).held < 0.85

"""How often each 95% interval holds the true rate of a simulated player. Seeded; about 13 CPU minutes.

Each figure is the share of samples covered and, in brackets, the share whose whole interval lay above the
truth. The players are described in tests/support/populations.py.
"""

import sys
from pathlib import Path

from harness import Row

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from pokersheet_engine.estimation.reliability import RELIABLE_HANDS, RELIABLE_SESSIONS, RELIABLE_TOURNAMENTS
from support import coverage_study as study
from support.populations import SCHEDULES

SAMPLES = 10_000
ROI_SAMPLES = 2000
HANDS = (100, RELIABLE_HANDS, 10_000, 100_000)
SESSIONS = (3, RELIABLE_SESSIONS, 30, 300)
TOURNAMENTS = (RELIABLE_TOURNAMENTS, 200, 1000, 5000)


def measure(name, player, sizes, reliable, samples=SAMPLES, peer=None) -> Row:
    found = [study.coverage(player, size, samples) for size in sizes]
    judged = [each.held for size, each in zip(sizes, found, strict=True) if size >= reliable]
    plain = [study.coverage(peer, size, samples).held * 100 for size in sizes] if peer else []
    return Row(
        f"{name}: {' / '.join(f'{size:,}' for size in sizes)}",
        " / ".join(f"{each.held * 100:.1f} ({each.flattered * 100:.1f})" for each in found),
        "plain t: " + " / ".join(f"{held:.0f}" for held in plain) if plain else "",
        "",
        f"93 to 97 from {reliable:,}",
        all(0.93 <= held <= 0.97 for held in judged),
    )


def cash_rows() -> list[Row]:
    by_session = {
        "Hourly, live": study.hourly(),
        "Hourly, online": study.hourly(hands_an_hour=300),
        "Hourly, mixed stakes": study.hourly(big_blinds=(1,) * 7 + (2, 2, 5)),
        "Per session": study.per_session,
        "Change in hourly rate": study.change(study.hourly()),
    }
    return [
        measure("bb/100 from hands", study.hands, HANDS, RELIABLE_HANDS),
        *(measure(name, player, SESSIONS, RELIABLE_SESSIONS) for name, player in by_session.items()),
    ]


def tournament_rows() -> list[Row]:
    def roi_row(name, player, peer=None) -> Row:
        return measure(name, player, TOURNAMENTS, RELIABLE_TOURNAMENTS, ROI_SAMPLES, peer)

    return [
        measure("In the money", study.in_the_money, TOURNAMENTS, RELIABLE_TOURNAMENTS),
        *(roi_row(f"ROI, {name}", study.tournaments(name), study.plain_roi(name)) for name in SCHEDULES),
        *(
            roi_row(f"ROI, {name}, field unknown", study.tournaments(name, fields_known=False))
            for name in ("9 players", "180 players", "1,000 players", "10,000 players", "mixed buy-ins")
        ),
        roi_row("Average ROI, mixed buy-ins", study.tournaments("mixed buy-ins", average=True)),
        roi_row("Change in ROI, 180 players", study.change(study.tournaments("180 players"))),
    ]


def run() -> list[Row]:
    return cash_rows() + tournament_rows()

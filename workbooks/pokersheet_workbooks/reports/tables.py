"""The tables that templates may name. Names and headers are public: add to them, but never change one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pokersheet_workbooks.filling import Value
from pokersheet_workbooks.style import (
    CHANCE,
    COUNT,
    DATE,
    DATE_TIME,
    DECIMAL,
    ONE_DECIMAL,
    PERCENT,
    SIGNED,
    SIGNED_PERCENT,
)

TEXT = "General"
LEFT_DATE = DATE + ";@"
LEFT_DATE_TIME = DATE_TIME + ";@"
WHOLE = "0"
SIGNED_WHOLE = "+#,##0;-#,##0;0"
NO_FIGURE = "–"
NONE_ENOUGH = "None is enough"
RANKS = "AKQJT98765432"

Filling = dict[str, dict[str, Sequence[Value]]]


class Table(NamedTuple):
    name: str
    about: str
    columns: dict[str, str]  # header: number format

    def holding(self, rows: Iterable[Sequence[Value]]) -> Filling:
        columns: list[Sequence[Value]] = [*zip(*rows, strict=True)] or [()] * len(self.columns)
        return {self.name: dict(zip(self.columns, columns, strict=True))}


_INTERVAL = {"Low": SIGNED, "High": SIGNED, "Chance of winning": CHANCE, "Verdict": TEXT}
_RATE = {"Measure": TEXT, "Size": ONE_DECIMAL, "Size in": TEXT, "Net": SIGNED, "Currency": TEXT}
_RATE |= {"Rate": SIGNED, "SD": DECIMAL, **_INTERVAL}
_ROI = {"Currency": TEXT, "Played": COUNT, "Cost": DECIMAL, "Net": SIGNED, "Total ROI": SIGNED_PERCENT}
_ROI |= {"SD in buy-ins": DECIMAL, **_INTERVAL, "Low": SIGNED_PERCENT, "High": SIGNED_PERCENT}
_ROI |= {"Average ROI": SIGNED_PERCENT, "Average low": SIGNED_PERCENT, "Average high": SIGNED_PERCENT}
_ROI |= {"In the money": PERCENT, "ITM low": PERCENT, "ITM high": PERCENT}
_PER_100 = {"Hands": COUNT, "Net": SIGNED, "bb/100": SIGNED, "SD": DECIMAL, "Low": SIGNED, "High": SIGNED}
_PER_100 |= {"Chance above zero": CHANCE}
_FAN = {"Month": WHOLE, **dict.fromkeys(("2.5%", "15%", "Median", "85%", "97.5%"), SIGNED_WHOLE)}


def _by(prefix: str, about: str, columns: dict[str, str], groups: Iterable[str]) -> dict[str, Table]:
    return {
        group: Table(
            f"pk_{prefix}_by_{group.lower().replace(' ', '_').replace('-', '_')}",
            f"{about} by {group.lower()}",
            {group: TEXT, **columns},
        )
        for group in groups
    }


RATES = Table("pk_rates", "Each overall rate; an ROI is in per cent here", {"Game": TEXT, **_RATE})
PLAYERS = Table("pk_players", "Each player's main rate, where files hold several", {"Player": TEXT, **_RATE})
YEARS = Table(
    "pk_years",
    "Totals by year, with what is not the result of play kept apart",
    {"Year": TEXT, "Currency": TEXT}
    | dict.fromkeys(
        ("Cash games", "Tournaments", "Result of play", "Rakeback", "Expenses", "Shares sold", "All in all"),
        SIGNED,
    ),
)
GRAPH = Table("pk_graph", "Running total of the main game", {"Play": COUNT, "Result": SIGNED})
HANDS_GRAPH = Table(
    "pk_hands_graph",
    "Running totals of hands",
    {"Hands": COUNT}
    | dict.fromkeys(("Result", "All-in adjusted", "With showdown", "Without showdown"), SIGNED),
)
TOURNAMENT_GRAPH = Table(
    "pk_tournament_graph", "Running total of tournaments", {"Played": COUNT, "Result": SIGNED}
)

CASH = Table("pk_cash", "Cash rates overall", {"Play": TEXT, **_RATE})
CASH_BY = _by("cash", "Cash rates", _RATE, ("Stake", "Game", "Venue", "Month"))
HAND_PARTS = Table("pk_hand_parts", "All-in adjusted rate, showdowns and rake", {"Part": TEXT, **_PER_100})
POSITIONS = Table("pk_positions", "Results by position", {"Position": TEXT, **_PER_100})
HABITS = Table(
    "pk_habits",
    "VPIP, PFR and 3-bet",
    {"Habit": TEXT, "Chances": COUNT, "Share": PERCENT, "Low": PERCENT, "High": PERCENT},
)
GRID_WON = Table(
    "pk_starting_hands_won",
    "Big blinds won with each Hold'em starting hand",
    {"Card": TEXT} | dict.fromkeys(RANKS, "+#,##0.0;-#,##0.0;0.0"),
)
GRID_DEALT = Table(
    "pk_starting_hands_dealt", "Times each was dealt", {"Card": TEXT} | dict.fromkeys(RANKS, COUNT)
)

TOURNAMENTS = Table("pk_tournaments", "ROI overall, and without the best score", {"Play": TEXT, **_ROI})
TOURNAMENTS_BY = _by("tournaments", "ROI", _ROI, ("Buy-in", "Field size", "Game", "Venue", "Month"))

LADDER = Table(
    "pk_ladder",
    "The ladder of stakes. Step is 0 at the current one; the rate, SD and error are money a period",
    {"Stake": TEXT, "Your rate there": TEXT, "Step": WHOLE, "Big blind": DECIMAL, "Rate": SIGNED}
    | {"SD": DECIMAL, "Standard error": DECIMAL, "Chance of winning": CHANCE},
)
RUIN = Table(
    "pk_ruin",
    "Ruin within five years, with and without moving down and withdrawals",
    {"Monthly withdrawal": DECIMAL}
    | dict.fromkeys(("Ruin if you never move", "Ruin if you move down", "Chance of moving down"), CHANCE),
)
CASH_FAN = Table("pk_cash_fan", "Percentiles of the next year's cash result", _FAN)
TOURNAMENT_FAN = Table("pk_tournament_fan", "Percentiles of the next year's tournament result", _FAN)

_SETTLEMENT = {"Period from": LEFT_DATE, "Currency": TEXT, "Result": SIGNED, "Backed result": SIGNED}
_SETTLEMENT |= {"Markup": DECIMAL, "Player's share": DECIMAL, "Backer's result": SIGNED, "Makeup": DECIMAL}
_SETTLEMENT |= {"Backer's total": SIGNED, "Who owes what": TEXT}
STAKING = Table("pk_staking", "A staking deal, period by period", _SETTLEMENT)
SESSIONS = Table(
    "pk_sessions",
    "Each cash session",
    {"Start": LEFT_DATE_TIME, "Venue": TEXT, "Game": TEXT, "Stake": TEXT, "Hours": DECIMAL, "Hands": COUNT}
    | {"Net": SIGNED, "Currency": TEXT, "From": TEXT},
)
TOURNAMENT_LOG = Table(
    "pk_tournament_log",
    "Each tournament",
    {"Start": LEFT_DATE_TIME, "Venue": TEXT, "Tournament": TEXT, "Finish": COUNT, "Entrants": COUNT}
    | {"Cost": DECIMAL, "Prize": DECIMAL, "Net": SIGNED, "Currency": TEXT},
)
FILES = Table(
    "pk_files",
    "Every file, and what became of it",
    {"File": TEXT, "Status": TEXT, "Read as": TEXT}
    | dict.fromkeys(("Hands", "Sessions", "Tournaments", "Duplicates", "Skipped"), COUNT),
)
PROBLEMS = Table(
    "pk_problems",
    "What was skipped, doubted or ignored, and why",
    {"File": TEXT, "Status": TEXT, "Reason": TEXT, "Line": WHOLE},
)

STUDENTS = Table("pk_students", "Each student's rate in each game", {"Student": TEXT, **_RATE})
FLAGS = Table("pk_flags", "What needs the coach's attention", {"Student": TEXT, "Flag": TEXT})
CHANGES = Table(
    "pk_changes",
    "The change in each rate since coaching began",
    {"Student": TEXT, "Measure": TEXT, "Since": DATE, "Size before": COUNT, "Size after": COUNT}
    | {"Before": SIGNED, "After": SIGNED, "Change": SIGNED, "Low": SIGNED, "High": SIGNED}
    | {"Chance of a rise": CHANCE, "Verdict": TEXT},
)
RANKINGS = {
    key: Table(
        f"pk_ranking_{key}",
        f"Students ranked by {about}, small samples pulled toward the group",
        {"Student": TEXT, "Rank": WHOLE, "Size": COUNT, "Rate": SIGNED, "Low": SIGNED, "High": SIGNED}
        | {"Best estimate": SIGNED},
    )
    for key, about in (
        ("hands", "bb/100"),
        ("hours", "money an hour"),
        ("sessions", "money a session"),
        ("tournaments", "ROI in per cent"),
    )
}
BACKING = Table("pk_backing", "Every deal, period by period", {"Student": TEXT, **_SETTLEMENT})

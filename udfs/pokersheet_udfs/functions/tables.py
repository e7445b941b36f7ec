"""A log with headers in, win rates with intervals by group out."""

import math
import re

import numpy as np

from pokersheet_engine import checks
from pokersheet_engine.checks import Floats
from pokersheet_engine.errors import ArgumentError
from pokersheet_engine.estimation import rates, reliability, roi
from pokersheet_udfs.cells import Table
from pokersheet_udfs.functions._arguments import CONFIDENCE
from pokersheet_udfs.functions._logs import MAX_GROUPS, MAX_ROWS, Log
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind, Shape

_UNITS = ("per hour", "bb per hour", "bb/100", "per 100 hands", "per session")
_SESSION_ROLES = (
    "profit", "buy-in", "cash-out", "hours", "minutes", "time", "hands", "big blind", "date", "currency",
)  # fmt: skip
_TOURNAMENT_ROLES = ("cost", "prize", "profit", "entrants", "date", "currency")
_HOURS_IN_ONE = {"hours": 1, "duration": 1, "minutes": 1 / 60, "time": 24}
_TOO_LITTLE = "not enough play to say"
_ENDING = ("SD", "Low", "High", "Chance of winning", "Verdict")


def session_table(
    table: Table, group_by: str, unit: str, confidence: float, columns: str
) -> list[list[object]]:
    checks.open_probability("confidence", confidence)
    log = Log(table, columns, _SESSION_ROLES)
    unit = checks.choice("unit", unit, _UNITS) if unit else _fullest_unit(log)
    profits = _session_profits(log)
    if unit == "per session":
        size_name, played = None, np.ones(len(profits))
    elif unit.endswith("hour"):
        size_name, played = "Hours", _hours(log)
    else:
        size_name, played = "Hands", _positive(log, "hands")
    log.refuse_unlabelled_total(*([played, profits] if size_name else [profits]))
    results = profits / _positive(log, "big blind") if unit.startswith("bb") else profits
    durations = played / 100 if size_name == "Hands" else played

    rate_name = unit if unit.startswith("bb") else unit.capitalize()
    lines: list[list[object]] = [["Group", "Sessions", size_name, "Profit", rate_name, *_ENDING]]
    for label, rows in log.groups(group_by):
        found = rates.per_duration(results[rows], durations[rows], confidence)
        enough = found.count >= reliability.RELIABLE_SESSIONS
        figures = [found.count, played[rows].sum(), math.fsum(profits[rows]), found.rate]
        lines.append([label, *figures, *_ending(found, enough)])
    return lines if size_name else [line[:2] + line[3:] for line in lines]


def roi_table(table: Table, group_by: str, confidence: float, columns: str) -> list[list[object]]:
    checks.open_probability("confidence", confidence)
    log = Log(table, columns, _TOURNAMENT_ROLES)
    costs, prizes = _costs_and_prizes(log)
    log.refuse_unlabelled_total(costs, prizes)
    field_column = log.find("entrants")
    entrants = log.amounts(field_column, blank=0, least=0)  # 0 is unknown

    lines: list[list[object]] = [["Group", "Tournaments", "Cost", "Profit", "In the money", "ROI", *_ENDING]]
    for label, rows in log.groups(group_by):
        spent = math.fsum(costs[rows])
        start = [label, len(rows), spent, math.fsum(prizes[rows]) - spent, np.mean(prizes[rows] > 0)]
        if spent == 0:
            lines.append([*start, *[None] * len(_ENDING), "freerolls have no ROI"])
            continue
        found = roi.total_roi(costs[rows], prizes[rows], confidence, entrants[rows])
        lines.append([*start, found.rate, *_ending(found, found.count >= reliability.RELIABLE_TOURNAMENTS)])
    return lines


def _ending(found: rates.Estimate, enough: bool) -> list[object]:
    if found.low is None or found.high is None or not enough:
        verdict = _TOO_LITTLE
    else:
        verdict = "winning" if found.low > 0 else "losing" if found.high < 0 else "could be either"
    return [found.sd, found.low, found.high, found.prob_positive, verdict]


def _fullest_unit(log: Log) -> str:
    if log.find("hands") and log.find("big blind"):
        return "bb/100"
    if log.find(*_HOURS_IN_ONE):
        return "per hour"
    return "per 100 hands" if log.find("hands") else "per session"


def _session_profits(log: Log) -> Floats:
    by_parts = "profit" not in log.named and {"buy-in", "cash-out"} & log.named.keys()
    if not by_parts and (log.find("profit") or not log.find("buy-in", "cost")):
        return log.amounts(log.require("profit", "winnings"))
    bought = log.require("buy-in", "cost")
    log.refuse_extras("extra cost", "buy-in", bought)
    return log.amounts(log.require("cash-out"), least=0) - log.amounts(bought, least=0)


def _positive(log: Log, role: str) -> Floats:
    columns = log.require(role)
    values = log.amounts(columns)
    log.refuse_where(values <= 0, columns[0], "must be more than 0")
    return values


def _hours(log: Log) -> Floats:
    log.require(*_HOURS_IN_ONE)
    named = [role for role in _HOURS_IN_ONE if role in log.named]
    roles = named or [role for role in _HOURS_IN_ONE if log.find(role)]
    columns = [(column, role) for role in roles for column in log.find(role)]
    first, header = columns[0][0], log.headers[columns[0][0]]
    if not named and len(columns) > 1:
        raise ArgumentError(
            "log",
            f"has {log.quoted([column for column, _ in columns])}: say which is the length with columns, "
            f'as in "hours={header}", or name both "hours=…; minutes=…" to add them',
        )
    hours = np.sum([log.hours(column, _HOURS_IN_ONE[role]) for column, role in columns], axis=0)
    log.refuse_where(hours <= 0, first, "must be more than 0")
    # A sheet hands over the time 3:30 as 0.146 of a day, and a bare "Duration" may be in minutes.
    numbers = [row[first] for row in log.rows if isinstance(row[first], int | float)]
    if numbers and not named:
        typical = float(np.median(numbers))
        if typical < 0.75 or (roles == ["duration"] and typical > 16):
            raise ArgumentError(
                "log",
                f'has lengths around {typical:.3g} in "{header}". Set columns to "time={header}" if the '
                f'cells show times such as 3:30, or else to "minutes={header}" or "hours={header}"',
            )
    return np.asarray(hours)


def _costs_and_prizes(log: Log) -> tuple[Floats, Floats]:
    cost_columns = log.require("cost", "buy-in")
    if not re.search("total|gesamt", log.headers[cost_columns[0]], re.IGNORECASE):
        log.refuse_extras("extra cost", "cost", cost_columns)
    costs = log.amounts(cost_columns, least=0)
    profit_columns = log.find("profit")
    prize_roles = ("prize", "cash-out", "winnings")
    if profit_columns and "prize" not in log.named and ("profit" in log.named or not log.find(*prize_roles)):
        prizes = costs + log.amounts(profit_columns)
        log.refuse_where(prizes < -0.005, profit_columns[0], "is a loss larger than the cost")
        return costs, np.where(prizes < 0.005, 0, prizes)
    prize_columns = log.require(*prize_roles)
    log.refuse_extras("extra prize", "prize", prize_columns)
    prizes = log.amounts(prize_columns, blank=0, least=0)
    if profit_columns and not {"cost", "prize"} & log.named.keys():
        log.refuse_where(
            np.abs(prizes - costs - log.amounts(profit_columns)) > 0.015,
            profit_columns[0],
            'is not the prize less the cost: say which to use with columns, by "prize=…" or "profit=…"',
        )
    return costs, prizes


GROUP_BY = Argument(
    "group_by",
    Kind.TEXT,
    'A header to group by, such as "Venue"; "month" or "year"; or several joined by +. One line if left out.',
    optional=True,
    default="",
)
_LIMIT = f"{MAX_ROWS:,} rows and {MAX_GROUPS} groups"
_NOTES = (
    "Headers are recognised in English, Italian, German, French, Spanish and Portuguese, in any case. A cell "
    "that cannot be read, or a totals row, is named in an error and never skipped. Where a currency column "
    "holds several currencies, each gets its own lines."
)

FORMULAS = (
    Formula(
        "PK_SESSION_TABLE",
        Category.TABLES,
        "Win rates from a log of cash sessions, with intervals and verdicts, by any column you choose.",
        (
            Argument(
                "log",
                Kind.TABLE,
                "The sessions with their header row: profit (or buy-in and cash-out), and hours or hands.",
            ),
            GROUP_BY,
            Argument(
                "unit",
                Kind.TEXT,
                '"per hour", "bb per hour", "bb/100", "per 100 hands" or "per session". If left out, the '
                "most telling one that the columns allow.",
                optional=True,
                default="",
            ),
            CONFIDENCE,
            Argument(
                "columns",
                Kind.TEXT,
                'Headers that are not recognised, as in "profit=Esito; minutes=Tempo". Also: buy-in, '
                "cash-out, hours, time (cells such as 3:30), hands, big blind, date, currency. + adds "
                "columns.",
                optional=True,
                default="",
            ),
        ),
        session_table,
        Example(
            ([["Profit", "Hours"], [300, 4], [-100, 4], [160, 4]],),
            [
                ["Group", "Sessions", "Hours", "Profit", "Per hour", *_ENDING],
                ["All", 3, 12, 360, 30, 101.489, -96.056, 156.056, 0.793, _TOO_LITTLE],
            ],
            "Three sessions at 30 an hour prove nothing.",
            1e-3,
        ),
        Shape.TABLE,
        notes=f"Each line is PK_SESSION_RATE of its sessions; a verdict needs "
        f"{reliability.RELIABLE_SESSIONS} of them. {_NOTES}",
        limit=_LIMIT,
    ),
    Formula(
        "PK_ROI_TABLE",
        Category.TABLES,
        "ROI from a log of tournaments, with its interval and a verdict, by any column you choose.",
        (
            Argument(
                "log",
                Kind.TABLE,
                "The tournaments with their header row: cost (or buy-in), prize (or profit) and, if you "
                "have it, entrants. A blank prize is no prize.",
            ),
            GROUP_BY,
            CONFIDENCE,
            Argument(
                "columns",
                Kind.TEXT,
                'Headers that are not recognised, as in "cost=Buy-in+Fee; prize=Won+Bounties". Also: profit, '
                'entrants, date, currency; "entrants=" ignores such a column.',
                optional=True,
                default="",
            ),
        ),
        roi_table,
        Example(
            ([["Buy-in", "Prize", "Players"], [10, 18, 2], [10, 0, 2], [10, 18, 2], [10, 18, 2]],),
            [
                ["Group", "Tournaments", "Cost", "Profit", "In the money", "ROI", *_ENDING],
                ["All", 4, 40, 14, 0.75, 0.35, 0.9, -0.49, 0.75, 0.78, _TOO_LITTLE],
            ],
            "A 35% ROI over four heads-up matches.",
            0.01,
        ),
        Shape.TABLE,
        notes=f"Each line is PK_ROI_CI of its tournaments, with the SD in average buy-ins; a verdict needs "
        f"{reliability.RELIABLE_TOURNAMENTS} of them. {_NOTES}",
        limit=_LIMIT,
    ),
)

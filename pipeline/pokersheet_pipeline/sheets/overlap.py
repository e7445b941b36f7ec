"""Several tables in one file, of which some may only sum up or copy the others."""

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pokersheet_pipeline.frames import Batch, Problem
from pokersheet_pipeline.sheets.table import Table
from pokersheet_pipeline.values.spelling import words

_NOT_A_LOG = re.compile(
    r"\b(?:summary|dashboard|overview|stats|statistic\w*|statisti[kq]\w*|estadisticas|estatisticas|totals?|totali|"
    r"pivot\w*|leaderboard|standings|charts?|graphs?|grafic\w*|riepilogo|classifica|ubersicht|zusammenfassung|"
    r"auswertung|resume|synthese|resumen|resumo|examples?|esempio|beispiel|exemple|ejemplo|exemplo|instructions|help)\b"
)


class Booking(NamedTuple):
    table: Table
    batch: Batch

    @property
    def results(self) -> pl.DataFrame:
        hands = self.batch.hands.select("player", "net", started_at="played_at")
        others = (frame.select(hands.columns) for frame in (self.batch.sessions, self.batch.tournaments))
        return pl.concat([hands, *others])

    @property
    def is_a_log(self) -> bool:
        """A log has dates or buy-ins; a summary has only results."""
        return bool(self.results["started_at"].count()) or self.table.has("buy_in", "hand_id")


def is_named_as_no_log(sheet: str | None) -> bool:
    return bool(_NOT_A_LOG.search(words(sheet or "")))


def without_overlap(bookings: list[Booking]) -> tuple[list[Booking], list[Problem]]:
    kept, problems = dict(enumerate(bookings)), []
    if len(bookings) < 2:
        return bookings, []
    totals = {number: _totals(booking) for number, booking in kept.items()}
    months = {
        number: set(b.results["started_at"].dt.truncate("1mo").drop_nulls()) for number, b in kept.items()
    }
    logs = {number for number, booking in kept.items() if booking.is_a_log}
    # The table with more detail stays, or else the earlier.
    for number in sorted(kept, key=lambda n: (bool(months[n]), kept[n].results.height, -n)):
        table = kept[number].table
        others = [other for other in kept if other != number]
        if not others or not kept[number].results.height:
            continue
        groups = [others, *([other] for other in others)]
        repeats = any(
            months[number] <= set().union(*(months[other] for other in group))
            and _same_totals(totals[number], [totals[other] for other in group])
            for group in groups
        )
        logs_elsewhere = [other for other in others if other in logs]
        by_name = is_named_as_no_log(table.block.grid.sheet) and any(
            not is_named_as_no_log(kept[other].table.block.grid.sheet) for other in logs_elsewhere
        )
        if repeats or (by_name and not months[number]):
            problem = ("this table sums up or repeats others in the file.", "ignored")
        elif by_name or (number not in logs and logs_elsewhere):
            problem = (
                "this table may sum up others in the file, so it is not counted. If it holds further results, save it as a file of its own.",
                "skipped",
            )
        else:
            continue
        problems.append(Problem(table.source, table.block.line, table.place + problem[0], problem[1]))
        del kept[number]
    return list(kept.values()), problems


def _totals(booking: Booking) -> dict[str | None, Decimal]:
    return dict(booking.results.group_by("player").agg(pl.col("net").sum()).iter_rows())


def _same_totals(own: dict[str | None, Decimal], others: list[dict[str | None, Decimal]]) -> bool:
    combined: Counter[str | None] = Counter()
    for totals in others:
        combined.update(totals)  # type: ignore[arg-type]
    if None in own or None in combined:
        return abs(sum(own.values())) > 0 and abs(sum(own.values()) - combined.total()) < 0.011
    return any(own.values()) and all(
        abs(own.get(name, 0) - combined[name]) < 0.011 for name in own.keys() | combined.keys()
    )

"""The same session, tournament or payment in several files. Equal rows of one file all count."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

import polars as pl

from pokersheet_pipeline.frames import Problem
from pokersheet_pipeline.reconcile.outcome import ANONYMOUS_HERO, Outcome

Row = dict[str, Any]

_SESSION_DETAILS = ("player", "venue", "game", "big_blind", "currency", "hours", "hands", "is_summary")
_TOURNAMENT_DETAILS = ("player", "site", "tournament_id", "currency", "cost", "finish", "entrants")
_FILLED_IN = ("started_at", "finish", "entrants", "buy_in", "name", "game")


def unique_sessions(sessions: pl.DataFrame) -> Outcome:
    outcome = _unique_rows(sessions, "started_at", "net", _SESSION_DETAILS)
    outcome.problems.extend(_repeated_totals(outcome.kept))
    return outcome


def unique_extras(extras: pl.DataFrame) -> Outcome:
    return _unique_rows(extras, "booked_at", "amount", ("player", "kind", "currency"))


def unique_tournaments(tournaments: pl.DataFrame) -> Outcome:
    by_id = _unique_by_id(tournaments)
    rest = _unique_rows(by_id.kept, "started_at", "net", _TOURNAMENT_DETAILS)
    return Outcome(rest.kept, by_id.duplicates + rest.duplicates, by_id.problems + rest.problems)


def _unique_by_id(tournaments: pl.DataFrame) -> Outcome:
    shared = pl.col("tournament_id").is_not_null() & pl.col("site").is_not_null()
    shared &= pl.col("source").n_unique().over("site", "tournament_id") > 1
    numbered = tournaments.with_row_index()
    events: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in numbered.filter(shared).to_dicts():
        events[row["site"], row["tournament_id"]].append(row)

    kept: list[Row] = []
    duplicates: Counter[str] = Counter()
    problems = []
    for rows in events.values():
        for accounts in _accounts_by_player(rows):
            best, *others = sorted(accounts, key=_completeness, reverse=True)
            kept += best
            for other in others:
                duplicates[other[0]["source"]] += len(other)
                _fill_in(best[0], other[0], (*_FILLED_IN, "currency"))
                if best[0]["player"] in (None, ANONYMOUS_HERO):
                    best[0]["player"] = other[0]["player"] or best[0]["player"]
                problems += _disagreement(best, other)
    return Outcome(_rejoin(numbered.filter(~shared), kept), duplicates, problems)


def _accounts_by_player(rows: list[Row]) -> list[list[list[Row]]]:
    """For each player in one tournament, each file's rows about them."""
    names = {row["player"].casefold() for row in rows if row["player"] not in (None, ANONYMOUS_HERO)}
    unnamed = next(iter(names)) if len(names) == 1 else ""
    accounts: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        player = unnamed if row["player"] in (None, ANONYMOUS_HERO) else row["player"].casefold()
        accounts[player][row["source"]].append(row)
    return [list(by_source.values()) for by_source in accounts.values()]


def _completeness(rows: list[Row]) -> tuple[bool, Any]:
    """A file can miss a re-entry, a bounty or a prize, but it does not invent one."""
    turnover = sum((row["cost"] or 0) + (row["prize"] or 0) for row in rows)
    return all(row["net"] is not None for row in rows), turnover


def _disagreement(best: list[Row], other: list[Row]) -> list[Problem]:
    if any(row["net"] is None for row in best + other):
        return []
    counted, stated = (sum(row["net"] for row in rows) for rows in (best, other))
    if abs(counted - stated) < 0.015:
        return []
    reason = (
        f"tournament {other[0]['tournament_id']} nets {stated:.2f} here but {counted:.2f} in "
        f"{best[0]['source']}. That fuller record is the one counted; remove it if it is wrong."
    )
    return [Problem(other[0]["source"], other[0]["line"], reason, "doubted")]


def _unique_rows(frame: pl.DataFrame, when: str, amount: str, details: Sequence[str]) -> Outcome:
    """Rows of different files are one when day and amount agree and nothing they both state differs."""
    if frame["source"].n_unique() < 2:
        return Outcome(frame)
    numbered = frame.with_row_index()
    day = pl.col(when).dt.date()
    shared = pl.col("source").n_unique().over(day, amount) > 1
    if "tournament_id" in details:
        shared &= (pl.col("tournament_id").is_null() | pl.col("site").is_null()).any().over(day, amount)
    matcher = _Matcher(when, details, one_player=frame["player"].drop_nulls().n_unique() < 2)
    buckets: dict[tuple[Any, Any], list[Row]] = defaultdict(list)
    for row in numbered.filter(shared).to_dicts():
        buckets[row[when] and row[when].date(), row[amount]].append(row)

    pairs = [pair for rows in buckets.values() for pair in matcher.pair_up(rows)]
    pairs = _without_coincidences(pairs, frame, when)
    for copy, original in pairs:
        _fill_in(original, copy, details)
    copies = {copy["index"] for copy, _ in pairs}
    kept = [row for rows in buckets.values() for row in rows if row["index"] not in copies]
    unique = _rejoin(numbered.filter(~shared), kept)
    duplicates = Counter(copy["source"] for copy, _ in pairs)
    return Outcome(unique, duplicates, _versions(unique, pairs, when, amount))


class _Matcher:
    def __init__(self, when: str, details: Sequence[str], one_player: bool) -> None:
        self.when, self.details, self.one_player = when, details, one_player

    def pair_up(self, rows: list[Row]) -> list[tuple[Row, Row]]:
        """(copy, original) pairs. A row stands for at most one row of each other file."""
        pairs = []
        originals: dict[str, list[Row]] = defaultdict(list)
        free: dict[str, list[Row]] = {}
        for row in rows:
            source = row["source"]
            if source not in free:
                free[source] = [earlier for group in originals.values() for earlier in group]
            place = next((i for i, earlier in enumerate(free[source]) if self._same(row, earlier)), None)
            if place is None:
                originals[source].append(row)
            else:
                pairs.append((row, free[source].pop(place)))
        return pairs

    def _same(self, a: Row, b: Row) -> bool:
        if not self.one_player and (a["player"] is None) != (b["player"] is None):
            return False
        return _same_time(a[self.when], b[self.when]) and all(_agree(a[d], b[d]) for d in self.details)


def _same_time(a: datetime | None, b: datetime | None) -> bool:
    # Saving a sheet again drops the seconds, and sometimes the time of day.
    return a is None or b is None or time() in (a.time(), b.time()) or abs((a - b).total_seconds()) < 60


def _agree(a: Any, b: Any) -> bool:
    if a is None or b is None:
        return True
    if isinstance(a, str):
        return bool(a.casefold() == b.casefold())
    return bool(abs(a - b) < 0.02 if isinstance(a, float) else a == b)


def _without_coincidences(
    pairs: list[tuple[Row, Row]], frame: pl.DataFrame, when: str
) -> list[tuple[Row, Row]]:
    """Undated rows share amounts by chance, so they are copies only if one file's are all in the other."""
    undated = Counter(frame.filter(pl.col(when).is_null())["source"].to_list())
    matched = Counter(copy["source"] for copy, _ in pairs if copy[when] is None)
    return [
        (copy, original)
        for copy, original in pairs
        if copy[when] is not None
        or matched[copy["source"]] >= min(undated[copy["source"]], undated[original["source"]])
    ]


def _versions(unique: pl.DataFrame, pairs: list[tuple[Row, Row]], when: str, amount: str) -> list[Problem]:
    """Two versions of one sheet may differ by a corrected row, which must not pass unnoticed."""
    problems = []
    copied = {(copy["source"], copy["line"]) for pair in pairs for copy in pair}
    related = {(copy["source"], original["source"]) for copy, original in pairs}
    involved = unique.filter(pl.col("source").is_in([source for pair in related for source in pair]))
    alone: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for row in involved.filter(pl.col(when).is_not_null()).to_dicts():
        if (row["source"], row["line"]) not in copied:
            alone[row["player"], row[when], row.get("tournament_id")].append(row)
    for first, *later in alone.values():
        for row in later:
            if (row["source"], first["source"]) in related and row[amount] != first[amount]:
                reason = (
                    f"may be a correction of line {first['line']} of {first['source']}: the date is the "
                    "same but not the amount. Both are counted; remove the older file if so."
                )
                problems.append(Problem(row["source"], row["line"], reason, "doubted"))
    return problems


def _repeated_totals(sessions: pl.DataFrame) -> list[Problem]:
    totals = sessions.filter(pl.col("is_summary") & pl.col("started_at").is_null())
    earlier = pl.col("source").first().over("player", "big_blind", "currency", "game")
    return [
        Problem(
            row["source"],
            row["line"],
            f"is an undated total for a stake that {row['earlier']} totals too. Both are counted; "
            "if they cover the same play, remove the older export.",
            "doubted",
        )
        for row in totals.with_columns(earlier=earlier)
        .filter(pl.col("earlier") != pl.col("source"))
        .to_dicts()
    ]


def _fill_in(row: Row, copy: Row, names: Sequence[str]) -> None:
    row.update({name: copy[name] for name in names if row[name] is None})


def _rejoin(untouched: pl.DataFrame, rows: list[Row]) -> pl.DataFrame:
    return pl.concat([untouched, pl.DataFrame(rows, schema=untouched.schema)]).sort("index").drop("index")

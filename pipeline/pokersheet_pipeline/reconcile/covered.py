"""Session rows whose play is also there hand by hand. The hands count, as they are exact."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import time, timedelta
from decimal import Decimal
from typing import Any

import polars as pl

from pokersheet_pipeline.frames import Problem
from pokersheet_pipeline.reconcile.outcome import ANONYMOUS_HERO, Outcome

Row = dict[str, Any]

_DAY = timedelta(days=1)
_SLACK = timedelta(minutes=15)
_BREAK = timedelta(minutes=30)
_ONLINE = re.compile(r"online|on-line|internet|en línea|en ligne", re.IGNORECASE)
_SITE_WORDS = {
    "PokerStars": "stars|^ps$",
    "GGPoker": "^gg|natural8",
    "WPN": "wpn|acr|americascardroom|blackchip",
    "Ignition": "ignition|bovada|bodog",
    "PartyPoker": "party|bwin",
}
_TABLE = ("player", "site", "currency", "big_blind")


def uncovered_sessions(sessions: pl.DataFrame, hands: Iterable[pl.DataFrame]) -> Outcome:
    minutes = [_by_minute(batch) for batch in hands] if sessions.height else []
    if not any(part.height for part in minutes):
        return Outcome(sessions)
    play = pl.concat(minutes).sort("minute", nulls_last=True)
    dated = play.drop_nulls("minute")

    sittings: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for row in sessions.with_row_index().to_dicts():
        # A day's rows without times can only be compared with that day's hands together.
        key = (row["player"], row["venue"], row["currency"], row["big_blind"], row["started_at"])
        sittings[key if row["started_at"] else (row["index"],)].append(row)

    covered: list[Row] = []
    problems = []
    for rows in sittings.values():
        if rows[0]["started_at"] is None:
            is_covered, complaint = _judge_undated(rows[0], play)
        else:
            is_covered, complaint = _judge(rows, dated)
        covered += rows if is_covered else []
        if complaint:
            problems.append(Problem(rows[0]["source"], rows[0]["line"], complaint, "doubted"))
    kept = sessions.filter(~pl.int_range(pl.len()).is_in([row["index"] for row in covered]))
    return Outcome(kept, Counter(row["source"] for row in covered), problems)


def _by_minute(hands: pl.DataFrame) -> pl.DataFrame:
    cash = hands.lazy().filter(pl.col("is_hero") & (pl.col("kind") == "cash"))
    minute = pl.col("played_at").dt.truncate("1m").alias("minute")
    return cash.group_by(*_TABLE, minute).agg(pl.col("net").sum(), hands=pl.len()).collect()


def _judge(rows: list[Row], play: pl.DataFrame) -> tuple[bool, str | None]:
    """Whether the rows repeat hands, and what the user should be told about it."""
    first = rows[0]
    start = first["started_at"]
    timed = start.time() != time()
    end = start + (timedelta(hours=first["hours"] or 0) + _SLACK if timed else _DAY)
    low, high = play["minute"].search_sorted(pl.Series([start - _DAY, end + _DAY]))
    nearby = _compatible(first, play[low:high])
    if nearby.is_empty():
        return False, None
    during = nearby.filter(
        pl.col("minute").is_between(start - _SLACK if timed else start, end, closed="left")
    )
    stated = sum(row["net"] for row in rows)
    if during.height and _same_amount(stated, during["net"].sum()):
        return True, None
    # Another time zone, or play past midnight, moves the hands out of the stated span.
    runs = _runs(nearby)
    if runs and all(row["net"] and any(abs(row["net"] - run) < 0.01 for run in runs) for row in rows):
        return True, None
    if during.is_empty():
        return False, None
    figures = f"{during['hands'].sum():,} hands of the same time net {during['net'].sum():.2f}"
    same_stake = first["big_blind"] is not None
    if first["venue"] is not None or (same_stake and timed) or (same_stake and first["hands"]):
        return True, (
            f"is not counted: it states {stated:.2f}, and {figures} and are counted in its place. "
            "If hands are missing, add their histories or report on this file alone."
        )
    return False, (
        f"is counted, although {figures} and may be the same play. Add a venue column: "
        "the site's name if it is, any other name if it is not."
    )


def _judge_undated(row: Row, play: pl.DataFrame) -> tuple[bool, str | None]:
    if not row["is_summary"] or (same := _compatible(row, play)).is_empty():
        return False, None
    if _same_amount(row["net"], same["net"].sum()):
        return True, None
    return True, (
        f"is not counted: it is an undated total ({row['net']:.2f}) that may include the "
        f"{same['hands'].sum():,} hands read at this stake. Report on this file alone to see it."
    )


def _compatible(row: Row, play: pl.DataFrame) -> pl.DataFrame:
    for name in ("currency", "big_blind"):
        if row[name] is not None:
            play = play.filter(pl.col(name).is_null() | (pl.col(name) == row[name]))
    if row["player"] is not None:
        name_used = pl.col("player").str.to_lowercase().fill_null(ANONYMOUS_HERO.lower())
        play = play.filter(name_used.is_in([row["player"].lower(), ANONYMOUS_HERO.lower()]))
    if row["venue"] is not None and not _ONLINE.search(row["venue"]):
        sites = [site for site in play["site"].drop_nulls().unique() if _names_site(row["venue"], site)]
        play = play.filter(pl.col("site").is_in(sites))
    return play


def _names_site(venue: str, site: str) -> bool:
    pattern = _SITE_WORDS.get(site, re.escape(site.lower().replace(" ", "")))
    return re.search(pattern, venue.lower().replace(" ", "")) is not None


def _runs(play: pl.DataFrame) -> list[Decimal]:
    run = (pl.col("minute").diff() > _BREAK).fill_null(False).cum_sum()
    return play.group_by(run).agg(pl.col("net").sum())["net"].to_list()


def _same_amount(stated: Any, exact: Any) -> bool:
    typed_in_whole_units = stated == int(stated) and abs(stated) >= 20
    return bool(abs(stated - exact) < (1 if typed_in_whole_units else 0.015))

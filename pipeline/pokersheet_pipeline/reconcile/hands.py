"""The same hand in several exports."""

from datetime import time
from itertools import combinations

import polars as pl

from pokersheet_pipeline.frames import Problem
from pokersheet_pipeline.reconcile.outcome import ANONYMOUS_HERO, Outcome, rows_by_source

# Trackers drop the letters before GGPoker's numbers.
ID_PREFIX = "^[A-Z]{2}"
# In a table, which unlike a history knows nothing of showdowns, a short id may be a mere row number.
IS_NUMBERED = (
    (pl.col("hand_id").str.len_bytes() > 6)
    | (pl.col("hand_id").is_not_null() & pl.col("showdown").is_not_null())
).fill_null(False)

_IDENTITY = ("site", "hand_id", "player")
_CONTENT = ("hand_id", "player", "minute", "big_blind", "net", "cards")
_USED = (*_IDENTITY, "played_at", "big_blind", "net", "cards", "showdown", "is_hero", "source", "line")
_NUMBER = pl.col("hand_id").str.replace(ID_PREFIX, "").alias("number")
_IS_TIMED = (pl.col("played_at").dt.time() != time()).fill_null(False)
_DAY = pl.col("played_at").dt.date().alias("day")


def unique_hands(hands: pl.DataFrame) -> Outcome:
    """One row for each hand and player. A hero's own record wins, then a history, then the first read."""
    if _is_plainly_unique(hands):
        return Outcome(hands)
    rows = hands.select(*_USED, minute=pl.col("played_at").dt.truncate("1m")).with_row_index()
    rows = rows.with_columns(_DAY, pl.col("is_hero").fill_null(False))
    numbered, loose = rows.filter(IS_NUMBERED), rows.filter(~IS_NUMBERED)
    repeats = _repeats(numbered)
    heroes = _without(numbered, repeats).filter("is_hero")
    relabelled = _relabelled(heroes, loose)
    listed, doubts = _loose_repeats(_without(loose, relabelled), heroes)
    copies = pl.concat([part.select("index") for part in (repeats, relabelled, *listed)])
    is_copy = rows["index"].is_in(copies["index"].implode())
    problems = [*_conflicts(repeats), *_conflicts(relabelled), *doubts]
    return Outcome(hands.filter(~is_copy), rows_by_source(rows.filter(is_copy)), problems)


def _is_plainly_unique(hands: pl.DataFrame) -> bool:
    numbers = hands.lazy().filter("is_hero").select(_NUMBER.hash()).collect()
    return (
        bool(hands.select(IS_NUMBERED.all()).item())
        and numbers.n_unique() == numbers.height
        and hands.select(*_IDENTITY).hash_rows().n_unique() == hands.height
    )


def _without(rows: pl.DataFrame, left_out: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(~pl.col("index").is_in(left_out["index"].implode()))


def _repeats(numbered: pl.DataFrame) -> pl.DataFrame:
    suspects = numbered.filter(numbered.select(*_IDENTITY).hash_rows().is_duplicated())
    ranked = suspects.sort(~pl.col("is_hero"), pl.col("showdown").is_null(), "index")
    first = pl.col("index", "net", "source").first().over(*_IDENTITY).name.suffix("_kept")
    return ranked.with_columns(first).filter(pl.col("index") != pl.col("index_kept"))


def _relabelled(heroes: pl.DataFrame, loose: pl.DataFrame) -> pl.DataFrame:
    """Hands that another file holds under the same number, with the site or the player named otherwise."""
    name, kept_name = (pl.col(column).str.to_lowercase() for column in ("player", "player_kept"))
    anonymous = ANONYMOUS_HERO.lower()
    rows = pl.concat([heroes, loose.drop_nulls("hand_id")]).with_columns(_NUMBER, is_numbered=IS_NUMBERED)
    rows = rows.filter(pl.col("number").is_duplicated())
    vaguest_last = (pl.col("showdown").is_null(), name.is_null(), pl.col("site").is_null(), name == anonymous)
    ranked = rows.sort(~pl.col("is_numbered"), *vaguest_last, "player", "index").with_row_index("rank")
    pairs = ranked.join(ranked.filter("is_numbered"), on="number", suffix="_kept").filter(
        pl.col("rank") > pl.col("rank_kept"),
        pl.col("source") != pl.col("source_kept"),
        (pl.col("site") == pl.col("site_kept")).fill_null(True),
        # GGPoker numbers cash hands and tournament hands apart.
        (pl.col("hand_id") == pl.col("hand_id_kept"))
        | pl.any_horizontal(pl.col("hand_id", "hand_id_kept") == pl.col("number")),
    )
    same_net = pl.col("net").eq_missing(pl.col("net_kept"))
    same_name = (name == kept_name).fill_null(True)
    # Two players at one table have the same result now and then; one player under two names has it always.
    names = ("player", "player_kept", "site")
    telling = (same_net & (pl.col("net") != 0)).sum().over(names)
    needed = pl.when((name == anonymous) | (kept_name == anonymous)).then(0).otherwise(3)
    one_player = (telling >= 9 * (~same_net).sum().over(names)) & (telling >= needed)
    is_copy = (
        pl.when("is_numbered").then(same_name | one_player).otherwise(same_net & (same_name | one_player))
    )
    return (
        pairs.filter(is_copy)
        .sort("index", ~same_net, "rank_kept")
        .unique("index", keep="first", maintain_order=True)
    )


def _loose_repeats(loose: pl.DataFrame, heroes: pl.DataFrame) -> tuple[list[pl.DataFrame], list[Problem]]:
    """Hands without a site's number are known only by their content. Equal rows of one file all count."""
    loose = loose.with_columns(occurrence=pl.int_range(pl.len()).over("source", *_CONTENT))
    timed = loose.filter(_IS_TIMED)
    copies = [timed.filter(~pl.struct(*_CONTENT, "occurrence").is_first_distinct())]
    problems: list[Problem] = []
    for earlier, later in combinations(loose.filter(~_IS_TIMED).partition_by("source"), 2):
        if (repeated := _untimed_repeats(earlier, later, problems)) is not None:
            copies.append(repeated)

    rest = _without(loose, pl.concat(copies)).drop_nulls("day")
    if rest.is_empty() or heroes.is_empty():
        return copies, problems
    heroes = heroes.filter(_DAY.is_in(rest["day"].unique().implode()))
    for table in rest.partition_by("source"):
        rivals = _rivals(table, heroes)
        keys = ("minute", "net") if table.select(_IS_TIMED.any()).item() else ("day", "net")
        place = pl.int_range(pl.len()).over(keys).alias("place")
        doubtful = table.join(rivals, on="day", how="semi")
        found = doubtful.with_columns(place).join(rivals.with_columns(place), on=[*keys, "place"], how="semi")
        if found.height >= 0.9 * min(doubtful.height, rivals.height):
            copies.append(found)
        else:
            problems.append(_maybe_repeated(doubtful, rivals["source"].min()))
    return copies, problems


def _rivals(table: pl.DataFrame, heroes: pl.DataFrame) -> pl.DataFrame:
    """The numbered hands of other files that the table could be listing."""
    rivals = heroes.filter(pl.col("source") != table["source"][0]).join(table, on="day", how="semi")
    for name in ("site", "big_blind", "player"):
        if not table[name].has_nulls():
            is_vague = pl.col(name).is_null() | (pl.col(name).cast(pl.String) == ANONYMOUS_HERO)
            rivals = rivals.filter(is_vague | pl.col(name).is_in(table[name].unique().implode()))
    return rivals


def _untimed_repeats(
    earlier: pl.DataFrame, later: pl.DataFrame, problems: list[Problem]
) -> pl.DataFrame | None:
    """Most hands end in a few common results, so only a table that nearly all agrees is a copy."""
    earlier, later = (
        table.join(other, on="day", how="semi", nulls_equal=True)
        for table, other in ((earlier, later), (later, earlier))
    )
    shared = later.join(earlier, on=[*_CONTENT, "occurrence"], how="semi", nulls_equal=True)
    kinds, *sizes = (table.select("day", "net", "cards").n_unique() for table in (shared, earlier, later))
    if shared.height < min(earlier.height, later.height) and kinds >= max(3, 0.5 * min(sizes)):
        problems.append(_maybe_repeated(later, earlier["source"][0]))
    return shared if kinds >= 0.9 * min(sizes) else None


def _maybe_repeated(table: pl.DataFrame, other: object) -> Problem:
    reason = (
        f"has hands that may also be in {other}, and they cannot all be matched, so some may count twice. "
        "Export the sites' hand numbers too, or leave one of the files out."
    )
    return Problem(table["source"][0], min(table["line"]), reason, "doubted")


def _conflicts(repeats: pl.DataFrame) -> list[Problem]:
    differing = repeats.filter(pl.col("net").ne_missing(pl.col("net_kept")))
    return [
        conflict(row["source"], row["line"], row["hand_id"], row["source_kept"])
        for row in differing.unique(["source", "hand_id"], keep="first", maintain_order=True).to_dicts()
    ]


def conflict(source: str, line: int | None, hand_id: str, kept_source: str) -> Problem:
    reason = f"hand {hand_id} is also in {kept_source} with another result, which is the one counted."
    return Problem(source, line, f"{reason} Remove the export that is wrong.", "doubted")

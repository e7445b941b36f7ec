"""The same hand in several exports."""

import polars as pl

from pokersheet_pipeline.frames import Problem
from pokersheet_pipeline.reconcile.outcome import Outcome, rows_by_source

_IDENTITY = ("site", "hand_id", "player")
_CONTENT = ("hand_id", "player", "played_at", "big_blind", "net")


def unique_hands(hands: pl.DataFrame) -> Outcome:
    """Keep one row for each site, hand and player; a hero's own record wins, then the first read."""
    identified = pl.col("site").is_not_null() & pl.col("hand_id").is_not_null()
    keys = hands.select(*_IDENTITY)
    if keys.select(identified.all()).item() and keys.hash_rows().n_unique() == hands.height:
        return Outcome(hands)

    rows = hands.select("site", *_CONTENT, "is_hero", "source", "line").with_row_index()
    known, loose = rows.filter(identified), rows.filter(~identified)
    repeats = _repeats(known)
    left_out = pl.concat([repeats["index"], _loose_repeats(loose), _also_in_histories(loose, known)]).unique()
    is_left_out = rows["index"].is_in(left_out.implode())
    return Outcome(hands.filter(~is_left_out), rows_by_source(rows.filter(is_left_out)), _conflicts(repeats))


def _repeats(known: pl.DataFrame) -> pl.DataFrame:
    suspects = known.filter(known.select(*_IDENTITY).hash_rows().is_duplicated())
    ranked = suspects.sort(~pl.col("is_hero").fill_null(False), "index")
    first = pl.col("index", "net", "source").first().over(*_IDENTITY).name.prefix("kept_")
    return ranked.with_columns(first).filter(pl.col("index") != pl.col("kept_index"))


def _loose_repeats(loose: pl.DataFrame) -> pl.Series:
    """Without a site an id may be a mere row number, so all of the row must agree."""
    # Equal rows of one file are different hands, unless an id says otherwise.
    occurrence = pl.when(pl.col("hand_id").is_null()).then(pl.int_range(pl.len()).over("source", *_CONTENT))
    numbered = loose.with_columns(occurrence=occurrence)
    return numbered.filter(~pl.struct(*_CONTENT, "occurrence").is_first_distinct())["index"]


def _also_in_histories(loose: pl.DataFrame, known: pl.DataFrame) -> pl.Series:
    """A tracker's table of hands often lists the very histories that lie beside it."""
    return loose.join(known.filter("is_hero"), on=["hand_id", "net"], how="semi")["index"]


def _conflicts(repeats: pl.DataFrame) -> list[Problem]:
    differing = repeats.filter(pl.col("net").ne_missing(pl.col("kept_net")))
    return [
        conflict(row["source"], row["line"], row["hand_id"], row["kept_source"])
        for row in differing.unique(["source", "hand_id"], keep="first", maintain_order=True).to_dicts()
    ]


def conflict(source: str, line: int | None, hand_id: str, kept_source: str) -> Problem:
    reason = f"hand {hand_id} is also in {kept_source} with another result, which is the one counted."
    return Problem(source, line, f"{reason} Remove the export that is wrong.", "doubted")

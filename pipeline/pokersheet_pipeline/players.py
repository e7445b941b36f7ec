"""Whose results are whose."""

import difflib
from collections.abc import Sequence

import polars as pl

from pokersheet_pipeline.errors import InputError
from pokersheet_pipeline.records import Records

_NAMES_IN_AN_ERROR = 30


def player_names(records: Records) -> set[str | None]:
    names: set[str | None] = set()
    for frame in (records.sessions, records.tournaments):
        names.update(frame["player"].unique())
    for batch in records.hands(in_order=False):
        names.update(batch["player"].unique())
    return names


def as_one_player(records: Records, name: str | None) -> Records:
    return records.changed(lambda frame: frame.with_columns(player=pl.lit(name, pl.String)))


def _select_player(records: Records, wanted: Sequence[str], known: set[str | None]) -> Records:
    """The results under any of these names, and those under no name, as the first name's."""
    names = sorted(name for name in known if name is not None)
    matches = [name for asked in wanted for name in _matching(asked, names, None in known)]
    is_theirs = pl.col("player").is_in(matches) | pl.col("player").is_null()
    theirs = records.changed(lambda frame: frame.filter(is_theirs))
    return as_one_player(theirs, matches[0] if matches else wanted[0])


def _matching(asked: str, names: list[str], has_unnamed: bool) -> list[str]:
    found = [asked] if asked in names else [name for name in names if name.casefold() == asked.casefold()]
    if found or (has_unnamed and not names):
        return found
    close = difflib.get_close_matches(asked, names, n=1)
    listed = ", ".join(names[:_NAMES_IN_AN_ERROR]) + (", …" if len(names) > _NAMES_IN_AN_ERROR else "")
    hint = f"Did you mean {close[0]}? " if close else ""
    raise InputError(f"There are no results for the player {asked}. {hint}The players found are: {listed}.")


def attributed(records: Records, wanted: Sequence[str], all_mine: bool) -> Records:
    """Results that name nobody go to the one player there is, or to the one asked for."""
    known = player_names(records)
    names = sorted(name for name in known if name is not None)
    if all_mine:
        return as_one_player(records, wanted[0] if wanted else names[0] if len(names) == 1 else None)
    if wanted:
        return _select_player(records, wanted, known)
    return as_one_player(records, names[0]) if len(names) == 1 else records

"""The seat lines and the action lines."""

from typing import NamedTuple

import numpy as np
import polars as pl

from pokersheet_pipeline.histories.core.runs import Flags, run_starts, running_sum
from pokersheet_pipeline.histories.events import EVENTS, SEATS, Verb
from pokersheet_pipeline.histories.notation import CURRENCY_SIGNS, MAX_AMOUNT, UNIT
from pokersheet_pipeline.histories.text.distinct import map_distinct
from pokersheet_pipeline.histories.text.layout import Layout
from pokersheet_pipeline.histories.text.phrases import IGNORED, MEANING, NAME_MARK, Phrasebook

_SIGNS = "".join(CURRENCY_SIGNS)
_SUM_OF_MONEY = rf"[ (][{_SIGNS}] ?[0-9]|[0-9] ?€"
_DEALT = "Dealt to "
_LINE = pl.col("line")


class Moves(NamedTuple):
    events: pl.DataFrame
    heroes: pl.DataFrame  # hand, hero
    faults: pl.DataFrame  # hand, fault
    unknown: pl.DataFrame  # hand, line: lines that name a sum of money and match no rule


def seats_of(layout: Layout, stack: str) -> tuple[pl.DataFrame, Flags]:
    """The seats, and which lines they were read from."""
    rows = np.flatnonzero(
        layout.lines.opening_with("Seat") & layout.between(layout.headers, layout.first_marker)
    )
    frame = pl.DataFrame({"row": rows, "hand": layout.hand[rows], "line": layout.lines.take(rows)})
    frame = frame.with_columns(end=_LINE.str.extract(f"(?:{stack})$", 0)).drop_nulls()
    parts = frame["line"].str.strip_suffix(frame["end"]).str.splitn(": ", 2)
    chips = pl.col("end").str.extract(r"[0-9][0-9,.]*", 0).str.replace_all(",", "", literal=True)
    stacks = chips.cast(pl.Float64, strict=False) * UNIT
    seats = frame.with_columns(
        player=parts.struct[1],
        seat=parts.struct[0].str.strip_prefix("Seat ").cast(pl.UInt8, strict=False).cast(pl.Int64),
        stack=stacks.clip(0, MAX_AMOUNT).round().cast(pl.Int64),
        stated_net=pl.lit(None, pl.Int64),
    )
    return seats.select(SEATS.names()), layout.mask(frame["row"].to_numpy())


def events_of(layout: Layout, phrasebook: Phrasebook, is_seat: Flags, marks_late_blinds: bool) -> Moves:
    wanted = layout.in_body & ~is_seat
    wanted[layout.markers] = False
    wanted[layout.table_lines] = False
    dealt = np.flatnonzero(layout.lines.opening_with("Deal") & wanted)
    texts = layout.lines.take(dealt)
    wanted[dealt[(texts.str.starts_with(_DEALT) & ~texts.str.ends_with("]")).to_numpy()]] = False
    with_cards = layout.lines.opening_with("Seat") & layout.in_summary & layout.has_bracket
    wanted[layout.lines.containing(np.flatnonzero(with_cards), " mucked [")] = True
    rows = np.flatnonzero(wanted)

    frame = pl.DataFrame({"row": rows, "hand": layout.hand[rows], "line": layout.lines.take(rows)})
    opening, closing, rest = pl.col("opening"), pl.col("closing"), pl.col("rest")
    frame = (
        frame.with_columns(opening=_LINE.str.extract(phrasebook.opening, 0).fill_null(""))
        .with_columns(rest=_LINE.str.strip_prefix(opening))
        .with_columns(closing=rest.str.extract(phrasebook.closing, 0).fill_null(""))
        .with_columns(player=rest.str.strip_suffix(closing), phrase=opening + NAME_MARK + closing)
    )
    frame = frame.hstack(map_distinct(frame["phrase"], phrasebook.meaning, MEANING))

    columns = ["row", *EVENTS]
    actions = frame.select(columns).filter(frame["verb"] != IGNORED)
    unknown = frame.select("hand", "line").filter(frame["verb"].is_null())
    events = _without_repeats(actions.merge_sorted(_streets(layout).select(columns), "row")).drop("row")
    return Moves(
        events if marks_late_blinds else _with_late_blinds(events),
        _heroes(frame.select("hand", "player").filter(_is_dealt_face_up(frame))),
        frame.select("hand", "fault").drop_nulls(),
        unknown.filter(_LINE.str.contains(_SUM_OF_MONEY)),
    )


def _is_dealt_face_up(frame: pl.DataFrame) -> pl.Series:
    return (frame["opening"] == _DEALT) & (frame["text"].str.len_bytes() > 0)


def _heroes(dealt: pl.DataFrame) -> pl.DataFrame:
    """Converted histories may deal everyone's cards face up; then only the name tells."""
    hand = pl.col("hand")
    is_alone = hand.ne_missing(hand.shift(1)) & hand.ne_missing(hand.shift(-1))
    return dealt.filter(is_alone | (pl.col("player") == "Hero")).rename({"player": "hero"})


def _streets(layout: Layout) -> pl.DataFrame:
    rows = layout.markers[(layout.in_body & layout.has_bracket)[layout.markers]]
    frame = pl.DataFrame({"row": rows, "hand": layout.hand[rows], "line": layout.lines.take(rows)})
    board = _LINE.str.splitn("[", 2).struct[1].str.replace_many(["[", "]", " ", "10"], ["", "", "", "T"])
    is_second, is_third = (_LINE.str.starts_with(f"*** {word}") for word in ("SECOND", "THIRD"))
    return frame.with_columns(
        player=pl.lit(None, pl.String),
        verb=pl.lit(int(Verb.BOARD), pl.Int8),
        amount=is_second.cast(pl.Int64) + 2 * is_third.cast(pl.Int64),
        text=board,
    )


def _with_late_blinds(events: pl.DataFrame) -> pl.DataFrame:
    """A small blind after the big blind is one that a returning player owed: dead money."""
    verb, hand = events["verb"].to_numpy().copy(), events["hand"].to_numpy()
    is_late = (verb == Verb.SMALL_BLIND) & (running_sum(verb == Verb.BIG_BLIND, run_starts(hand)) > 0)
    verb[is_late] = Verb.LATE_POST
    return events.with_columns(verb=pl.Series(verb))


def _without_repeats(events: pl.DataFrame) -> pl.DataFrame:
    """A cash-out may be printed again for each pot."""
    cash_outs = events.filter(events["verb"] == int(Verb.CASH_OUT))
    repeats = cash_outs.filter(~pl.struct("hand", "player", "amount").is_first_distinct())
    return events.filter(~pl.col("row").is_in(repeats["row"].implode())) if repeats.height else events

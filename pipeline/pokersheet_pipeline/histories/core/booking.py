"""From a site's tables to rows of the hands table."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np
import polars as pl

from pokersheet_pipeline.frames import HANDS, MONEY, Problem
from pokersheet_pipeline.histories.core.play import Play
from pokersheet_pipeline.histories.core.pot import follow_bets, settle
from pokersheet_pipeline.histories.core.preflop import choices, positions
from pokersheet_pipeline.histories.core.runs import Ints, run_starts
from pokersheet_pipeline.histories.events import Tables, Verb
from pokersheet_pipeline.histories.notation import UNIT


class Booked(NamedTuple):
    hands: pl.DataFrame
    problems: list[Problem]
    observed: dict[str, int]  # by source, the sound hands left out for want of a hero


def book(site: str, tables: Tables, all_players: bool) -> Booked:
    play = Play(tables)
    bets = follow_bets(play)
    ledger = settle(play, bets)
    sound = play.sound()
    is_hero = (play.seats["player"] == play.hands["hero"].gather(play.seat_hand)).fill_null(False).to_numpy()
    kept = play.dealt_in & sound[play.seat_hand] & (is_hero | all_players)
    cards = _hole_cards(play)
    all_in_ev = ledger.net

    rows = np.flatnonzero(kept)
    by_seat = pl.DataFrame(
        {
            "player": play.seats["player"],
            "is_hero": is_hero,
            "position": positions(play),
            "cards": cards,
            "showdown": play.still_in & (play.count_seats(play.still_in) > 1)[play.seat_hand],
            **choices(play, bets),
        }
    )[rows]
    by_hand = play.hands.select(
        *("hand_id", "played_at", "game", "tournament_id", "source", "line"),
        site=pl.lit(site),
        kind=pl.when("is_tournament").then(pl.lit("tournament")).otherwise(pl.lit("cash")),
        currency=pl.when(~pl.col("is_tournament")).then("currency"),
        big_blind=_money(np.where(sound, play.big_blind, 0)),
    )[play.seat_hand[rows]]
    hands = by_hand.hstack(by_seat).with_columns(
        net=_money(ledger.net[rows]), rake=_money(ledger.rake[rows]), all_in_ev=_money(all_in_ev[rows])
    )
    without_hero = sound & (play.count_seats(kept) == 0)
    observed = dict(play.hands["source"].filter(without_hero).value_counts().iter_rows())
    return Booked(hands.select(HANDS.names()), [*tables.problems, *_problems(play)], observed)


def _money(values: Ints) -> pl.Series:
    return (pl.Series(values).cast(pl.Decimal(38, 0)) * (Decimal(1) / UNIT)).cast(MONEY)


def _hole_cards(play: Play) -> pl.Series:
    """The fullest sight of each seat's cards: a player may show just one."""
    shown = play.where(Verb.CARDS)
    texts = play.text.gather(shown)
    order = np.lexsort((-texts.str.len_bytes().cast(pl.Int64).to_numpy(), play.seat[shown]))
    best = order[run_starts(play.seat[shown][order])]
    which = np.full(play.seat_count, len(shown))
    which[play.seat[shown][best]] = best
    cards = texts.extend_constant(None, 1).gather(which)
    game = pl.col("game")
    size = pl.when(game.str.contains("Hold'em")).then(2).otherwise(game.str.extract(r"(\d)-Card").cast(int))
    dealt = play.hands.select(size.fill_null(4)).to_series().gather(play.seat_hand)
    return cards.set((cards.str.len_bytes() < 2 * dealt).fill_null(False), None)


def _problems(play: Play) -> list[Problem]:
    problems = []
    for hand in sorted(play.faults.keys() | play.doubts.keys()):
        source, line, hand_id = (play.hands[name][hand] for name in ("source", "line", "hand_id"))
        subject = f"Hand {hand_id}" if hand_id else "A hand"
        if fault := play.faults.get(hand):
            problems.append(Problem(source, line, f"{subject} {fault}."))
        else:
            problems.append(Problem(source, line, f"{subject} {play.doubts[hand]}.", "doubted"))
    return problems

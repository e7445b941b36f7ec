"""What an all-in must win to be worth it. Seats count from 1; blinds and antes in the pot are left out."""

import numpy as np

from pokersheet_engine import checks
from pokersheet_engine.checks import Floats, Numbers
from pokersheet_engine.errors import ArgumentError, NoAnswerError
from pokersheet_engine.tournaments.icm import field, icm

MAX_TABLE_PLAYERS = 20

# Equities are good to about 1e-14 of first prize, so a smaller difference has too few right digits.
_RESOLUTION = 1e-9


def call_equity(stacks: Numbers, prizes: Numbers, hero: int, villain: int) -> float:
    """The chance of winning at which the all-in breaks even in prize money."""
    loss, gain = _loss_and_gain(stacks, prizes, hero, villain)
    if loss + gain < _RESOLUTION:
        raise NoAnswerError("with these stacks and prizes the all-in changes nothing for hero, won or lost")
    return loss / (loss + gain)


def bubble_factor(stacks: Numbers, prizes: Numbers, hero: int, villain: int) -> float:
    """The prize money that losing the all-in costs, for each unit that winning it gains."""
    loss, gain = _loss_and_gain(stacks, prizes, hero, villain)
    if gain < _RESOLUTION:
        raise NoAnswerError("with these stacks and prizes hero gains nothing by winning the all-in")
    return loss / gain


def bubble_factors(stacks: Numbers, prizes: Numbers) -> list[list[float | None]]:
    """Heroes × villains; None where there is no all-in or nothing to gain."""
    chips, paid = field(stacks, prizes)
    checks.within_limit("players in stacks", len(chips), MAX_TABLE_PLAYERS, "Use PK_BUBBLE_FACTOR.")
    seats = range(len(chips))
    now = _equity(chips, paid, chips)
    change = {
        (winner, loser): _equity(chips, paid, _after(chips, winner, loser)) - now
        for winner in seats
        for loser in seats
        if winner != loser and chips[winner] and chips[loser]
    }

    def factor(hero: int, villain: int) -> float | None:
        if (hero, villain) not in change or change[hero, villain][hero] < _RESOLUTION:
            return None
        return float(max(-change[villain, hero][hero], 0) / change[hero, villain][hero])

    return [[factor(hero, villain) for villain in seats] for hero in seats]


def shove_ev(stack: float, fold_probability: float, equity: float) -> float:
    """Big blinds that the small blind gains by going all-in instead of folding, with blinds of 0.5 and 1."""
    checks.at_least("stack", stack, 1)
    folds = checks.probability("fold_probability", fold_probability)
    return folds * 1.5 + (1 - folds) * (checks.probability("equity", equity) * 2 * stack - (stack - 0.5))


def m_ratio(stack: float, small_blind: float, big_blind: float, antes: float = 0) -> float:
    """The rounds of the table that a stack pays for; `antes` is what they cost in one round."""
    blinds = checks.not_negative("small_blind", small_blind) + checks.positive("big_blind", big_blind)
    return checks.not_negative("stack", stack) / (blinds + checks.not_negative("antes", antes))


def _loss_and_gain(stacks: Numbers, prizes: Numbers, hero: int, villain: int) -> tuple[float, float]:
    chips, paid = field(stacks, prizes)
    us, them = _seat("hero", hero, chips), _seat("villain", villain, chips)
    if us == them:
        raise ArgumentError("villain", "must be another seat than hero")
    lost, now, won = (
        float(_equity(chips, paid, after)[us])
        for after in (_after(chips, them, us), chips, _after(chips, us, them))
    )
    return max(now - lost, 0), max(won - now, 0)


def _seat(name: str, seat: int, chips: Floats) -> int:
    index = checks.whole(name, seat, 1, len(chips)) - 1
    if chips[index] == 0:
        raise ArgumentError(name, f"is seat {seat}, which has no chips")
    return index


def _after(chips: Floats, winner: int, loser: int) -> Floats:
    after = chips.copy()
    at_stake = min(chips[winner], chips[loser])
    after[winner] += at_stake
    after[loser] -= at_stake
    # Stacks that differ only by floating-point dust are equal, and the loser is out.
    if after[loser] < 1e-12 * at_stake:
        after[loser] = 0
    return after


def _equity(before: Floats, paid: Floats, after: Floats) -> Floats:
    """In first prizes. Whoever goes out now finishes ahead of those who were out before."""
    equity = np.zeros(len(before))
    equity[before > 0] = icm(after[before > 0], paid / paid[0])
    return equity

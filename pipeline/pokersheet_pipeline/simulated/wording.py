"""A simulated hand in the words of PokerStars, GGPoker or Winamax."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from pokersheet_engine.cards.deck import RANKS, SUITS
from pokersheet_pipeline.simulated.table import BOARD_SIZES, PLAYERS, Played

SiteName = Literal["PokerStars", "GGPoker", "Winamax"]
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}
_CARDS = [rank + suit for rank in RANKS for suit in SUITS]
_ROLES = (" (small blind)", " (big blind)", "", "", "", " (button)")
_STREETS = ("", "FLOP", "TURN", "RIVER")
_FOLDED = ("before Flop", "on the Flop", "on the Turn", "on the River")


class Hand(NamedTuple):
    number: int
    played_at: datetime
    table: str
    button: int  # counted from 0
    names: list[str]  # like everything in `played`, from the small blind round to the button
    hero: int
    hand_names: list[str]  # what each player makes on the river
    played: Played


def _cards(cards: list[int]) -> str:
    return f"[{' '.join([_CARDS[card] for card in cards])}]"


class Wording:
    def __init__(self, site: SiteName, currency: str) -> None:
        self.currency = currency
        self.is_gg, self.is_winamax = site == "GGPoker", site == "Winamax"
        self.colon = "" if self.is_winamax else ":"
        self.money: Callable[[int], str] = lru_cache(maxsize=1 << 16)(self._money)

    def _money(self, cents: int) -> str:
        number = f"{cents // 100}.{cents % 100:02}".removesuffix(".00")
        if self.is_gg and "." in number:
            number = number.rstrip("0")
        return number + SIGNS[self.currency] if self.is_winamax else SIGNS[self.currency] + number

    def text(self, hand: Hand) -> str:
        by_seat = [(seat - hand.button - 1) % PLAYERS for seat in range(PLAYERS)]
        lines = [*self._opening(hand, by_seat), *self._betting(hand), *self._showdown(hand)]
        return "\n".join([*lines, *self._summary(hand, by_seat), "\n\n"])

    def _opening(self, hand: Hand, by_seat: list[int]) -> Iterator[str]:
        played, names, money = hand.played, hand.names, self.money
        small, big = money(played.small_blind), money(played.big_blind)
        when = hand.played_at.isoformat(" ").replace("-", "/")
        button = f"Seat #{hand.button + 1} is the button"
        if self.is_winamax:
            hand_id = f"{hand.number // 10**4}-{hand.number % 10**4}-{hand.number % 10**10}"
            game = f"Holdem no limit ({small}/{big})"
            yield f"Winamax Poker - CashGame - HandId: #{hand_id} - {game} - {when} UTC"
            yield f"Table: '{hand.table}' 6-max (real money) {button}"
        else:
            if self.is_gg:
                yield f"Poker Hand #HD{hand.number}: Hold'em No Limit ({small}/{big}) - {when}"
            else:
                game = f"Hold'em No Limit ({small}/{big} {self.currency})"
                yield f"PokerStars Hand #{hand.number}:  {game} - {when} ET"
            yield f"Table '{hand.table}' 6-max {button}"
        chips = "" if self.is_winamax else " in chips"
        for seat, player in enumerate(by_seat, 1):
            yield f"Seat {seat}: {names[player]} ({money(played.stacks[player])}{chips})"
        if self.is_winamax:
            yield "*** ANTE/BLINDS ***"
        yield f"{names[0]}{self.colon} posts small blind {small}"
        yield f"{names[1]}{self.colon} posts big blind {big}"
        if not self.is_winamax:
            yield "*** HOLE CARDS ***"
        for player in by_seat if self.is_gg else [hand.hero]:
            yield f"Dealt to {names[player]} {_cards(played.holes[player]) if player == hand.hero else ''}"
        if self.is_winamax:
            yield "*** PRE-FLOP ***"

    def _betting(self, hand: Hand) -> Iterator[str]:
        played, money = hand.played, self.money
        for street, actions in enumerate(played.streets):
            board = played.board[: BOARD_SIZES[street]]
            if street == 1:
                yield f"*** FLOP *** {_cards(board)}"
            elif street:
                gap = "" if self.is_winamax else " "
                yield f"*** {_STREETS[street]} *** {_cards(board[:-1])}{gap}{_cards(board[-1:])}"
            for player, word, amount, total, all_in in actions:
                line = f"{hand.names[player]}{self.colon} {word}"
                if amount:
                    line += f" {money(amount)} to {money(total)}" if word == "raises" else f" {money(amount)}"
                yield line + " and is all-in" if all_in else line
            when, player, amount = played.uncalled
            if amount and when == street and not self.is_winamax:
                yield f"Uncalled bet ({money(amount)}) returned to {hand.names[player]}"

    def _showdown(self, hand: Hand) -> Iterator[str]:
        played, names = hand.played, hand.names
        is_contested = len(played.remaining) > 1
        if is_contested and not self.is_gg:
            yield "*** SHOW DOWN ***"
        for player in played.remaining if is_contested else ():
            shown = f"{_cards(played.holes[player])} ({hand.hand_names[player]})"
            yield f"{names[player]}{self.colon} shows {shown}"
        if self.is_gg:
            yield "*** SHOWDOWN ***"
        pots = [pot.awards for pot in played.pots]
        _, owner, uncalled = played.uncalled
        if uncalled and self.is_winamax:  # Winamax leaves it in the pot
            pots = [*pots, [(owner, uncalled)]] if is_contested else [[(owner, played.won[owner] + uncalled)]]
        for number, awards in reversed(list(enumerate(pots))):
            if len(pots) == 1 or self.is_gg:
                label = "pot"
            elif number:
                label = f"side pot {number}" if self.is_winamax else f"side pot-{number}"
            else:
                label = "main pot"
            for player, amount in awards:
                yield f"{names[player]} collected {self.money(amount)} from {label}"
        if not (is_contested or self.is_gg or self.is_winamax):
            yield f"{names[played.remaining[0]]}: doesn't show hand"

    def _summary(self, hand: Hand, by_seat: list[int]) -> Iterator[str]:
        played, money = hand.played, self.money
        yield "*** SUMMARY ***"
        rake = f"Rake {money(played.rake)}"
        if self.is_winamax:
            pot = played.pot - played.rake + played.uncalled[2]
            yield f"Total pot {money(pot)} | {rake if played.rake else 'No rake'}"
        else:
            drops = ("Jackpot", "Bingo", "Fortune", "Tax") if self.is_gg else ()
            yield " | ".join(
                [f"Total pot {money(played.pot)}", rake, *(f"{name} {money(0)}" for name in drops)]
            )
        if len(played.streets) > 1:
            board = _cards(played.board[: BOARD_SIZES[len(played.streets) - 1]])
            yield f"Board{':' if self.is_winamax else ''} {board}"
        last_street = {
            action.player: street for street, actions in enumerate(played.streets) for action in actions
        }
        for seat, player in enumerate(by_seat, 1):
            if player in played.remaining:
                outcome = self._outcome(hand, player)
            elif self.is_winamax:
                continue
            else:
                outcome = f"folded {_FOLDED[last_street[player]]}" + (
                    "" if played.staked[player] else " (didn't bet)"
                )
            yield f"Seat {seat}: {hand.names[player]}{_ROLES[player]} {outcome}"

    def _outcome(self, hand: Hand, player: int) -> str:
        played = hand.played
        _, owner, uncalled = played.uncalled
        won = played.won[player] + (uncalled if self.is_winamax and player == owner else 0)
        prize = self.money(won) if self.is_winamax else f"({self.money(won)})"
        if len(played.remaining) == 1:
            return f"{'won' if self.is_winamax else 'collected'} {prize}"
        result = f"won {prize}" if won else "lost"
        return f"showed {_cards(played.holes[player])} and {result} with {hand.hand_names[player]}"

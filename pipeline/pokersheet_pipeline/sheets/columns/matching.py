"""Which column plays which role. A word with two meanings is settled by the cells under it."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from itertools import pairwise

from pokersheet_pipeline.sheets.columns.finding import Block
from pokersheet_pipeline.sheets.columns.headers import Meaning, meaning_of, parse_header, spelled
from pokersheet_pipeline.sheets.columns.vocabulary import ADDITIVE
from pokersheet_pipeline.sheets.grids.grid import UNCALCULATED
from pokersheet_pipeline.sheets.names import game_name, kind_of, seat_position
from pokersheet_pipeline.values.dates import is_day_without_year, possible_days, read_clock
from pokersheet_pipeline.values.durations import read_duration
from pokersheet_pipeline.values.money import parse
from pokersheet_pipeline.values.spelling import plain
from pokersheet_pipeline.values.stakes import parse_stake

LOSS_WORDS = (
    r"(?i)^(?:l|loss|lost|lose|loser|down|pers[ao]|perdita|verlust|verloren|perte|perdu|p[eé]rdida|derrota)$"
)

IN_SETTINGS = "under [columns] in pokersheet.toml"

_SAMPLE = 400
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]m\b|\dh\d\d", re.IGNORECASE)
_NUMERIC_ROLES = [
    "net",
    "net_bb",
    "buy_in",
    "total_cost",
    "cash_out",
    "prize",
    "loss",
    "bounties",
    "rakeback",
    "expenses",
    "shares",
    "fee",
    "rake",
    "add_on",
    "rebuy_cost",
    "all_in_ev",
    "result?",
    "winnings?",
    "balance?",
    "amount?",
    "rebuys?",
    "bullets",
    "session_count",
    "tournament_count",
]

Columns = dict[str, list[int]]


class _Matcher:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.headers = [parse_header(title) for title in block.titles]
        self.found: Columns = defaultdict(list)
        self.notes: list[str] = []

    def sample(self, index: int) -> list[str]:
        cells: list[str] = self.block.column(index).drop_nulls().head(_SAMPLE).to_list()
        title = self.block.titles[index]
        return [cell for cell in cells if cell not in (title, "-") and not cell.startswith(UNCALCULATED)]

    def mostly(self, index: int, test: Callable[[str], object]) -> bool:
        cells = self.sample(index)
        return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)

    def numbers(self, index: int) -> list[Decimal]:
        readings = filter(None, map(parse, self.sample(index)))
        return [max(reading.under("."), reading.under(","), key=abs) for reading in readings]

    def has(self, *roles: str) -> bool:
        return any(self.found.get(role) for role in roles)

    def settle(self, word: str, choose: Callable[[int], str | None]) -> None:
        for index in self.found.pop(word, []):
            if role := choose(index):
                self.found[role].append(index)

    def title(self, index: int) -> str:
        return f'"{self.block.titles[index]}"'

    def settle_labels(self) -> None:
        self.settle("date", lambda i: "date" if self._has_dates(i) else None)
        self.settle("time?", self._time)
        self.settle("in?", lambda i: "start" if self.mostly(i, _CLOCK.search) else "buy_in")
        self.settle("out?", lambda i: "end" if self.mostly(i, _CLOCK.search) else "cash_out")
        self.settle("finish", lambda i: "end" if self.mostly(i, _CLOCK.search) else "finish")
        self.settle("place?", lambda i: "finish" if self.mostly(i, lambda c: c[0].isdigit()) else "venue")
        self.settle("position?", lambda i: "position" if self.mostly(i, seat_position) else "finish")
        self.settle(
            "hand?", lambda i: "hand_id" if self.mostly(i, lambda c: c.strip("#").isdigit()) else "cards"
        )
        self.settle("entries?", self._entries)
        self.settle("player", lambda i: "player" if self.sample(i) else None)
        self.settle("name?", self._name)
        self.settle("game", self._game)
        self.settle(
            "tournament_name", lambda i: "is_tournament" if self.mostly(i, _is_flag) else "tournament_name"
        )
        self.settle("stakes", self._stakes)
        self.settle("session_count", lambda i: None if self._counts_up(i) else "session_count")
        self.settle("tournament_count", lambda i: None if self._counts_up(i) else "tournament_count")

    def settle_money(self) -> None:
        self.settle(
            "buy_ins?", lambda i: "bullets" if self.has("buy_in") and self._is_count(i) else "total_cost"
        )
        self.settle("entry_fee?", lambda i: "fee" if self.has("buy_in") else "buy_in")
        self.settle("cash_out", self._cash_out)
        self.settle("result?", lambda i: self._net_or_gross(i, leans_gross=False))
        self.settle("winnings?", lambda i: self._net_or_gross(i, leans_gross=True))
        self.settle("balance?", self._balance)
        self.settle("amount?", self._amount)
        self.settle("net", lambda i: None if "total" in self.headers[i].key and self._runs_on(i) else "net")

    def _has_dates(self, index: int) -> bool:
        """ "Day" may hold weekdays or day numbers."""
        if self.headers[index].key not in ("day", "giorno", "tag", "jour", "dia", "night", "serata", "when"):
            return True
        return self.mostly(
            index, lambda c: possible_days(c.split(" ")[0]) or possible_days(c) or is_day_without_year(c)
        )

    def _time(self, index: int) -> str | None:
        if self.mostly(index, lambda c: re.search(r"[ap]\.?m\b|\d[-/.]\d+[-/.]\d|^1\d{9}", plain(c))):
            return "start"
        if self.has("end", "hours", "duration", "minutes", "hand_id", "hand?"):
            return None if self.has("start") else "start"
        header = self.headers[index]
        if self.has("start") or header.core != header.key or not self.mostly(index, _CLOCK.search):
            return "duration"
        hours = [read_duration(cell) or 0 for cell in self.sample(index) if read_clock(cell)]
        if sum(hour >= 13 for hour in hours) * 3 > len(hours):
            return "start"
        self.notes.append(
            f"{self.title(index)} could be a time of day or a length of time, so it is not read. "
            'Rename it "Start" or "Duration".'
        )
        return None

    def _entries(self, index: int) -> str | None:
        if not self.mostly(index, parse):
            return "name?" if self.sample(index) else None
        is_own = self.headers[index].core == "entries" and self._is_count(index)
        return "bullets" if is_own else "entrants" if self.has("finish", "prize") else None

    def _name(self, index: int) -> str:
        events = self.mostly(
            index, lambda c: kind_of(c) == "tournament" or re.search(r"[$€£]\s?\d|\d\s?€", c)
        )
        return "tournament_name" if events or self.has("player", "tournament_id") else "player"

    def _game(self, index: int) -> str | None:
        if self.mostly(index, lambda c: game_name(c) or kind_of(c) or (parse_stake(c) and not c.isdigit())):
            return "game"
        if self.mostly(index, parse):
            return None
        return "game" if self.has("venue") else "venue"

    def _stakes(self, index: int) -> str:
        return "stakes" if self.mostly(index, re.compile(r"\d").search) or not self.sample(index) else "limit"

    def _counts_up(self, index: int) -> bool:
        numbers = self.numbers(index)
        steps = [abs(b - a) == 1 for a, b in pairwise(numbers)]
        return max(numbers, default=0) <= 1 or (len(steps) > 1 and all(steps[:-1]) and 1 in numbers)

    def _is_count(self, index: int) -> bool:
        numbers = self.numbers(index)
        return 1 in numbers and all(number == int(number) and number <= 20 for number in numbers)

    def _cash_out(self, index: int) -> str:
        alone = not self.has("buy_in", "total_cost") and self.headers[index].key == "cash"
        return "amount?" if alone else "cash_out"

    def _net_or_gross(self, index: int, leans_gross: bool) -> str | None:
        """ "Won" and "Result" are a profit, unless they stand beside a buy-in and are never below zero."""
        numbers = self.numbers(index)
        never_negative = min(numbers, default=0) >= 0
        has_cost, has_return = self.has("buy_in", "total_cost"), self.has("cash_out", "prize")
        if self.has("net"):
            return "prize" if leans_gross and has_cost and never_negative and not has_return else None
        if not has_cost or has_return or not never_negative or self.has("loss", "outcome"):
            return "net"
        if not leans_gross and 0 not in numbers and len(numbers) < 8:
            return "net"
        if not (leans_gross and self.has("finish", "entrants", "tournament_name")):
            self.notes.append(
                f"{self.title(index)} is never negative, so it is taken as money received and the buy-in is "
                f"subtracted. If it is the profit, put net = {self.title(index)} {IN_SETTINGS}."
            )
        return "prize"

    def _has_result(self) -> bool:
        return self.has("net", "net_bb", "cash_out", "prize")

    def _balance(self, index: int) -> str | None:
        numbers = self.numbers(index)
        if self._has_result() or min(numbers, default=0) >= 0 or self._runs_on(index):
            return None
        self.notes.append(f"{self.title(index)} is taken as each row's own result, not as a running balance.")
        return "net"

    def _runs_on(self, index: int) -> bool:
        """A running total changes from row to row by much less than its size; results do not."""
        numbers = self.numbers(index)
        steps = sum(abs(b - a) for a, b in pairwise(numbers))
        dated = self.has("date", "start")
        return dated and len(numbers) >= 6 and steps < sum(map(abs, numbers)) * Decimal("0.6")

    def _amount(self, index: int) -> str | None:
        # A bank statement has a date and an amount too.
        about_poker = self.has("stakes", "big_blind", "hand_id", "game", "outcome", "hands") or (
            self.has("player", "venue", "hours") and min(self.numbers(index), default=0) < 0
        )
        return (
            self._net_or_gross(index, leans_gross=False) if about_poker and not self._has_result() else None
        )


def _is_flag(cell: str) -> bool:
    return plain(cell) in (
        "true",
        "false",
        "yes",
        "no",
        "y",
        "n",
        "0",
        "1",
        "x",
        "si",
        "ja",
        "nein",
        "oui",
        "non",
    )


def match_columns(block: Block, declared: Mapping[str, Meaning], guess: bool) -> tuple[Columns, list[str]]:
    """Each role's columns, and notes on the choices. `declared` headers are not questioned."""
    matcher = _Matcher(block)
    fixed: Columns = defaultdict(list)
    meanings = {
        i: declared.get(spelled(h.title)) or declared.get(h.key) for i, h in enumerate(matcher.headers)
    }
    for meaning, index in sorted((m, i) for i, m in meanings.items() if m):
        fixed[meaning.role].append(index)
    guessed = [(meaning_of(h), i) for i, h in enumerate(matcher.headers) if guess and not meanings[i]]
    for meaning, index in sorted(((m, i) for m, i in guessed if m), key=lambda pair: pair[0].rank):
        is_text = meaning.role in _NUMERIC_ROLES and not any(
            re.search(r"\d", c) for c in matcher.sample(index)
        )
        if is_text and any(re.match(LOSS_WORDS, cell) for cell in matcher.sample(index)):
            matcher.found["outcome"].append(index)
        elif meaning.role == "net" or not (is_text and matcher.sample(index)):
            matcher.found[meaning.role].append(index)
    for role, indexes in fixed.items():
        matcher.found[role] = list(indexes)
    if guess:
        matcher.settle_labels()
        matcher.settle_money()
    taken = {index for indexes in fixed.values() for index in indexes}
    columns = {
        role: [i for i in indexes if i not in taken] for role, indexes in matcher.found.items()
    } | fixed
    chosen = {role: _chosen(matcher, role, indexes) for role, indexes in columns.items() if indexes}
    return chosen, matcher.notes


def _chosen(matcher: _Matcher, role: str, indexes: list[int]) -> list[int]:
    if role in ADDITIVE:
        parts = [index for index in indexes if not matcher.headers[index].key.startswith("total")]
        return indexes if len(parts) == len(indexes) else [next(i for i in indexes if i not in parts)]
    if role in ("type", "ignore", "notes"):
        return indexes
    first, *others = sorted(indexes, key=lambda index: not matcher.sample(index))
    twins = [i for i in others if matcher.headers[i].key == matcher.headers[first].key and matcher.sample(i)]
    if twins and role in ("net", "buy_in", "cash_out", "prize"):
        matcher.notes.append(
            f"More than one column is headed like {matcher.title(first)}, and only the first is read. "
            "If the others hold further results, move them under it."
        )
    return [first]

"""Tells an argument left empty, as in `PK_X(1;;3)`, from a zero. Calc hands both to Basic as 0.

Basic cannot learn which cell called it, so the open documents are searched for the formulas that could
have made the call.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[\w.]+\(|[(){}\[\];]""")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


class AmbiguousZeroError(Exception):
    """One formula leaves the argument empty, and another that looks the same may pass 0."""

    def __init__(self, place: int) -> None:
        super().__init__(place)
        self.place = place


def calls_in(formula: str, function: str) -> Iterator[tuple[str, ...]]:
    """The arguments' text, for each call of the function. The API puts `;` between them in any country."""
    opened: list[tuple[str, list[int]]] = []
    for token in _TOKEN.finditer(formula):
        text = token[0]
        if text[-1] in "({[":
            opened.append((text.upper(), [token.end()]))
        elif text == ";" and opened:
            opened[-1][1].append(token.end())
        elif text in ")}]" and opened:
            opening, starts = opened.pop()
            if opening == function + "(":
                cuts = [*starts, token.end()]
                yield tuple(formula[cuts[n] : cuts[n + 1] - 1].strip() for n in range(len(starts)))


def left_empty(args: Sequence[object], zeros: Iterable[int], calls: Iterable[tuple[str, ...]]) -> list[int]:
    """Those of the places holding 0 that the calling formula leaves empty."""
    callers = [call for call in calls if len(call) == len(args) and all(map(_could_give, call, args))]
    empty = []
    for place in zeros:
        seen = {call[place] == "" for call in callers}
        if len(seen) == 2:
            raise AmbiguousZeroError(place)
        if seen == {True}:
            empty.append(place)
    return empty


def _could_give(text: str, value: object) -> bool:
    if not text:
        return value == 0
    if not _NUMBER.fullmatch(text):
        return True
    # A formula's text shows 15 digits of a number.
    return isinstance(value, (int, float)) and abs(value - float(text)) <= 1e-12 * abs(value)

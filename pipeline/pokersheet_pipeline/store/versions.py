"""Telling a later version of a sheet from a different sheet, and matching their rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from pokersheet_pipeline.reconcile.rows import Row, agree

Key = Callable[[Row], Hashable | None]
Pair = tuple[Row, Row]  # stored and new

_BOOKKEEPING = {"row_id", "replaced_in", "file_id", "line"}
_WHEN = ("started_at", "booked_at", "played_at")
# Any two short lists of results have much in common, so beyond this length more has to agree.
_SHORT_SHEET = 4


@dataclass
class Comparison:
    repeated: list[Pair] = field(default_factory=list)
    corrected: list[Pair] = field(default_factory=list)
    unmatched: list[Row] = field(default_factory=list)  # stored rows that the new file lacks
    vanished: list[Row] = field(default_factory=list)  # those of them that it should still have


def compare(
    stored: list[Row], new: list[Row], *, same_path: bool, same_options: bool, is_whole: bool
) -> Comparison:
    """How the new file's rows stand to those of one stored file; empty if it is another sheet.

    A name proves little: trackers save every export under the same one, and people rename their sheets.
    """
    old_left, new_left = list(stored), list(new)
    anchors = _take_pairs(old_left, new_left, lambda row: (row["line"], _content(row)))
    anchors += _take_pairs(old_left, new_left, _content)
    anchors += _take_pairs(old_left, new_left, day_and_amount, _agree_throughout)
    is_version = _is_mostly_shared([old for old, _ in anchors], stored, new, same_path)
    if not (is_version or same_path):
        return Comparison()

    times = sorted(filter(None, map(when, new)))

    def in_period(row: Row) -> bool:
        return bool(times and when(row) and times[0] <= when(row) <= times[-1])

    if not is_version:
        anchors = [pair for pair in anchors if when(pair[0])]
    corrected = _take_pairs(old_left, new_left, _own_number)
    corrected += _take_pairs(
        old_left, new_left, _total, lambda a, b: (a["hands"] or 0) <= (b["hands"] or 0) or bool(when(a))
    )
    gap = _gaps(stored, new, anchors)
    for key in (_sitting_at, _sitting) if is_version else (_sitting_at,):
        corrected += _take_pairs(old_left, new_left, _together(key, gap))
        corrected += _take_pairs(old_left, new_left, key)
    if same_path and not same_options:
        corrected += _take_pairs(old_left, new_left, _day_or_month_first)
        corrected += _take_pairs(old_left, new_left, _undated(lambda row: row["line"]), _same_digits)
    if is_version:
        for names in (_WHEN, ("player",)):
            corrected += _take_pairs(
                old_left,
                new_left,
                _all_but(names),
                lambda a, b: gap(a) == gap(b) or (in_period(a) and when(a) not in (times[0], times[-1])),
            )
        corrected += _take_pairs(old_left, new_left, _undated(gap))

    new_gaps = set(map(gap, new_left))

    def should_be_there(row: Row) -> bool:
        if not is_version:
            return in_period(row) or not (when(row) or row.get("is_summary") or _own_number(row))
        if not same_path:  # it may be an export of only one venue or game
            return gap(row) in new_gaps or (is_whole and (in_period(row) or not when(row)))
        # An export of the latest weeks drops its oldest rows as it gains new ones.
        has_rolled_off = times and when(row) and when(row) <= times[0] and new_left
        return not has_rolled_off or gap(row) in new_gaps

    corrected += [pair for pair in anchors if _adds_details(*pair)]
    repeated = [pair for pair in anchors if not _adds_details(*pair)]
    return Comparison(repeated, corrected, old_left, list(filter(should_be_there, old_left)))


def when(row: Row) -> Any:
    return row.get("started_at") or row.get("booked_at") or row.get("played_at")


def amount(row: Row) -> Any:
    return row.get("net", row.get("amount"))


def day_and_amount(row: Row) -> Hashable:
    return when(row) and when(row).date(), amount(row)


def loses_details(old: Row, new: Row) -> bool:
    return any(new[name] is None and old[name] is not None for name in old.keys() - _BOOKKEEPING)


def changes(old: Row, new: Row) -> str:
    names = [name for name in old if name not in _BOOKKEEPING and old[name] != new[name]]
    return ", ".join(
        f"{name.replace('_', ' ')} {_shown(old[name])} is now {_shown(new[name])}" for name in names
    )


def _shown(value: Any) -> str:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
    return "blank" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _is_mostly_shared(shared: list[Row], stored: list[Row], new: list[Row], same_path: bool) -> bool:
    """Counted in different results, since the same lost buy-in fills most of anyone's sheet."""
    marks = set(map(day_and_amount, shared))
    smaller = min(len(set(map(day_and_amount, rows))) for rows in (stored, new))
    if not any(map(when, shared)):
        share = 0.5 if smaller <= _SHORT_SHEET else 0.75
        return len(marks) >= max(share * smaller, 1 if same_path else 3)
    return 2 * len(marks) >= smaller and (same_path or len(set(map(amount, shared))) > 1)


def _take_pairs(
    stored: list[Row], new: list[Row], key: Key, fits: Callable[[Row, Row], bool] = lambda _old, _new: True
) -> list[Pair]:
    """Pair rows whose keys agree, in order, and take them out of both lists."""
    if not (stored and new):
        return []
    waiting: dict[Hashable, list[Row]] = defaultdict(list)
    for row in reversed(stored):
        if (name := key(row)) is not None:
            waiting[name].append(row)
    pairs = []
    for row in new:
        rivals = waiting.get(key(row), [])
        place = next((i for i in reversed(range(len(rivals))) if fits(rivals[i], row)), None)
        if place is not None:
            pairs.append((rivals.pop(place), row))
    taken = {id(row) for pair in pairs for row in pair}
    stored[:] = [row for row in stored if id(row) not in taken]
    new[:] = [row for row in new if id(row) not in taken]
    return pairs


def _gaps(stored: list[Row], new: list[Row], anchors: list[Pair]) -> Callable[[Row], int]:
    """A row's place by the unchanged row before it, which inserted rows do not shift as they do its line."""
    numbers = {id(row): number for number, pair in enumerate(anchors, 1) for row in pair}
    places = {}
    for rows in (stored, new):
        above, times = 0, list(filter(None, map(when, rows)))
        for row in reversed(rows) if times and times[0] > times[-1] else rows:
            places[id(row)] = above = numbers.get(id(row), above)
    return lambda row: places[id(row)]


def _content(row: Row) -> tuple[Any, ...]:
    return tuple([value for name, value in row.items() if name not in _BOOKKEEPING])


def _agree_throughout(old: Row, new: Row) -> bool:
    return all(agree(old[name], new[name]) for name in old.keys() - _BOOKKEEPING)


def _adds_details(old: Row, new: Row) -> bool:
    gains = any(old[name] is None and new[name] is not None for name in old.keys() - _BOOKKEEPING)
    return gains and not loses_details(old, new)


def _own_number(row: Row) -> Hashable | None:
    return (row["site"], row["tournament_id"], row["player"]) if _has_number(row) else None


def _has_number(row: Row) -> bool:
    return bool(row.get("tournament_id")) and "hand_id" not in row


def _total(row: Row) -> Hashable | None:
    names = ("player", "started_at", "venue", "game", "big_blind", "currency")
    return tuple(row[name] for name in names) if row.get("is_summary") else None


def _sitting(row: Row) -> Hashable | None:
    if not when(row) or _has_number(row) or row.get("is_summary"):
        return None
    return row["player"], when(row).replace(second=0, microsecond=0), row.get("kind")


def _sitting_at(row: Row) -> Hashable | None:
    return _sitting(row) and (_sitting(row), row.get("venue"), row.get("site"))


def _day_or_month_first(row: Row) -> Hashable | None:
    moment = when(row)
    return moment and (row["player"], amount(row), frozenset((moment.year % 100, moment.month, moment.day)))


def _same_digits(old: Row, new: Row) -> bool:
    """Another decimal mark, or cents, moves the point and nothing else."""
    before, after = (Decimal(amount(row) or 0).normalize().as_tuple()[:2] for row in (old, new))
    return before == after


def _undated(place: Key) -> Key:
    return lambda row: None if when(row) or _has_number(row) or row.get("is_summary") else place(row)


def _together(key: Key, place: Key) -> Key:
    return lambda row: key(row) and (key(row), place(row))


def _all_but(names: tuple[str, ...]) -> Key:
    return lambda row: _content({name: value for name, value in row.items() if name not in names})

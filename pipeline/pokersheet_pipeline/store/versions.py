"""Telling a later version of a sheet from a different sheet, and matching their rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]
Key = Callable[[Row], Hashable | None]

_BOOKKEEPING = {"row_id", "successor", "file_id", "line", "source"}
_WHEN = ("started_at", "booked_at")


@dataclass
class Comparison:
    repeated: list[tuple[Row, Row]] = field(default_factory=list)  # (stored, new)
    corrected: list[tuple[Row, Row]] = field(default_factory=list)
    vanished: list[Row] = field(default_factory=list)  # stored rows that the new version should still have


def content(row: Row) -> tuple[Any, ...]:
    return tuple(row[name] for name in sorted(row.keys() - _BOOKKEEPING))


def compare(stored: list[Row], new: list[Row], *, same_path: bool, same_bytes: bool) -> Comparison:
    """How the new file's rows stand to those of one stored file; empty if it is another sheet.

    A name proves little: trackers save every export under the same one, and people rename their sheets.
    """
    stored, new = list(stored), list(new)
    smaller, span = min(len(stored), len(new)), sorted(filter(None, map(_when, new)))
    repeated = list(_take_pairs(stored, new, content))
    dated = sum(_when(row) is not None for row, _ in repeated)
    mostly_shared = 2 * len(repeated) >= smaller and (dated >= 2 or len(repeated) >= 3 or same_path)
    if not (same_bytes or mostly_shared or same_path):
        return Comparison()

    keys: list[Key] = [_tournament, _total]
    if same_bytes:
        keys.append(lambda row: row["line"])
    elif mostly_shared:
        keys += [_sitting_at, _sitting, _all_but_the_date, _all_but_the_player]
        keys += [_undated_line] if same_path else []
    else:
        # The same name and little else: only a row in the same place, from the same time, is the same row.
        keys.append(lambda row: _sitting_at(row) and (row["line"], _sitting_at(row)))
        repeated = [pair for pair in repeated if _when(pair[0])]
    corrected = [pair for key in keys for pair in _take_pairs(stored, new, key)]
    within = [row for row in stored if span and _when(row) and span[0] <= _when(row) <= span[-1]]
    # Equal rows count twice only within one file, so a row never leaves its twin behind.
    twins = set(map(_day_and_amount, stored))
    repeated = [pair for pair in repeated if _day_and_amount(pair[0]) not in twins]
    return Comparison(repeated, corrected, within if same_path and mostly_shared else [])


def changes(old: Row, new: Row) -> str:
    names = [name for name in old if name not in _BOOKKEEPING and old[name] != new[name]]
    return ", ".join(
        f"{name.replace('_', ' ')} {_shown(old[name])} is now {_shown(new[name])}" for name in names
    )


def _shown(value: Any) -> str:
    return (
        "blank" if value is None else f"{value.normalize():f}" if hasattr(value, "normalize") else str(value)
    )


def _take_pairs(stored: list[Row], new: list[Row], key: Key) -> Iterator[tuple[Row, Row]]:
    """Pair rows whose keys agree, in order, and take them out of both lists."""
    waiting: dict[Hashable, list[Row]] = defaultdict(list)
    for row in reversed(stored):
        if (name := key(row)) is not None:
            waiting[name].append(row)
    pairs = [(waiting[name].pop(), row) for row in new if waiting.get(name := key(row))]
    taken = {id(row) for pair in pairs for row in pair}
    stored[:] = [row for row in stored if id(row) not in taken]
    new[:] = [row for row in new if id(row) not in taken]
    return iter(pairs)


def _when(row: Row) -> Any:
    return row.get("started_at") or row.get("booked_at")


def _day_and_amount(row: Row) -> Hashable:
    return _when(row) and _when(row).date(), row.get("net", row.get("amount"))


def _tournament(row: Row) -> Hashable | None:
    return (row["site"], row["tournament_id"], row["player"]) if row.get("tournament_id") else None


def _total(row: Row) -> Hashable | None:
    names = ("player", "started_at", "venue", "game", "big_blind", "currency")
    return tuple(row[name] for name in names) if row.get("is_summary") else None


def _sitting(row: Row) -> Hashable | None:
    has_own_key = row.get("tournament_id") or row.get("is_summary")
    return (row["player"], _when(row), row.get("kind")) if _when(row) and not has_own_key else None


def _sitting_at(row: Row) -> Hashable | None:
    return _sitting(row) and (_sitting(row), row.get("venue"), row.get("site"))


def _all_but_the_date(row: Row) -> Hashable | None:
    return row["line"], content(row | dict.fromkeys(_WHEN))


def _all_but_the_player(row: Row) -> Hashable | None:
    return row["line"], content(row | {"player": None})


def _undated_line(row: Row) -> Hashable | None:
    return None if _when(row) or row.get("tournament_id") or row.get("is_summary") else row["line"]

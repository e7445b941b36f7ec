"""A session or tournament log as a formula receives it: finding its columns, reading them, grouping rows."""

import datetime
import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from pokersheet_engine import checks
from pokersheet_engine.checks import Floats
from pokersheet_engine.errors import ArgumentError
from pokersheet_udfs.cells import RefusedCellError, Table, to_number
from pokersheet_udfs.functions._log_headers import HEADERS, PERIODS, TOTALS, plain

MAX_ROWS = 100_000
MAX_GROUPS = 500
_OPTIONAL = ("entrants", "currency")
_DAY_ZERO = datetime.datetime(1899, 12, 30)  # of a sheet's dates
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?")
_HOURS_AND_MINUTES = re.compile(r"(?:(\d{1,4}) ?h)? ?(?:(\d{1,4}) ?m(?:in)?)?", re.IGNORECASE)


class Log:
    """`columns` is the user's own naming, such as `profit=Esito; cost=Buy-in+Fee`, of the allowed `roles`."""

    def __init__(self, table: Table, columns: str, roles: tuple[str, ...]) -> None:
        checks.within_limit("rows in log", len(table.rows), MAX_ROWS, "Use the pokersheet report command.")
        self.headers, self.rows = table
        self.named: dict[str, list[int]] = {}
        for part in filter(str.strip, columns.split(";")):
            role, equals, headers = part.partition("=")
            if not equals:
                raise ArgumentError("columns", f'must look like "{roles[0]}=My header", not "{part[:40]}"')
            role = checks.choice("columns", role, roles)
            left_out = role in _OPTIONAL and not headers.strip()
            self.named[role] = [] if left_out else self._called("columns", headers)
        for row, cells in enumerate(self.rows):
            label = next((cell for cell in cells if cell is not None), None)
            if isinstance(label, str) and label.casefold().strip(" :") in TOTALS:
                raise _totals_row(row)

    def find(self, *roles: str) -> list[int]:
        """The columns of the first of these roles that the user named, or else that a header stands for."""
        for role in roles:
            if role in self.named:
                return self.named[role]
        for role in roles:
            found = self._headed(role)
            if len(found) > 1:
                raise ArgumentError(
                    "log",
                    f"has {self.quoted(found)}, which could each be the {role}: "
                    f'choose one with columns, as in "{role}={self.headers[found[0]]}"',
                )
            if found:
                return found
        return []

    def require(self, *roles: str) -> list[int]:
        if found := self.find(*roles):
            return found
        raise ArgumentError(
            "log",
            f"has no {roles[0]} column among {self.quoted(self._all)}: "
            f'name it with columns, as in "{roles[0]}=My header"',
        )

    def refuse_extras(self, extra: str, role: str, columns: list[int]) -> None:
        """Only the user knows if a fee, rebuy or bounty column is a count, an amount or included."""
        used = [column for column in self._headed(extra) if any(row[column] for row in self.rows)]
        if used and role not in self.named:
            alone = self.headers[columns[0]]
            added = "+".join(self.headers[column] for column in columns + used)
            raise ArgumentError(
                "log",
                f'also has {self.quoted(used)}: set columns to "{role}={added}" to add the amounts, '
                f'or to "{role}={alone}" if that column holds everything',
            )

    def amounts(self, columns: list[int], blank: float | None = None, least: float = -math.inf) -> Floats:
        """The sum of the columns. A blank is refused, unless given a value or in an added column."""
        total = np.zeros(len(self.rows))
        for column in columns:
            values = self._read(column, to_number, blank if column == columns[0] else 0)
            self.refuse_where(values < least, column, f"must be {least:g} or more")
            total += values
        return total

    def hours(self, column: int, hours_in_one: float) -> Floats:
        """Times and text such as 3:30 say their own unit; a bare number is worth `hours_in_one`."""
        return self._read(column, lambda name, cell: _hours(name, cell, hours_in_one), None)

    def refuse_where(self, wrong: Any, column: int, complaint: str) -> None:
        if wrong.any():
            raise ArgumentError(self._cell_name(int(wrong.argmax()), column), complaint)

    def refuse_unlabelled_total(self, *figures: Floats) -> None:
        """A last row that adds up the others would double the results."""
        *above, last = self.rows
        sums = len(above) > 1 and all(
            math.isclose(each[-1], each[:-1].sum(), abs_tol=0.005) for each in figures
        )
        gap = any(cell is None and all(row[at] is not None for row in above) for at, cell in enumerate(last))
        if sums and figures[0][-1] and (gap or len(above) > 4):
            raise _totals_row(len(above), " (if it is a result that only equals their sum, move it up)")

    def groups(self, group_by: str) -> list[tuple[str, list[int]]]:
        """Each group's label and rows, then all rows. Currencies are never added together."""
        labels = self._labels(group_by) if group_by else []
        currency = self.find("currency")
        currencies = [_label(row[currency[0]]).upper() if currency else "" for row in self.rows]
        several = len(set(currencies)) > 1
        found: dict[tuple[Any, ...], tuple[str, list[int]]] = {}
        for row, code in enumerate(currencies):
            suffix = f" ({code})" if several else ""
            if labels:
                key = (code, 0, labels[row].casefold())
                found.setdefault(key, (labels[row] + suffix, []))[1].append(row)
            found.setdefault((code, 1, ""), ("All" + suffix, []))[1].append(row)
        checks.within_limit("groups in group_by", len(found) - 1, MAX_GROUPS)
        return [found[key] for key in sorted(found, key=lambda key: (*key[:2], _natural(key[2])))]

    def quoted(self, columns: list[int]) -> str:
        return ", ".join(f'"{self.headers[column][:30]}"' for column in columns[:15])

    @property
    def _all(self) -> list[int]:
        return [column for column, header in enumerate(self.headers) if header]

    def _headed(self, role: str) -> list[int]:
        taken = {column for columns in self.named.values() for column in columns}
        return [at for at in self._all if at not in taken and plain(self.headers[at]) in HEADERS[role]]

    def _matching(self, name: str) -> list[int]:
        exact = [at for at in self._all if self.headers[at].casefold() == name.strip().casefold()]
        return exact or [at for at in self._all if plain(self.headers[at]) == plain(name) != ""]

    def _called(self, argument: str, names: str) -> list[int]:
        """The columns with these headers, joined by +."""
        columns = []
        for name in [names] if self._is_header(names) else names.split("+"):
            found = self._matching(name)
            if len(found) != 1:
                raise ArgumentError(
                    argument,
                    f'names "{name.strip()[:40]}", which is {"more than one" if found else "not one"} '
                    f"of the log's headers: {self.quoted(self._all)}",
                )
            columns += found
        return columns

    def _is_header(self, name: str) -> bool:
        return any(header.casefold() == name.strip().casefold() for header in self.headers)

    def _labels(self, group_by: str) -> list[str]:
        parts = []
        for name in [group_by] if self._is_header(group_by) else group_by.split("+"):
            if plain(name) in PERIODS and not self._matching(name):
                column, form = self.require("date")[0], PERIODS[plain(name)]
                days = (_day(self._cell_name(at, column), row[column]) for at, row in enumerate(self.rows))
                parts.append([day.strftime(form) for day in days])
            else:
                column = self._called("group_by", name)[0]
                parts.append([_label(row[column]) for row in self.rows])
        return [", ".join(labels) for labels in zip(*parts, strict=True)]

    def _read(self, column: int, read: Callable[[str, Any], float], blank: float | None) -> Floats:
        return np.array(
            [
                blank
                if row[column] is None and blank is not None
                else read(self._cell_name(at, column), row[column])
                for at, row in enumerate(self.rows)
            ],
            dtype=np.float64,
        )

    def _cell_name(self, row: int, column: int) -> str:
        return f'log ("{self.headers[column][:30]}", filled row {row + 1} below the header)'


def _totals_row(row: int, doubt: str = "") -> ArgumentError:
    return ArgumentError("log", f"has totals in filled row {row + 1} below the header: leave it out{doubt}")


def _hours(name: str, cell: Any, hours_in_one: float) -> float:
    if isinstance(cell, datetime.timedelta):
        return cell.total_seconds() / 3600
    if isinstance(cell, datetime.time):
        return cell.hour + cell.minute / 60 + cell.second / 3600
    if isinstance(cell, datetime.datetime) and cell.year <= 1900:
        return (cell.replace(tzinfo=None) - _DAY_ZERO).total_seconds() / 3600
    if isinstance(cell, str):
        written = _CLOCK.fullmatch(cell.strip()) or _HOURS_AND_MINUTES.fullmatch(cell.strip())
        if written:
            return sum(int(part or 0) / 60**place for place, part in enumerate(written.groups()))
    return to_number(name, cell) * hours_in_one


def _day(name: str, cell: Any) -> datetime.date:
    if isinstance(cell, datetime.date):
        return cell
    if isinstance(cell, int | float) and 20_000 < cell < 80_000:
        return _DAY_ZERO + datetime.timedelta(days=cell)
    try:
        return datetime.date.fromisoformat(str(cell).strip()[:10])
    except ValueError:
        raise RefusedCellError("#VALUE!", f"{name} must be a date cell, or text such as 2025-03-31") from None


def _label(cell: Any) -> str:
    if cell is None:
        return "(blank)"
    if isinstance(cell, datetime.date):
        return cell.strftime("%Y-%m-%d")
    return f"{cell:.12g}" if isinstance(cell, float) else " ".join(str(cell).split())


def _natural(label: str) -> list[str | float]:
    """Sorts NL50 before NL100."""
    return [
        float(part) if at % 2 else part for at, part in enumerate(re.split(r"([0-9]+(?:\.[0-9]+)?)", label))
    ]

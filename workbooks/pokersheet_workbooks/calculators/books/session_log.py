"""A blank log of cash sessions and tournaments that `pokersheet report` reads."""

from datetime import date

from xlsxwriter.utility import xl_rowcol_to_cell

from pokersheet_workbooks import style
from pokersheet_workbooks.calculators.fields import (
    NOT_NEGATIVE,
    TEXT,
    Column,
    Rule,
    choice,
    number,
    text,
    whole,
)
from pokersheet_workbooks.calculators.page import Binder, Page
from pokersheet_workbooks.style import COUNT, DATE, DECIMAL

_RULED_ROWS, _CHECKED_ROWS = 300, 20_000

_DAY: Rule = {
    "validate": "date",
    "criteria": "between",
    "minimum": date(1990, 1, 1),
    "maximum": date(2099, 12, 31),
    "error_message": "A date, typed as you usually type one.",
}
_ANY_OTHER = {"error_type": "information", "error_message": "This is not in the list. Keep it?"}
_CURRENCY = choice("EUR", "USD", "GBP", "CHF", "CAD", "AUD", "BRL", "USDT") | _ANY_OTHER
_GAME = choice("NLHE", "PLO", "PLO5", "Limit Hold'em", "Mixed") | _ANY_OTHER
# Typed as 3:30, the hours would be stored as 0.146 of a day. Any time before 12:00 falls below this floor.
_HOURS = number(0.5, 100) | {
    "error_type": "warning",
    "input_message": "As a number: three and a half hours is 3.5 (or 3,5), not 3:30.",
    "error_message": "Type hours as a number, not as a time like 3:30. Was the session really this long?",
}
_FIRST_COLUMNS = [
    (Column("", "Date", [], DATE, _DAY), 14),
    (Column("", "Venue", [], TEXT, text("The room, club or site."), "left"), 20),
]
_NOTES = (Column("", "Notes", [], TEXT, text("Anything you like."), "left"), 30)


def _log(binder: Binder, tab: str, title: str, explanation: str, columns: list[tuple[Column, int]]) -> None:
    page = Page(binder, tab, title, explanation, widths=[width for _, width in columns])
    top = page.table(*(column for column, _ in columns), rows=_RULED_ROWS)
    for place, (column, width) in enumerate(columns, 1):  # for a log that outgrows its rows
        page.sheet.set_column(place, place, width, page.formats(num_format=column.number_format))
        if column.rule:
            page.validate(page.row, place, _CHECKED_ROWS, column.rule)
    page.sheet.freeze_panes(top, 0)
    page.sheet.repeat_rows(top - 1)
    page.sheet.set_landscape()
    page.sheet.set_selection(top, 1, top, 1)
    taken = 1 + [column.name for column, _ in columns].index("taken")
    paid = xl_rowcol_to_cell(top, taken - 1)
    for test, colour in ((f"@>{paid}", style.PALE_TEAL), (f"@<{paid}", style.PALE_RED)):
        page.colour((top, taken, _CHECKED_ROWS, taken), f"AND(ISNUMBER(@),{test})", bg_color=colour)


def draw(binder: Binder) -> None:
    _log(
        binder,
        "Cash",
        "Cash game log",
        "One row a session. The buy-in includes every rebuy; type 0 as the cash-out if you left with "
        "nothing. Save the file, then give it to pokersheet report.",
        [
            *_FIRST_COLUMNS,
            (Column("", "Game", [], TEXT, _GAME, "left"), 15),
            # As text, or a spreadsheet makes 1/2 a date.
            (Column("", "Stakes", [], TEXT, text("The blinds, such as 1/2 or 0.25/0.50."), "left"), 13),
            (Column("", "Currency", [], TEXT, _CURRENCY, "left"), 12),
            (Column("", "Buy-in", [], DECIMAL, NOT_NEGATIVE), 14),
            (Column("taken", "Cash-out", [], DECIMAL, NOT_NEGATIVE), 14),
            (Column("", "Hours", [], DECIMAL, _HOURS), 11),
            (Column("", "Hands", [], COUNT, whole(1)), 11),
            _NOTES,
        ],
    )
    _log(
        binder,
        "Tournaments",
        "Tournament log",
        "One row a tournament. The buy-in is all that you paid, with fees, rebuys and add-ons. The prize "
        "includes bounties; type 0 if there was none.",
        [
            *_FIRST_COLUMNS,
            (Column("", "Tournament", [], TEXT, text("Its name."), "left"), 24),
            (Column("", "Currency", [], TEXT, _CURRENCY, "left"), 12),
            (Column("", "Buy-in", [], DECIMAL, NOT_NEGATIVE), 14),
            (Column("taken", "Prize", [], DECIMAL, NOT_NEGATIVE), 14),
            (Column("", "Finish", [], COUNT, whole(1)), 11),
            (Column("", "Entrants", [], COUNT, whole(2)), 12),
            _NOTES,
        ],
    )

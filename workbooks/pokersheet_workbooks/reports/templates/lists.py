"""Sheets that are mostly one list. The report and the roster share some."""

from pokersheet_workbooks.reports import tables
from pokersheet_workbooks.reports.tables import Table
from pokersheet_workbooks.reports.templates.page import Page

RATE_WIDTHS = (24, 17, 12, 13, 13, 10, 11, 11, 11, 11, 11, 15)
IMPORT_WIDTHS = (44, 13, 70, 11, 10, 13, 11, 10)
STAKING_WIDTHS = (13, 10, 13, 13, 11, 13, 13, 13, 13, 46)


def list_sheet(page: Page, table: Table) -> None:
    page.top(page.title)
    page.marked_line(f"{table.name}_note", f"What {table.name} holds", "note")
    page.sheet.freeze_panes(page.row + 1, 0)
    page.sheet.repeat_rows(page.row)
    page.table(table, filters=True)


def import_sheet(page: Page) -> None:
    page.top("What was read")
    page.marked_line("pk_import_note", "How many files were read, and what is listed", "note")
    with page.section(tables.PROBLEMS.name):
        page.heading(
            "Skipped, doubted or ignored",
            "Skipped: a result may be missing. Doubted: worth a look. Ignored: not a result, "
            "such as a totals row.",
        )
        page.table(tables.PROBLEMS)
    page.heading("Files", "A duplicate is a result that was already read elsewhere. It counts once.")
    page.table(tables.FILES)


def settlement_note(page: Page) -> None:
    page.note(
        "The player is taken to pay the buy-ins and hold the winnings, and each period to be "
        "settled when it ends. "
        "Makeup is the loss that must be won back before the player shares in any profit."
    )

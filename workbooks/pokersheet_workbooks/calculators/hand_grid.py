"""The 13 × 13 chart of starting hands."""

from itertools import product
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from pokersheet_engine.cards.grid import HAND_NAMES
from pokersheet_workbooks import style
from pokersheet_workbooks.calculators.page import Page

SIZE = 13
_LINES: dict[str, Any] = {
    "align": "center",
    "font_size": 9,
    "border": 1,
    "border_color": style.WHITE,
    "bg_color": style.PANEL,
}


def name_grid(page: Page, top: int, left: int) -> tuple[int, int, int, int]:
    for index, hand in enumerate(HAND_NAMES):
        down, across = divmod(index, SIZE)
        page.sheet.write_string(top + down, left + across, hand, page.formats(bold=down == across, **_LINES))
    area = top, left, top + SIZE - 1, left + SIZE - 1
    page.sheet.ignore_errors({"number_stored_as_text": "A1:AZ200"})
    return area


def value_grid(page: Page, top: int, left: int, formula: str) -> str:
    """Enter a function that gives a share for each hand, and return the address of the first."""
    look = page.formats(num_format="0%", font_color=style.MUTED, **_LINES)
    # The one call lies in hidden columns: LibreOffice discards an array's stored results on opening.
    hidden = left + page.last + 1
    page.sheet.write_array_formula(top, hidden, top + SIZE - 1, hidden + SIZE - 1, f"{{={formula}}}")
    page.sheet.set_column(hidden, hidden + SIZE - 1, None, None, {"hidden": True})
    for down, across in product(range(SIZE), repeat=2):
        page.sheet.write(
            top + down, left + across, "=" + xl_rowcol_to_cell(top + down, hidden + across), look
        )
    return str(xl_rowcol_to_cell(top, left))

"""The 13 × 13 chart of starting hands."""

from xlsxwriter.utility import xl_rowcol_to_cell

from pokersheet_engine.cards.grid import HAND_NAMES
from pokersheet_workbooks import style
from pokersheet_workbooks.calculators.page import Page

SIZE = 13
_LINES = {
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
    page.sheet.write_array_formula(top, left, top + SIZE - 1, left + SIZE - 1, f"{{={formula}}}", look)
    return str(xl_rowcol_to_cell(top, left))

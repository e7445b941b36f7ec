"""Excel's .xls and .xlsb. Their number formats are not available."""

import re
from collections.abc import Iterator
from typing import Any

from pokersheet_pipeline.sheets.grids.grid import Grid, Row, grid_of_rows
from pokersheet_pipeline.values.money import exact_text

_NUMBER = re.compile(r"-?\d+\.\d+")
_TIME_OF_DAY = re.compile(r"(?:1899-12-3[01]|1900-01-(\d\d)) (\d\d)(:\d\d:\d\d).*")


def binary_workbook_grids(data: bytes) -> list[Grid] | None:
    """None for one of our own reports."""
    import fastexcel

    book = fastexcel.read_excel(data)
    if any(name.name == "pk_template_version" for name in book.defined_names()):
        return None
    return [grid_of_rows(_rows(book, name), name) for name in book.sheet_names]


def _rows(book: Any, name: str) -> Iterator[tuple[int, Row]]:
    sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string", schema_sample_rows=None)
    for line, row in enumerate(sheet.to_polars().iter_rows(), 1):
        yield line, [cell and _text(cell) for cell in row]


def _text(cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return exact_text(float(cell))
    if clock := _TIME_OF_DAY.fullmatch(cell):
        return f"{int(clock[1] or 0) * 24 + int(clock[2])}{clock[3]}"
    return cell.removesuffix(" 00:00:00")

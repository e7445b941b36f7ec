"""Filling a template, against writing the same table with XlsxWriter and with openpyxl."""

import io
import random
from datetime import datetime, timedelta

import openpyxl
import xlsxwriter
from harness import Row, best_seconds

from pokersheet_workbooks.filling import Content, Value, fill

Columns = dict[str, list[Value]]


def simulated_table(rows: int) -> Columns:
    generator = random.Random(1)
    start = datetime(2020, 1, 1)
    columns: Columns = {"Date": [start + timedelta(hours=row) for row in range(rows)]}
    for number in range(4):
        columns[f"Text {number}"] = [f"Room {generator.randrange(200)}" for _ in range(rows)]
    for number in range(10):
        columns[f"Amount {number}"] = [round(generator.gauss(0, 100), 2) for _ in range(rows)]
    return columns


def template(headers: list[str]) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        summary, sheet = book.add_worksheet("Summary"), book.add_worksheet("Sessions")
        columns = [{"header": header} for header in headers]
        sheet.add_table(0, 0, 1, len(headers) - 1, {"name": "pk_sessions", "columns": columns})
        summary.write_formula("A1", "=SUM(pk_sessions[Amount 0])")
    return buffer.getvalue()


def with_xlsxwriter(columns: Columns) -> None:
    with xlsxwriter.Workbook(io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for row, values in enumerate(zip(*columns.values(), strict=True)):
            sheet.write_row(row, 0, values)


def with_openpyxl(blank: bytes, columns: Columns) -> None:
    book = openpyxl.load_workbook(io.BytesIO(blank))
    for values in zip(*columns.values(), strict=True):
        book["Sessions"].append(values)
    book.save(io.BytesIO())


def run() -> list[Row]:
    """The peers only write the cells; ours also computes a formula over the table."""
    small, large = simulated_table(100), simulated_table(100_000)
    blank = template(list(small))

    def ours(columns: Columns, repeats: int) -> float:
        return best_seconds(lambda: fill(blank, Content(tables={"pk_sessions": columns})), repeats)

    quick, slow = ours(small, 5), ours(large, 2)
    quick_peer = best_seconds(lambda: with_openpyxl(blank, small), 5)
    slow_peer = best_seconds(lambda: with_xlsxwriter(large), 1)
    return [
        Row(
            "Fill a template, 100 rows by 15 columns",
            f"{quick * 1000:.0f} ms",
            f"openpyxl {quick_peer * 1000:.0f} ms",
            f"{quick_peer / quick:.1f}x as fast",
            "",
            None,
        ),
        Row(
            "Fill a template, 100,000 rows by 15 columns",
            f"{slow:.1f} s",
            f"XlsxWriter {slow_peer:.1f} s",
            f"{slow_peer / slow:.1f}x as fast",
            "2x as fast",
            slow_peer >= 2 * slow,
        ),
    ]

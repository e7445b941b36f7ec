"""Templates of the kind that coaches make, built for the tests."""

import io
import struct
import zipfile
import zlib
from datetime import date, timedelta

import xlsxwriter

from pokersheet_workbooks.filling import Content


def made(draw, **options):
    """The bytes of the workbook that `draw(book, sheet)` makes; the sheet is called Data."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True, **options}) as book:
        draw(book, book.add_worksheet("Data"))
    return buffer.getvalue()


def table(sheet, area, name, *headers, **options):
    columns = [header if isinstance(header, dict) else {"header": header} for header in headers]
    sheet.add_table(area, {"name": name, "columns": columns, **options})


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def patched(data, part, old, new):
    files = parts(data)
    assert old.encode() in files[part]
    files[part] = files[part].replace(old.encode(), new.encode())
    return repacked(files)


def one_pixel():
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\x80")) + chunk(b"IEND", b"")


def _draw_coach_template(book, sheet):
    money = book.add_format({"num_format": "#,##0.00"})
    sheet.set_column("A:H", 14)
    sheet.merge_range("A1:E1", "Sample verdict", book.add_format({"text_wrap": True, "valign": "top"}))
    book.define_name("PK_Verdict", "=Data!$A$1:$E$1")
    book.define_name("Data!pk_bankroll", "=Data!$G$1")
    table(
        sheet,
        "A3:E7",
        "pk_sessions",
        {"header": "Date", "total_string": "Total"},
        {"header": "NET", "total_function": "sum", "format": money},
        "Venue",
        {"header": "Double", "formula": "=pk_sessions[[#This Row],[NET]]*2"},
        "Running",
        data=[[45000, 1, "Sample room"], [45001, 2, "Sample room"], [45002, 3, "Sample room"]],
        total_row=True,
    )
    for row in (4, 5, 6):
        sheet.write_formula(f"E{row}", f"=SUM(B$4:B{row})")
    sheet.conditional_format("B4:B6", {"type": "formula", "criteria": "=B4<$B$17", "format": money})
    sheet.conditional_format("E4:E6", {"type": "data_bar", "data_bar_2010": True})
    sheet.data_validation("C4:C6", {"validate": "list", "source": "=$A$12:$A$13"})
    sheet.merge_range("A9:E9", "By stake", book.add_format({"bold": True}))
    sheet.set_row(8, 30)
    table(sheet, "A11:B13", "pk_stakes", "Stake", "Hands", data=[["a", 1], ["b", 2]])
    table(sheet, "D11:E12", "pk_venues", "Venue", "Hours")
    sheet.write("A15", "Net")
    sheet.write_formula("B15", "=SUM(B4:B6)")
    sheet.write_formula("B16", "=SUM(pk_stakes[Hands])+pk_bankroll")
    sheet.write("B17", 0)
    sheet.write_comment("A15", "Before rakeback")
    sheet.write_url("C15", "internal:Data!A9", string="Stakes")
    sheet.add_sparkline("D15", {"range": "Data!B4:B6"})
    chart = book.add_chart({"type": "line"})
    chart.add_series({"name": "=Data!$E$3", "categories": "=Data!$C$4:$C$6", "values": "=Data!$E$4:$E$6"})
    sheet.insert_chart("A19", chart)
    sheet.print_area("A1:H35")
    sheet.set_h_pagebreaks([8])

    book.add_worksheet("Coach's view").write_formula("A1", "=Data!B15+MAX(Data!$B$4:$B$6)")
    cover = book.add_worksheet("Cover")
    cover.write("A1", "My academy")
    cover.insert_image("B2", "logo.png", {"image_data": io.BytesIO(one_pixel())})
    cover.insert_textbox("D2", "Welcome")


def coach_template():
    """Stacked and side-by-side tables, with one of everything that must follow them."""
    return made(_draw_coach_template)


def coach_content(sessions, stakes=4, venues=2):
    """Session n, from 1, wins 10n."""
    numbers = range(1, sessions + 1)
    return Content(
        cells={"pk_verdict": "You are winning.", "pk_bankroll": 5000},
        tables={
            "pk_sessions": {
                "Venue": [f"Room {n}" for n in numbers],
                "Date": [date(2025, 1, 1) + timedelta(n) for n in numbers],
                "Net": [10 * n for n in numbers],
                "Hours": [1.5 for _ in numbers],
            },
            "pk_stakes": {"Stake": [f"NL{n}" for n in range(stakes)], "Hands": [100] * stakes},
            "pk_venues": {"Venue": ["Club"] * venues, "Hours": [2] * venues},
        },
    )

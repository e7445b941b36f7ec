"""The add-in's one sheet, with its settings and its help. Cells keep any alphabet; VBA source cannot."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

import xlsxwriter

from pokersheet_addin.bindings import Binding

FORMAT = "pokersheet add-in 1"
_SHEET, _STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


class Settings(NamedTuple):
    """One a row, with its name in column A and its value in column B."""

    format: str
    interpreter: str
    command: str
    dll32: str
    dll64: str
    versions: str
    fingerprint: str
    folders_made: str  # how many of the folders above the file were made for it


FIRST_HELP_ROW = len(Settings._fields) + 1


def cell_of(setting: str) -> str:
    return f"B{Settings._fields.index(setting) + 1}"


def sheet_parts(settings: Settings, bindings: Iterable[Binding]) -> dict[str, bytes]:
    """The parts that take the place of the sheet in xlwings' template."""
    rows: list[Sequence[str]] = list(settings._asdict().items())
    rows += [(b.name, b.help, *(parameter.help for parameter in b.parameters)) for b in bindings]
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.set_vba_name("Sheet2")  # the name of its module in the template
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                sheet.write_string(row, column, text)
    with zipfile.ZipFile(buffer) as archive:
        return {name: archive.read(name) for name in (_SHEET, _STRINGS)}


def read_settings(xlam: bytes) -> Settings | None:
    """None for a file that pokersheet did not write."""
    try:
        with zipfile.ZipFile(io.BytesIO(xlam)) as archive:
            sheet, strings = (ElementTree.fromstring(archive.read(name)) for name in (_SHEET, _STRINGS))
        texts = {str(n): "".join(entry.itertext()).replace("_x005F_", "_") for n, entry in enumerate(strings)}
        cells = {cell.get("r"): cell.findtext("{*}v", "") for cell in sheet.iterfind(".//{*}c")}
        settings = Settings(*(texts[cells[cell_of(name)]] for name in Settings._fields))
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError):
        return None
    return settings if settings.format == FORMAT else None

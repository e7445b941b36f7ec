"""The spreadsheets that can hold the add-in."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from pokersheet_addin import lite
from pokersheet_addin.errors import AddinError
from pokersheet_addin.excel import xlam
from pokersheet_addin.excel.installation import Excel
from pokersheet_addin.interpreter import this_python
from pokersheet_addin.libreoffice import oxt
from pokersheet_addin.libreoffice.installation import LibreOffice

Spreadsheet = Excel | LibreOffice
SUFFIXES = {"excel": ".xlam", "lite": ".py", "libreoffice": ".oxt"}


def build_for(host: str) -> bytes:
    if host == "excel":
        return xlam.build_xlam(xlam.settings_for(this_python(), xlam.installed_dll_folder()))
    if host == "libreoffice":
        return oxt.build_oxt(oxt.worker_command(this_python()))
    return lite.build_main()


def find(host: str | None, libreoffice_profile: Path | None) -> list[Spreadsheet]:
    """The named host, or each one that this computer has."""
    finders: dict[str, Callable[[], Spreadsheet]] = {
        "excel": Excel.find,
        "libreoffice": lambda: LibreOffice.find(libreoffice_profile),
    }
    found, reasons = [], []
    for name in [host] if host else finders:
        try:
            found.append(finders[name]())
        except AddinError as error:
            reasons.append(str(error))
    if not found:
        raise AddinError("\n".join(reasons))
    return found


def in_use(spreadsheets: list[Spreadsheet]) -> list[Spreadsheet]:
    """Those with the add-in installed, or all of them if none has it or one cannot say."""
    with contextlib.suppress(AddinError):
        return [spreadsheet for spreadsheet in spreadsheets if spreadsheet.is_installed()] or spreadsheets
    return spreadsheets

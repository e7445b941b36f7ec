"""What the add-in's VBA calls, through the COM server of xlwings: `python -m … CLSID`.

Each reply is one flat list. COM would read a tuple as output parameters, and xlwings reshapes nested lists.
"""

import os
import sys
from typing import Any

import xlwings

from pokersheet_addin.answers import answer_rows, reason_in
from pokersheet_addin.excel import jobs
from pokersheet_udfs.cells import CellError

# COM carries an error cell as this plus Excel's number for the error.
_COM_ERROR = -2146828288
_ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2043: "#GETTING_DATA",
    2045: "#SPILL!",
    2046: "#CONNECT!",
    2047: "#BLOCKED!",
    2048: "#UNKNOWN!",
    2049: "#FIELD!",
    2050: "#CALC!",
    2051: "#BUSY!",
}
# A VBA function can return only the seven oldest.
_NUMBERS = {code: number for number, code in _ERRORS.items() if number <= 2042}


def _exposed(function: Any) -> Any:
    """xlwings' own conversion turns an error cell into a blank, so the values are taken raw."""

    def forward(*given):  # type: ignore[no-untyped-def]  # xlwings would read a hint as a converter
        return list(function(*given))

    return xlwings.func(xlwings.arg("given", "raw")(xlwings.ret("raw")(forward)))


def _answer(name: str, *args: object) -> list[object]:
    """The height, the width, the first reason for an error, and the cells; an int stands for an error."""
    rows = answer_rows(name, [_from_com(value) for value in args])
    cells = (
        _NUMBERS.get(cell.code, _NUMBERS["#VALUE!"]) if isinstance(cell, CellError) else cell
        for row in rows
        for cell in row
    )
    return [len(rows), len(rows[0]), reason_in(rows) or "", *cells]


def _from_com(value: object) -> object:
    if isinstance(value, tuple):
        return [_from_com(part) for part in value]
    # A cell's number is always a float, so no number is mistaken for an error.
    if type(value) is int and 0 <= value - _COM_ERROR <= 0xFFFF:
        return CellError(_ERRORS.get(value - _COM_ERROR, "#UNKNOWN!"))
    return value


answer = _exposed(_answer)
start_report = _exposed(jobs.start_report)
start_calculator = _exposed(jobs.start_calculator)
progress = _exposed(jobs.progress)

if __name__ == "__main__":
    # Excel's current folder may be a student's, and Windows looks there for DLLs.
    os.chdir(sys.prefix)
    xlwings.serve(sys.argv[1])

"""Error cells as Excel sends them through COM."""

from pokersheet_udfs.cells import CellError

# COM delivers the cell error numbered n as this plus n. Real numbers arrive as floats.
_COM_ERROR_BASE = 0x800A0000 - 2**32
ERROR_CODES = {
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
    2049: "#FIELD!",
    2050: "#CALC!",
    2051: "#BUSY!",
}


def from_com(value: object) -> object:
    """A cell, or rows of cells, with each error number replaced by a `CellError`."""
    if isinstance(value, list | tuple):
        return [from_com(part) for part in value]
    if isinstance(value, int) and 0 <= value - _COM_ERROR_BASE < 0x10000:
        return CellError(ERROR_CODES.get(value - _COM_ERROR_BASE, "#UNKNOWN!"))
    return value

"""Fill a template workbook by editing its XML, so that whatever is not filled stays as it was."""

from pokersheet_workbooks.filling.cells import Value
from pokersheet_workbooks.filling.filler import Content, Filled, fill
from pokersheet_workbooks.filling.marks import MarkedTable, Marks, header_key, inspect

__all__ = ["Content", "Filled", "MarkedTable", "Marks", "Value", "fill", "header_key", "inspect"]

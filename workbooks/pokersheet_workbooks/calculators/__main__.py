"""Rebuild the workbooks that ship with the package."""

from pokersheet_workbooks.calculators import CALCULATORS, FOLDER
from pokersheet_workbooks.calculators.building import build

for calculator in CALCULATORS:
    (FOLDER / calculator.file_name).write_bytes(build(calculator))
    print(FOLDER / calculator.file_name)

"""10,000 answers in LibreOffice Calc: one call a cell against one call on a range."""

import json
import math
import sys
import tempfile
from pathlib import Path

from harness import Row

CELLS = 10_000
TARGET = 20

# Timed inside Calc, from the command to recalculate until the last answer is read.
MACRO = """
import json, time

def measure(desktop, as_range):
    book = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
    book.enableAutomaticCalculation(False)
    sheet, rows = book.Sheets[0], range(1, CELLS + 1)
    sheet[f"A1:A{CELLS}"].DataArray = [[float(row)] for row in rows]
    answers = sheet[f"B1:B{CELLS}"]
    if as_range:
        answers.ArrayFormula = f"=PK_ROR(5;90;A1:A{CELLS})"
    else:
        answers.FormulaArray = [[f"=PK_ROR(5;90;A{row})"] for row in rows]
    times = []
    for _ in range(5 if as_range else 2):
        start = time.perf_counter()
        book.calculateAll()
        sheet[f"B{CELLS}"].Value
        times.append(time.perf_counter() - start)
    values = [row[0] for row in answers.DataArray]
    book.close(True)
    return min(times), values

def main(*_):
    desktop = XSCRIPTCONTEXT.getDesktop()
    try:
        with open(REPORT, "w") as report:
            json.dump([measure(desktop, as_range) for as_range in (False, True)], report)
    finally:
        desktop.terminate()
"""


def run() -> list[Row]:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from support.calc_extension import Profile

    with tempfile.TemporaryDirectory() as folder:
        profile, report = Profile(folder, seconds=900), Path(folder, "times.json")
        status, output = profile.addin("install")
        assert status == 0, output
        profile.run_macro(f"CELLS, REPORT = {CELLS}, {str(report)!r}\n{MACRO}")
        (each, singly), (whole, together) = json.loads(report.read_bytes())
    assert singly == together
    assert all(math.isclose(risk, math.exp(-10 * row / 90**2)) for row, risk in enumerate(together, 1))
    return [
        Row(
            f"PK_ROR for {CELLS:,} cells in LibreOffice, as one call on a range",
            f"{whole * 1000:.0f} ms",
            f"{each * 1000:,.0f} ms as one call a cell",
            f"{each / whole:.1f} times as fast",
            f"{TARGET} times",
            each / whole >= TARGET,
        )
    ]

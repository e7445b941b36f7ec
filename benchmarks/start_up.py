"""A small report from start to finish, beside merely loading the libraries that such a job needs."""

import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

from harness import Row, best_seconds

from pokersheet_pipeline.simulated.sheets import live_sessions

SESSIONS = (100, 1000, 10_000)


def _seconds(folder: Path, *arguments: str) -> float:
    command = [sys.executable, *arguments]
    return best_seconds(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))


def run() -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peer = _seconds(folder, "-c", "import pandas, openpyxl")
        for count in SESSIONS:
            sheet = live_sessions(datetime(2025, 1, 6), count, [2], [8], seed=1)
            (folder / "live.csv").write_text(sheet, encoding="utf-8")
            ours = _seconds(folder, "-m", "pokersheet", "report", "live.csv", "--bankroll", "5000")
            figures = (f"{ours:.2f} s", f"importing pandas and openpyxl: {peer:.2f} s", f"{ours / peer:.1f}×")
            rows.append(Row(f"Report on {count:,} sessions", *figures, "", None))
    return rows

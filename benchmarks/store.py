"""The store through the real commands: importing a folder again, and a report on ten million hands."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import duckdb
import psutil
from harness import Row

from pokersheet_pipeline.simulated.hands import write_history

SIMULATED = 50_000
HANDS = 1_000_000
FILES = 10_000
STORED = 10_000_000
SHARE_OF_FIRST = 0.05
MEMORY_MB = 2000
_START = "PokerStars Hand #"


class _Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_folders(folder)
        return [
            *_imports(folder, "one", "one file"),
            *_imports(folder, "many", f"{FILES:,} files"),
            _report(folder),
        ]


def _write_folders(folder: Path) -> None:
    """The same simulated hands over and over, under new numbers."""
    write_history(folder / "simulated.txt", SIMULATED, seed=1)
    hands = (folder / "simulated.txt").read_text(encoding="utf-8").split(_START)[1:]
    each = HANDS // FILES
    for name in ("one", "many"):
        (folder / name).mkdir()
    with (folder / "one" / "all.txt").open("w", encoding="utf-8") as whole:
        for number in range(FILES):
            copy, first = divmod(number * each, SIMULATED)
            text = "".join(f"{_START}{copy + 10}{hand}" for hand in hands[first : first + each])
            whole.write(text)
            (folder / "many" / f"{number:05}.txt").write_text(text, encoding="utf-8")


def _command(folder: Path, *arguments: str) -> _Run:
    (folder / "settings.toml").touch()
    command = [sys.executable, "-m", "pokersheet", *arguments, "--settings", "settings.toml"]
    peak, start = 0, time.perf_counter()
    with psutil.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as child:
        while child.poll() is None:
            try:
                peak = max(peak, child.memory_info().rss)
            except psutil.NoSuchProcess:
                break
            time.sleep(0.01)
        return _Run(time.perf_counter() - start, peak / 1e6, child.stdout.read())


def _imports(folder: Path, name: str, described: str) -> Iterator[Row]:
    first, *repeats = (_command(folder, "import", name, "--store", f"{name}.duckdb") for _ in range(4))
    assert f"added {HANDS:,} hands" in first.output and all("Nothing new" in run.output for run in repeats)
    again = min(run.seconds for run in repeats)
    yield Row(
        f"Importing {HANDS:,} hands in {described} again",
        f"{again:.2f} s",
        f"the first import: {first.seconds:.1f} s, {first.megabytes:,.0f} MB at peak",
        f"{again / first.seconds:.1%}",
        f"under {SHARE_OF_FIRST:.0%}",
        again < SHARE_OF_FIRST * first.seconds,
    )


def _report(folder: Path) -> Row:
    """The stored hands are multiplied in SQL. A session log beside them adds the search for repeated play."""
    with duckdb.connect(str(folder / "many.duckdb")) as store:
        store.execute(f"""
            INSERT INTO hands SELECT hands.* REPLACE (
                concat(copy, hand_id) AS hand_id, played_at - to_days(366 * copy::INTEGER) AS played_at)
            FROM hands, range(1, {STORED // HANDS}) AS copies(copy)""")
        net = float(store.execute("SELECT sum(net) FROM hands").fetchall()[0][0])
    (folder / "live.csv").write_text("Date,Venue,Hours,Profit\n2025-03-14,Casino,5,120\n", encoding="utf-8")
    _command(folder, "import", "live.csv", "--store", "many.duckdb")
    done = _command(folder, "report", "--store", "many.duckdb", "--json", "-o", "report.xlsx")
    rate = next(rate for rate in json.loads(done.output)["rates"] if rate["unit"] == "bb/100")
    assert rate["size"] == STORED and abs(rate["net"] - net) < 0.01
    return Row(
        f"A report on {STORED:,} stored hands",
        f"{done.megabytes:,.0f} MB at peak, {done.seconds:.0f} s",
        "",
        "",
        f"under {MEMORY_MB:,} MB",
        done.megabytes < MEMORY_MB,
    )

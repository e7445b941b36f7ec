"""Reading simulated hand histories with every column, beside pokerkit's PokerStars reader."""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import psutil
from harness import Row

import pokersheet
from pokersheet_pipeline.simulated.hands import write_history

HANDS = 100_000
PEER_HANDS = 500
TIMES_FASTER = 150
FILES = 10_000
MEMORY_MB = 1000
SITES = ("PokerStars", "GGPoker", "Winamax")
_READ = """
import json, sys, time, pokersheet
wall, cpu = time.perf_counter(), time.process_time()
rows = pokersheet.read(sys.argv[1]).hands.height
print(json.dumps([rows, time.perf_counter() - wall, time.process_time() - cpu]))
"""


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for site in SITES:
            write_history(folder / f"{site}.txt", HANDS, site=site, seed=1)
        return [*_speed(folder), *_scale(folder)]


def _rates(read: Callable[[], int]) -> tuple[float, float]:
    """Hands a second and hands a CPU second, each the best of three runs."""
    rates = []
    for _ in range(3):
        wall, cpu = time.perf_counter(), time.process_time()
        hands = read()
        rates.append((hands / (time.perf_counter() - wall), hands / (time.process_time() - cpu)))
    return max(rate for rate, _ in rates), max(rate for _, rate in rates)


def _ours(path: Path) -> int:
    results = pokersheet.read(path, all_players=True)
    assert results.problems.is_empty() and results.hands.height == 6 * HANDS
    return HANDS


def _pokerkit(text: str) -> int:
    from pokerkit import HandHistory

    with warnings.catch_warnings(action="ignore"):
        return sum(1 for _ in HandHistory.from_pokerstars(text))


def _speed(folder: Path) -> Iterator[Row]:
    write_history(folder / "peer.txt", PEER_HANDS, seed=1)
    peer = _rates(partial(_pokerkit, (folder / "peer.txt").read_text(encoding="utf-8")))
    for site in SITES:
        ours = _rates(partial(_ours, folder / f"{site}.txt"))
        for unit, our_rate, peer_rate in zip(("second", "CPU second"), ours, peer, strict=True):
            yield Row(
                f"{site}, {HANDS:,} hands, all players",
                f"{our_rate:,.0f} hands a {unit}",
                f"pokerkit (PokerStars): {peer_rate:,.0f}",
                f"{our_rate / peer_rate:,.0f}×",
                f"{TIMES_FASTER}×",
                our_rate >= TIMES_FASTER * peer_rate,
            )


def _fresh_read(path: Path, hands: int) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak megabytes for the hero's hands, in a process of its own."""
    peak = 0
    with psutil.Popen([sys.executable, "-c", _READ, path], stdout=subprocess.PIPE) as child:
        while child.poll() is None:
            try:
                peak = max(peak, child.memory_info().rss)
            except psutil.NoSuchProcess:
                break
            time.sleep(0.02)
        rows, seconds, cpu = json.loads(child.stdout.read())
    assert rows == hands
    return seconds, cpu, peak / 1e6


def _scale(folder: Path) -> Iterator[Row]:
    """A million hands are the same 100,000 ten times over, under new numbers."""
    hands = (folder / "PokerStars.txt").read_text(encoding="utf-8").split("PokerStars Hand #")[1:]
    one, many, each = folder / "million.txt", folder / "many", 10 * HANDS // FILES
    many.mkdir()
    with one.open("w", encoding="utf-8") as whole:
        for number in range(FILES):
            copy, first = divmod(number * each, HANDS)
            text = "".join(f"PokerStars Hand #{copy + 10}{hand}" for hand in hands[first : first + each])
            whole.write(text)
            (many / f"{number:05}.txt").write_text(text, encoding="utf-8")
    _, tenth, _ = _fresh_read(folder / "PokerStars.txt", HANDS)
    for where, path in (("one file", one), (f"{FILES:,} files", many)):
        seconds, cpu, megabytes = _fresh_read(path, 10 * HANDS)
        work = f"A million hero hands in {where}"
        growth = cpu / tenth
        yield Row(
            work,
            f"{seconds:.1f} s, {cpu:.1f} CPU s",
            f"100,000 hands: {tenth:.1f} CPU s",
            f"{growth:.1f}×",
            "12× at most",
            growth <= 12,
        )
        yield Row(
            work, f"{megabytes:,.0f} MB at peak", "", "", f"under {MEMORY_MB:,} MB", megabytes < MEMORY_MB
        )

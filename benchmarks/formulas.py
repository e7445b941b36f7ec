"""ICM against pokerkit, the first answer in a new process against `import numpy`, and the heaviest calls."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable

import numpy as np
from harness import Row, best_seconds

from pokersheet_udfs.calling import call, remembered
from pokersheet_udfs.cells import CellError

MEMORY_LIMIT_MB = 500


def run() -> list[Row]:
    return [*_icm(), *_first_answers(), *_at_the_limits()]


def _answer(name: str, *args: object) -> Callable[[], object]:
    def work() -> object:
        remembered.cache_clear()
        answer = call(name, args)
        if isinstance(answer, CellError):
            raise RuntimeError(answer)
        return answer

    return work


def _field(players: int, places: int) -> tuple[list[float], list[float]]:
    stacks = np.random.default_rng(players).lognormal(10, 1, players).round()
    return stacks.tolist(), (1e6 / np.arange(1, places + 1)).tolist()


def _icm() -> list[Row]:
    from pokerkit import calculate_icm

    stacks, prizes = _field(9, 9)
    table = _answer("PK_ICM", stacks, prizes)
    np.testing.assert_allclose(table(), [calculate_icm(prizes, stacks)], rtol=1e-10)
    peer = best_seconds(lambda: calculate_icm(prizes, stacks))
    small = best_seconds(table, 50)
    large = best_seconds(_answer("PK_ICM", *_field(10_000, 1500)))
    against = f"pokerkit, 9 players: {peer:.2f} s"
    return [
        Row(
            "ICM, 9 players",
            f"{small * 1000:.2f} ms",
            against,
            f"{peer / small:,.0f} times as fast",
            "500 times as fast",
            peer / small >= 500,
        ),
        Row(
            "ICM, 10,000 players and 1,500 prizes",
            f"{large:.3f} s",
            against,
            f"{large / peer:.2f} of its time",
            "half of its time",
            large <= peer / 2,
        ),
    ]


def _first_answers() -> list[Row]:
    def python(*words: str) -> float:
        return best_seconds(
            lambda: subprocess.run([sys.executable, *words], capture_output=True, check=True), 9
        )

    routes = {
        "First answer in a new process": (
            "-c",
            "from pokersheet_udfs.calling import call; assert call('PK_ROR', [5, 90, 3000]) > 0",
        ),
        "First answer of `pokersheet calc`": ("-m", "pokersheet", "calc", "PK_ROR", "5", "90", "3000"),
    }
    peer = python("-c", "import numpy")
    times = {work: python(*words) for work, words in routes.items()}
    against = f"import numpy: {peer * 1000:.0f} ms"
    return [
        Row(
            work,
            f"{ours * 1000:.0f} ms",
            against,
            f"{ours / peer:.2f} times",
            "twice its time",
            ours <= 2 * peer,
        )
        for work, ours in times.items()
    ]


def _at_the_limits() -> list[Row]:
    keno = [0, 0, 1, 3.68, 7, 16.5, 40], call("PK_KENO_PROB", [list(range(7)), 6])
    heaviest = {
        "PK_ICM, 100,000 players, all paid": ("PK_ICM", *_field(100_000, 100_000)),
        "PK_ICM_PLACES, 141 stacks spread over 1e12": ("PK_ICM_PLACES", np.geomspace(1, 9e11, 141)),
        "PK_ROR over 100,000 cells": ("PK_ROR", 5, 90, np.arange(100_000.0)),
        "PK_SURVIVAL, 10,000 rounds of Keno": ("PK_SURVIVAL", *keno, 100, 10_000),
    }
    rows = []
    for work, (name, *args) in heaviest.items():
        seconds = best_seconds(_answer(name, *args), 1)
        if name == "PK_SURVIVAL":
            args[-1] = 9999  # the last walk is remembered
        tracemalloc.start()
        _answer(name, *args)()
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        measured = f"{seconds:.2f} s, {megabytes:.0f} MB allocated"
        rows.append(Row(work, measured, "", "", f"under {MEMORY_LIMIT_MB} MB", megabytes < MEMORY_LIMIT_MB))
    return rows

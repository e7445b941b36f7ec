"""The swings of cash games."""

import numpy as np

from pokersheet_engine import checks
from pokersheet_engine.variance import cash
from pokersheet_udfs.functions._arguments import CASH_SD, CASH_WIN_RATE, SEED
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind, Shape

MAX_STEPS = 1000
MAX_PATHS = 100
_PERCENTILES = (0.025, 0.15, 0.5, 0.85, 0.975)


def _periods(hands: float) -> float:
    return checks.positive("hands", hands) / 100


def _hands_so_far(hands: float, steps: int) -> checks.Floats:
    return np.linspace(0, checks.positive("hands", hands), checks.whole("steps", steps, 1, MAX_STEPS) + 1)


def result_bands(
    win_rate: float,
    sd: float,
    hands: float,
    steps: int,
    percentiles: list[float] | None,
    standard_error: float,
) -> list[list[object]]:
    played, levels = _hands_so_far(hands, steps), percentiles or _PERCENTILES
    checks.within_limit("percentiles", len(levels), MAX_PATHS)
    bands = cash.percentile_bands(win_rate, sd, played / 100, levels, standard_error)
    return [
        ["Hands", *(f"{level * 100:.6g}%" for level in levels)],
        *np.column_stack([played, bands]).tolist(),
    ]


def sample_paths(
    win_rate: float, sd: float, hands: float, steps: int, paths: int, standard_error: float, seed: int
) -> list[list[object]]:
    played = _hands_so_far(hands, steps)
    runs = cash.sample_paths(
        win_rate, sd, hands / 100, checks.whole("paths", paths, 1, MAX_PATHS), steps, standard_error, seed
    )
    return [["Hands", *(f"Run {run + 1}" for run in range(paths))], *np.column_stack([played, runs]).tolist()]


def downswing_length(win_rate: float, sd: float, hands: float, chance: float, seed: int) -> list[float]:
    lengths = cash.downswing_lengths(win_rate, sd, _periods(hands), seed)
    return [figure * 100 for figure in lengths.reached_with(chance)]


def downswing_length_chance(
    win_rate: float, sd: float, hands: float, length: float, seed: int
) -> list[float]:
    periods = checks.not_negative("length", length) / 100
    return list(cash.downswing_lengths(win_rate, sd, _periods(hands), seed).chance_of_at_least(periods))


def worst_downswing(results: list[float]) -> list[object]:
    worst = cash.worst_downswing(results)
    return (
        [worst.depth, worst.peak + 1, worst.trough, worst.recovered] if worst.depth else [0, None, None, None]
    )


HANDS = Argument("hands", Kind.NUMBER, "How many hands you will play.")
STANDARD_ERROR = Argument(
    "standard_error", Kind.NUMBER, "How unsure the win rate is; 0 if left out.", "bb/100", True, 0
)
CHANCE = Argument(
    "chance",
    Kind.PROBABILITY,
    "How unlucky: 5% is one run in twenty; 50%, a typical run, if left out.",
    "",
    True,
    0.5,
)
_LENGTH_NOTES = (
    f"Simulated: {cash.LENGTH_TRIALS:,} runs of {cash.LENGTH_STEPS:,} steps, so lengths are known to a "
    "thousandth of the hands. A downswing lasts from a peak until it is regained, or until play ends."
)
_LENGTH_LIMIT = "50 cells at once"

FORMULAS = (
    Formula(
        "PK_RESULT_BANDS",
        Category.VARIANCE,
        "A table for a fan chart: your total in big blinds as the hands go by, from unlucky to lucky.",
        (
            CASH_WIN_RATE,
            CASH_SD,
            HANDS,
            Argument("steps", Kind.WHOLE, "Rows after the start; 20 if left out.", "", True, 20),
            Argument("percentiles", Kind.NUMBERS, "2.5%, 15%, 50%, 85% and 97.5% if left out.", "", True),
            STANDARD_ERROR,
        ),
        result_bands,
        Example(
            (5, 90, 10000, 1, [0.025, 0.5, 0.975]),
            [["Hands", "2.5%", "50%", "97.5%"], [0, 0, 0, 0], [10000, -1263.97, 500, 2263.97]],
            "After 10,000 hands a 5 bb/100 winner may well be 12 buy-ins down.",
            0.01,
        ),
        Shape.TABLE,
        notes="win_rate × n + z × √(sd² × n + standard_error² × n²), where n is hands / 100.",
        limit=f"{MAX_STEPS:,} steps and {MAX_PATHS} percentiles",
    ),
    Formula(
        "PK_SAMPLE_PATHS",
        Category.VARIANCE,
        "Simulated results graphs in big blinds, a column each, of players who all have this win rate.",
        (
            CASH_WIN_RATE,
            CASH_SD,
            HANDS,
            Argument("steps", Kind.WHOLE, "Rows after the start; 100 if left out.", "", True, 100),
            Argument("paths", Kind.WHOLE, "How many graphs; 20 if left out.", "", True, 20),
            STANDARD_ERROR,
            SEED,
        ),
        sample_paths,
        Example(
            (5, 0.001, 10000, 2, 1),
            [["Hands", "Run 1"], [0, 0], [5000, 250], [10000, 500]],
            "With luck all but switched off, the graph is the win rate's straight line.",
            0.05,
        ),
        Shape.TABLE,
        notes="Each step is drawn from the normal distribution, and with a standard_error so is each "
        "run's true win rate. The same seed gives the same graphs.",
        limit=f"{MAX_STEPS:,} steps and {MAX_PATHS} paths",
    ),
    Formula(
        "PK_DOWNSWING_PROB",
        Category.VARIANCE,
        "The chance of a downswing at least this deep, from peak to low point, somewhere in that many hands.",
        (
            CASH_WIN_RATE,
            CASH_SD,
            HANDS,
            Argument("depth", Kind.NUMBER, "The fall: 2000 for 20 buy-ins.", "bb"),
        ),
        lambda win_rate, sd, hands, depth: cash.downswing_chance(win_rate, sd, _periods(hands), depth),
        Example(
            (5, 90, 100000, 2000), 0.5128, "A 20 buy-in downswing within 100,000 hands at 5 bb/100.", 1e-4
        ),
        notes="The maximum drawdown of a Brownian motion, calculated to within 1e-7.",
        limit="10,000 cells at once",
        max_cells=10_000,
    ),
    Formula(
        "PK_DOWNSWING_DEPTH",
        Category.VARIANCE,
        "How deep, in big blinds, your worst downswing gets in that many hands.",
        (CASH_WIN_RATE, CASH_SD, HANDS, CHANCE),
        lambda win_rate, sd, hands, chance: cash.downswing_depth(win_rate, sd, _periods(hands), chance),
        Example((5, 90, 100000), 2021.1, "The typical worst downswing in 100,000 hands at 5 bb/100.", 0.1),
        notes="The inverse of PK_DOWNSWING_PROB.",
        limit="1,000 cells at once",
        max_cells=1000,
    ),
    Formula(
        "PK_DOWNSWING_LENGTH",
        Category.VARIANCE,
        "How many hands your longest stretch without a new peak lasts, in that many hands.",
        (CASH_WIN_RATE, CASH_SD, HANDS, CHANCE, SEED),
        downswing_length,
        Example(
            (0, 90, 100000, 0.25),
            [86600, 700],
            "One break-even player in four spends about 87,000 of 100,000 hands below one peak.",
            2000,
        ),
        Shape.ROW,
        ("hands", "standard error"),
        _LENGTH_NOTES,
        _LENGTH_LIMIT,
        50,
    ),
    Formula(
        "PK_DOWNSWING_LENGTH_PROB",
        Category.VARIANCE,
        "The chance of going at least this many hands without a new peak, somewhere in that many hands.",
        (
            CASH_WIN_RATE,
            CASH_SD,
            HANDS,
            Argument("length", Kind.NUMBER, "The stretch without a new peak.", "hands"),
            SEED,
        ),
        downswing_length_chance,
        Example(
            (0, 90, 100000, 50000),
            [0.637, 0.008],
            "Most break-even players spend half of their hands below one peak.",
            0.025,
        ),
        Shape.ROW,
        ("chance", "standard error"),
        _LENGTH_NOTES,
        _LENGTH_LIMIT,
        50,
    ),
    Formula(
        "PK_WORST_DOWNSWING",
        Category.VARIANCE,
        "The deepest fall from a peak in your own results, and where it began, ended and was won back.",
        (Argument("results", Kind.NUMBERS, "Each session's or tournament's profit, in the order played."),),
        worst_downswing,
        Example(
            ([100, -50, 20, -120, 90, 80],), [150, 2, 4, 6], "150 lost from the second to the fourth session."
        ),
        Shape.ROW,
        ("depth", "first result", "low point", "won back (empty if not yet)"),
    ),
)

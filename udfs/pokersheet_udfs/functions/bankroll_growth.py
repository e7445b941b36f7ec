"""Kelly's criterion."""

from pokersheet_engine.bankroll import kelly
from pokersheet_udfs.functions._arguments import PROBABILITIES, SD, WIN_RATE
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind

WIN_CHANCE = Argument("p", Kind.PROBABILITY, "The chance of winning the bet.")
ODDS = Argument("odds", Kind.NUMBER, "The profit on a winning stake of 1: 1 for even money, 3 for 3 to 1.")
KELLY_SHARE = Argument(
    "fraction",
    Kind.PROBABILITY,
    "The share of a full Kelly bet: 0.5 for half Kelly; 1 if left out.",
    "",
    True,
    1,
)

FORMULAS = (
    Formula(
        "PK_KELLY",
        Category.BANKROLL,
        "The share of your bankroll to stake for the fastest long-run growth; 0 when the bet has no edge.",
        (WIN_CHANCE, ODDS),
        kelly.kelly_fraction,
        Example((0.6, 1), 0.2, "A 60% chance at even money."),
        notes="p − (1 − p) / odds. Decimal odds include the stake: subtract 1 from them first.",
    ),
    Formula(
        "PK_KELLY_GROWTH",
        Category.BANKROLL,
        "How fast a bankroll grows with each bet when you stake a fixed share of it; negative if it shrinks.",
        (
            WIN_CHANCE,
            ODDS,
            Argument("fraction", Kind.PROBABILITY, "The share of the bankroll that you stake."),
        ),
        kelly.kelly_growth,
        Example((0.6, 1, 0.2), 0.020136, "Staking a fifth on that bet grows a bankroll by 2% a bet.", 1e-6),
        notes="p × ln(1 + odds × fraction) + (1 − p) × ln(1 − fraction).",
    ),
    Formula(
        "PK_KELLY_OUTCOMES",
        Category.BANKROLL,
        "The Kelly stake, as a share of the bankroll, for a bet with several possible results, such as a "
        "tournament; 0 without an edge.",
        (
            Argument("outcomes", Kind.NUMBERS, "Each net result for a stake of 1; losing the stake is -1."),
            PROBABILITIES,
        ),
        kelly.kelly_outcomes,
        Example(([2, -1], [0.5, 0.5]), 0.25, "A coin toss that pays 2 to 1."),
        notes="The stake that maximises E[ln(1 + stake × outcome)]. It can exceed 1 when no "
        "outcome loses the "
        "whole stake.",
    ),
    Formula(
        "PK_KELLY_BANKROLL",
        Category.BANKROLL,
        "The bankroll at which this stake is a Kelly bet. With less than that, a smaller stake at the same "
        "win rate would grow the bankroll faster.",
        (WIN_RATE, SD, KELLY_SHARE),
        kelly.kelly_bankroll,
        Example((5, 90, 0.5), 3240, "Big blinds for half Kelly at 5 bb/100."),
        notes="sd² / (win_rate × fraction).",
    ),
    Formula(
        "PK_KELLY_DRAWDOWN",
        Category.BANKROLL,
        "The chance that a bankroll staked by Kelly's rule ever falls to a given share of what it is now.",
        (Argument("level", Kind.PROBABILITY, "What would be left: 0.25 for a quarter."), KELLY_SHARE),
        kelly.kelly_drawdown,
        Example((0.5, 0.5), 0.125, "At half Kelly, one player in eight sees the bankroll halved."),
        notes="level^(2 / fraction − 1), for stakes that are resized continuously.",
    ),
)

"""Risk of ruin and bankroll rules."""

from pokersheet_engine.bankroll import buy_ins, ruin
from pokersheet_udfs.functions._arguments import (
    BANKROLL,
    BIG_BLIND,
    OUTCOMES,
    PROBABILITIES,
    RISK,
    SD,
    WIN_RATE,
)
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind

STANDARD_ERROR = Argument(
    "standard_error",
    Kind.NUMBER,
    "How unsure the win rate is: PK_STANDARD_ERROR(sd, hands), or sd divided by the root of the number of "
    "tournaments.",
    "bb/100 or ROI",
)
MONEY = Argument("bankroll", Kind.NUMBER, "Your bankroll.", "money")
BUY_INS = Argument("buyins", Kind.NUMBER, "How many buy-ins your rule asks for.")
DEPTH = Argument("depth", Kind.NUMBER, "The size of one buy-in; 100 if left out.", "bb", True, 100)

FORMULAS = (
    Formula(
        "PK_ROR",
        Category.BANKROLL,
        "Risk of ruin: the chance of ever losing the whole bankroll, if the win rate is true and you never "
        "move down or withdraw.",
        (WIN_RATE, SD, BANKROLL),
        ruin.risk_of_ruin,
        Example((5, 90, 3000), 0.024632, "A 5 bb/100 winner with 30 buy-ins.", 1e-6),
        notes="exp(−2 × win_rate × bankroll / sd²), and 1 for a player who does not win.",
    ),
    Formula(
        "PK_BANKROLL",
        Category.BANKROLL,
        "The bankroll that keeps the risk of ruin at the level you choose, in big blinds or buy-ins.",
        (WIN_RATE, SD, RISK),
        ruin.required_bankroll,
        Example((5, 90, 0.05), 2426.54, "Big blinds that a 5 bb/100 winner needs for a 5% risk.", 0.01),
        notes="−sd² × ln(risk) / (2 × win_rate). An error for a player who does not win.",
    ),
    Formula(
        "PK_WINRATE_NEEDED",
        Category.BANKROLL,
        "The win rate you must have for your bankroll to be safe at the risk you choose.",
        (SD, BANKROLL, RISK),
        ruin.required_win_rate,
        Example((90, 2000, 0.05), 6.0664, "The bb/100 that makes 20 buy-ins enough for a 5% risk.", 1e-4),
        notes="−sd² × ln(risk) / (2 × bankroll).",
    ),
    Formula(
        "PK_ROR_UNCERTAIN",
        Category.BANKROLL,
        "Risk of ruin allowing for the chance that your true win rate is not the one you measured.",
        (WIN_RATE, SD, BANKROLL, STANDARD_ERROR),
        ruin.risk_of_ruin_uncertain,
        Example((5, 90, 3000, 3), 0.131953, "The same 5 bb/100, but measured over only 90,000 hands.", 1e-6),
        notes="PK_ROR averaged over a true win rate that is normal around the measured one.",
    ),
    Formula(
        "PK_BANKROLL_UNCERTAIN",
        Category.BANKROLL,
        "The bankroll for a chosen risk of ruin, allowing for the chance that your true win rate is not the "
        "one you measured.",
        (WIN_RATE, SD, RISK, STANDARD_ERROR),
        ruin.required_bankroll_uncertain,
        Example((5, 90, 0.1, 3), 4221.98, "Big blinds for a 10% risk after 90,000 hands at 5 bb/100.", 0.1),
        notes="No bankroll protects a losing player, so a risk below the chance of being one is an error.",
    ),
    Formula(
        "PK_ROR_WITHIN",
        Category.BANKROLL,
        "The chance of losing the whole bankroll at some point within a set amount of play.",
        (
            WIN_RATE,
            SD,
            BANKROLL,
            Argument("periods", Kind.NUMBER, "Hundreds of hands (500 for 50,000 hands), or tournaments."),
        ),
        ruin.risk_of_ruin_within,
        Example((5, 90, 2000, 500), 0.063308, "Losing 20 buy-ins within 50,000 hands.", 1e-6),
        notes="The first-passage probability of a Brownian motion; it holds for losing players too.",
    ),
    Formula(
        "PK_ROR_OUTCOMES",
        Category.BANKROLL,
        "Risk of ruin from the possible results and their chances. Use it for tournaments and other lopsided "
        "results, where PK_ROR is off.",
        (OUTCOMES, PROBABILITIES, Argument("bankroll", Kind.NUMBER, "Your bankroll, in the outcomes' unit.")),
        ruin.risk_of_ruin_outcomes,
        Example(([1, -1], [0.6, 0.4], 5), 0.131687, "Five buy-ins, winning 60% of even-money matches.", 1e-6),
        notes="exp(−R × bankroll), where R > 0 solves E[exp(−R × outcome)] = 1. This is exact when the "
        "only loss is one stake and all amounts are whole stakes; otherwise it errs on the high side.",
        max_cells=5000,
    ),
    Formula(
        "PK_BANKROLL_OUTCOMES",
        Category.BANKROLL,
        "The bankroll for a chosen risk of ruin, from the possible results and their chances.",
        (OUTCOMES, PROBABILITIES, RISK),
        ruin.required_bankroll_outcomes,
        Example(([1, -1], [0.6, 0.4], 0.01), 11.3577, "Buy-ins for a 1% risk in the same matches.", 1e-4),
        notes="The inverse of PK_ROR_OUTCOMES.",
        max_cells=5000,
    ),
    Formula(
        "PK_BUYINS",
        Category.BANKROLL,
        "How many buy-ins your bankroll holds at a stake.",
        (MONEY, BIG_BLIND, DEPTH),
        buy_ins.buy_ins,
        Example((1000, 0.5), 20, "A bankroll of 1,000 at NL50."),
    ),
    Formula(
        "PK_MOVE_DOWN",
        Category.BANKROLL,
        "The bankroll below which your rule says to leave a stake. For the next stake up, it is the bankroll "
        "at which you may move there.",
        (BUY_INS, BIG_BLIND, DEPTH),
        buy_ins.move_down_bankroll,
        Example((30, 0.5), 1500, "A rule of 30 buy-ins at NL50."),
    ),
    Formula(
        "PK_MAX_STAKE",
        Category.BANKROLL,
        "The largest big blind that your bankroll and your rule allow.",
        (MONEY, BUY_INS, DEPTH),
        buy_ins.largest_big_blind,
        Example((2000, 40), 0.5, "A bankroll of 2,000 and a rule of 40 buy-ins allow NL50."),
    ),
)

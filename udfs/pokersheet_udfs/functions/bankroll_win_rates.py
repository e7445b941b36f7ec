"""How sure a win rate is, and what it is worth."""

from pokersheet_engine.bankroll import buy_ins, intervals
from pokersheet_udfs.functions._arguments import BIG_BLIND, CASH_SD, CASH_WIN_RATE, CONFIDENCE
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind, Shape

HANDS = Argument("hands", Kind.NUMBER, "The number of hands: 50000, not 500 hundreds.", "hands")

FORMULAS = (
    Formula(
        "PK_WINRATE_CI",
        Category.BANKROLL,
        "The range in which your true win rate probably lies, given what you won over that many hands.",
        (CASH_WIN_RATE, CASH_SD, HANDS, CONFIDENCE),
        intervals.win_rate_interval,
        Example((5, 90, 90000), [-0.8799, 10.8799], "5 bb/100 over 90,000 hands could still be luck.", 1e-4),
        Shape.ROW,
        ("low", "high"),
        notes="win_rate ± z × sd / √(hands / 100).",
    ),
    Formula(
        "PK_STANDARD_ERROR",
        Category.BANKROLL,
        "How far a win rate measured over that many hands typically lies from the true one, in bb/100.",
        (CASH_SD, HANDS),
        intervals.standard_error,
        Example((90, 90000), 3, "After 90,000 hands."),
    ),
    Formula(
        "PK_PROB_WINNER",
        Category.BANKROLL,
        "The chance that your true win rate is above zero, judging by your results alone.",
        (CASH_WIN_RATE, CASH_SD, HANDS),
        intervals.probability_of_winning,
        Example((3, 90, 90000), 0.841345, "3 bb/100 over 90,000 hands.", 1e-6),
        notes="It takes every true win rate as equally likely beforehand. Most players lose, so after a "
        "small sample it flatters.",
    ),
    Formula(
        "PK_RESULT_RANGE",
        Category.BANKROLL,
        "The big blinds you can expect to win over that many hands, between a bad run and a good one.",
        (CASH_WIN_RATE, CASH_SD, HANDS, CONFIDENCE),
        intervals.result_range,
        Example((5, 90, 10000), [-1263.97, 500, 2263.97], "10,000 hands for a 5 bb/100 winner.", 0.01),
        Shape.ROW,
        ("low", "mean", "high"),
        notes="win_rate × n ± z × sd × √n, with n = hands / 100.",
    ),
    Formula(
        "PK_PROB_LOSS",
        Category.BANKROLL,
        "The chance of being behind after that many hands, if the win rate is true.",
        (CASH_WIN_RATE, CASH_SD, HANDS),
        intervals.probability_of_loss,
        Example(
            (9, 90, 10000), 0.158655, "Even a 9 bb/100 winner loses one 10,000-hand stretch in six.", 1e-6
        ),
    ),
    Formula(
        "PK_HANDS_NEEDED",
        Category.BANKROLL,
        "The hands you must play to know your win rate to within a margin.",
        (
            CASH_SD,
            Argument("margin", Kind.NUMBER, "How far off the win rate may be, either way.", "bb/100"),
            CONFIDENCE,
        ),
        intervals.hands_needed,
        Example((90, 2), 777896, "Knowing a win rate to within 2 bb/100."),
        notes="100 × (z × sd / margin)², rounded up.",
    ),
    Formula(
        "PK_SESSION_RATE",
        Category.BANKROLL,
        "Your rate an hour from a list of sessions, with its standard deviation and the range in which the "
        "true rate probably lies.",
        (
            Argument("results", Kind.NUMBERS, "What each session won or lost.", "money or bb"),
            Argument(
                "durations",
                Kind.NUMBERS,
                "Each session's length in hours (multiply times such as 3:30 by 24), or in "
                "hundreds of hands.",
                "hours",
            ),
            CONFIDENCE,
        ),
        intervals.session_rate,
        Example(
            ([300, -100, 40], [4, 4, 4]),
            [20, 101.489, -106.056, 146.056],
            "Three evenings say almost nothing about an hourly rate.",
            1e-3,
        ),
        Shape.ROW,
        ("rate", "sd", "low", "high"),
        notes="rate = Σresult / Σduration, and sd² = Σ((result − rate × duration)² / duration) / "
        "(n − 1), with "
        "Student's t. STDEV of the results is wrong when sessions differ in length.",
    ),
    Formula(
        "PK_HOURLY",
        Category.BANKROLL,
        "Money an hour from a win rate in bb/100.",
        (
            CASH_WIN_RATE,
            BIG_BLIND,
            Argument(
                "hands_per_hour", Kind.NUMBER, "Over all tables: about 30 live, 80 at each online table."
            ),
        ),
        buy_ins.hourly_rate,
        Example((5, 0.5, 320), 8, "5 bb/100 at four tables of NL50."),
    ),
    Formula(
        "PK_RAKE_SHARE",
        Category.BANKROLL,
        "The share of what you win from the other players that the house keeps. Above 1, "
        "rake makes you a loser.",
        (
            Argument("win_rate", Kind.NUMBER, "Your win rate after rake and before rakeback.", "bb/100"),
            Argument("rake", Kind.NUMBER, "The rake you pay, in the win rate's unit.", "bb/100"),
            Argument(
                "rakeback",
                Kind.PROBABILITY,
                "The share of the rake you get back; 0 if left out.",
                "",
                True,
                0,
            ),
        ),
        buy_ins.rake_share,
        Example((4, 8, 0.25), 0.5, "Winning 4 bb/100 after 8 bb/100 of rake, with 25% rakeback."),
        notes="rake × (1 − rakeback) / (win_rate + rake).",
    ),
)

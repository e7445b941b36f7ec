"""Drawing without replacement, Keno, and how long a budget lasts."""

from pokersheet_engine.draws import hypergeometric, keno, survival
from pokersheet_udfs.functions._arguments import PROBABILITIES
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind, Shape

HITS = Argument("hits", Kind.WHOLE, "How many of your picks are drawn.")
PICKS = Argument("picks", Kind.WHOLE, "How many numbers you pick.")
BALLS = Argument("balls", Kind.WHOLE, "The numbers on the board; 40 if left out.", optional=True, default=40)
DRAWN = Argument("drawn", Kind.WHOLE, "How many are drawn; 10 if left out.", optional=True, default=10)
PAY_TABLE = Argument(
    "pays",
    Kind.NUMBERS,
    "What a stake of 1 returns for 0 hits, 1 hit and so on up to all picks. Include the zeros.",
    "stakes",
)
PAYS = Argument("pays", Kind.NUMBERS, "Each amount that a stake of 1 can return; 0 for a loss.", "stakes")
ROUNDS = Argument("rounds", Kind.WHOLE, "How many rounds you want to play.")

_TWO_PICKS = ([0, 1.9, 4.5],)
_BALL_LIMIT = f"{keno.MAX_BALLS:,} balls"
_SURVIVAL_LIMIT = (
    f"{survival.MAX_ROUNDS:,} rounds and {survival.MAX_STEPS / 1e9:g} billion steps, which "
    "is several thousand "
    "rounds of Keno; pays have at most 4 decimals"
)

FORMULAS = (
    Formula(
        "PK_HYPERGEOM",
        Category.DRAWS,
        "The chance of a number of hits when cards or balls are drawn without being put back.",
        (
            HITS._replace(help="How many of the marked items are drawn."),
            PICKS._replace(help="How many items are marked: your numbers, or your outs."),
            Argument("drawn", Kind.WHOLE, "How many items are drawn."),
            Argument("population", Kind.WHOLE, "How many items there are in all."),
            Argument(
                "cumulative",
                Kind.BOOLEAN,
                "TRUE for that many hits or fewer; FALSE if left out.",
                "",
                True,
                False,
            ),
        ),
        hypergeometric.hypergeometric,
        Example((2, 11, 3, 50), 0.109439, "Two of the 11 other hearts among 3 flop cards out of 50.", 1e-6),
        notes="Counted in whole numbers, so the far tails are exact too.",
        limit=f"a population of a billion, with picks or drawn at most {hypergeometric.MAX_SAMPLE:,}",
    ),
    Formula(
        "PK_KENO_PROB",
        Category.DRAWS,
        "The chance of exactly that many hits in Keno.",
        (HITS, PICKS, BALLS, DRAWN),
        keno.hit_probability,
        Example(([0, 1, 2], 2), [0.557692, 0.384615, 0.057692], "No, one and two hits from two picks.", 1e-6),
        limit=_BALL_LIMIT,
    ),
    Formula(
        "PK_KENO_PAYS",
        Category.DRAWS,
        "A built-in pay table of 40-ball Keno with 10 drawn: what a stake of 1 returns, from 0 hits up.",
        (
            Argument("level", Kind.TEXT, "The risk level: classic, low, medium or high."),
            PICKS._replace(help="How many numbers you pick, 1 to 10."),
        ),
        keno.pay_table,
        Example(("classic", 2), [0, 1.9, 4.5], "The classic table for two picks."),
        Shape.ROW,
        notes="All forty tables return between 98.65% and 99.07%. Compare them with your casino's own.",
    ),
    Formula(
        "PK_KENO_RETURN",
        Category.DRAWS,
        "What a Keno stake of 1 returns on average. What it falls short of 1 is the price of playing.",
        (PAY_TABLE, BALLS, DRAWN),
        keno.keno_return,
        Example(_TWO_PICKS, 0.990385, "That table keeps about 1% of every stake.", 1e-6),
        limit=_BALL_LIMIT,
    ),
    Formula(
        "PK_KENO_SD",
        Category.DRAWS,
        "The volatility of a Keno pay table: the standard deviation of one round, in stakes.",
        (PAY_TABLE, BALLS, DRAWN),
        keno.keno_sd,
        Example(_TWO_PICKS, 1.255336, "The swings of the same table.", 1e-6),
        limit=_BALL_LIMIT,
    ),
    Formula(
        "PK_KENO_BEAT",
        Category.DRAWS,
        "The chance that one Keno round returns more than the stake.",
        (PAY_TABLE, BALLS, DRAWN),
        keno.keno_beat,
        Example(_TWO_PICKS, 0.442308, "How often the same table shows a profit.", 1e-6),
        limit=_BALL_LIMIT,
    ),
    Formula(
        "PK_SURVIVAL",
        Category.DRAWS,
        "The chance that a budget pays for that many rounds at a fixed stake, with winnings played again.",
        (
            PAYS,
            PROBABILITIES,
            Argument("budget", Kind.NUMBER, "Your budget divided by the stake.", "stakes"),
            ROUNDS,
        ),
        survival.survival,
        Example(([2, 0], [0.5, 0.5], 2, 5), 0.625, "Five coin tosses on a budget of two stakes."),
        notes="Exact to about 1e-12: every possible balance is followed, and nothing is sampled. "
        "A round can be "
        "played while the balance covers the stake.",
        limit=_SURVIVAL_LIMIT,
        max_cells=10_000,
    ),
    Formula(
        "PK_STAKE_TO_LAST",
        Category.DRAWS,
        "The largest stake at which a budget lasts that many rounds with the chance you "
        "choose. Round it down.",
        (
            PAYS,
            PROBABILITIES,
            Argument("budget", Kind.NUMBER, "What you are prepared to lose.", "money"),
            ROUNDS,
            Argument(
                "chance",
                Kind.PROBABILITY,
                "How sure you want to be of lasting; 90% if left out.",
                "",
                True,
                0.9,
            ),
        ),
        survival.stake_to_last,
        Example(
            ([2, 0], [0.5, 0.5], 60, 5, 0.85), 20, "Five coin tosses on 60, lasting at least 85% of the time."
        ),
        notes="The inverse of PK_SURVIVAL. A smaller stake makes a losing game last; it does not "
        "make it win.",
        limit=_SURVIVAL_LIMIT,
        max_cells=10_000,
    ),
)

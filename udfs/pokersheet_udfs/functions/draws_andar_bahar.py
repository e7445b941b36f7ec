"""Andar Bahar."""

from pokersheet_engine.draws import andar_bahar, hypergeometric
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind

SIDE = Argument("side", Kind.TEXT, "andar, which gets the first card, or bahar.")
PAYS = Argument("pays", Kind.NUMBER, "What a winning stake of 1 returns, the stake included.", "stakes")
FIRST = Argument("first", Kind.WHOLE, "The first card of the bucket: 6 for the bet on 6 to 10.")
LAST = Argument("last", Kind.WHOLE, "The last card of the bucket.")
BOOSTED = Argument(
    "boosted", Kind.BOOLEAN, "FALSE for a game without boosts; TRUE if left out.", "", True, True
)

FORMULAS = (
    Formula(
        "PK_FIRST_MATCH",
        Category.DRAWS,
        "The chance that the first matching card is exactly the k-th one dealt.",
        (
            Argument("k", Kind.WHOLE, "The position of the card, counting from 1."),
            Argument(
                "cards", Kind.WHOLE, "The cards left to deal; 51 if left out.", optional=True, default=51
            ),
            Argument(
                "matches", Kind.WHOLE, "How many of them match; 3 if left out.", optional=True, default=3
            ),
        ),
        hypergeometric.first_match,
        Example((2,), 0.056471, "A miss and then a match: 48/51 × 3/50.", 1e-6),
        limit=f"{hypergeometric.MAX_SAMPLE:,} matches",
    ),
    Formula(
        "PK_ANDAR_PROB",
        Category.DRAWS,
        "The chance that a side wins in Andar Bahar.",
        (SIDE,),
        andar_bahar.side_probability,
        Example(("andar",), 0.515006, "Andar takes the odd cards and wins 10,725 races in 20,825.", 1e-6),
    ),
    Formula(
        "PK_ANDAR_RETURN",
        Category.DRAWS,
        "What a stake of 1 on a side returns on average. These bets are never boosted.",
        (SIDE, PAYS),
        andar_bahar.side_return,
        Example(("bahar", 2), 0.969988, "Bahar at 2.0 costs 3% of every stake.", 1e-6),
        notes="Andar usually pays 1.9 and Bahar 2.0.",
    ),
    Formula(
        "PK_ANDAR_BUCKET",
        Category.DRAWS,
        "The chance that the race ends within a span of cards.",
        (FIRST, LAST),
        andar_bahar.bucket_probability,
        Example((1, 5), 0.271068, "A match within the first five cards.", 1e-6),
        notes="The buckets 1–5, 6–10 … 41–45 and 46–49 usually pay 2.7, 3.4, 4.3, 5.7, 8, 12, "
        "20, 38, 105 and 750.",
    ),
    Formula(
        "PK_ANDAR_BOOST",
        Category.DRAWS,
        "The average multiplier on a bucket's pay when some buckets are boosted at random each round.",
        (
            Argument(
                "multipliers", Kind.NUMBERS, "The possible boosts; 2, 3 and 5 if left out.", optional=True
            ),
            Argument(
                "probabilities",
                Kind.NUMBERS,
                "The chance of each; 65%, 25% and 10% if left out.",
                optional=True,
            ),
            Argument(
                "share",
                Kind.PROBABILITY,
                "The share of the buckets that is boosted; two in ten if left out.",
                optional=True,
                default=andar_bahar.BOOSTED_SHARE,
            ),
        ),
        andar_bahar.mean_boost,
        Example(([2, 4], [0.5, 0.5], 0.1), 1.2, "One bucket in ten is doubled or quadrupled."),
        notes="With no arguments it is 1.31, the boost that the two bucket functions use.",
    ),
    Formula(
        "PK_ANDAR_BUCKET_RETURN",
        Category.DRAWS,
        "What a stake of 1 on a bucket returns on average.",
        (FIRST, LAST, PAYS, BOOSTED),
        andar_bahar.bucket_return,
        Example((1, 5, 2.7), 0.958769, "Even with boosts, the first bucket costs 4% of every stake.", 1e-6),
        notes="A boosted pay is not rounded: 3.4 × 3 is 10.2.",
    ),
    Formula(
        "PK_ANDAR_BUCKET_SD",
        Category.DRAWS,
        "The volatility of a bet on a bucket: the standard deviation of one round, in stakes.",
        (FIRST, LAST, PAYS, BOOSTED),
        andar_bahar.bucket_sd,
        Example((1, 5, 2.7, False), 1.200181, "The first bucket without boosts.", 1e-6),
    ),
)

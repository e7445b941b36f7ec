"""Odds, outs, expected values and the price of a call."""

from pokersheet_engine.odds import calls, chances
from pokersheet_udfs.functions._arguments import OUTCOMES, PROBABILITIES
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind

CHANCE = Argument("p", Kind.PROBABILITY, "The chance that it happens.")
OUTS = Argument(
    "outs", Kind.NUMBER, "The cards that make your hand; count a doubtful one as a half.", "cards"
)
CARDS_TO_COME = Argument("cards_to_come", Kind.WHOLE, "1 for the next card, 2 for turn and river.", "cards")
TO_CALL = Argument("to_call", Kind.NUMBER, "What it costs you to call.", "money or bb")
POT_WITH_BET = Argument(
    "pot_with_bet", Kind.NUMBER, "The pot including the bet you face, but not your call.", "money or bb"
)

FORMULAS = (
    Formula(
        "PK_ODDS_TO_PROB",
        Category.ODDS,
        "Odds against something, such as 4 to 1, as a probability.",
        (
            Argument("against", Kind.NUMBER, "The first number of the odds: 7 in 7 to 2."),
            Argument("in_favour", Kind.NUMBER, "The second number; 1 if left out.", optional=True, default=1),
        ),
        chances.odds_to_probability,
        Example((3, 2), 0.4, "3 to 2 against."),
    ),
    Formula(
        "PK_PROB_TO_ODDS",
        Category.ODDS,
        "A probability as odds against, to 1.",
        (CHANCE,),
        chances.probability_to_odds,
        Example((0.2,), 4, "20% is 4 to 1 against."),
    ),
    Formula(
        "PK_AT_LEAST_ONCE",
        Category.ODDS,
        "The chance that something happens at least once in a number of independent tries.",
        (CHANCE, Argument("tries", Kind.WHOLE, "The number of tries.")),
        chances.at_least_once,
        Example((0.2, 3), 0.488, "Losing at least one of three all-ins as an 80% favourite."),
    ),
    Formula(
        "PK_OUTS_PROB",
        Category.ODDS,
        "The exact chance of hitting at least one of your outs.",
        (
            OUTS,
            CARDS_TO_COME,
            Argument(
                "unseen",
                Kind.WHOLE,
                "The cards you have not seen: 47 on a Hold'em flop (if left out), 46 on the turn.",
                "cards",
                True,
                47,
            ),
        ),
        chances.outs_probability,
        Example((8, 2), 0.314524, "An open-ended straight draw, by the river.", 1e-6),
    ),
    Formula(
        "PK_OUTS_RULE",
        Category.ODDS,
        "The rule of 2 and 4: the estimate of hitting that you can make at the table.",
        (OUTS, CARDS_TO_COME),
        chances.outs_rule,
        Example((8, 2), 0.32, "The same draw, by rule of thumb."),
    ),
    Formula(
        "PK_POT_ODDS",
        Category.ODDS,
        "The equity you need for a call to break even.",
        (TO_CALL, POT_WITH_BET),
        calls.pot_odds,
        Example((50, 150), 0.25, "Facing 50 into a pot of 100."),
        notes="to_call / (pot_with_bet + to_call).",
    ),
    Formula(
        "PK_CALL_EV",
        Category.ODDS,
        "What calling wins on average, compared with folding, if there is no more betting.",
        (TO_CALL, POT_WITH_BET, Argument("equity", Kind.PROBABILITY, "Your share of the pot at showdown.")),
        calls.call_ev,
        Example((50, 150, 0.35), 20, "The same call with 35% equity."),
    ),
    Formula(
        "PK_IMPLIED_NEEDED",
        Category.ODDS,
        "What you must win later, each time you hit, for a call to break even. Negative when the pot alone "
        "is enough.",
        (TO_CALL, POT_WITH_BET, Argument("equity", Kind.PROBABILITY, "The chance of hitting and winning.")),
        calls.implied_needed,
        Example((50, 150, 0.2), 50, "The same call with a 20% draw."),
        notes="to_call / equity − (pot_with_bet + to_call).",
    ),
    Formula(
        "PK_SET_MINING",
        Category.ODDS,
        "What you must win after the flop, each time you flop a set, for calling with a pocket pair to break "
        "even.",
        (TO_CALL, Argument("others_in_pot", Kind.NUMBER, "The pot before your call.", "money or bb")),
        calls.set_mining,
        Example((4, 5.5), 24.5, "Calling a raise to 4 big blinds on the button."),
        notes="7.5 × to_call − others_in_pot. It assumes that a set always wins, so ask for more "
        "in practice.",
    ),
    Formula(
        "PK_EV",
        Category.ODDS,
        "Expected value: each result times its chance, added up.",
        (OUTCOMES, PROBABILITIES),
        chances.expected_value,
        Example(([150, -50], [0.35, 0.65]), 20, "Winning 150 or losing 50."),
    ),
    Formula(
        "PK_SD_OUTCOMES",
        Category.ODDS,
        "The standard deviation of one bet, from its possible results and their chances.",
        (OUTCOMES, PROBABILITIES),
        chances.standard_deviation,
        Example(([400, -100], [0.2, 0.8]), 200, "A fair bet of 100 at 4 to 1."),
    ),
)

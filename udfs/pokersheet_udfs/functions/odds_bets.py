"""Bet sizes, bluffing, defence and the solved toy games."""

from pokersheet_engine.odds import bets, toy_games
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind, Shape

BET = Argument("bet", Kind.NUMBER, "The size of the bet.", "money or bb")
POT = Argument("pot", Kind.NUMBER, "The pot before the bet.", "money or bb")
STACK = Argument("stack", Kind.NUMBER, "The smaller of the two stacks behind.", "money or bb")
EQUITY = Argument("equity", Kind.PROBABILITY, "Your equity when called; 0 if left out.", "", True, 0)

FORMULAS = (
    Formula(
        "PK_BLUFF_BREAKEVEN",
        Category.ODDS,
        "How often a pure bluff must work to break even. It is also the bluffs for each value bet in a "
        "balanced range.",
        (BET, POT),
        bets.bluff_breakeven,
        Example((75, 100), 0.428571, "A bet of three quarters of the pot.", 1e-6),
        notes="bet / (pot + bet).",
    ),
    Formula(
        "PK_MDF",
        Category.ODDS,
        "Minimum defence frequency: how often you must continue so that a pure bluff does not profit.",
        (BET, POT),
        bets.minimum_defence,
        Example((75, 100), 0.571429, "Against a bet of three quarters of the pot.", 1e-6),
        notes="pot / (pot + bet).",
    ),
    Formula(
        "PK_CALL_PRICE",
        Category.ODDS,
        "The equity that a bet of this size asks of the caller.",
        (BET, POT),
        bets.call_price,
        Example((75, 100), 0.3, "A bet of three quarters of the pot."),
        notes="bet / (pot + 2 × bet).",
    ),
    Formula(
        "PK_BLUFF_SHARE",
        Category.ODDS,
        "The share of your river bets that are bluffs when the range is balanced.",
        (BET, POT),
        bets.call_price,
        Example((50, 100), 0.25, "One half-pot bet in four is a bluff."),
        notes="It equals PK_CALL_PRICE, which is what makes calling and folding worth the same.",
    ),
    Formula(
        "PK_BET_EV",
        Category.ODDS,
        "What a bluff or semi-bluff wins on average, compared with giving up the pot.",
        (BET, POT, Argument("fold_probability", Kind.PROBABILITY, "How often your opponent folds."), EQUITY),
        bets.bet_ev,
        Example((100, 100, 0.4, 0.2), 16, "A pot-sized shove with a 20% draw and 40% folds."),
        notes="folds × pot + (1 − folds) × (equity × (pot + 2 × bet) − bet): no raise, and no later betting.",
    ),
    Formula(
        "PK_FOLDS_NEEDED",
        Category.ODDS,
        "How often your opponent must fold for a semi-bluff to be worth as much as giving up the pot.",
        (BET, POT, EQUITY),
        bets.folds_needed,
        Example((100, 100, 0.25), 0.2, "A pot-sized shove with a 25% draw."),
    ),
    Formula(
        "PK_PROTECTION_BET",
        Category.ODDS,
        "The turn bet at which a draw breaks even by calling. Bet more, and the call loses "
        "without implied odds.",
        (POT, Argument("outs", Kind.NUMBER, "The draw's outs.", "cards")),
        bets.protection_bet,
        Example((90, 8), 24, "Against an open-ended straight draw in a pot of 90."),
        notes="pot × outs / (46 − 2 × outs).",
    ),
    Formula(
        "PK_SPR",
        Category.ODDS,
        "Stack-to-pot ratio: how many pots are left to bet.",
        (STACK, POT._replace(help="The pot.")),
        bets.stack_to_pot,
        Example((90, 20), 4.5, "A three-bet pot of 20 big blinds with 90 behind."),
    ),
    Formula(
        "PK_GEOMETRIC_BET",
        Category.ODDS,
        "The share of the pot to bet on every street so that the last bet is exactly all-in.",
        (POT, STACK, Argument("streets", Kind.WHOLE, "The bets left: 3 on the flop, 2 on the turn.")),
        bets.geometric_bet,
        Example((10, 35, 3), 0.5, "Three half-pot bets put 35 into a pot of 10."),
        notes="The f for which pot × (1 + 2f)^streets = pot + 2 × stack.",
    ),
    Formula(
        "PK_HALF_STREET",
        Category.ODDS,
        "The solved river game in which the bettor has the nuts or nothing, and the other player can only "
        "call or fold with a bluff-catcher.",
        (
            BET,
            POT,
            Argument(
                "nuts_share",
                Kind.PROBABILITY,
                "How often the bettor has the nuts; half if left out.",
                "",
                True,
                0.5,
            ),
        ),
        toy_games.half_street,
        Example(
            (100, 100),
            [0.5, 0.5, 75],
            "A pot-sized bet takes three quarters of the pot with half the winners.",
        ),
        Shape.ROW,
        ("share of losing hands that bluff", "share of bets called", "bettor's expected winnings"),
        notes="With too few losing hands to bluff in balance, the bettor bets them all and is never called.",
    ),
    Formula(
        "PK_AKQ",
        Category.ODDS,
        "The solved ace-king-queen game with one bet of 1: how often the queen bluffs and the king calls.",
        (Argument("pot", Kind.NUMBER, "The pot, which must be more than the bet.", "bets"),),
        toy_games.akq,
        Example((3,), [0.25, 0.5], "A pot of three bets."),
        Shape.ROW,
        ("queen bluffs", "king calls"),
    ),
    Formula(
        "PK_ZERO_ONE",
        Category.ODDS,
        "The solved [0,1] game with one bet of 1: the shares of all hands that call, bet "
        "for value and bluff.",
        (Argument("pot", Kind.NUMBER, "The pot before the bet.", "bets"),),
        toy_games.zero_one,
        Example((2,), [0.6, 0.3, 0.1], "A half-pot bet."),
        Shape.ROW,
        ("call", "value bet", "bluff"),
        notes="The best hands call or bet for value, and the very worst bluff. A check ends the hand.",
    ),
)

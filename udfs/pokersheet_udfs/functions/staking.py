"""Markup and makeup."""

from pokersheet_engine.staking import makeup, markup
from pokersheet_udfs.registry import Argument, Category, Example, Formula, Kind, Shape

MARKUP = Argument("markup", Kind.NUMBER, "The price of a share over its face value: 1.2 for 20% more.")
ROI = Argument("roi", Kind.NUMBER, "The player's ROI, such as 30%.")
_HEADER = ("Result", "To player", "To backer", "Makeup")


def makeup_table(
    results: list[float], player_share: float, opening_makeup: float, price: float, costs: list[float] | None
) -> list[tuple[object, ...]]:
    periods = makeup.settle(results, player_share, opening_makeup, markup=price, costs=costs)
    lines = [(*_HEADER, "Markup paid")] + [
        (period.result, period.to_player, period.to_backer, period.makeup, period.premium)
        for period in periods
    ]
    return [line if costs else line[:-1] for line in lines]


FORMULAS = (
    Formula(
        "PK_MARKUP_PRICE",
        Category.STAKING,
        "What a backer pays for a share of your tournaments.",
        (
            Argument("cost", Kind.NUMBER, "The buy-ins of the whole package, fees included.", "money"),
            Argument("share", Kind.PROBABILITY, "The share of the prizes sold, such as 10%."),
            MARKUP,
        ),
        markup.share_price,
        Example((1000, 0.1, 1.2), 120, "10% of a 1,000 package at 1.2."),
        notes="cost × share × markup.",
    ),
    Formula(
        "PK_MARKUP_BREAKEVEN",
        Category.STAKING,
        "The ROI that a player needs for a backer to break even at this markup.",
        (MARKUP,),
        markup.break_even_roi,
        Example((1.2,), 0.2, "At 1.2 the backer gains only from a player whose ROI is above 20%."),
        notes="markup − 1.",
    ),
    Formula(
        "PK_BACKER_ROI",
        Category.STAKING,
        "The backer's expected return on the money paid for a share.",
        (ROI, MARKUP),
        markup.backer_roi,
        Example((0.32, 1.2), 0.1, "Buying a 32% ROI player at 1.2 returns 10%."),
        notes="(1 + roi) / markup − 1.",
    ),
    Formula(
        "PK_FAIR_MARKUP",
        Category.STAKING,
        "The markup that splits the expected profit of the shares sold between player and backer.",
        (
            ROI,
            Argument(
                "edge_kept",
                Kind.PROBABILITY,
                "The player's part of that profit; 50% if left out.",
                "",
                True,
                0.5,
            ),
        ),
        markup.fair_markup,
        Example((0.3,), 1.15, "A 30% ROI player who leaves half of the edge to the backer."),
        notes="1 + roi × edge_kept.",
    ),
    Formula(
        "PK_MAKEUP",
        Category.STAKING,
        "A staking deal period by period: what the player and the backer each get, and the makeup left.",
        (
            Argument("results", Kind.NUMBERS, "Each period's profit or loss, in order.", "money"),
            Argument(
                "player_share",
                Kind.PROBABILITY,
                "The player's share of profits; 50% if left out.",
                "",
                True,
                0.5,
            ),
            Argument(
                "opening_makeup", Kind.NUMBER, "Makeup carried in, as a positive amount.", "money", True, 0
            ),
            MARKUP._replace(
                help="1.2 for 20% over face value; 1, no markup, if left out.", optional=True, default=1
            ),
            Argument(
                "costs", Kind.NUMBERS, "Each period's buy-ins; needed only with a markup.", "money", True
            ),
        ),
        makeup_table,
        Example(
            ([-200, -200, 1300, 150, -200],),
            [
                _HEADER,
                [-200, 0, -200, 200],
                [-200, 0, -200, 400],
                [1300, 450, 850, 0],
                [150, 75, 75, 0],
                [-200, 0, -200, 200],
            ],
            "At 50/50 the player is paid only once the losses are won back.",
        ),
        Shape.TABLE,
        notes="The backer bears every loss and is repaid before profit is split; what was paid out is never "
        "taken back. A markup on each period's costs is paid to the player at once and joins the makeup.",
    ),
)

"""Andar Bahar's main bets and side bets."""

from pokersheet_engine.draws.andar_bahar import BOOSTED_SHARE, MULTIPLIER_CHANCES, MULTIPLIERS
from pokersheet_workbooks import style
from pokersheet_workbooks.calculators.fields import (
    FINE_PERCENT,
    NOT_NEGATIVE,
    POSITIVE,
    TEXT,
    WHOLE_PERCENT,
    Column,
    Input,
    Result,
    figure,
    number,
    percent,
    whole,
)
from pokersheet_workbooks.calculators.page import Binder, Page
from pokersheet_workbooks.style import COUNT, DECIMAL

_LAST_CARD = 49  # by then one of the three matching cards has come
_BUCKET_PAYS = (2.7, 3.4, 4.3, 5.7, 8, 12, 20, 38, 105, 750)
# The first match is card k in C(51 - k, 2) of the C(51, 3) places of the three; Andar has the odd k.
_ANDAR = "=10725/COMBIN(51,3)"


def bets(binder: Binder) -> None:
    page = Page(
        binder,
        "Andar Bahar",
        "Andar Bahar: the price of each bet",
        "Cards go to Andar and Bahar in turn, Andar first, until one matches the rank of the card shown. "
        "Pays include the stake. Type your casino's figures in the yellow cells.",
        widths=(26, *[14.5] * 8),
    )
    page.verdict(
        '=IF(ABS(SUM(boost_chances)-1)>0.0005,"The chances of the boosts must add up to 100%.",'
        f'"The best main bet returns {figure("100*MAX(main_returns)", 2)}% of what you stake. Side bets '
        f"return {figure('100*MIN(side_returns)', 2)}% to {figure('100*MAX(side_returns)', 2)}%, boosts "
        'included.")'
    )
    page.panel(
        [
            Input("stake", "Stake a round", 5, POSITIVE),
            Input("rounds", "Rounds", 100, whole(1), COUNT),
            Input("boosted", "Share of side bets boosted", BOOSTED_SHARE, percent(), WHOLE_PERCENT),
        ],
        [
            Result("wagered", "Staked in all", "=stake*rounds"),
            Result(
                "boost",
                "Average boost of a side bet",
                "=IF(ABS(SUM(boost_chances)-1)>0.0005,NA(),1+boosted*(SUMPRODUCT(boosts,boost_chances)-1))",
                '"×"0.00',
            ),
            Result(
                "squared_boost",
                "Average squared boost, for the volatility",
                "=1+boosted*(SUMPRODUCT(boosts,boosts,boost_chances)-1)",
            ),
        ],
    )
    page.heading("Main bets, which are never boosted")
    page.table(
        Column("", "Side", ["Andar", "Bahar"], TEXT),
        Column("main_pays", "Pays", (1.9, 2), DECIMAL, NOT_NEGATIVE),
        Column("main_chances", "Chance", [_ANDAR, "=1-" + _ANDAR[1:]], FINE_PERCENT),
        Column("main_returns", "Return", "=@main_pays*@main_chances", FINE_PERCENT),
        Column("", "House edge", "=1-@main_returns", FINE_PERCENT),
        Column("", "Volatility (SD in stakes)", "=@main_pays*SQRT(@main_chances*(1-@main_chances))"),
        Column("", "Average loss", "=(1-@main_returns)*wagered"),
    )
    page.heading("Side bets on the number of cards dealt")
    spans = [(first, min(first + 4, _LAST_CARD)) for first in range(1, _LAST_CARD, 5)]
    chances = [
        f"=(COMBIN({52 - first},3)"
        + (f"-COMBIN({51 - last},3)" if last < _LAST_CARD else "")
        + ")/COMBIN(51,3)"
        for first, last in spans
    ]
    top = page.table(
        Column("", "Cards", [f"{first} to {last}" for first, last in spans], TEXT),
        Column("side_pays", "Pays", _BUCKET_PAYS, DECIMAL, NOT_NEGATIVE),
        Column("side_chances", "Chance", chances, "0.000%"),
        Column("side_returns", "Return", "=@unboosted*boost", FINE_PERCENT),
        Column("", "House edge", "=1-@side_returns", FINE_PERCENT),
        Column(
            "", "Volatility (SD in stakes)", "=SQRT(@side_chances*@side_pays^2*squared_boost-@side_returns^2)"
        ),
        Column("", "Average loss", "=(1-@side_returns)*wagered"),
        Column("unboosted", "Return with no boosts", "=@side_pays*@side_chances", FINE_PERCENT),
        Column("", "Wins one round in", "=1/@side_chances", "#,##0.0"),
    )
    page.colour((top, 4, page.row - 1, 4), "@=MAX(side_returns)", bg_color=style.PALE_TEAL)
    page.heading("Boosts")
    page.table(
        Column("boosts", "Multiplier", MULTIPLIERS, '"×"General', number(1, 1000)),
        Column("boost_chances", "Chance, if boosted", MULTIPLIER_CHANCES, WHOLE_PERCENT, percent()),
    )

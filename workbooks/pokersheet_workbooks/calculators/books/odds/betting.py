"""Bet sizes, bluffing and defence, and the solved toy games."""

from pokersheet_workbooks.calculators.fields import (
    POSITIVE,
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
from pokersheet_workbooks.style import COUNT, ONE_DECIMAL, PERCENT, SIGNED


def betting(binder: Binder) -> None:
    page = Page(
        binder,
        "Betting",
        "Sizes, bluffs and defence",
        "The pot is what lay there before the bet. The value of a bet is measured against giving the pot up, "
        "with no more betting after a call.",
    )
    page.verdict(
        f'="A pure bluff of this size must work {figure("100*alpha", 1)}% of the time, so your opponent must '
        f'continue with {figure("100*(1-alpha)", 1)}% of their hands to stop you betting any two cards."'
    )
    page.define("if_called", "=equity*(pot+2*bet)-bet")
    page.panel(
        [
            Input("pot", "Pot", 100, POSITIVE),
            Input("bet", "Your bet", 75, POSITIVE),
            Input("folds", "How often they fold", 0.4, percent(), PERCENT),
            Input("equity", "Your equity when called", 0.2, percent(), PERCENT),
        ],
        [
            Result("alpha", "Folds that a pure bluff needs", "=bet/(pot+bet)", PERCENT),
            Result(
                "", "Folds needed with your equity", "=MAX(0,-if_called)/(pot+MAX(0,-if_called))", PERCENT
            ),
            Result("", "Value of the bet", "=folds*pot+(1-folds)*if_called", SIGNED),
            Result("", "Bluffs in a balanced river range", "=bet/(pot+2*bet)", PERCENT),
        ],
    )
    page.panel(
        [
            Input("stack", "Effective stack", 650, POSITIVE),
            Input("streets", "Streets left", 3, whole(1, 4), COUNT),
        ],
        [
            Result("", "Stack-to-pot ratio", "=stack/pot", ONE_DECIMAL),
            Result(
                "even_bet",
                "Share of the pot to bet on each street",
                "=((1+2*stack/pot)^(1/streets)-1)/2",
                PERCENT,
            ),
            Result("", "The first of those bets", "=even_bet*pot"),
        ],
        ("Getting all-in by equal bets", "Results"),
    )
    page.heading("By size of bet")
    page.table(
        Column("", "Bet (share of pot)", (0.25, 1 / 3, 0.5, 2 / 3, 0.75, 1, 1.5, 2, 3), WHOLE_PERCENT),
        Column("amount", "Into your pot", "=@first*pot"),
        Column("", "Pot if called", "=pot+2*@amount"),
        Column("needs", "Folds that a bluff needs", "=@first/(1+@first)", PERCENT),
        Column("", "Minimum defence", "=1-@needs", PERCENT),
        Column("asked", "Equity a caller needs", "=@first/(1+2*@first)", PERCENT),
        Column("", "Caller's pot odds", "=1/@asked-1", '0.0" to 1"'),
        Column("", "Bluffs in a balanced range", "=@asked", PERCENT),
        Column("", "Value bets for each bluff", "=1/@needs", ONE_DECIMAL),
    )


def toy_games(binder: Binder) -> None:
    page = Page(
        binder,
        "Toy games",
        "Three solved games",
        "In each, one player may bet once and the other may only call or fold. They show why bluffing and "
        "calling frequencies follow from the size of the pot.",
    )
    page.verdict(
        f'="The pot is {figure("pot", 1)} times the bet: make {figure("alpha", 2)} bluffs for each value '
        'bet."'
    )
    page.panel(
        [
            Input("pot", "Pot, counted in bets", 2, number(1.01, 100)),
            Input("nuts", "Bettor's share of sure winners", 0.5, percent(0.01, 0.99), PERCENT),
        ],
        [Result("alpha", "Bluffs for each value bet", "=1/(pot+1)", "0.000")],
    )
    page.define("spare", "=nuts*alpha<=1-nuts")
    games = (
        (
            "The clairvoyant game",
            "The bettor holds a sure winner or a sure loser, and knows which.",
            {
                "Losing hands that bluff": "=IF(spare,nuts*alpha/(1-nuts),1)",
                "Bets that are called": "=IF(spare,1-alpha,0)",
                "Bettor's share of the pot": "=IF(spare,nuts*(1+alpha),1)",
            },
        ),
        (
            "Ace, king, queen",
            "Each player is dealt one of three cards. The ace always bets and calls; the king never bets.",
            {"The queen bluffs": "=alpha", "The king calls": "=(pot-1)/(pot+1)"},
        ),
        (
            "The [0, 1] game",
            "Each player is dealt a random number. The best hands bet for value and the very worst bluff.",
            {
                "Hands that call": "=calls",
                "Hands that bet for value": "=calls/2",
                "Hands that bluff": "=alpha*calls/2",
            },
        ),
    )
    page.define("calls", "=2*(1-alpha)/((1+alpha)*(2-alpha))")
    for title, rules, plays in games:
        page.heading(title)
        page.note(rules)
        for row, (label, formula) in zip(page.reserve(len(plays)), plays.items(), strict=True):
            page.write(row, 1, 1, label, page.formats("cell", indent=1))
            page.write(
                row, 2, 2, formula, page.formats("result", num_format=PERCENT, align="right", indent=1)
            )

"""What to play: the ladder of cash stakes, tournaments, and Kelly's share of a bankroll."""

from pokersheet_workbooks import style
from pokersheet_workbooks.calculators.books.bankroll.cash import (
    NEVER,
    RISK_RULE,
    SHADES,
    bankroll_formula,
    ruin_formula,
    shade_risks,
)
from pokersheet_workbooks.calculators.fields import (
    NOT_NEGATIVE,
    POSITIVE,
    SIGNED_COUNT,
    TEXT,
    WHOLE_PERCENT,
    Column,
    Input,
    Result,
    figure,
    normal,
    number,
    percent,
    quantile,
    share,
    text,
    whole,
)
from pokersheet_workbooks.calculators.page import Binder, Page
from pokersheet_workbooks.style import CHANCE, COUNT, DECIMAL, ONE_DECIMAL, PERCENT, SIGNED_PERCENT

_ROIS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5)


def ladder(binder: Binder) -> None:
    page = Page(
        binder,
        "Ladder",
        "The ladder of stakes",
        "List your stakes from the lowest up, each with the win rate you believe you have there: a rate "
        "measured at one stake seldom holds at the next. The bankroll and risk come from the Cash sheet.",
        shared=True,
    )
    page.verdict(
        '=IF(up_rule<down_rule,"The rule for moving up must ask for at least as many buy-ins as the one for '
        'moving down.",IF(rung=0,"No stake on the ladder is both beaten and within your bankroll.",'
        f'"Your rule allows "&INDEX(stake_names,rung)&". Leave it if the bankroll falls below '
        f'{figure("INDEX(leave_below,rung)")}."))'
    )
    page.panel(
        [
            Input("up_rule", "Buy-ins needed to move up to a stake", 40, number(1, 1000), COUNT),
            Input("down_rule", "Buy-ins below which you leave it", 25, number(1, 1000), COUNT),
        ],
        [
            Result("", "Bankroll", "=bankroll", COUNT),
            Result(
                "rung",
                "Highest stake you may move up to (line in the table)",
                "=MAX(rungs)",
                COUNT,
            ),
        ],
        ("Your rule", "Results"),
    )
    page.heading("Your stakes")

    def if_used(formula: str) -> str:
        return f'=IF(COUNT(@stake_blinds,@stake_rates,@stake_sds)<3,"",{formula})'

    blinds = (0.05, 0.1, 0.25, 0.5, 1, 2, 5)
    header = page.row
    top = page.table(
        Column("stake_names", "Stake", [f"NL{100 * blind:g}" for blind in blinds], TEXT, text("Any name.")),
        Column("stake_blinds", "Big blind", blinds, DECIMAL, POSITIVE),
        Column("stake_rates", "Win rate (bb/100)", (9, 8, 6, 5, 3, 2, 1), ONE_DECIMAL, number(-200, 200)),
        Column("stake_sds", "SD (bb/100)", [90] * len(blinds), COUNT, number(1, 1000)),
        Column("held", "Buy-ins held", if_used("bankroll/(100*@stake_blinds)"), ONE_DECIMAL),
        Column("", "Move up to it at", if_used("up_rule*100*@stake_blinds"), COUNT),
        Column("leave_below", "Leave it below", if_used("down_rule*100*@stake_blinds"), COUNT),
        Column(
            "", "Ruin, never moving", if_used(ruin_formula("@stake_rates", "@stake_sds", "100*@held")), CHANCE
        ),
        Column(
            "standing",
            "By your rule",
            if_used(
                'IF(@stake_rates<=0,"Not beaten",IF(ROUND(@held,9)>=up_rule,"Play",'
                'IF(ROUND(@held,9)>=down_rule,"Stay if there","Too high")))'
            ),
            TEXT,
        ),
        rows=10,
    )
    shade_risks(page, (top, 8, page.row - 1, 8), "risk")
    page.colour((top, 9, page.row - 1, 9), '@="Play"', font_color=style.TEAL, bold=True)
    page.note(
        "SD is the standard deviation. Stay if there: you need not leave this stake, but may not move up to "
        f"it. {SHADES}"
    )
    page.row = header
    page.table(
        Column("rungs", "Rung", '=IF(INDEX(standing,@n)="Play",@n,0)', COUNT), rows=10, left=page.last + 2
    )
    page.sheet.set_column(page.last + 2, page.last + 2, None, None, {"hidden": True})


def tournaments(binder: Binder) -> None:
    page = Page(
        binder,
        "Tournaments",
        "Tournament bankroll",
        "The normal formulas, with your ROI taken as true. Tournament results are lopsided, so these are "
        "rough for large fields and short runs: the Swings sheet works from the payouts themselves.",
    )
    page.verdict(
        '=IF(roi<=0,"You are not winning at this ROI: played long enough, any bankroll is lost.",'
        f'"Your {figure("entries")} buy-ins carry a risk of ruin of about {share("event_ruin")}. The risk '
        f'you accept takes about {figure("entries_needed")} buy-ins.")'
    )
    spread = "event_sd*SQRT(events)"
    page.panel(
        [
            Input("roi", "ROI", 0.2, percent(-1, 5), PERCENT),
            Input("event_sd", "Standard deviation (buy-ins)", 6, number(0.1, 200), ONE_DECIMAL),
            Input("entry", "Average buy-in, with fee", 22, POSITIVE),
            Input("event_bankroll", "Bankroll (money)", 5000, NOT_NEGATIVE, COUNT),
            Input("event_risk", "Risk of ruin you accept", 0.05, RISK_RULE, PERCENT),
            Input("events", "Tournaments you will play", 1500, whole(1), COUNT),
        ],
        [
            Result("entries", "Buy-ins held", "=event_bankroll/entry", COUNT),
            Result("event_ruin", "Risk of ruin", "=" + ruin_formula("roi", "event_sd", "entries"), CHANCE),
            Result(
                "entries_needed",
                "Buy-ins for your risk",
                "=" + bankroll_formula("roi", "event_sd", "event_risk"),
                COUNT,
            ),
            Result("", "Bankroll for your risk", f"=IF(roi<=0,{NEVER},entries_needed*entry)", COUNT),
            Result("", "Expected profit", "=roi*events*entry", SIGNED_COUNT),
            Result(
                "",
                "Unlucky result (1 in 20)",
                f"=MAX(-events,roi*events+{quantile('0.05')}*{spread})*entry",
                SIGNED_COUNT,
            ),
            Result("", "Chance of being behind at the end", "=" + normal(f"-roi*events/({spread})"), CHANCE),
        ],
    )
    page.heading("Buy-ins needed for the risk you accept")
    page.note(
        "The standard deviation (SD) is about 1 buy-in heads-up, 1.5 at one table, 3 to 5 in larger "
        "sit-and-gos, 6 to 8 in small tournaments and over 10 in large fields."
    )
    page.table(
        Column("", "True ROI", _ROIS, WHOLE_PERCENT),
        *(
            Column("", f"SD {sd}", f"=ROUNDUP(-LN(event_risk)*{sd}^2/(2*@first),0)", COUNT)
            for sd in (1, 1.5, 3, 4, 6, 8, 10, 14)
        ),
    )
    page.heading("Risk of ruin by buy-ins held")
    page.note(f"At your standard deviation. {SHADES}")
    top = page.table(
        Column("", "True ROI", _ROIS, WHOLE_PERCENT),
        *(
            Column("", f"{held} buy-ins", "=" + ruin_formula("@first", "event_sd", str(held)), CHANCE)
            for held in (25, 50, 100, 150, 200, 300, 500, 1000)
        ),
    )
    shade_risks(page, (top, 2, page.row - 1, page.last), "event_risk")


def kelly(binder: Binder) -> None:
    page = Page(
        binder,
        "Kelly",
        "How much to stake on one bet",
        "Kelly's stake makes a bankroll grow fastest over many such bets. An edge is easily overrated, and "
        "half of the stake keeps about three quarters of the growth.",
    )
    page.verdict(
        '=IF(fraction=0,"This bet has no edge: stake nothing.",'
        f'"Kelly stakes {figure("100*fraction", 1)}% of the bankroll, which is '
        f'{figure("fraction*purse", 2)}. Half Kelly is {figure("fraction*purse/2", 2)}.")'
    )
    page.panel(
        [
            Input("win_chance", "Chance of winning", 0.55, percent(0.0001, 0.9999), PERCENT),
            Input("odds", "Odds paid (to 1)", 1, POSITIVE),
            Input("purse", "Bankroll (money)", 2000, NOT_NEGATIVE, COUNT),
        ],
        [
            Result(
                "edge",
                "Edge, for each unit staked",
                "=ROUND(win_chance*odds-(1-win_chance),12)",
                SIGNED_PERCENT,
            ),
            Result("fraction", "Kelly's share of the bankroll", "=MAX(0,edge/odds)", PERCENT),
            Result("", "Chance needed to break even", "=1/(1+odds)", PERCENT),
        ],
    )
    page.heading("Growth against the size of the stake")
    picture = page.reserve(11)
    multiples = [quarter / 4 for quarter in range(11)]
    growth = "win_chance*LN(1+odds*@staked)+(1-win_chance)*LN(1-@staked)"
    top = page.table(
        Column("", "Times Kelly's stake", multiples),
        Column("staked", "Share of bankroll", "=@first*fraction", PERCENT),
        Column("", "Stake", "=@staked*purse"),
        Column(
            "", "Typical growth a bet", f'=IF(@staked>=1,"Ruin",EXP({growth})-1)', "+0.000%;-0.000%;0.000%"
        ),
        Column("", "Typical after 100 bets", f"=IF(@staked>=1,0,purse*EXP(100*({growth})))", COUNT),
    )
    chart = page.workbook.add_chart({"type": "column"})
    chart.add_series(page.series(top, len(multiples), 4) | {"fill": {"color": style.TEAL}, "gap": 60})
    chart.set_x_axis(style.axis("Times Kelly's stake", DECIMAL))
    chart.set_y_axis(style.axis("Typical growth a bet", "0.0%", grid=True))
    page.chart(chart, picture, "Growth of the bankroll at each size of stake", legend=False)

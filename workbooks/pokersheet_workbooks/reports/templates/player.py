"""The template of a player's report."""

from functools import cache

from pokersheet_workbooks import style
from pokersheet_workbooks.reports import tables
from pokersheet_workbooks.reports.tables import Table
from pokersheet_workbooks.reports.templates import bankroll, charts, lists, summary
from pokersheet_workbooks.reports.templates.page import Draft, Page, Template

_BY_CHANCE = "Among many rows, some look like winners or losers by chance alone: trust the large ones."


@cache
def player_template() -> Template:
    draft = Draft()
    pages = [
        Page(draft, "Summary", summary.WIDTHS, landscape=False),
        Page(draft, "Cash", lists.RATE_WIDTHS),
        Page(draft, "Hands", (26, *[11] * 13), landscape=False),
        Page(draft, "Tournaments", (24, 10, 9, 13, 13, *[10] * 5, 15, *[10] * 6)),
        Page(draft, "Bankroll", bankroll.WIDTHS, landscape=False),
        Page(draft, "Variance", (30, 100), landscape=False),
        Page(draft, "Staking", lists.STAKING_WIDTHS),
        Page(draft, "Players", lists.RATE_WIDTHS),
        Page(draft, "Sessions", (18, 24, 22, 22, 10, 10, 14, 12, 20)),
        Page(draft, "Tournament log", (18, 18, 52, 10, 11, 12, 13, 13, 12)),
        Page(draft, "Import", lists.IMPORT_WIDTHS),
        Page(draft, "Chart data", [14] * 9),
    ]
    sheets = {page.title: page for page in pages}
    _chart_data(sheets["Chart data"])
    summary.summary_sheet(sheets["Summary"])
    _cash(sheets["Cash"])
    _hands(sheets["Hands"])
    _tournaments(sheets["Tournaments"])
    bankroll.bankroll_sheet(sheets["Bankroll"])
    _variance(sheets["Variance"])
    _staking(sheets["Staking"])
    lists.list_sheet(sheets["Players"], tables.PLAYERS)
    lists.list_sheet(sheets["Sessions"], tables.SESSIONS)
    lists.list_sheet(sheets["Tournament log"], tables.TOURNAMENT_LOG)
    lists.import_sheet(sheets["Import"])
    return draft.finish()


def _chart_data(page: Page) -> None:
    page.sheet.hide()
    for table in (tables.CASH_FAN, tables.TOURNAMENT_FAN):
        page.table(table, charts.fan_columns(table))
    for table in (tables.GRAPH, tables.TOURNAMENT_GRAPH, tables.HANDS_GRAPH):
        page.table(table)


def _optional(page: Page, table: Table, heading: str, note: str | None = None) -> None:
    with page.section(table.name):
        page.heading(heading, note)
        page.table(table)


def _cash(page: Page) -> None:
    page.top("Cash games", f"Low and High bound the true rate at the report's confidence. {_BY_CHANCE}")
    _optional(page, tables.CASH, "Overall")
    for group, table in tables.CASH_BY.items():
        _optional(page, table, f"By {group.lower()}")


def _hands(page: Page) -> None:
    page.top(
        "What your hands show",
        "A rate with no Low and High beside it rests on too few hands to mean anything.",
    )
    with page.section(tables.HANDS_GRAPH.name):
        page.marked_line("pk_hands_note", "What the graph of hands shows", "note")
        lines = {"Result": style.NAVY, "All-in adjusted": style.AMBER}
        lines |= {"With showdown": style.TEAL, "Without showdown": style.RED}
        page.chart(
            charts.running_total(page.draft, tables.HANDS_GRAPH, lines, "Hands"), "Hands graph", legend=True
        )
    _optional(
        page,
        tables.HAND_PARTS,
        "Luck, showdowns and rake",
        "All-in adjusted replaces each all-in's result by its fair share, which removes some "
        "luck but not all. "
        "Rake is your share of each pot's fees, in proportion to what you put in.",
    )
    _optional(
        page,
        tables.POSITIONS,
        "By position",
        "Early, middle, cut-off, button, small blind and big blind. Everyone loses from the blinds.",
    )
    _optional(page, tables.HABITS, "Before the flop")
    with page.section(tables.GRID_WON.name):
        page.heading(
            "Big blinds won by starting hand",
            "Hold'em only. Suited hands lie above the diagonal of pairs, and offsuit hands below it. "
            "A single cell is mostly luck until the hand has been dealt thousands of times.",
        )
        row = page.row + 1
        page.table(tables.GRID_WON)
        colours = {"min_color": "#E8A9A3", "mid_color": style.WHITE, "max_color": "#7FBFB8"}
        scale = {"type": "3_color_scale", "mid_type": "num", "mid_value": 0, **colours}
        page.sheet.conditional_format(row, 1, row, len(tables.RANKS), scale)
        page.heading("Times dealt")
        page.table(tables.GRID_DEALT)


def _tournaments(page: Page) -> None:
    page.top(
        "Tournaments",
        "Total ROI is profit over cost; average ROI gives every tournament the same weight. In "
        "the money (ITM) "
        "counts any prize or bounty. Intervals reach further up than down, as big scores are rare. "
        + _BY_CHANCE,
    )
    _optional(page, tables.TOURNAMENTS, "Overall")
    with page.section(tables.TOURNAMENT_GRAPH.name):
        page.marked_line("pk_tournament_graph_title", "What the graph of tournaments shows", "heading", 30)
        chart = charts.running_total(
            page.draft, tables.TOURNAMENT_GRAPH, {"Result": style.NAVY}, "Tournaments"
        )
        page.chart(chart, "Tournament results")
    for group, table in tables.TOURNAMENTS_BY.items():
        _optional(page, table, f"By {group.lower()}")


def _variance(page: Page) -> None:
    page.top(
        "What luck can do",
        "The dark band holds 70% of possible years and the light one 95%; the line is the middle one. "
        "The bands allow for the doubt about your true rate.",
    )
    for kind, table, title in (
        ("cash", tables.CASH_FAN, "Cash games"),
        ("tournament", tables.TOURNAMENT_FAN, "Tournaments"),
    ):
        with page.section(table.name):
            page.heading(f"{title}: the next year")
            page.chart(charts.fan(page.draft, table), f"{title}: the spread of next year's result")
            for key, label in (
                ("year", "In a year"),
                ("downswing", "Your worst downswing"),
                ("proof", "Proof"),
            ):
                page.put(0, 0, label, "paragraph", bold=True)
                page.name(f"pk_{kind}_{key}", page.put(1, 1, None, "paragraph"), f"{title}: {label.lower()}")
                page.advance(34)


def _staking(page: Page) -> None:
    page.top("Staking")
    with page.section(tables.STAKING.name):
        page.marked_line("pk_staking_terms", "The terms of the deal", "paragraph")
        lists.settlement_note(page)
        page.table(tables.STAKING)

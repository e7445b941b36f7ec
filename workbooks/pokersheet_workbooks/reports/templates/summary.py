"""The first sheet: the verdict in a sentence, a few headline numbers and one graph."""

from typing import Any

from pokersheet_workbooks import style
from pokersheet_workbooks.reports import tables
from pokersheet_workbooks.reports.templates import charts
from pokersheet_workbooks.reports.templates.page import Page

WIDTHS = (14, 18, 10, 12, 13, 12, 12, 12, 12, 12, 11, 15)
_TILES = (
    ("net", "Result of play", style.SIGNED, 0, 1),
    ("size", "Play measured", style.ONE_DECIMAL, 2, 3),
    ("rate", "Win rate", style.SIGNED, 4, 6),
    ("sd", "Standard deviation", style.DECIMAL, 7, 9),
    ("chance", "Chance that you win", style.CHANCE, 10, 11),
)
_BANNERS = (("Winning", style.TEAL), ("Losing", style.RED), ("Not proven", style.AMBER))


def summary_sheet(page: Page) -> None:
    page.marked_line("pk_title", "The report's title, with the player's name", "title", 34)
    page.marked_line("pk_period", "The dates that the results span", "note")
    _verdict(page)
    _tiles(page)
    page.heading("What your bankroll can afford")
    for kind, label in (("cash", "Cash games"), ("tournament", "Tournaments")):
        with page.section(f"pk_{kind}_basis"):
            page.put(0, 0, label, "paragraph", bold=True)
            page.put(1, 8, f"={kind}_advice", "paragraph")
            page.put(
                9,
                10,
                f'=IF(ISNUMBER({kind}_ruin),"Risk of ruin at the stakes you play now","")',
                "note",
                align="right",
            )
            ruin = f'=IF(ISNUMBER({kind}_ruin),{kind}_ruin,"")'
            page.put(11, 11, ruin, "paragraph", num_format=style.CHANCE, bold=True, align="right")
            page.advance(48)
    page.marked_line("pk_graph_title", "What the results graph shows", "heading", 22)
    with page.section(tables.GRAPH.name):
        page.chart(
            charts.running_total(page.draft, tables.GRAPH, {"Result": style.NAVY}, None), "Results graph"
        )
    with page.section("pk_adjusted_rate"):
        lines = {"Result": style.NAVY, "All-in adjusted": style.AMBER}
        page.chart(
            charts.running_total(page.draft, tables.HANDS_GRAPH, lines, None), "Results graph", legend=True
        )
        about = "The all-in adjusted rate in a sentence, where hands are the main game"
        page.marked_line("pk_adjusted_rate", about, "note")
    with page.section("pk_notes"):
        page.heading("Before you rely on this")
        page.marked_line("pk_notes", "What was left out or assumed", "paragraph")
    page.heading(
        "Everything measured",
        "Low and High bound the true rate. SD, the standard deviation, is the size of a usual swing over one "
        "period of the rate. bb/100 is big blinds won in 100 hands; ROI is profit as a share of buy-ins.",
    )
    page.table(tables.RATES)
    page.heading("Totals by year", "Rakeback, expenses and shares sold are never part of a win rate.")
    page.table(tables.YEARS)


def _verdict(page: Page) -> None:
    look = {"font_size": 16, "bold": True, "font_color": style.WHITE, "bg_color": style.MUTED, "indent": 1}
    workings = page.last + 1
    page.sheet.set_column(workings, workings + 2, 12, None, {"hidden": True})
    page.name(
        "pk_standing", page.put(workings, workings, None), "Winning, Losing, Not proven or Too little play"
    )
    for offset, end in enumerate(("low", "high"), 1):
        page.name(
            f"pk_{end}", page.put(workings + offset, workings + offset, None), f"The main rate's {end} end"
        )
    for standing, colour in _BANNERS:
        banner = page.draft.workbook.add_format({"bg_color": colour})
        rule = {"type": "formula", "criteria": f'=pk_standing="{standing}"', "format": banner}
        page.sheet.conditional_format(page.row, 0, page.row, page.last, rule)
    page.marked_line("pk_verdict", "The verdict in a sentence", "body", 38, text_wrap=True, **look)
    page.advance(6)
    page.marked_line("pk_verdict_detail", "The figures behind the verdict", "paragraph", 34)
    page.advance(6)


def _tiles(page: Page) -> None:
    tile: dict[str, Any] = {
        "bg_color": style.PANEL,
        "align": "center",
        "left": 5,
        "right": 5,
        "border_color": style.WHITE,
    }
    small = {"font_size": 10, "font_color": style.MUTED, **tile}
    for _, label, _, first, last in _TILES:
        page.put(first, last, label, **small, valign="bottom")
    page.advance(22)
    for key, label, number_format, first, last in _TILES:
        look = {"font_size": 20, "bold": True, "font_color": style.NAVY, "shrink": True, **tile}
        address = page.put(first, last, None, num_format=number_format, **look)
        page.name(f"pk_{key}", address, f"The main game: {label.lower()}")
        if key == "size":
            whole = page.draft.workbook.add_format({"num_format": style.COUNT})
            rule = {"type": "formula", "criteria": f"={address}=INT({address})", "format": whole}
            page.sheet.conditional_format(page.row, first, page.row, last, rule)
    page.advance(32)
    for key, _, _, first, last in _TILES:
        address = page.put(first, last, None, **small, valign="top", text_wrap=True)
        page.name(f"pk_{key}_note", address, f"The unit or meaning of pk_{key}")
    page.advance(22)

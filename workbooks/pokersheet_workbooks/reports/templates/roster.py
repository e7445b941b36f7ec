"""The template of a coach's roster."""

from functools import cache

from pokersheet_workbooks.reports import tables
from pokersheet_workbooks.reports.templates import charts, lists
from pokersheet_workbooks.reports.templates.page import Draft, Page, Template


@cache
def roster_template() -> Template:
    draft = Draft()
    roster = Page(draft, "Roster", lists.RATE_WIDTHS)
    roster.marked_line("pk_title", "The roster's title", "title", 34)
    roster.marked_line(
        "pk_verdict", "The class in a sentence", "result", 32, font_size=13, indent=1, text_wrap=True
    )
    roster.heading(
        "Students",
        "Low and High bound the true rate. SD is the size of a usual swing. An ROI is in per cent.",
    )
    roster.table(tables.STUDENTS)
    with roster.section(tables.FLAGS.name):
        roster.marked_line("pk_flags_note", "How many students are flagged", "paragraph")
    _flags(Page(draft, "Flags", (24, 120)))
    _ranking(Page(draft, "Ranking", (26, *[16] * 6), landscape=False))

    progress = Page(draft, "Progress", (24, 17, 12, *[11] * 8, 16))
    progress.top(
        "Since coaching began",
        "Low and High bound the true change. Students often seek coaching after a bad run, and bad runs end "
        "by themselves, so a rise need not be the coaching's doing.",
    )
    progress.table(tables.CHANGES)

    backing = Page(draft, "Backing", (24, *lists.STAKING_WIDTHS))
    backing.top("Backing")
    lists.settlement_note(backing)
    backing.marked_line("pk_terms", "The terms of each deal", "paragraph")
    backing.advance(6)
    backing.table(tables.BACKING)
    lists.import_sheet(Page(draft, "Import", lists.IMPORT_WIDTHS))
    return draft.finish()


def _flags(page: Page) -> None:
    page.top("Needs attention")
    page.table(tables.FLAGS)


def _ranking(page: Page) -> None:
    page.top(
        "Ranking",
        "A small sample is mostly luck, so the best estimate pulls each rate toward the group's, "
        "the more so the "
        "less the student has played. Students with too little play for an interval are not ranked. In each "
        "chart the dot is the measured rate, the bar its interval, and the diamond the best estimate.",
    )
    page.sheet.set_column(page.last + 1, page.last + 2, 12, None, {"hidden": True})
    page.marked_line("pk_unranked", "The students who are not ranked", "note")
    for key, table in tables.RANKINGS.items():
        with page.section(table.name):
            page.marked_line(f"{table.name}_title", f"The heading of the ranking by {key}", "heading", 30)
            page.table(table, charts.ranking_columns(table))
            page.chart(charts.rates_with_error_bars(page.draft, table), table.about, rows=13)

from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokersheet
from pokersheet_pipeline.frames import SESSIONS, TOURNAMENTS, from_records
from pokersheet_pipeline.reconcile.results import unique_sessions, unique_tournaments
from support.play import heads_up, history, write

EVENING = datetime(2025, 3, 14, 20)


def doubts(read):
    return " ".join(read.problems.filter(severity="doubted")["reason"])


def test_overlapping_histories_count_once(tmp_path):
    read = pokersheet.read(
        history(tmp_path / "a.txt", range(1, 9), EVENING), history(tmp_path / "b.txt", range(5, 13), EVENING)
    )
    assert (read.hands.height, read.hands["net"].sum()) == (12, Decimal("1.50"))
    assert read.files["duplicates"].to_list() == [0, 4]


def test_one_hand_with_two_results_is_doubted(tmp_path):
    paths = [write(tmp_path / f"{n}.txt", heads_up(7, EVENING, won)) for n, won in enumerate((True, False))]
    read = pokersheet.read(*paths)
    assert read.hands["net"].to_list() == [Decimal("0.25")]
    assert "another result" in doubts(read)


def test_two_heroes_of_one_hand_both_stay_heroes(tmp_path):
    text = heads_up(7, EVENING, True)
    paths = (
        write(tmp_path / "a.txt", text),
        write(tmp_path / "b.txt", text.replace("Dealt to Mira", "Dealt to Otto")),
    )
    assert pokersheet.read(*paths, all_players=True).hands["is_hero"].to_list() == [True, True]


def test_a_table_of_hands_beside_their_histories(tmp_path):
    table = write(
        tmp_path / "t.csv",
        "Hand ID,Date,Big Blind,Won",
        "1,2025-03-14 20:01,0.5,0.25",
        "99,2025-03-15 20:01,0.5,3",
    )
    read = pokersheet.read(table, history(tmp_path / "a.txt", [1, 2], EVENING))
    assert sorted(read.hands["hand_id"]) == ["1", "2", "99"]


@given(st.lists(st.tuples(st.integers(1, 3), st.integers(-2, 2)), min_size=1, max_size=12), st.data())
def test_any_part_of_a_sheet_beside_the_whole_adds_nothing(rows, data):
    part = [row for row in rows if data.draw(st.booleans())]
    files = data.draw(st.permutations([("whole", rows), ("part", part), ("again", rows)]))
    records = [
        {"source": name, "line": line, "started_at": datetime(2025, 3, day), "net": Decimal(net)}
        for name, held in files
        for line, (day, net) in enumerate(held)
    ]
    kept = unique_sessions(from_records(records, SESSIONS)).kept
    assert sorted((when.day, net) for when, net in kept.select("started_at", "net").iter_rows()) == sorted(
        rows
    )


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        (
            ["Date,Venue,Profit", "2025-03-14,North,-100"],
            ["Date,Venue,Profit", "2025-03-14,South,-100"],
            -200,
        ),
        (["Date,Venue,Profit", "2025-03-14,North,-100"], ["Datum;Gewinn", "14.03.2025;-100,00 €"], -100),
        (["Hours,Profit", "2,-100", "3,40"], ["Hours,Profit", "2,-100", "4,70"], -90),
        (["Hours,Profit", "2,-100", "3,40"], ["Hours,Profit", "2,-100", "3,40", "4,70"], 10),
    ],
    ids=["other venue", "saved again", "undated coincidence", "undated and grown"],
)
def test_rows_of_two_sheets(tmp_path, first, second, total):
    assert (
        pokersheet.read(write(tmp_path / "a.csv", *first), write(tmp_path / "b.csv", *second))
        .sessions["net"]
        .sum()
        == total
    )


def test_two_versions_of_a_sheet_are_pointed_out(tmp_path):
    old = write(tmp_path / "a.csv", "Date,Profit", "2025-03-14,10", "2025-03-15,20")
    new = write(tmp_path / "b.csv", "Date,Profit", "2025-03-14,10", "2025-03-15,200")
    assert "may be a correction of line 3" in doubts(pokersheet.read(old, new))


def test_a_tournament_from_two_sources_takes_the_fuller_account():
    event = {"site": "GGPoker", "tournament_id": "55", "cost": Decimal(11), "line": 1}
    outcome = unique_tournaments(
        from_records(
            [
                event
                | {"source": "a", "player": "Mira", "prize": Decimal(0), "net": Decimal(-11), "entrants": 90},
                event | {"source": "b", "player": "Hero", "prize": Decimal(5), "net": Decimal(-6)},
                event | {"source": "b", "player": "Hero", "net": Decimal(-11), "site": "PokerStars"},
            ],
            TOURNAMENTS,
        )
    )
    assert outcome.kept.select("player", "net", "entrants").rows() == [("Mira", -6, 90), ("Hero", -11, None)]
    assert "nets -11.00 here but -6.00" in outcome.problems[0].reason


@pytest.mark.parametrize(
    ("row", "counted", "doubt"),
    [
        ("2025-03-14 20:00,PokerStars,1,1.00", False, ""),
        ("2025-03-14,,1,1.00", False, ""),
        ("2025-03-15 02:00,Stars,1,1.00", False, ""),
        ("2025-03-14,PokerStars,1,7.50", False, "is not counted"),
        ("2025-03-14,,1,7.50", True, "may be the same play"),
        ("2025-03-14,Casino Nord,1,1.00", True, ""),
        ("2025-03-20,PokerStars,1,1.00", True, ""),
    ],
    ids=["same", "date only", "other zone", "differs", "unsure", "live", "other day"],
)
def test_a_session_row_beside_hands(tmp_path, row, counted, doubt):
    sheet = write(tmp_path / "log.csv", "Date,Venue,Hours,Profit", row)
    read = pokersheet.read(sheet, history(tmp_path / "a.txt", range(1, 9), EVENING))
    assert (read.hands["net"].sum(), read.sessions.height) == (1, counted)
    assert doubt in doubts(read) if doubt else not doubts(read)

import shutil
import subprocess
import sys
from datetime import datetime

import duckdb
import polars as pl
import pytest

import pokersheet
from pokersheet_pipeline.store import connection
from pokersheet_pipeline.store.loading import stored_records
from support.commands import run, succeed
from support.play import heads_up, history, write

EVENING = datetime(2025, 3, 14, 20)
LOG = [
    "Date,Venue,Profit",
    "2025-02-13,North,10",
    "2025-02-14,North,20",
    "2025-02-14,North,20",
    "2025-02-20,South,40",
]


@pytest.fixture
def store(tmp_path):
    return tmp_path / "it's mine" / "città.duckdb"


def add(store, *paths):
    done = succeed("import", *paths, "--store", store)
    return done.out + done.err


def held(store):
    """The number of hands, their net, and the sessions' nets."""
    with connection.reading(store) as opened:
        records = stored_records(opened, {})
        hands = pl.concat(records.hands(in_order=True))
        return hands.height, float(hands["net"].sum()), sorted(records.sessions["net"])


def test_the_store_gives_what_the_files_give(tmp_path, store):
    folder = tmp_path / "in"
    history(folder / "a.txt", range(1, 9), EVENING)
    history(folder / "b.txt", range(5, 40), EVENING)
    write(folder / "log.csv", *LOG, "2025-03-14,PokerStars,5.25")
    write(
        folder / "table.csv",
        "Hand ID,Date,Big Blind,Won",
        "1,2025-03-14 20:01,0.5,0.25",
        "99,2025-03-17 20:01,0.5,3",
    )
    write(
        folder / "mtt.csv", "Date,Buy-in,Prize,Finish,Rakeback", "2025-03-14,10,0,50,1", "2025-03-15,10,40,2,"
    )
    for path in sorted(folder.iterdir()):
        add(store, path)
    direct = pokersheet.read(folder)
    with connection.reading(store) as opened:
        stored = stored_records(opened, {})
        hands = pl.concat(stored.hands(in_order=True))
    assert hands.sort("hand_id").drop("source").equals(direct.hands.sort("hand_id").drop("source"))
    for table in ("sessions", "tournaments", "extras", "files"):
        assert getattr(stored, table).drop("source").equals(getattr(direct, table).drop("source")), table


def test_importing_again_under_any_name_changes_nothing(tmp_path, store):
    add(store, history(tmp_path / "a.txt", range(1, 9), EVENING), write(tmp_path / "log.csv", *LOG))
    before = store.read_bytes()
    repeats = (
        tmp_path / "a.txt",
        shutil.copy(tmp_path / "log.csv", tmp_path / "copy.csv"),
        history(tmp_path / "part.txt", range(3, 6), EVENING),
        write(tmp_path / "part.csv", *LOG[:3]),
    )
    for path in repeats:
        assert "Nothing new" in add(store, path)
    assert store.read_bytes() == before


def test_a_grown_history_adds_its_new_hands_and_survives_undoing_the_first(tmp_path, store):
    add(store, history(tmp_path / "a.txt", range(1, 9), EVENING), history(tmp_path / "b.txt", [101], EVENING))
    assert "added 4 hands" in add(store, history(tmp_path / "a.txt", range(1, 13), EVENING))
    succeed("store", "undo", 1, "--store", store)
    assert held(store) == (12, 1.5, [])


def test_undoing_brings_in_the_other_version_of_a_disputed_hand(tmp_path, store):
    add(store, write(tmp_path / "a.txt", heads_up(7, EVENING, True)))
    assert "another result" in add(
        store, write(tmp_path / "b.txt", heads_up(7, EVENING, False), heads_up(8, EVENING, False))
    )
    succeed("store", "undo", 1, "--store", store)
    assert held(store) == (2, -0.5, [])


@pytest.mark.parametrize("name", ["log.csv", "log v2.csv"])
@pytest.mark.parametrize(
    ("row", "said", "nets"),
    [
        ("2025-02-20,South,400", "net 40 is now 400", [10, 20, 20, 400]),
        ("2025-02-21,South,40", "is now 2025-02-21", [10, 20, 20, 40]),
        ("2025-02-20,East,40", "venue South is now East", [10, 20, 20, 40]),
    ],
)
def test_a_corrected_row_replaces_the_old_one_until_undone(tmp_path, store, name, row, said, nets):
    add(store, write(tmp_path / "log.csv", *LOG))
    assert said in add(store, write(tmp_path / name, *LOG[:-1], row))
    assert held(store)[2] == nets
    succeed("store", "undo", "--store", store)
    assert held(store)[2] == [10, 20, 20, 40]


def test_a_correction_can_be_corrected_back_and_undone_out_of_order(tmp_path, store):
    for amount in (40, 400, 40):
        add(store, write(tmp_path / "log.csv", *LOG[:-1], f"2025-02-20,South,{amount}"))
        assert held(store)[2] == [10, 20, 20, amount]
    succeed("store", "undo", 2, "--store", store)
    assert held(store)[2] == [10, 20, 20, 40]
    assert [
        line.split()[0]
        for line in succeed("store", "list", "--store", store).out.splitlines()
        if "2025" not in line and line[:7].strip().isdigit()
    ] == ["1", "3"]


def test_a_new_export_under_the_old_name_loses_nothing(tmp_path, store):
    add(store, write(tmp_path / "log.csv", *LOG))
    add(store, write(tmp_path / "log.csv", LOG[0], "2025-02-25,North,7"))
    assert held(store)[2] == [7, 10, 20, 20, 40]


def test_a_deleted_row_stays_and_is_pointed_out(tmp_path, store):
    add(store, write(tmp_path / "log.csv", *LOG))
    assert "no longer has the row of 2025-02-14" in add(
        store, write(tmp_path / "log.csv", *LOG[:2], *LOG[3:])
    )
    assert held(store)[2] == [10, 20, 20, 40]


def test_an_import_killed_before_its_end_leaves_the_store_as_it_was(tmp_path, store):
    add(store, write(tmp_path / "log.csv", *LOG))
    dying = (
        "import os, sys; from pokersheet._cli import main; from pokersheet_pipeline.store import importing;"
        "importing.datetime = type('', (), {'now': lambda: os._exit(9)}); main()"
    )
    hands = history(tmp_path / "a.txt", range(1, 9), EVENING)
    assert subprocess.run([sys.executable, "-c", dying, "import", hands, "--store", store]).returncode == 9
    assert held(store) == (0, 0, [10, 20, 20, 40])
    assert "added 8 hands" in add(store, hands)


def test_a_failing_disk_leaves_the_store_as_it_was(tmp_path, store, monkeypatch):
    add(store, write(tmp_path / "log.csv", *LOG))

    def full(*_):
        raise duckdb.IOException("No space left on device")

    monkeypatch.setattr("pokersheet_pipeline.store.importing.insert", full)
    done = run("import", history(tmp_path / "a.txt", range(1, 9), EVENING), "--store", store)
    assert (done.status, held(store)[0]) == (1, 0)
    assert "No space left on device" in done.err


def test_a_second_process_is_told_that_the_store_is_in_use(tmp_path, store, monkeypatch):
    add(store, write(tmp_path / "log.csv", *LOG))
    monkeypatch.setattr(connection, "WAIT_SECONDS", 0.1)
    holding = "import duckdb, sys; kept = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", holding, store], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        done = run("import", tmp_path / "log.csv", "--store", store)
    assert done.status == 1
    assert "in use" in done.err


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (None, "not a pokersheet store"),
        ("DROP TABLE about", "not a pokersheet store"),
        ("UPDATE about SET format_version = 2", "newer pokersheet"),
    ],
)
def test_a_foreign_or_newer_file_is_refused_untouched(tmp_path, store, sql, cause):
    sheet = write(tmp_path / "log.csv", *LOG)
    if sql:
        add(store, sheet)
        with duckdb.connect(store) as opened:
            opened.execute(sql)
    else:
        write(store, *LOG)
    before = store.read_bytes()
    done = run("import", sheet, "--store", store)
    assert (done.status, store.read_bytes(), list(store.parent.iterdir())) == (1, before, [store])
    assert cause in done.err


def test_names_stay_text(tmp_path, store):
    name = "x'); DROP TABLE sessions; --"
    add(
        store,
        write(tmp_path / "o'log.csv", "Player,Date,Profit", f'"{name}",2025-03-14,5', "Otto,2025-03-14,9"),
    )
    rates = run("report", "--store", store, "--player", name, "--json", "-o", tmp_path / "r.xlsx").rates
    assert [(key[0], rate["net"]) for key, rate in rates.items()] == [(name, 5)]

from datetime import datetime

import polars as pl
import pytest

import pokersheet
from support.commands import succeed
from support.play import history, write
from support.store import TABLES, add, content, stored

EVENING = datetime(2025, 3, 14, 20)


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    history(folder / "in" / "hands.txt", range(1, 9), EVENING, hero="=Mirä")
    write(
        folder / "in" / "log.csv",
        "Date,Venue,Game,Stakes,Hours,Profit,Rakeback",
        '2025-02-13 19:30,"North; ""back"" room",NLHE,1/2,2.5,"€1,234.50",€3',
        "2025-02-14,ACR,PLO,2/5,,-€1.25,",
        "2025-02-14,ACR,PLO,2/5,,-€1.25,",
    )
    write(
        folder / "in" / "mtt.csv",
        "Tournament ID,Date,Site,Buy-in,Prize,Finish",
        "0070000001,2025-03-15,GGPoker,$11,$40.10,2",
        ",2025-03-16,Club,$50,$0,",
    )
    add(folder / "store.duckdb", folder / "in")
    return folder / "store.duckdb"


@pytest.mark.parametrize("flags", [pytest.param([], marks=pytest.mark.slow), ["--decimal-comma"]])
def test_exported_tables_read_back_as_the_same_rows(tmp_path, filled, flags):
    for table in TABLES:
        succeed("export", "--table", table, "-o", tmp_path / f"{table}.csv", "--store", filled, *flags)
    read, tables = pokersheet.read(tmp_path), stored(filled)
    assert [tables[table].height for table in TABLES] == [8, 3, 2, 1]
    for table in TABLES:
        assert content(getattr(read, table)) == content(tables[table]), table


def test_parquet_keeps_every_column_and_type(tmp_path, filled):
    tables = stored(filled)
    for table in TABLES:
        succeed("export", "--table", table, "-o", tmp_path / "t.parquet", "--store", filled)
        assert pl.read_parquet(tmp_path / "t.parquet").equals(tables[table]), table


@pytest.mark.parametrize(
    ("flags", "count"),
    [
        (["--site", "americas cardroom"], 2),
        (["--game", "nlhe"], 1),
        (["--game", "omaha", "--stake", "2/5"], 2),
        (["--until", "2025-02-13"], 1),
    ],
)
def test_filters(tmp_path, filled, flags, count):
    succeed("export", "--table", "sessions", "-o", tmp_path / "t.parquet", "--store", filled, *flags)
    assert pl.read_parquet(tmp_path / "t.parquet").height == count

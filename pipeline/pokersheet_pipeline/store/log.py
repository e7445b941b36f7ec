"""Listing imports, and undoing one."""

from pathlib import Path

import polars as pl

from pokersheet_pipeline.errors import InputError
from pokersheet_pipeline.store.connection import Connection, fetch, reading, transaction
from pokersheet_pipeline.store.hands import DETAILS
from pokersheet_pipeline.store.schema import RESULT_TABLES

_UNDONE = "file_id IN (FROM undone)"


def list_imports(store: Path) -> pl.DataFrame:
    with reading(store) as connection:
        return fetch(connection, "FROM imports ORDER BY import_id")


def undo_import(store: Path, import_id: int | None) -> int:
    """Take out one import's files, the latest by default. What other imported files hold stays."""
    known = list_imports(store)["import_id"].to_list()
    if import_id is None and known:
        import_id = known[-1]
    if import_id is None or import_id not in known:
        raise InputError(f"{store}: there is no such import to undo. `pokersheet store list` shows them.")
    with transaction(store) as connection:
        connection.execute(
            "CREATE TEMP TABLE undone AS SELECT file_id FROM files WHERE import_id = ?", [import_id]
        )
        _hand_over_hands(connection)
        for table in RESULT_TABLES:
            connection.execute(f"""
                UPDATE {table} SET successor = leaving.successor
                FROM (FROM {table} WHERE {_UNDONE}) AS leaving WHERE {table}.successor = leaving.row_id""")
        for table in ("hands", "problems", *RESULT_TABLES, "files"):
            connection.execute(f"DELETE FROM {table} WHERE {_UNDONE}")
        connection.execute("DELETE FROM imports WHERE import_id = ?", [import_id])
        connection.commit()
    return import_id


def _hand_over_hands(connection: Connection) -> None:
    """A leaving hand that another file also held becomes that file's."""
    connection.execute(f"DELETE FROM hand_copies WHERE {_UNDONE}")
    connection.execute(f"""
        CREATE TEMP TABLE heirs AS SELECT min(rowid) AS place FROM hand_copies
        WHERE identity IN (SELECT identity FROM hands WHERE {_UNDONE}) GROUP BY identity""")
    details = ", ".join(f"if(heir.kind IS NULL, leaving.{name}, heir.{name}) AS {name}" for name in DETAILS)
    connection.execute(f"""
        INSERT INTO hands BY NAME SELECT identity, heir.file_id, heir.line, {details}
        FROM (FROM hand_copies WHERE rowid IN (FROM heirs)) AS heir
        JOIN (FROM hands WHERE {_UNDONE}) AS leaving USING (identity)""")
    connection.execute("DELETE FROM hand_copies WHERE rowid IN (FROM heirs)")

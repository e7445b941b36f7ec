"""Adding sessions, tournaments and extras, in place of the rows of earlier versions of their sheets."""

from collections import defaultdict
from dataclasses import dataclass, field

import polars as pl

from pokersheet_pipeline.frames import Problem
from pokersheet_pipeline.store.connection import Connection, fetch, insert, scalar
from pokersheet_pipeline.store.versions import Row, changes, compare, content


@dataclass
class RowChanges:
    corrections: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    overlapping: set[int] = field(default_factory=set)  # ids of new files that repeat stored rows


def add_rows(
    connection: Connection, table: str, rows: pl.DataFrame, files: pl.DataFrame, found: RowChanges
) -> None:
    """`rows` have a `file_id`; `files` describes stored and new files alike."""
    if rows.is_empty():
        return
    first_id = scalar(connection, f"SELECT coalesce(max(row_id), 0) + 1 FROM {table}")
    rows = rows.with_columns(row_id=pl.int_range(pl.len()) + first_id)
    stored = _by_file(fetch(connection, f"FROM {table} WHERE successor IS NULL ORDER BY row_id"))
    about = {file["file_id"]: file for file in files.to_dicts()}
    relatives: dict[object, set[int]] = defaultdict(set)
    for file_id, held in stored.items():
        for clue in _clues(about[file_id], held):
            relatives[clue].add(file_id)

    successors: list[tuple[int, int]] = []
    for file_id, new in _by_file(rows).items():
        file = about[file_id]
        for earlier in sorted(
            {i for clue in _clues(file, new) for i in relatives.get(clue, ())}, reverse=True
        ):
            same_path, same_bytes = (about[earlier][name] == file[name] for name in ("path", "sha256"))
            if about[earlier]["format"] != file["format"] and not (same_path or same_bytes):
                continue
            outcome = compare(stored[earlier], new, same_path=same_path, same_bytes=same_bytes)
            pairs = {old["row_id"]: row["row_id"] for old, row in outcome.repeated + outcome.corrected}
            successors += pairs.items()
            stored[earlier] = [row for row in stored[earlier] if row["row_id"] not in pairs]
            taken = set(pairs.values())
            new = [row for row in new if row["row_id"] not in taken]
            found.overlapping |= {file_id} if pairs else set()
            found.corrections += [
                f"{row['source']}, line {row['line']}: {changes(old, row)}." for old, row in outcome.corrected
            ]
            found.problems += [_vanished(row, file["source"], about[earlier]) for row in outcome.vanished]

    insert(connection, table, rows.drop("source"))
    if successors:
        connection.register("pairs", pl.DataFrame(successors, schema=["old", "new"], orient="row").to_arrow())
        connection.execute(f"UPDATE {table} SET successor = pairs.new FROM pairs WHERE row_id = pairs.old")
        connection.unregister("pairs")


def _by_file(rows: pl.DataFrame) -> dict[int, list[Row]]:
    grouped: dict[int, list[Row]] = defaultdict(list)
    for row in rows.to_dicts():
        grouped[row["file_id"]].append(row)
    return grouped


def _clues(file: Row, rows: list[Row]) -> list[object]:
    """What two versions of a sheet have in common, one of at least."""
    return [file["path"], file["sha256"], *map(content, rows)]


def _vanished(row: Row, source: str, earlier: Row) -> Problem:
    amount, when = row.get("net", row.get("amount")), row.get("started_at") or row["booked_at"]
    reason = (
        f"no longer has the row of {when:%Y-%m-%d} ({amount or 0:.2f}), which is still counted. If you "
        f"deleted it on purpose, `pokersheet store undo {earlier['import_id']}` and import again."
    )
    return Problem(source, None, reason, "doubted")

"""Adding files to the store in one transaction."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import polars as pl

from pokersheet_pipeline.errors import InputError
from pokersheet_pipeline.files.source import Source, release_archives
from pokersheet_pipeline.frames import Batch, Problem, problem_frame
from pokersheet_pipeline.options import ReadOptions
from pokersheet_pipeline.reading import Progress, read_sources
from pokersheet_pipeline.reconcile.results import unique_extras, unique_sessions, unique_tournaments
from pokersheet_pipeline.records import why_nothing
from pokersheet_pipeline.store import hands
from pokersheet_pipeline.store.connection import Connection, fetch, insert, scalar, transaction
from pokersheet_pipeline.store.fingerprints import Fingerprint, reading_key, unseen
from pokersheet_pipeline.store.loading import stored_rows
from pokersheet_pipeline.store.rows import RowChanges, add_rows
from pokersheet_pipeline.store.schema import RESULT_TABLES

Watcher = Callable[[Sequence[Source]], AbstractContextManager[Progress]]


@dataclass(frozen=True)
class Imported:
    problems: pl.DataFrame
    known_files: int
    import_id: int | None = None  # None when nothing was new, and the store is unchanged
    hands: int = 0
    sessions: int = 0
    tournaments: int = 0
    corrections: Sequence[str] = ()


def import_files(
    store: Path,
    sources: Sequence[Source],
    problems: Sequence[Problem],
    options: ReadOptions,
    label: str,
    watch: Watcher,
) -> Imported:
    with transaction(store) as connection:
        stored = fetch(connection, "FROM files")
        fresh, unopened = unseen(sources, stored, reading_key(options))
        release_archives()
        outcome = Imported(problem_frame([*problems, *unopened]), len(sources) - len(fresh) - len(unopened))
        if fresh:
            with watch([file.source for file in fresh]) as on_progress:
                return _import(connection, fresh, stored, options, label, on_progress, outcome)
        if not outcome.known_files:
            raise InputError(why_nothing(outcome.problems))
        return outcome


def _import(
    connection: Connection,
    fresh: list[Fingerprint],
    stored: pl.DataFrame,
    options: ReadOptions,
    label: str,
    on_progress: Progress,
    outcome: Imported,
) -> Imported:
    first_id = scalar(connection, "SELECT coalesce(max(file_id), 0) + 1 FROM files")
    ids = {file.source.name: first_id + place for place, file in enumerate(fresh)}
    file_id = pl.col("source").replace_strict(ids, return_dtype=pl.Int32).alias("file_id")
    hands.start_staging(connection)
    parts = []
    for batch in read_sources([file.source for file in fresh], options, on_progress):
        hands.stage(connection, batch.hands.with_columns(file_id) if batch.hands.height else batch.hands)
        parts.append(replace(batch, hands=Batch().hands))
    read = Batch.join(parts)
    problems = pl.concat([outcome.problems, read.problems])

    new_files = _describe(connection, fresh, ids, read, reading_key(options))
    if new_files.is_empty() and not outcome.known_files:
        raise InputError(why_nothing(problems))
    files = pl.concat([stored.with_columns(source="path"), new_files], how="diagonal_relaxed")
    before = _result_counts(connection)
    new_hands, conflicts = hands.add_staged(connection, dict(files.select("file_id", "source").iter_rows()))
    found = RowChanges()
    for table in RESULT_TABLES:
        add_rows(connection, table, getattr(read, table).with_columns(file_id), files, found)
    problems = pl.concat([problems, problem_frame([*conflicts, *found.problems])])

    copied = fetch(connection, "SELECT DISTINCT file_id FROM hand_copies")["file_id"]
    overlaps = pl.col("file_id").is_in([*found.overlapping, *copied])
    insert(connection, "files", new_files.drop("source").with_columns(import_id=0, overlaps_earlier=overlaps))
    sessions, tournaments, extras = (
        now - then for now, then in zip(_result_counts(connection), before, strict=True)
    )
    if not (new_hands or sessions or tournaments or extras or found.corrections):
        return replace(outcome, problems=problems)

    import_id = scalar(connection, "SELECT nextval('import_ids')")
    connection.execute("UPDATE files SET import_id = ? WHERE import_id = 0", [import_id])
    kept = problems.filter(pl.col("source").is_in(new_files["source"].implode()))
    insert(connection, "problems", kept.with_columns(file_id).drop("source"))
    counts = (new_hands, sessions, tournaments, len(found.corrections))
    connection.execute(
        "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?)", [import_id, datetime.now(), label, *counts]
    )
    connection.commit()
    return Imported(
        problems, outcome.known_files, import_id, new_hands, sessions, tournaments, found.corrections
    )


def _describe(
    connection: Connection, fresh: list[Fingerprint], ids: dict[str, int], read: Batch, reading: str
) -> pl.DataFrame:
    """The files that gave a result. The others are not remembered, so they are tried and listed again."""
    with_hands = set(fetch(connection, "SELECT DISTINCT file_id FROM staged")["file_id"])
    with_rows = {source for table in RESULT_TABLES for source in getattr(read, table)["source"].unique()}
    formats = dict(read.formats.iter_rows())
    rows = [
        (
            name,
            ids[name],
            path,
            source.size,
            modified,
            sha256,
            reading,
            formats.get(name),
            name not in with_rows,
        )
        for source, path, modified, sha256 in fresh
        if ids[name := source.name] in with_hands or name in with_rows
    ]
    schema = {
        "source": pl.String,
        "file_id": pl.Int32,
        "path": pl.String,
        "size": pl.Int64,
        "modified_ns": pl.Int64,
    }
    schema |= {"sha256": pl.String, "reading": pl.String, "format": pl.String, "has_hands": pl.Boolean}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _result_counts(connection: Connection) -> list[int]:
    steps = (unique_sessions, unique_tournaments, unique_extras)
    return [
        step(stored_rows(connection, table)).kept.height
        for step, table in zip(steps, RESULT_TABLES, strict=True)
    ]

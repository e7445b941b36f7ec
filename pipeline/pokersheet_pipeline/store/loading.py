"""The store's content as the same records that reading the files gives."""

from collections import Counter
from collections.abc import Iterator, Mapping

import polars as pl

from pokersheet_pipeline.errors import InputError
from pokersheet_pipeline.frames import EXTRAS, FORMATS, HANDS, PROBLEMS, SESSIONS, TOURNAMENTS, Batch, conform
from pokersheet_pipeline.records import HAND_BATCH_ROWS, HAND_ORDER, Records, assemble, rename_players
from pokersheet_pipeline.store.connection import Connection, fetch
from pokersheet_pipeline.store.schema import RESULT_TABLES

_SCHEMAS = dict(zip(RESULT_TABLES, (SESSIONS, TOURNAMENTS, EXTRAS), strict=True))
# Versions of one file need names of their own, as equal rows under one name would all count.
_SOURCES = """(SELECT *, CASE WHEN file_id = max(file_id) OVER (PARTITION BY path) THEN path
    ELSE concat(path, ' (import ', import_id, ')') END AS source FROM files)"""
_LOOSE = "(site IS NULL OR hand_id IS NULL)"
# A tracker's table of hands often lists the very histories that are stored too.
_REPEATED = f"""(SELECT identity, file_id FROM (FROM hands WHERE {_LOOSE})
    SEMI JOIN (FROM hands WHERE NOT {_LOOSE} AND is_hero) USING (hand_id, net))"""
_COUNTED = f"(FROM hands ANTI JOIN {_REPEATED} USING (identity))"


def stored_records(connection: Connection, people: Mapping[str, str]) -> Records:
    """The hands can be gone through only while the connection is open."""
    files = fetch(connection, f"FROM {_SOURCES} ORDER BY file_id")
    if files.is_empty():
        raise InputError("The store is empty. Add files to it with `pokersheet import`.")
    sources = dict(files.select("file_id", "source").iter_rows())
    source = pl.col("file_id").replace_strict(sources, return_dtype=pl.String).alias("source")

    def hands(*, in_order: bool) -> Iterator[pl.DataFrame]:
        order = f"ORDER BY {', '.join(f'{name} NULLS FIRST' for name in HAND_ORDER)}" if in_order else ""
        yield HANDS.to_frame()
        with connection.cursor() as cursor:
            query = cursor.sql(f"SELECT * EXCLUDE (identity) FROM {_COUNTED} {order}")
            for batch in query.to_arrow_reader(HAND_BATCH_ROWS):
                yield rename_players(conform(pl.DataFrame(batch).with_columns(source), HANDS), people)

    def count(rows: str) -> Counter[str]:
        counts = connection.execute(f"SELECT file_id, count(*) FROM {rows} GROUP BY file_id").fetchall()
        return Counter({sources[file_id]: number for file_id, number in counts})

    # What was wrong with a file is forgotten once a later version of it is in.
    problems = fetch(
        connection,
        """
        SELECT problems.* FROM problems JOIN files AS own USING (file_id)
        WHERE NOT EXISTS (FROM files WHERE path = own.path AND file_id > own.file_id AND overlaps_earlier)
        ORDER BY file_id, line""",
    )
    read = Batch(
        **{table: stored_rows(connection, table) for table in RESULT_TABLES},
        problems=conform(problems.with_columns(source), PROBLEMS),
        formats=conform(files.drop_nulls("format"), FORMATS),
    )
    replaced = [f"{table} WHERE successor IS NOT NULL" for table in RESULT_TABLES]
    repeats = sum(map(count, ("hand_copies", _REPEATED, *replaced)), Counter[str]())
    return assemble(read, hands, people, hands_by_source=count(_COUNTED), repeats=repeats)


def stored_rows(connection: Connection, table: str) -> pl.DataFrame:
    query = f"""SELECT {table}.*, source FROM {table} JOIN {_SOURCES} USING (file_id)
        WHERE successor IS NULL ORDER BY row_id"""
    return conform(fetch(connection, query), _SCHEMAS[table])

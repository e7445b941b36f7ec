"""Adding hands, each once."""

import polars as pl

from pokersheet_pipeline.frames import HANDS, Problem
from pokersheet_pipeline.reconcile.hands import conflict
from pokersheet_pipeline.store.connection import Connection, scalar

DETAILS = [name for name in HANDS if name not in ("source", "line")]

# The same rules as `reconcile.hands`. Stored identities rest on this text, so it is part of the format.
_IDENTITY = """md5_number(CASE
    WHEN site IS NOT NULL AND hand_id IS NOT NULL THEN concat(site, chr(31), hand_id, chr(31), player)
    ELSE concat(chr(30), hand_id, chr(31), player, chr(31), epoch_us(played_at), chr(31), big_blind, chr(31),
                net, chr(31), occurrence)
END)"""


def start_staging(connection: Connection) -> None:
    connection.execute("CREATE TEMP TABLE staged AS FROM hands LIMIT 0")


def stage(connection: Connection, hands: pl.DataFrame) -> None:
    """`hands` have a `file_id`. A file whose hands have no ids comes in one batch."""
    if hands.is_empty():
        return
    alike = ("file_id", "player", "played_at", "big_blind", "net")
    unnumbered = pl.col("hand_id").is_null()
    occurrence = (
        pl.when(unnumbered).then(pl.int_range(pl.len()).over(alike))
        if hands["hand_id"].has_nulls()
        else pl.lit(None)
    )
    connection.register(
        "incoming", hands.drop("source").with_columns(occurrence=occurrence.cast(pl.Int64)).to_arrow()
    )
    connection.execute(
        f"INSERT INTO staged BY NAME SELECT * EXCLUDE (occurrence), {_IDENTITY} AS identity FROM incoming"
    )
    connection.unregister("incoming")


def add_staged(connection: Connection, sources: dict[int, str]) -> tuple[int, list[Problem]]:
    """The number of new hands, and those whose result differs from the stored one."""
    connection.execute("""
        CREATE TEMP TABLE repeats AS
        SELECT rowid AS place FROM staged SEMI JOIN hands USING (identity)
        UNION
        SELECT staged.rowid FROM staged
        JOIN (SELECT identity, min(rowid) AS first FROM staged GROUP BY identity HAVING count(*) > 1)
        USING (identity) WHERE staged.rowid > first""")
    added = scalar(connection, "INSERT INTO hands FROM staged WHERE rowid NOT IN (FROM repeats)")
    repeated = """(FROM staged WHERE rowid IN (FROM repeats)) AS copy
        JOIN (SELECT identity, net, file_id FROM hands) AS kept USING (identity)"""
    connection.execute(f"""
        INSERT INTO hand_copies BY NAME SELECT identity, copy.file_id, copy.line
        FROM {repeated} WHERE copy.net IS NOT DISTINCT FROM kept.net""")
    differing = f"FROM {repeated} WHERE copy.net IS DISTINCT FROM kept.net"
    connection.execute(f"INSERT INTO hand_copies SELECT copy.* {differing}")
    rivals = connection.execute(
        f"SELECT copy.file_id, copy.line, hand_id, kept.file_id {differing} ORDER BY ALL"
    )
    return added, [
        conflict(sources[new], line, hand, sources[old]) for new, line, hand, old in rivals.fetchall()
    ]

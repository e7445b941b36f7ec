"""Format 1 of the store. Any change to it needs a new version and a migration.

Every file's results are kept as they were read. Which of them count follows from the files that are in,
so that undoing an import leaves what the other files would have given alone.
"""

FORMAT_VERSION = 1
APPLICATION = "pokersheet"
# Later releases of DuckDB read and keep this layout, so a store also opens where DuckDB is older.
STORAGE_VERSION = "v2.0.0"
RESULT_TABLES = ("sessions", "tournaments", "extras")
ROW_TABLES = (*RESULT_TABLES, "listed_hands")

_MONEY = "DECIMAL(18, 4)"
_ORIGIN = "file_id INTEGER NOT NULL, line BIGINT"
_HAND = f"""
    site VARCHAR, hand_id VARCHAR, played_at TIMESTAMP, kind VARCHAR, game VARCHAR, player VARCHAR,
    is_hero BOOLEAN, currency VARCHAR, big_blind {_MONEY}, net {_MONEY}, rake {_MONEY}, all_in_ev {_MONEY},
    tournament_id VARCHAR, position VARCHAR, cards VARCHAR,
    showdown BOOLEAN, vpip BOOLEAN, pfr BOOLEAN, three_bet BOOLEAN"""
# `replaced_in` is the generation in which another version of the sheet took the row's place.
_ROW = f"row_id BIGINT NOT NULL, replaced_in INTEGER, {_ORIGIN}"

CREATE = f"""
CREATE TABLE about (
    application VARCHAR NOT NULL, format_version INTEGER NOT NULL, last_import INTEGER NOT NULL);
INSERT INTO about VALUES ('{APPLICATION}', {FORMAT_VERSION}, 0);
CREATE TABLE imports (
    import_id INTEGER NOT NULL, imported_at TIMESTAMP NOT NULL, paths VARCHAR NOT NULL, hands BIGINT NOT NULL,
    sessions BIGINT NOT NULL, tournaments BIGINT NOT NULL, corrections BIGINT NOT NULL);
-- `generation` is the import that brought these bytes, which reading them again does not change.
-- `is_whole` says that rows missing from this version of a sheet were deleted on purpose.
CREATE TABLE files (
    file_id INTEGER NOT NULL, import_id INTEGER NOT NULL, generation INTEGER NOT NULL, path VARCHAR NOT NULL,
    size BIGINT NOT NULL, modified_ns BIGINT NOT NULL, sha256 VARCHAR NOT NULL, release VARCHAR NOT NULL,
    options VARCHAR NOT NULL, format VARCHAR, is_history BOOLEAN NOT NULL, is_whole BOOLEAN NOT NULL);
-- States of the user's folders that are known to hold nothing new. Emptying this loses only time.
CREATE TABLE surveys (digest VARCHAR NOT NULL, files BIGINT NOT NULL);
CREATE TABLE problems ({_ORIGIN}, reason VARCHAR, severity VARCHAR);
-- Hands with a site's number: one row for each site, number and player, and the other sightings apart.
CREATE TABLE hands ({_ORIGIN}, {_HAND});
CREATE TABLE hand_copies ({_ORIGIN}, {_HAND});
-- Hands without one, which are rows of a sheet like any other.
CREATE TABLE listed_hands ({_ROW}, {_HAND});
CREATE TABLE sessions (
    {_ROW}, player VARCHAR, started_at TIMESTAMP, venue VARCHAR, game VARCHAR, big_blind {_MONEY},
    currency VARCHAR, net {_MONEY}, hours DOUBLE, hands BIGINT, is_summary BOOLEAN);
CREATE TABLE tournaments (
    {_ROW}, site VARCHAR, tournament_id VARCHAR, started_at TIMESTAMP, player VARCHAR, currency VARCHAR,
    cost {_MONEY}, prize {_MONEY}, net {_MONEY}, finish BIGINT, entrants BIGINT, buy_in {_MONEY},
    name VARCHAR, game VARCHAR);
CREATE TABLE extras (
    {_ROW}, player VARCHAR, booked_at TIMESTAMP, kind VARCHAR, currency VARCHAR, amount {_MONEY});
"""

# Of the readings of the same bytes, under other settings or by another release, only the last counts.
# Versions of one file get names of their own, as equal rows under one name would all count.
CURRENT_FILES = """(
    SELECT *, CASE WHEN file_id = max(file_id) OVER (PARTITION BY path) THEN path
        ELSE concat(path, ' (import ', import_id, ')') END AS source
    FROM (FROM files QUALIFY file_id = max(file_id) OVER (PARTITION BY sha256)))"""

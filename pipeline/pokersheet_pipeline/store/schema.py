"""Format 1 of the store. Any change to it needs a new version and a migration."""

FORMAT_VERSION = 1
APPLICATION = "pokersheet"
RESULT_TABLES = ("sessions", "tournaments", "extras")

_MONEY = "DECIMAL(18, 4)"
_HAND = f"""
    identity UHUGEINT NOT NULL, file_id INTEGER NOT NULL, line BIGINT,
    site VARCHAR, hand_id VARCHAR, played_at TIMESTAMP, kind VARCHAR, game VARCHAR, player VARCHAR,
    is_hero BOOLEAN, currency VARCHAR, big_blind {_MONEY}, net {_MONEY}, rake {_MONEY}, all_in_ev {_MONEY},
    tournament_id VARCHAR, position VARCHAR, cards VARCHAR,
    showdown BOOLEAN, vpip BOOLEAN, pfr BOOLEAN, three_bet BOOLEAN"""
# A row with a successor was repeated or corrected by a later version of its sheet, and no longer counts.
_ROW = "row_id BIGINT NOT NULL, successor BIGINT, file_id INTEGER NOT NULL, line BIGINT"

CREATE = f"""
CREATE TABLE about (application VARCHAR NOT NULL, format_version INTEGER NOT NULL);
INSERT INTO about VALUES ('{APPLICATION}', {FORMAT_VERSION});
CREATE SEQUENCE import_ids;
CREATE TABLE imports (
    import_id INTEGER NOT NULL, imported_at TIMESTAMP NOT NULL, paths VARCHAR NOT NULL, hands BIGINT NOT NULL,
    sessions BIGINT NOT NULL, tournaments BIGINT NOT NULL, corrections BIGINT NOT NULL);
-- `reading` stands for the release and options that read the file.
CREATE TABLE files (
    file_id INTEGER NOT NULL, import_id INTEGER NOT NULL, path VARCHAR NOT NULL, size BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL, sha256 VARCHAR NOT NULL, reading VARCHAR NOT NULL, format VARCHAR,
    has_hands BOOLEAN NOT NULL, overlaps_earlier BOOLEAN NOT NULL);
CREATE TABLE problems (file_id INTEGER NOT NULL, line BIGINT, reason VARCHAR, severity VARCHAR);
CREATE TABLE hands ({_HAND});
-- Further sightings of stored hands, so that undoing one import keeps what another also held.
-- The columns after `line` are filled only where the result differs from the stored one.
CREATE TABLE hand_copies ({_HAND});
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

"""Everything known about some play, each result once: the input of every report and export."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from pokersheet_pipeline.errors import InputError
from pokersheet_pipeline.files.discovery import discover
from pokersheet_pipeline.files.source import Source
from pokersheet_pipeline.frames import Batch, Problem, problem_frame
from pokersheet_pipeline.options import ReadOptions
from pokersheet_pipeline.reading import Progress, no_progress, read_sources
from pokersheet_pipeline.reconcile.covered import uncovered_sessions
from pokersheet_pipeline.reconcile.hands import unique_hands
from pokersheet_pipeline.reconcile.outcome import rows_by_source
from pokersheet_pipeline.reconcile.results import unique_extras, unique_sessions, unique_tournaments

HAND_BATCH_ROWS = 250_000
HAND_ORDER = ("played_at", "site", "hand_id")
_PROBLEMS_IN_AN_ERROR = 8

# Each call starts again, and gives at least one batch. Hands come in HAND_ORDER, nulls first.
HandBatches = Callable[[], Iterator[pl.DataFrame]]


@dataclass(frozen=True)
class Records:
    hands: HandBatches
    sessions: pl.DataFrame
    tournaments: pl.DataFrame
    extras: pl.DataFrame
    problems: pl.DataFrame
    files: pl.DataFrame  # source, format, status, hands, sessions, tournaments, duplicates, skipped


def read_paths(
    paths: Iterable[str | os.PathLike[str]], options: ReadOptions, people: Mapping[str, str]
) -> tuple[pl.DataFrame, Records]:
    """The hands in file order, and the records. `people` maps screen names to their owners."""
    sources, problems = discover(paths)
    return read_files(sources, problems, options, people)


def read_files(
    sources: Sequence[Source],
    problems: Sequence[Problem],
    options: ReadOptions,
    people: Mapping[str, str],
    on_progress: Progress = no_progress,
) -> tuple[pl.DataFrame, Records]:
    read = Batch.join([Batch(problems=problem_frame(problems)), *read_sources(sources, options, on_progress)])
    unique = unique_hands(read.hands)
    hands = rename_players(unique.kept, people)
    records = reconcile(
        read,
        lambda: _in_order(hands),
        people,
        hands_by_source=rows_by_source(hands),
        repeated_hands=unique.duplicates,
        hand_problems=unique.problems,
    )
    if not (hands.height or records.sessions.height or records.tournaments.height):
        raise InputError(_why_nothing(records.problems))
    return hands, records


def reconcile(
    read: Batch,
    hands: HandBatches,
    people: Mapping[str, str],
    *,
    hands_by_source: Counter[str],
    repeated_hands: Counter[str],
    hand_problems: Sequence[Problem] = (),
) -> Records:
    """Records from hands that are already unique and renamed, and the other frames of `read` as read."""
    listed = unique_sessions(rename_players(read.sessions, people))
    sessions = uncovered_sessions(listed.kept, _when_needed(hands))
    tournaments = unique_tournaments(rename_players(read.tournaments, people))
    extras = unique_extras(rename_players(read.extras, people))
    steps = (listed, sessions, tournaments, extras)
    found = [*hand_problems, *(problem for step in steps for problem in step.problems)]
    problems = pl.concat([read.problems, problem_frame(found)])
    counts = {
        "hands": hands_by_source,
        "sessions": rows_by_source(sessions.kept),
        "tournaments": rows_by_source(tournaments.kept),
        "duplicates": sum((step.duplicates for step in steps), repeated_hands),
        "skipped": rows_by_source(problems.filter(pl.col("severity") == "skipped")),
    }
    files = _file_table(read.formats, problems, counts, rows_by_source(extras.kept))
    return Records(hands, sessions.kept, tournaments.kept, extras.kept, problems, files)


def rename_players(frame: pl.DataFrame, people: Mapping[str, str]) -> pl.DataFrame:
    if not people:
        return frame
    owners = {name.lower(): person for name, person in people.items()}
    owner = pl.col("player").str.to_lowercase().replace_strict(owners, default=None, return_dtype=pl.String)
    return frame.with_columns(player=pl.coalesce(owner, "player"))


def _when_needed(hands: HandBatches) -> Iterator[pl.DataFrame]:
    yield from hands()


def _in_order(hands: pl.DataFrame) -> Iterator[pl.DataFrame]:
    order = hands.select(pl.arg_sort_by(HAND_ORDER, maintain_order=True)).to_series()
    for start in range(0, max(hands.height, 1), HAND_BATCH_ROWS):
        yield hands[order[start : start + HAND_BATCH_ROWS]]


def _file_table(
    formats: pl.DataFrame, problems: pl.DataFrame, counts: Mapping[str, Counter[str]], extras: Counter[str]
) -> pl.DataFrame:
    kinds: dict[str, dict[str, None]] = {source: {} for source in problems["source"].unique()}
    for source, kind in formats.iter_rows():
        kinds.setdefault(source, {})[kind] = None
    sources = sorted(kinds.keys() | {source for count in counts.values() for source in count})

    def status(source: str) -> str:
        if extras[source] or any(counts[table][source] for table in ("hands", "sessions", "tournaments")):
            return "partly read" if counts["skipped"][source] else "read"
        return "duplicate" if counts["duplicates"][source] else "skipped"

    columns: dict[str, list[str | None] | list[int]] = {
        "source": [*sources],
        "format": [", ".join(kinds.get(source, ())) or None for source in sources],
        "status": [status(source) for source in sources],
        **{name: [count[source] for source in sources] for name, count in counts.items()},
    }
    return pl.DataFrame(columns, schema={name: pl.Int64 if name in counts else pl.String for name in columns})


def describe_problem(source: str, line: int | None, reason: str) -> str:
    return f"{source}{f', line {line}' if line else ''}: {reason}"


def _why_nothing(problems: pl.DataFrame) -> str:
    worst_first = problems.sort(pl.col("severity") != "skipped", maintain_order=True)
    lines = [describe_problem(*row[:3]) for row in worst_first.head(_PROBLEMS_IN_AN_ERROR).iter_rows()]
    if problems.height > len(lines):
        lines.append(f"… and {problems.height - len(lines):,} more.")
    return "\n".join(["No results could be read.", *lines])

"""Splitting a coach's folder into one set of results for each student."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from pokersheet_pipeline.files.discovery import shown
from pokersheet_pipeline.files.source import Source
from pokersheet_pipeline.frames import Batch, Problem, problem_frame
from pokersheet_pipeline.reading import Progress
from pokersheet_pipeline.reconcile.outcome import ANONYMOUS_HERO
from pokersheet_pipeline.records import read_batch, rename_players
from pokersheet_pipeline.settings import Settings

_TABLES = ("hands", "sessions", "tournaments", "extras")


@dataclass(frozen=True)
class Share:
    """What belongs to one student before their own folder is read."""

    sources: list[Source]
    problems: list[Problem]
    shared_rows: Batch


def share_out(
    folder: Path,
    sources: Sequence[Source],
    problems: Sequence[Problem],
    settings: Settings,
    on_progress: Progress,
) -> tuple[dict[str, Share], Batch]:
    """Each student's share, and what was made of the files that lie outside any student's folder."""
    owners = {name.lower(): person for name, person in settings.people.items()}

    def student_of(name: str) -> str | None:
        first, *below = Path(name).relative_to(shown(folder)).parts or [""]
        is_theirs = below or (folder / first).is_dir()
        person = first[:-4] if first.lower().endswith(".zip") and (folder / first).is_file() else first
        return owners.setdefault(person.lower(), person) if first and is_theirs else None

    own: dict[str | None, tuple[list[Source], list[Problem]]] = defaultdict(lambda: ([], []))
    for source in sources:
        own[student_of(source.name)][0].append(source)
    for problem in problems:
        own[student_of(problem.source)][1].append(problem)

    loose = read_batch(*own.pop(None, ([], [])), settings.read_options(), on_progress)
    stems = {source.name: source.path.stem for source in sources}
    # A file that names nobody is named after its student.
    nobody = pl.col("player").is_null() | (pl.col("player") == ANONYMOUS_HERO)
    named = {
        table: getattr(loose, table).with_columns(
            player=pl.when(nobody).then(pl.col("source").replace(stems)).otherwise("player")
        )
        for table in _TABLES
    }
    for name in names_in(replace(loose, **named)):
        owners.setdefault(name.lower(), name)
    loose = replace(loose, **{table: rename_players(frame, owners) for table, frame in named.items()})
    students = {name for name in own if name} | set(names_in(loose))
    return {name: Share(*own[name], _rows_of(loose, name)) for name in sorted(students, key=str.lower)}, loose


def read_student(
    name: str, share: Share, students: Collection[str], settings: Settings, on_progress: Progress
) -> Batch:
    """A name in a student's folder is theirs, unless it is a classmate's or one of several in a sheet."""
    read = read_batch(share.sources, share.problems, settings.read_options(), on_progress)
    owners = {student.lower(): student for student in students} | settings.people
    sightings = pl.concat(
        [getattr(read, table).select("source", "player").unique() for table in _TABLES]
    ).unique()
    judged = sightings.with_columns(owner=rename_players(sightings, owners)["player"])
    is_known = pl.col("owner").is_in([*students, *settings.players])
    is_group = pl.col("player").drop_nulls().n_unique().over("source") > 1
    foreign = judged.filter((pl.col("owner") != name) & (is_known | is_group))

    def theirs(table: str) -> pl.DataFrame:
        rows: pl.DataFrame = getattr(read, table)
        return rows.join(foreign, on=["source", "player"], how="anti", maintain_order="left")

    reason = (
        "holds results under other names, which are left out. If one of them is this student's, "
        "list it under screen_names in the settings file."
    )
    mixed = foreign["source"].unique().sort()
    problems = pl.concat(
        [
            _without_detail(read.problems, mixed),
            problem_frame(Problem(source, None, reason) for source in mixed),
        ]
    )
    kept = replace(read, **{table: theirs(table) for table in _TABLES}, problems=problems)
    return Batch.join([kept, share.shared_rows])


def names_in(read: Batch) -> list[str]:
    return sorted(
        {name for table in _TABLES for name in getattr(read, table)["player"].drop_nulls().unique()}
    )


def _rows_of(loose: Batch, student: str) -> Batch:
    rows = {table: getattr(loose, table).filter(pl.col("player") == student) for table in _TABLES}
    sources = pl.concat([frame["source"] for frame in rows.values()]).unique()
    is_theirs = pl.col("source").is_in(sources.implode())
    others = pl.concat(
        [getattr(loose, t).filter(pl.col("player") != student)["source"] for t in _TABLES]
    ).unique()
    return Batch(
        **rows,
        problems=_without_detail(loose.problems.filter(is_theirs), others),
        formats=loose.formats.filter(is_theirs),
    )


def _without_detail(problems: pl.DataFrame, shared: pl.Series) -> pl.DataFrame:
    """A reason can quote a row, and in a shared file that row may be someone else's."""
    discreet = pl.lit("is in a file shared with other players. A report on that file alone gives the reason.")
    return problems.with_columns(
        reason=pl.when(pl.col("source").is_in(shared.implode())).then(discreet).otherwise("reason")
    )

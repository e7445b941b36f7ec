"""Which files the store already holds, so that they need not be read again."""

import hashlib
import os
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import polars as pl

from pokersheet_pipeline.errors import UnreadableError
from pokersheet_pipeline.files.discovery import shown
from pokersheet_pipeline.files.source import Source
from pokersheet_pipeline.frames import Problem
from pokersheet_pipeline.options import ReadOptions


class Fingerprint(NamedTuple):
    source: Source
    path: str
    modified_ns: int
    sha256: str


def reading_key(options: ReadOptions) -> str:
    """Another release, or other options, may make something else of the same bytes."""
    terms = (
        options.date_order,
        options.decimal_mark,
        options.ledger_in_cents,
        sorted(options.columns.items()),
    )
    return f"{version('pokersheet')} {hashlib.sha256(repr(terms).encode()).hexdigest()[:12]}"


def unseen(
    sources: Sequence[Source], stored: pl.DataFrame, reading: str
) -> tuple[list[Fingerprint], list[Problem]]:
    """The files whose content is new, and those that could not be opened."""
    alike = stored.filter(pl.col("reading") == reading)
    # Only large exports are trusted by their date: a corrected sheet can keep both its size and its second.
    untouched = set(alike.filter("has_hands").select("path", "size", "modified_ns").iter_rows())
    latest = dict(stored.sort("file_id").select("path", "sha256").iter_rows())
    earlier_versions = set(stored.select("path", "sha256").iter_rows())
    known = set(alike["sha256"])
    fresh, problems = [], []
    for source in sources:
        path = shown(Path(os.path.normcase(source.path.resolve()))) + (
            f"/{source.member}" if source.member else ""
        )
        try:
            modified = source.path.stat().st_mtime_ns
            if (path, source.size, modified) in untouched:
                continue
            with source.open() as stream:
                digest = hashlib.sha256()
                while block := stream.read(1 << 20):
                    digest.update(block)
        except (UnreadableError, OSError) as error:
            problems.append(Problem(source.name, None, getattr(error, "reason", "is no longer there.")))
            continue
        sha256 = digest.hexdigest()
        changed_back = (path, sha256) in earlier_versions and latest[path] != sha256
        if sha256 not in known or changed_back:
            known.add(sha256)
            fresh.append(Fingerprint(source, path, modified, sha256))
    return fresh, problems

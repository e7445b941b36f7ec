"""The words that PK_WHY gives. LibreOffice's own Python runs this file too, so it suits Python 3.8."""

from __future__ import annotations

from collections.abc import Sequence

WHY = "PK_WHY"
NO_ERROR = "No error."
WHY_USAGE = 'Put the name of a function in quotes first, then its arguments: PK_WHY("PK_ICM", A1:A3, B1:B3).'


def first_reason(reasons: Sequence[Sequence[str | None]]) -> str | None:
    """The first error among the cells of an answer, each given as its reason or None."""
    several = len(reasons) > 1 or len(reasons[0]) > 1
    for row, cells in enumerate(reasons, 1):
        for column, reason in enumerate(cells, 1):
            if reason is not None:
                return f"Row {row}, column {column} of the answer: {reason}" if several else reason
    return None

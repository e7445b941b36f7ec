"""Searching the formulas of the open spreadsheets, for calls that leave an argument empty."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

from pokersheet_addin.libreoffice.extension.skipped import calls_in

# Searched for in a formula as the user sees it, where either sign may separate arguments.
_WITH_AN_EMPTY_ARGUMENT = r"(?s){}(?=\().*([(;,]\s*[;,]|[;,]\s*\))"
_PAUSE_SECONDS = 0.1  # nobody edits a formula in less


class OpenDocuments:
    """Entered around each call, so that the cells of one recalculation share a search."""

    def __init__(self) -> None:
        self.context: Any = None
        self._found: dict[str, tuple[float, set[tuple[str, ...]]]] = {}
        self._idle_since = 0.0
        self._was_asked = False

    def __enter__(self) -> None:
        if time.monotonic() - self._idle_since > _PAUSE_SECONDS:
            self._found.clear()

    def __exit__(self, *_: object) -> None:
        self._idle_since = time.monotonic()

    def calls_of(self, function: str) -> set[tuple[str, ...]]:
        """Every call of the function, or none if no call leaves an argument empty."""
        self._was_asked = True
        started = time.monotonic()
        if function not in self._found or started > self._found[function][0]:
            suspect = any(self._formulas(_WITH_AN_EMPTY_ARGUMENT.format(function)))
            formulas = self._formulas(rf"{function}\(") if suspect else ()
            calls = {call for formula in formulas for call in calls_in(formula, function)}
            ended = time.monotonic()
            # A macro edits without a pause, so search again whenever that costs under a tenth of the time.
            self._found[function] = (ended + 10 * (ended - started), calls)
        return self._found[function][1]

    def loaded(self, document: Any) -> None:
        """A document is calculated while it loads, before it can be searched. Repeat that if need be."""
        was_asked, self._was_asked = self._was_asked, False
        if (
            was_asked
            and _is_spreadsheet(document)
            and any(self._formulas(_WITH_AN_EMPTY_ARGUMENT.format(r"PK_\w+")))
        ):
            self._found.clear()
            document.calculateAll()

    def _formulas(self, pattern: str) -> Iterator[str]:
        documents = self.context.getValueByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster")
        for document in filter(_is_spreadsheet, documents.createEnumeration()):
            for sheet in document.Sheets:
                search = sheet.createSearchDescriptor()
                search.SearchString, search.SearchRegularExpression = pattern, True
                for block in sheet.findAll(search) or ():
                    yield from (formula for row in block.getFormulaArray() for formula in row)


def _is_spreadsheet(document: Any) -> bool:
    return bool(document.supportsService("com.sun.star.sheet.SpreadsheetDocument"))

"""The service that LibreOffice loads. It offers interfaces that exist already, so it needs no SDK."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.sheet import XFunctionAccess
from com.sun.star.task import XJob

from pokersheet_addin.libreoffice.extension.calculator import Calculator
from pokersheet_addin.libreoffice.extension.skipped import Call, calls_in
from pokersheet_addin.libreoffice.extension.worker import Worker

_MODULE = "Pokersheet"
_SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_text(encoding="ascii"))
_WORKER = Worker(_SETTINGS["command"], _SETTINGS["patience"])
# Searched for in a formula as the user sees it, where either sign may separate arguments.
_EMPTY_ARGUMENT = r"[;,]\s*[;,)]"


class Service(unohelper.Base, XJob, XFunctionAccess):  # type: ignore[misc]
    def __init__(self, context: Any, *_: object) -> None:
        self._context = context
        self._calculator = Calculator(_WORKER, _SETTINGS["nonzero_defaults"], self._calls_of)

    def execute(self, arguments: Sequence[Any]) -> None:
        """Lend the Basic wrappers to the Standard library from start to close.

        A cell finds a Basic function by its plain name nowhere else, and a true add-in's functions are
        saved under long names that Excel does not know.
        """
        environment = next(argument.Value for argument in arguments if argument.Name == "Environment")
        event = next(entry.Value for entry in environment if entry.Name == "EventName")
        libraries = self._context.ServiceManager.createInstanceWithContext(
            "com.sun.star.script.ApplicationScriptLibraryContainer", self._context
        )
        libraries.loadLibrary("Standard")
        standard = libraries.getByName("Standard")
        if standard.hasByName(_MODULE):
            standard.removeByName(_MODULE)
        if event == "OnStartApp":
            standard.insertByName(_MODULE, _SETTINGS["basic"])
        else:
            _WORKER.stop()

    def callFunction(self, name: str, arguments: Sequence[object]) -> tuple[object, ...]:  # noqa: N802
        return self._calculator.answer(name, arguments)

    def _calls_of(self, function: str) -> set[Call]:
        """Every call of the function, if any may leave an argument empty."""
        if not any(self._formulas(rf"(?s){function}\(.*{_EMPTY_ARGUMENT}")):
            return set()
        return {call for formula in self._formulas(rf"{function}\(") for call in calls_in(formula, function)}

    def _formulas(self, pattern: str) -> Iterator[str]:
        documents = self._context.getValueByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster")
        for document in documents.createEnumeration():
            if not document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
                continue
            for sheet in document.Sheets:
                search = sheet.createSearchDescriptor()
                search.SearchString, search.SearchRegularExpression = pattern, True
                for block in sheet.findAll(search) or ():
                    yield from (formula for row in block.getFormulaArray() for formula in row)

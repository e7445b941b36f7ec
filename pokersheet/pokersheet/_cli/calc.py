"""`pokersheet calc`: any PK_ function without a spreadsheet."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from pokersheet_pipeline.errors import InputError
from pokersheet_udfs import registry
from pokersheet_udfs.registry import Argument, Formula, Kind, Shape

if TYPE_CHECKING:
    from pokersheet_udfs.calling import Result

_MAX_CSV_BYTES = 20 * 2**20


def calc(
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="The function, such as PK_ROR or ror.", show_default=False),
    ] = None,
    args: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ARG...",
            help='In order, or as name=value. A list is 50,30,20 or "50;30;20"; a table is a CSV file.',
            show_default=False,
        ),
    ] = None,
    show_list: Annotated[bool, typer.Option("--list", help="List the functions.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as --batch does.")] = False,
    batch: Annotated[
        bool, typer.Option("--batch", help="Answer one JSON call a line from standard input.")
    ] = False,
) -> None:
    """Calculate any PK_ function, as in: pokersheet calc PK_ROR 5 90 3000."""
    if [name is not None, show_list, batch].count(True) != 1:
        raise typer.BadParameter("give one of a function's name, --list or --batch")
    if batch:
        from pokersheet_udfs.batch import main

        main()
    elif name is None:
        _print_list()
    else:
        _answer(_formula(name), args or [], as_json)


def _formula(name: str) -> Formula:
    wanted = "PK_" + name.upper().replace("-", "_").removeprefix("=").removeprefix("PK_")
    if formula := registry.find(wanted):
        return formula
    from difflib import get_close_matches

    close = get_close_matches(wanted, [formula.name for formula in registry.all_formulas()], cutoff=0.7)
    hint = f"Did you mean {' or '.join(close)}?" if close else "pokersheet calc --list shows them all."
    raise typer.BadParameter(f"there is no function {name}. {hint}")


def _answer(formula: Formula, words: list[str], as_json: bool) -> None:
    from pokersheet_engine.errors import ArgumentError
    from pokersheet_udfs.batch import to_json
    from pokersheet_udfs.calling import call
    from pokersheet_udfs.cells import CellError

    texts = _assign(formula, words)
    try:
        result = call(
            formula.name, [_cells(argument, texts.get(argument.name)) for argument in formula.arguments]
        )
    except ArgumentError as error:
        result = CellError("#VALUE!", str(error))
    if as_json:
        print(to_json(result))
    elif not isinstance(result, CellError):
        # Over a block typed as JSON the answers may lie either way, so they get no labels.
        plain = formula.shape is not Shape.TABLE and all(word.count("[") < 2 for word in words)
        _print_result(formula.labels if plain else (), result)
    if errors := [str(cell) for cell in registry.flatten(result) if isinstance(cell, CellError)]:
        raise InputError("\n".join(f"{formula.name}: {error}" for error in dict.fromkeys(errors)))


def _assign(formula: Formula, words: list[str]) -> dict[str, str]:
    """Each argument's text: those given as name=value, then the rest in order."""
    names = [argument.name for argument in formula.arguments]
    texts: dict[str, str] = {}
    in_order = []
    for word in words:
        key, equals, value = word.partition("=")
        if equals and key.lower() in names and key.lower() not in texts:
            texts[key.lower()] = value
        elif word.startswith("--") or (equals and key.lower() in texts):
            raise _usage(formula, f"{key} is given twice" if key.lower() in texts else f"{key} is unknown")
        else:
            in_order.append(word)
    free = [name for name in names if name not in texts]
    if len(in_order) > len(free):
        raise _usage(formula, "too many arguments; a list with spaces needs quotes")
    texts.update(zip(free, in_order, strict=False))
    if missing := [arg.name for arg in formula.arguments if not arg.optional and arg.name not in texts]:
        raise _usage(formula, f"missing {', '.join(missing)}")
    return texts


def _usage(formula: Formula, complaint: str) -> typer.Exit:
    from pokersheet_udfs.reference import example_formula

    width = max((len(argument.name) for argument in formula.arguments), default=0)
    lines = [
        formula.signature,
        formula.help,
        "",
        *(f"  {argument.name:{width}}  {argument.help}" for argument in formula.arguments),
        "",
        f"In a sheet: {example_formula(formula)}",
        f"Error: {complaint}.",
    ]
    print("\n".join(lines), file=sys.stderr)
    return typer.Exit(2)


def _cells(argument: Argument, text: str | None) -> object:
    from pokersheet_udfs.typed import typed_cells

    if not text:
        return None
    if argument.kind is Kind.TABLE and not text.startswith("[["):
        return _read_csv(text)
    cells = typed_cells(argument, text)
    if isinstance(cells, list) and "," in text and ";" not in text and not text.startswith("["):
        # A comma has three meanings, so show which was taken.
        print(f"{argument.name}: {'; '.join(map(str, cells))}", file=sys.stderr)
    return cells


def _read_csv(path: str) -> list[list[str]]:
    import csv
    import io
    from pathlib import Path

    from pokersheet_pipeline.files.source import Source

    try:
        size = Path(path).stat().st_size
    except OSError as error:
        raise InputError(
            f"{path}: cannot be opened ({error.strerror}). A table is the name of a CSV file."
        ) from None
    text = Source(path, Path(path), size).text().lstrip("\n") if size <= _MAX_CSV_BYTES else ""
    if not text or "\0" in text:
        raise InputError(f"{path}: is not a CSV file of up to 20 MB. pokersheet report reads other files.")
    if text.lower().startswith("sep="):
        text = text.partition("\n")[2]
    separator = max("\t;,|", key=text.partition("\n")[0].count)
    try:
        header, *rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True)) or [[]]
    except csv.Error as error:
        raise InputError(f"{path}: is damaged ({error}). Save it as CSV again.") from None
    for number, row in enumerate(rows, 2):
        if any(cell.strip() for cell in row[len(header) :]):
            raise InputError(
                f"{path}, row {number}: has more cells than the header, which must be the first row."
            )
    return [header, *(row[: len(header)] + [""] * (len(header) - len(row)) for row in rows)]


def _print_result(labels: tuple[str, ...], result: Result) -> None:
    rows = [[_shown(cell) for cell in row] for row in (result if isinstance(result, list) else [[result]])]
    if len(rows) == 1 and len(rows[0]) == len(labels):
        rows = [[value] for value in rows[0]]
    # A typed list is a row, so several answers lie side by side, each a column.
    if len(rows) == len(labels):
        rows = [[label, *values] for label, values in zip(labels, rows, strict=True)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _shown(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(getattr(cell, "code", cell))


def _print_list() -> None:
    category = None
    for formula in registry.all_formulas():
        if formula.category is not category:
            category = formula.category
            print(category.value)
        print(f"  {formula.signature}")

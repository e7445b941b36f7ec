"""`pokersheet import` and `pokersheet store`."""

from typing import Annotated

import typer

from pokersheet._cli import options

app = typer.Typer(no_args_is_help=True, help="List or undo imports.")

_CORRECTIONS_SHOWN = 50


def import_(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, patterns or zips.")],
    settings: options.SettingsFile = None,
    store: options.StoreFile = None,
    strict: options.Strict = False,
) -> None:
    """Add files to your store. What it already holds is never added twice."""
    from pathlib import Path

    from pokersheet._cli import inputs, terminal
    from pokersheet_pipeline import places
    from pokersheet_pipeline.advice.wording import play
    from pokersheet_pipeline.files.discovery import discover, shown
    from pokersheet_pipeline.store.importing import import_files

    store = store or places.default_store()
    reading = inputs.chosen_settings(settings).read_options()
    sources, problems = discover(paths)
    own_files = {store.name, f"{store.name}.wal"}
    sources = [source for source in sources if source.path.name not in own_files]
    label = ", ".join(shown(Path(path)) for path in paths)
    done = import_files(store, sources, problems, reading, label, terminal.watch_reading)

    terminal.list_problems(done.problems)
    for correction in done.corrections[:_CORRECTIONS_SHOWN]:
        terminal.say(f"Corrected: {correction}")
    known = f" Already in the store: {play(done.known_files, 'files')}." if done.known_files else ""
    if done.import_id is None:
        terminal.say(f"Nothing new: the store is unchanged.{known}")
    else:
        counts = {"hands": done.hands, "sessions": done.sessions, "tournaments": done.tournaments}
        added = ", ".join(play(count, kind) for kind, count in counts.items())
        replaced = f", and replaced {play(len(done.corrections), 'rows')}" if done.corrections else ""
        terminal.say(f"Import {done.import_id} added {added}{replaced}.{known}")
    terminal.stop_if_strict(strict, done.problems)


@app.command("list")
def list_(store: options.StoreFile = None) -> None:
    """Show where the store is, and what each import added."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from pokersheet._cli import terminal
    from pokersheet_pipeline import places
    from pokersheet_pipeline.store.log import list_imports

    store = store or places.default_store()
    table = Table(box=None)
    for header in ("Import", "When", "Hands", "Sessions", "Tournaments", "Corrected", "From"):
        table.add_column(header, justify="left" if header in ("When", "From") else "right", overflow="fold")
    for number, when, paths, *counts in list_imports(store).iter_rows():
        table.add_row(str(number), f"{when:%Y-%m-%d %H:%M}", *(f"{count:,}" for count in counts), Text(paths))
    terminal.say(f"The store is {store}")
    Console().print(table)


@app.command()
def undo(
    number: Annotated[int | None, typer.Argument(help="The import's number. Default: the latest.")] = None,
    store: options.StoreFile = None,
) -> None:
    """Take one import out of the store. Rows that it corrected come back."""
    from pokersheet._cli import terminal
    from pokersheet_pipeline import places
    from pokersheet_pipeline.store.log import undo_import

    undone = undo_import(store or places.default_store(), number)
    terminal.say(f"Import {undone} is undone. Results that another imported file also holds have stayed.")

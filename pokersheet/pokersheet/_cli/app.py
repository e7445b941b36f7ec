"""The commands, and what a user sees when one fails."""

import importlib
import sys

import typer

from pokersheet_pipeline.errors import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _pokersheet() -> None:
    """Am I winning, how sure is that, and what can my bankroll afford?"""


for _name in ("calc", "calculators", "addin"):
    try:
        _module = importlib.import_module(f"pokersheet._cli.{_name}")
    except ModuleNotFoundError:
        continue
    if _name == "addin":
        app.add_typer(_module.app, name=_name)
    else:
        app.command(_name, context_settings={"ignore_unknown_options": _name == "calc"})(
            getattr(_module, _name)
        )


def run() -> None:
    try:
        app(prog_name="pokersheet")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(1)

"""The command line."""

import io
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy Windows console cannot show every player's name.
            stream.reconfigure(errors="backslashreplace")
    if sys.argv[1:2] == ["calc"]:
        # Spreadsheets wait on this command, so it does without the start-up of the others.
        from pokersheet._cli.calc_answers import answer_directly

        if answer_directly(sys.argv[2:]):
            return
    from pokersheet._cli.app import run

    run()

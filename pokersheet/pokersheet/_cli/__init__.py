"""The command line."""

import io
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy Windows console cannot show every player's name.
            stream.reconfigure(errors="backslashreplace")
    from pokersheet._cli.app import run

    run()

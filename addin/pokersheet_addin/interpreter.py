"""The Python that a spreadsheet starts, and how it is started."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# Neither PYTHONPATH nor the current folder may add to the import path: the folder may be a student's.
# -I would do too, but it also hides packages installed with `pip install --user`.
ISOLATED = ("-E", "-P")
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
REINSTALL = "Run `pokersheet addin install` again."
_START_SECONDS = 120


class Finding(NamedTuple):
    """One thing that `addin doctor` checked. It is in order when there is nothing to repair."""

    subject: str
    found: str
    repair: str = ""


def check_interpreter(python: Path, module: str) -> Finding:
    """Whether that Python, started as a spreadsheet starts it, can import the module."""
    try:
        done = subprocess.run(
            [str(python), *ISOLATED, "-X", "utf8", "-c", f"import {module}"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_START_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Finding("Interpreter", f"{python} does not start: {error}", REINSTALL)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        repair = f"Install pokersheet into that Python, without relying on PYTHONPATH. {REINSTALL}"
        return Finding("Interpreter", f"{python} cannot load pokersheet: {cause}", repair)
    return Finding("Interpreter", str(python))


def this_python() -> Path:
    # Not resolved: a virtual environment's python is a link to one that lacks our packages.
    return Path(sys.executable).absolute()

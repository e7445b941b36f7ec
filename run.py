"""Set up a private environment with nothing but Python, then run pokersheet or its tests in it.

python run.py demo            any pokersheet command, such as `report FILE -o report.xlsx`
python run.py test            the tests; further arguments go to pytest
python run.py lint            ruff, mypy and import-linter
python run.py bench [NAME]    the benchmarks, beside their peers
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = "constraints.txt"
OLDEST_PYTHON = (3, 11)
LINTERS = (
    ("-m", "ruff", "check", "."),
    ("-m", "ruff", "format", "--check", "."),
    ("-m", "mypy"),
    ("-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"),
)


def python(*arguments: str, folder: Path | None = ROOT) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=folder)


def install(extra: str | None) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS)) + bytes(ROOT)
    done = ENVIRONMENT / f"installed-{extra or 'base'}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if done.exists():
        return
    print("Setting up. The first time takes a few minutes.", file=sys.stderr, flush=True)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    target = f".[{extra}]" if extra else "."
    if python("-m", "pip", "install", "-qq", "--disable-pip-version-check", "-c", CONSTRAINTS, "-e", target):
        sys.exit("The packages could not be installed. Check your internet connection, then try again.")
    done.touch()


def main(command: str = "--help", *arguments: str) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("pokersheet needs Python 3.11 or later, from https://www.python.org/downloads/.")
    install(command if command in ("test", "lint", "bench") else None)
    if command == "test":
        return python("-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", *arguments)
    if command == "lint":
        return max([python(*linter) for linter in LINTERS])
    if command == "bench":
        return python("benchmarks/run.py", *arguments)
    return python("-m", "pokersheet", command, *arguments, folder=None)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

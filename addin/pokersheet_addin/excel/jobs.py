"""The ribbon's work, each job a `pokersheet` command in a process of its own so that Excel stays usable."""

import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pokersheet_addin.interpreter import ISOLATED, NO_WINDOW, this_python

WAIT_SECONDS = 0.2
_LONGEST_COMMAND = 32_000  # Windows allows 32,767 characters
_LONGEST_MESSAGE = 900  # a message box shows about 1,024


class Reply(NamedTuple):
    state: Literal["running", "done", "failed", "exists"]
    message: str = ""
    file: str = ""


class _Job:
    def __init__(self, command: list[str]) -> None:
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 (closed when the job ends)
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self.log,
            cwd=this_python().parent,
            creationflags=NO_WINDOW,
        )


_running: dict[str, _Job] = {}  # by the file that each writes


def start_report(sources: Sequence[str], target: str, overwrite: bool) -> Reply:
    if any("://" in name for name in (*sources, target)):
        return Reply("failed", "Choose files and folders on this computer, not web addresses.")
    # An absolute path cannot be mistaken for an option.
    paths, output = [Path(source).absolute() for source in sources], Path(target).absolute()
    if output.suffix.casefold() != ".xlsx":
        output = output.with_name(output.name + ".xlsx")
    if output in paths:
        return Reply(
            "failed", f"The report would replace {output.name}, which it reads. Give it another name."
        )
    if output.exists() and not overwrite:
        return Reply("exists", f"{output} exists already. Replace it?")
    return _start(["report", *map(str, paths), "-o", str(output)], output)


def start_calculator(name: str) -> Reply:
    folder = _calculator_folder()
    return _start(["calculators", "-o", str(folder)], folder / name)


def progress(file: str) -> Reply:
    job = _running.get(file)
    if not job:
        return Reply("failed", "Python was restarted before the work was done. Try again.")
    try:
        status = job.process.wait(WAIT_SECONDS)
    except subprocess.TimeoutExpired:
        return Reply("running", "", file)
    del _running[file]
    with job.log:
        job.log.seek(0)
        message = _in_plain_words(job.log.read().decode("utf-8", errors="replace"))
    if status == 0 and Path(file).is_file():
        return Reply("done", message, file)
    return Reply("failed", message or f"pokersheet stopped without writing {file}.")


@cache
def _calculator_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="pokersheet-"))


def _start(arguments: list[str], file: Path) -> Reply:
    command = [str(this_python()), *ISOLATED, "-X", "utf8", "-m", "pokersheet", *arguments]
    if len(subprocess.list2cmdline(command)) > _LONGEST_COMMAND:
        return Reply("failed", "That is too many files to choose one by one. Use From a folder instead.")
    try:
        _running[str(file)] = _Job(command)
    except OSError as error:
        return Reply("failed", f"{command[0]} does not start: {error.strerror}.")
    return Reply("running", "", str(file))


def _in_plain_words(errors: str) -> str:
    lines = errors.strip().splitlines()
    if "Traceback (most recent call last)" in errors:
        lines = ["A fault in pokersheet stopped the work:", lines[-1]]
    text = "\n".join(lines)
    return text if len(text) <= _LONGEST_MESSAGE else text[:_LONGEST_MESSAGE] + "..."

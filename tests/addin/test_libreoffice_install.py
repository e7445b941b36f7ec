"""What installing does when unopkg fails."""

import subprocess
from contextlib import nullcontext
from pathlib import Path

import pytest

from pokersheet_addin.errors import AddinError
from pokersheet_addin.libreoffice import installation

CRASH = (1, b"ERROR: Exception occurred: std::bad_alloc")
DONE = (0, b"")


def add_with(monkeypatch, outcomes):
    """Add an extension while unopkg ends in each of these ways in turn, which are used up."""

    def run(command, stdout, **_):
        status, output = outcomes.pop(0)
        stdout.write(output)
        return subprocess.CompletedProcess(command, status)

    monkeypatch.setattr(installation.subprocess, "run", run)
    monkeypatch.setattr(installation.os, "geteuid", lambda: 1000, raising=False)
    installation.LibreOffice(Path("unopkg"), Path("python")).add(Path("pokersheet.oxt"))


@pytest.mark.parametrize("failures", [[CRASH], [(-6, b""), CRASH]])
def test_a_crash_is_tried_again(monkeypatch, failures):
    outcomes = [*failures, DONE]
    add_with(monkeypatch, outcomes)
    assert outcomes == []


@pytest.mark.parametrize("failures", [[CRASH] * 5, [(1, b"unopkg is already running")]])
def test_a_refusal_or_a_lasting_crash_is_reported(monkeypatch, failures):
    outcomes = [*failures, DONE]
    with pytest.raises(AddinError, match=failures[-1][1].decode()):
        add_with(monkeypatch, outcomes)
    assert outcomes == [DONE]


@pytest.mark.parametrize(
    ("before", "holder", "removed"),
    [([(134, b"")], "false", True), ([(134, b"")], "true", False), ([], "false", False)],
)
def test_only_the_lock_that_a_crash_left_is_removed(monkeypatch, tmp_path, before, holder, removed):
    lock = tmp_path / ".lock"
    lock.write_text(f"[Lockdata]\nIPCServer={holder}\n", encoding="ascii")
    outcomes = [*before, (1, f"ERROR: delete the lock file at:\n{lock}\n".encode()), DONE]
    with nullcontext() if removed else pytest.raises(AddinError, match="lock file"):
        add_with(monkeypatch, outcomes)
    assert lock.exists() != removed

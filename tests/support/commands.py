"""Running the command line inside the test's own process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from pokersheet._cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rates(self):
        assert self.status == 0, self.err
        return {
            (rate["player"], rate["currency"], rate["unit"]): rate for rate in json.loads(self.out)["rates"]
        }


def run(*arguments):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch.object(sys, "argv", ["pokersheet", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    return Run(status, out.getvalue(), err.getvalue())


def succeed(*arguments):
    done = run(*arguments)
    assert done.status == 0, done.err
    return done

"""The one error a user's files can cause."""


class InputError(Exception):
    """Input that cannot be used. The message names the file, the cause and the remedy."""


class UnreadableError(InputError):
    """One file cannot be read. It is listed as a problem, and the other files are still read."""

    def __init__(self, source: str, reason: str, line: int | None = None) -> None:
        super().__init__(describe_problem(source, line, reason))
        self.source = source
        self.reason = reason
        self.line = line


def describe_problem(source: str, line: int | None, reason: str) -> str:
    return f"{source}{f', line {line}' if line else ''}: {reason}"

"""The ways a calculation refuses. Each message is written for a player."""


class EngineError(ValueError):
    """A calculation that gives no number, with the reason."""


class ArgumentError(EngineError):
    """An argument is outside its meaning; the message starts with its name."""

    def __init__(self, argument: str, complaint: str) -> None:
        super().__init__(f"{argument} {complaint}")
        self.argument = argument
        self.complaint = complaint


class NoAnswerError(EngineError):
    """The arguments are valid, but no number answers the question."""


class WorkLimitError(EngineError):
    """The answer would take more work than a spreadsheet cell should wait for."""

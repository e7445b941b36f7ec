"""The one error that building or installing an add-in can raise."""


class AddinError(Exception):
    """Something the user can put right. The message names the cause and the remedy."""

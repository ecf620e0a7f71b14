class InputError(ValueError):
    """A user's mistake. The message is one line that names the cause, fit to show as it is."""


class PairsError(InputError):
    """The pairs themselves cannot be trained on."""

"""What a command reports in one line, with no traceback."""


class Problem(ValueError):
    """A reason why a command cannot do its work, worded for whoever ran it."""

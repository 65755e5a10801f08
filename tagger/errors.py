"""The error that users see."""


class JadwalError(Exception):
    """A failure that the user can act on. Its message is one line: the cause, then what to do."""

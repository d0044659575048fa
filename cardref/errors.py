"""The error that a command shows as one line, with exit status 2."""


class InputError(Exception):
    """Something that the user gave us cannot be used. The message says why, and what to do."""

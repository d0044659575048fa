"""The error for pictures, videos, cameras and networks that cannot be used."""


class VisionError(Exception):
    """The message is for the user: it says what is wrong, and what to do."""

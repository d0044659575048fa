"""Nobody touches the computer during a match, so it would go to sleep."""

from collections.abc import Iterator
from contextlib import contextmanager

from wakepy import keep


@contextmanager
def awake() -> Iterator[bool]:
    """Keeps the screen on too. Yields whether the system agreed. Enter and leave it on the same thread."""
    with keep.presenting(on_fail="pass") as mode:
        yield bool(mode.active)

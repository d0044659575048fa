"""Seats, and the tuples that hold one entry for each."""

from collections.abc import Sized

from referee.rules.errors import MalformedError

Seat = int
"""A player's place in the clockwise list, from 0."""


def put[T](entries: tuple[T, ...], place: int, entry: T) -> tuple[T, ...]:
    """The same entries, with the one at `place` replaced."""
    return (*entries[:place], entry, *entries[place + 1 :])


def check_entries(key: str, entries: Sized, wanted: int) -> None:
    if len(entries) != wanted:
        raise MalformedError(f"{key}: there must be {wanted} entries, not {len(entries)}")

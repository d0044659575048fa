"""The error for input that cannot be judged at all. A foul is no error: it is a ruling."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_LONGEST_QUOTE = 40


class MalformedError(ValueError):
    """A card, option, position or move breaks the record format. The message is one line."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a fault lies, by putting `place` before its message."""
    try:
        yield
    except MalformedError as error:
        raise MalformedError(f"{place}: {error}") from None


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def unknown(what: str, word: object, choices: Collection[str]) -> MalformedError:
    """The error for a word that is none of `choices`, with the nearest one if any is near."""
    spelling = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word[:_LONGEST_QUOTE].casefold(), spelling, 1) if isinstance(word, str) else []
    if near:
        return MalformedError(f"unknown {what} {quote(word)}; did you mean {quote(spelling[near[0]])}?")
    return MalformedError(f"unknown {what} {quote(word)}; choose from {', '.join(map(quote, choices))}")

"""Printing for people, with users' text made safe."""

import unicodedata

import typer

# Control characters, line breaks, and the halves of a surrogate pair, which no encoding can print.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """The text on one line, with anything that could steer a terminal spelt out as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in _UNPRINTABLE else char for char in text)


def note(text: str) -> None:
    """On standard error, which leaves standard output to the result."""
    typer.echo(printable(text), err=True)


def timed(t: float, label: str, text: str) -> str:
    """A line of a match's story."""
    minutes, seconds = divmod(round(t, 2), 60)
    return printable(f"{minutes:3.0f}:{seconds:05.2f}  {label:8}  {text}")

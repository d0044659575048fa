"""Making users' text safe to print."""

import unicodedata

# Control characters, line breaks, and the halves of a surrogate pair, which no encoding can print.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """The text on one line, with anything that could steer a terminal spelt out as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in _UNPRINTABLE else char for char in text)

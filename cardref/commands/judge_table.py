"""A judged record as a table for people to read."""

from collections.abc import Iterator

import typer

from cardref.terminal import printable
from referee.records import JudgedRecord
from referee.rules import Code, Ruling, Status, explain

_CODE_WIDTH = max(map(len, Code))
_NO_OFFENCE = {Code.OK: "green", Code.TOO_LATE: "yellow", Code.UNPROVEN_CALL: "yellow"}
_STATES = {
    Status.PLAYING: "The game goes on.",
    Status.DEADLOCK: "Nobody can play.",
    Status.ROUND_OVER: "The round is over.",
    Status.WON: "The game is over.",
    Status.DRAWN: "The game is drawn.",
}


def table(judged: JudgedRecord, place: str = "") -> str:
    """The rulings and the final position. `place` tells apart the records of one file."""
    lines = [
        typer.style(printable(f"{place}{judged.game.title}: {', '.join(judged.names)}"), bold=True),
        "",
        _row("Move", "Ruling", "What happened"),
    ]
    for number, ruling in enumerate(judged.rulings, 1):
        lines += _rows(number, ruling, judged.names)
    return "\n".join([*lines, "", *map(printable, _summary(judged)), ""])


def _rows(number: int, ruling: Ruling, names: tuple[str, ...]) -> Iterator[str]:
    said = explain(ruling, names)
    colour = _NO_OFFENCE.get(ruling.code, "red")
    yield _row(str(number), ruling.code, said.sentence, colour)
    for text in (said.advice, *said.announcements):
        if text:
            yield _row("", "", text)


def _row(number: str, code: str, text: str, colour: str | None = None) -> str:
    return f"{number:>6}  {typer.style(code.ljust(_CODE_WIDTH), fg=colour)}  {printable(text)}"


def _summary(judged: JudgedRecord) -> Iterator[str]:
    position, names = judged.position, judged.names
    yield _STATES[position.status]
    if position.winner is not None:
        yield f"Winner: {names[position.winner]}"
    if position.turn is not None:
        yield f"To play: {names[position.turn]}"
    yield f"On the table: {', '.join(top.pretty if top else 'nothing' for top in position.tops)}"
    for label, counts in (("Left", position.left), ("Score", position.scores)):
        if counts is not None:
            each = [f"{name} {count}" for name, count in zip(names, counts, strict=True)]
            yield f"{label}: {', '.join(each)}"

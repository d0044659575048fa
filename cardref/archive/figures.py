"""Standings, and each player's figures. A too-late or unsure call counts against nobody."""

import csv
import io
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, fields
from itertools import pairwise
from statistics import median
from typing import Any, Final
from unicodedata import normalize

from cardref.archive.lines import Line
from referee.rules import Code, Status

# A longer wait is a break, and is no part of anybody's pace or reaction.
_BREAK_S: Final = 30.0
# What a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT: Final = re.compile(
    r"[\W\d]|(true|false|sant?|sann|falskt?|usann)$"
    r"|(jan|feb|mar|apr|ma[yij]|jun|jul|aug|sep|o[ck]t|nov|de[cs])[a-z]*\W*\d",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    played: int  # to the end
    won: int
    drawn: int
    lost: int
    moves: int  # these and the rest count unfinished matches too
    fouls: int
    pace: float | None  # the mean over the matches
    reaction: float | None


@dataclass(frozen=True, slots=True)
class Figures:
    """One player in one match."""

    match: str
    started: float  # Unix time
    game: str
    outcome: str | None  # won, drawn, lost, or None if unfinished
    moves: int  # legal ones
    fouls: int
    pace: float | None  # legal moves a minute
    reaction: float | None  # median seconds from another's move, or a flip, to this player's legal move


def _key(name: str) -> str:
    """An å is one letter however it was typed, and SQLite takes no lone surrogates."""
    return normalize("NFC", name).encode(errors="replace").decode()


def results(names: Sequence[str], record: dict[str, Any], lines: Sequence[Line]) -> Iterator[tuple[Any, ...]]:
    steps = [(a, b) for a, b in pairwise(lines) if b.t - a.t <= _BREAK_S]
    minutes = sum(b.t - a.t for a, b in steps) / 60
    for name in (name for seat, name in enumerate(names, 1) if name != f"p{seat}"):  # or nobody was named
        own = [line for line in lines if line.player == name]
        moves = sum(line.verdict == "legal" for line in own)
        fouls = sum(line.verdict == "foul" and line.ruling != Code.UNPROVEN_CALL for line in own)
        waits = [
            b.t - a.t
            for a, b in steps
            if b.player == name and a.verdict == b.verdict == "legal" and a.move.get("by") != name
        ]
        outcome = "drawn" if record["status"] == Status.DRAWN else None
        if record["winner"] is not None:
            outcome = "won" if record["winner"] == name else "lost"
        pace = round(moves / minutes, 1) if minutes > 0 else None
        yield _key(name), outcome, moves, fouls, pace, round(median(waits), 2) if waits else None


def standings(db: sqlite3.Connection, game: str | None) -> list[Standing]:
    rows = db.execute(
        "SELECT name, count(outcome), sum(outcome IS 'won') AS won, sum(outcome IS 'drawn'),"
        " sum(outcome IS 'lost') AS lost, sum(moves), sum(fouls), round(avg(pace), 1),"
        " round(avg(reaction), 2) FROM results JOIN matches ON id = match WHERE game = coalesce(?, game)"
        " GROUP BY name ORDER BY won DESC, lost, name",
        (game,),
    )
    return [Standing(*row) for row in rows]


def figures(db: sqlite3.Connection, name: str, game: str | None) -> list[Figures]:
    rows = db.execute(
        "SELECT id, started, game, outcome, moves, fouls, pace, reaction FROM results"
        " JOIN matches ON id = match WHERE name = ? AND game = coalesce(?, game) ORDER BY started",
        (_key(name), game),
    )
    return [Figures(*row) for row in rows]


def standings_csv(table: Iterable[Standing]) -> bytes:
    """With a byte order mark, without which Excel garbles å, ä and ø."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(field.name for field in fields(Standing))
    for name, *numbers in map(astuple, table):
        writer.writerow(["'" + name if _NOT_TEXT.match(name) else name, *numbers])
    return text.getvalue().encode("utf-8-sig")

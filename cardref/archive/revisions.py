"""One judgement of a match, in the words in which it was shown, and how it is stored."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any, Literal, Self

from cardref.archive.figures import results
from cardref.archive.lines import Line, line_of
from referee.match import Match
from referee.rules import find_game

Reason = Literal["played", "resumed", "judged-again", "imported"]


@dataclass(frozen=True, slots=True)
class SetUp:
    game: str
    players: list[str] | None  # None if nobody was named
    options: dict[str, Any]  # all of them, since a default may change

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match.game.name, list(match.named) if match.named else None, match.options.model_dump())

    def match(self) -> Match:
        return Match(self.game, self.players, find_game(self.game).options.read(self.options))


@dataclass(frozen=True, slots=True)
class Revision:
    number: int  # from 1
    reason: Reason
    set_up: SetUp
    record: dict[str, Any]  # as `Match.record` gives it
    lines: list[Line]  # one for each call; the record may also have moves that a camera does not see

    @classmethod
    def of(cls, number: int, reason: Reason, set_up: SetUp, match: Match) -> Self:
        lines = [line_of(call, match.game.name, match.players) for call in match.calls]
        return cls(number, reason, set_up, match.record(), lines)

    @classmethod
    def read(cls, number: int, reason: Reason, set_up: str, record: str, lines: str) -> Self:
        timeline = [Line(**line) for line in json.loads(lines)]
        return cls(number, reason, SetUp(**json.loads(set_up)), json.loads(record), timeline)

    def save(self, db: sqlite3.Connection, match: str) -> None:
        """As the latest revision, which the list and the standings follow."""
        set_up, record = self.set_up, self.record
        parts = (
            {"game": set_up.game, "players": set_up.players, "options": set_up.options},
            record,
            [vars(line) for line in self.lines],
        )
        db.execute(
            "REPLACE INTO revisions VALUES (?, ?, ?, ?, ?, ?)",
            (match, self.number, self.reason, *map(json.dumps, parts)),
        )
        summary = {key: record[key] for key in ("players", "status", "winner")}
        summary |= {"moves": len(record["moves"]), "revisions": self.number}
        db.execute("UPDATE matches SET summary = ? WHERE id = ?", (json.dumps(summary), match))
        db.execute("DELETE FROM results WHERE match = ?", (match,))
        rows = [(match, *result) for result in results(record["players"], record, self.lines)]
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

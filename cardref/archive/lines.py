"""Verdicts as they are put to the players."""

from dataclasses import dataclass
from typing import Any

from referee.match import Match


@dataclass(frozen=True)
class Line:
    t: float
    place: int
    verdict: str  # legal, foul, too-late or unsure
    ruling: str  # its code in a record
    player: str | None  # None if the move was nobody's, or the referee could not see whose
    move: dict[str, Any]  # as in a record, without its time
    text: str
    advice: str = ""
    taken_back: bool = False
    corrected: bool = False


def lines_of(match: Match, record: dict[str, Any]) -> list[Line]:
    lines, names = [], match.players
    for call, move, ruling in zip(match.calls, record["moves"], record["rulings"], strict=True):
        words = call.explain(names)
        lines.append(
            Line(
                t=call.t,
                place=call.place,
                verdict=call.verdict.value,
                ruling=ruling["ruling"],
                player=move.get("by") if call.player_known else None,
                move=untimed(move),
                text=" ".join([words.sentence, *words.announcements]),
                advice=words.advice,
                taken_back=call.taken_back,
                corrected=call.corrected,
            )
        )
    return lines


def untimed(move: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in move.items() if key != "t"}

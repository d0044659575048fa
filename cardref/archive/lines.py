"""Verdicts as they are put to the players."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from referee.calls import Call
from referee.records import write_move
from referee.rules.wording import BOOKS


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
    # The text and the advice, by language.
    translations: dict[str, list[str]] = field(default_factory=dict, compare=False)


@lru_cache(maxsize=2048)  # the whole match is called afresh at each move, and most calls come out the same
def line_of(call: Call, game: str, names: tuple[str, ...]) -> Line:
    said: dict[str, list[str]] = {}
    for language in BOOKS:
        words = call.explain(names, language)
        said[language] = [" ".join([words.sentence, *words.announcements]), words.advice]
    move, (text, advice) = write_move(game, call.ruling.move, names), said.pop("en")
    return Line(
        t=call.t,
        place=call.place,
        verdict=call.verdict.value,
        ruling="unsure" if call.doubt else call.ruling.code.value,
        player=str(move["by"]) if call.player_known and "by" in move else None,
        move=move,
        text=text,
        advice=advice,
        taken_back=call.taken_back,
        corrected=call.corrected,
        translations=said,
    )


def untimed(move: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in move.items() if key != "t"}

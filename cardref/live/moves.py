"""A match's moves as the dashboard lists them, live or from the history."""

from collections.abc import Sequence
from typing import Any, Final

from pydantic import BaseModel, Field

from cardref.archive.lines import Line
from referee.calls import Verdict
from referee.rules.wording import Language

# A card is timed to the nearest frame, so two frames of a usual camera cannot tell two cards apart.
_TOO_CLOSE_S: Final = 0.07


class Race(BaseModel):
    first: str | None = Field(
        description="The card that came first, as in a record. Null if too close to call."
    )
    player: str | None = Field(description="Who played it, if that was seen.")
    margin: float | None = Field(description="In seconds. Null if too close to call.")


class MoveLine(BaseModel):
    t: float = Field(
        description="Seconds on the match's clock. With `place`, it names the move in a correction."
    )
    place: int
    verdict: Verdict
    ruling: str = Field(description="Its code in a record.")
    player: str | None = Field(
        description="Null if the move was nobody's, or the referee could not see whose."
    )
    move: dict[str, Any] = Field(description="As in a record.")
    text: str
    advice: str
    taken_back: bool
    corrected: bool
    race: Race | None = None


def move_lines(lines: Sequence[Line], language: Language) -> list[MoveLine]:
    listed = []
    for number, line in enumerate(lines):
        text, advice = line.translations.get(language, (line.text, line.advice))
        race = (
            _race(line, lines[:number])
            if line.verdict == "too-late" or line.move.get("do") == "race"
            else None
        )
        shown = {"t": round(line.t, 2), "text": text, "advice": advice, "race": race}
        listed.append(MoveLine.model_validate(vars(line) | shown))
    return listed


def _race(late: Line, before: Sequence[Line]) -> Race:
    rivals = (line for line in reversed(before) if line.move.get("pile") == late.move.get("pile"))
    first = next((line for line in rivals if line.verdict != "too-late" and not line.taken_back), None)
    if late.move["do"] == "race" or first is None or late.t - first.t < _TOO_CLOSE_S:
        return Race(first=None, player=None, margin=None)
    return Race(first=first.move["cards"], player=first.player, margin=round(late.t - first.t, 2))

"""What the referee says of one move that it saw. The rules know no doubt; a call does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.records import write_event, write_ruling
from referee.rules import Code, Explanation, Ruling, announce, explain


class Verdict(StrEnum):
    LEGAL = "legal"
    FOUL = "foul"
    TOO_LATE = "too-late"  # bad luck: the card goes back, and it counts against nobody
    UNSURE = "unsure"


class Doubt(StrEnum):
    UNREAD = "A card could not be read."
    MISREAD = "The referee may have misread a card, so play goes on."
    JOINED = "The referee did not see the start, so the cards left may be fewer."
    MISSED = "The referee may have missed a card, so play goes on."


@dataclass(frozen=True, slots=True)
class Call:
    t: float
    ruling: Ruling
    doubt: Doubt | None = None
    player_known: bool = True
    taken_back: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.doubt:
            return Verdict.UNSURE
        return {Code.OK: Verdict.LEGAL, Code.TOO_LATE: Verdict.TOO_LATE}.get(self.ruling.code, Verdict.FOUL)

    def explain(self, names: Sequence[str]) -> Explanation:
        """In words. A doubtful move is only described, and a doubtful player is not named."""
        ruling = Ruling(Code.OK, self.ruling.move) if self.doubt else self.ruling
        words = explain(replace(ruling, events=()), names if self.player_known else ["Somebody"] * len(names))
        announcements = tuple(announce(event, names) for event in self.ruling.events)
        return Explanation(words.sentence, self.doubt or words.advice, announcements)

    def write(self, names: Sequence[str]) -> dict[str, object]:
        """As an entry of a record's `rulings`."""
        events = [write_event(event, names) for event in self.ruling.events]
        written = {"ruling": "unsure", "events": events} if self.doubt else write_ruling(self.ruling, names)
        if self.verdict is Verdict.LEGAL:
            return dict(written)
        words = self.explain(names)
        return {**written, "message": words.sentence, "advice": words.advice}

"""What the referee says of one move that it saw. The rules know no doubt; a call does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.languages import WORDS
from referee.records import write_event, write_ruling
from referee.rules import Code, Explanation, Ruling, announce, explain
from referee.rules.wording import Language


class Verdict(StrEnum):
    LEGAL = "legal"
    FOUL = "foul"
    TOO_LATE = "too-late"  # bad luck: the card goes back, and it counts against nobody
    UNSURE = "unsure"


class Doubt(StrEnum):
    UNREAD = "unread"
    MISREAD = "misread"
    JOINED = "joined"  # the start was not seen
    MISSED = "missed"
    PLAYER = "player"


@dataclass(frozen=True, slots=True)
class Call:
    t: float
    ruling: Ruling
    doubt: Doubt | None = None
    player_known: bool = True
    taken_back: bool = False
    place: int = 0  # tells apart moves made at once
    corrected: bool = False  # by people

    @property
    def lying(self) -> bool:
        """Whether this is a foul that should be taken back, and still may be."""
        return not (self.ruling.accepted or self.taken_back or self.doubt)

    @property
    def verdict(self) -> Verdict:
        if self.doubt:
            return Verdict.UNSURE
        return {Code.OK: Verdict.LEGAL, Code.TOO_LATE: Verdict.TOO_LATE}.get(self.ruling.code, Verdict.FOUL)

    def explain(self, names: Sequence[str], language: Language = "en") -> Explanation:
        """In words. A doubtful move is only described, and a doubtful player is not named."""
        ruling = Ruling(Code.OK, self.ruling.move) if self.doubt else self.ruling
        named = names if self.player_known else [WORDS[language].SOMEBODY] * len(names)
        words = explain(replace(ruling, events=()), named, language)
        announcements = tuple(announce(event, names, language) for event in self.ruling.events)
        advice = WORDS[language].DOUBTS[self.doubt] if self.doubt else words.advice
        return Explanation(words.sentence, advice, announcements)

    def write(self, names: Sequence[str]) -> dict[str, object]:
        """As an entry of a record's `rulings`."""
        events = [write_event(event, names) for event in self.ruling.events]
        written = {"ruling": "unsure", "events": events} if self.doubt else write_ruling(self.ruling, names)
        if self.verdict is Verdict.LEGAL:
            return dict(written)
        words = self.explain(names)
        return {**written, "message": words.sentence, "advice": words.advice}

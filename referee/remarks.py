"""What the referee says that is no verdict on a move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.languages import WORDS
from referee.rules import Seat
from referee.rules.wording import Language


class Topic(StrEnum):
    STUCK = "stuck"  # nobody has played for a while
    SHOW = "show"  # the players are asked to hold their cards up to the camera
    SEATS = "seats"  # the deal is for another number of players than were named
    BURIED_BURN = "buried-burn"
    NOT_SWEPT = "not-swept"
    TOOK_BURNT = "took-burnt"
    SWEPT_UNBURNT = "swept-unburnt"
    FOR_PLACES = "for-places"  # an offer
    SPARE_CARD = "spare-card"  # the centre has five
    SHORT_CENTRE = "short-centre"
    TWO_PILES = "two-piles-up"  # by the look of the table, which is no proof yet


@dataclass(frozen=True, slots=True)
class Remark:
    t: float
    topic: Topic
    seat: Seat | None = None

    def explain(self, names: Sequence[str], language: Language = "en") -> tuple[str, str]:
        """What is the matter, and what to do."""
        words = WORDS[language]
        sentence, advice = words.REMARKS[self.topic]
        return sentence.format(player=words.SOMEBODY if self.seat is None else names[self.seat]), advice

"""What the match needs of every game's watcher."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from referee.calls import Call
from referee.remarks import Remark
from referee.rules import GameOptions, Move, Position, Ruling, judge
from referee.sheet import Sheet
from vision.sightings import Observation


@dataclass(frozen=True, slots=True)
class Spot:
    """A part of the table that everybody may see, and the cards that are believed to show there."""

    centre: complex
    height: float  # of a card
    cards: tuple[str, ...] = ()


class Watcher[P: Position](ABC):
    """Watches one deal."""

    needs_colours = False  # whether it looks at `Observation.colours`

    def __init__(self, options: GameOptions, seats: int | None) -> None:
        """Without `seats`, the number of players is told from the table."""
        self.seats, self.seats_known = seats or 2, seats is not None
        self.revision = 0  # counts every change that could alter a call
        self.asked_at = -float("inf")  # when the players were last asked to show their cards

    @abstractmethod
    def update(self, observation: Observation) -> None: ...

    @property
    def layout(self) -> object:
        """The cards that lay face up at the deal, as the game's `Layout`."""
        return None

    @abstractmethod
    def call(self, sheet: Sheet[P], now: float, until: float) -> Sheet[P]:
        """Enter all that happened before `until`, as far as can be told by `now`."""

    @staticmethod
    def judge(position: P, move: Move) -> tuple[Ruling, P]:
        """The rules, as they apply to what a camera sees."""
        return cast(tuple[Ruling, P], judge(position, move))

    @staticmethod
    def for_the_record(calls: Sequence[Call], seats: int) -> Sequence[Call]:
        """The calls, with any moves that the rules need and a camera does not see."""
        return calls

    @staticmethod
    @abstractmethod
    def force(position: P, move: Move) -> P:
        """The position after a move that the rules refuse, but that was made."""

    @abstractmethod
    def as_it_lies(self, position: P) -> Move | None:
        """The resync that makes a position agree with the cards in sight."""

    def glimpse(self, position: P, now: float) -> tuple[float, Move] | None:
        """The move that a card makes which has come to rest but is not yet let go, and when it came."""
        return None

    def prompt(self, sheet: Sheet[P], now: float) -> Remark | None:
        """What the players should be told just now."""
        return sheet.prompt

    @property
    @abstractmethod
    def spots(self) -> tuple[Spot, ...]: ...

    @property
    @abstractmethod
    def dealt(self) -> bool:
        """Whether a game has been laid out."""

    @property
    def dealt_afresh(self) -> bool:
        """Whether what lies there is a new deal, and not merely a game going on."""
        return self.dealt

    @property
    @abstractmethod
    def seen_at(self) -> float:
        """When a card last showed in any of the game's places."""

    @abstractmethod
    def remains(self, since: float) -> bool:
        """Whether a card that lay here before a time has been seen after it."""

    def deal_again(self, sheet: Sheet[P], t: float) -> bool:
        """Enter a new deal in the same match. False if the game has no rounds."""
        return False

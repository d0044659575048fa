"""What the referee says about a move: a code, the facts behind it, and announcements."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from referee.rules.cards import NO_RANKS, Card, Rank, Ranks
from referee.rules.moves import Move
from referee.rules.seats import Seat


class Code(StrEnum):
    """`ok`, then the fouls in their order of precedence."""

    OK = "ok"
    GAME_OVER = "game-over"
    OPTION_OFF = "option-off"
    WRONG_PHASE = "wrong-phase"
    PLAYER_OUT = "player-out"
    NO_PILE = "no-pile"
    TWO_PILES = "two-piles"
    PILE_DONE = "pile-done"
    CENTRE_COUNT = "centre-count"
    ONE_AT_A_TIME = "one-at-a-time"
    MIXED_RANKS = "mixed-ranks"
    OUT_OF_TURN = "out-of-turn"
    EMPTY_STOCK = "empty-stock"
    HAND_LIMIT = "hand-limit"
    WRONG_SOURCE = "wrong-source"
    NOT_HELD = "not-held"
    DUPLICATE_CARD = "duplicate-card"
    NOT_IN_CENTRE = "not-in-centre"
    REFILL_FIRST = "refill-first"
    EMPTY_PILE = "empty-pile"
    CAN_PLAY = "can-play"
    MUST_CHANCE = "must-chance"
    WRONG_OPENER = "wrong-opener"
    TOO_LATE = "too-late"
    NOT_ADJACENT = "not-adjacent"
    TOO_LOW = "too-low"
    NOT_FOUR_ALIKE = "not-four-alike"
    FALSE_CALL = "false-call"
    UNPROVEN_CALL = "unproven-call"
    NO_MATCH = "no-match"
    MUST_STACK = "must-stack"
    NO_PLACE = "no-place"
    BANNED_FINISH = "banned-finish"


class Status(StrEnum):
    PLAYING = "playing"
    DEADLOCK = "deadlock"
    ROUND_OVER = "round-over"
    WON = "won"
    DRAWN = "drawn"

    @property
    def is_final(self) -> bool:
        return self in _FINAL


_FINAL = frozenset({Status.WON, Status.DRAWN})


class EventKind(StrEnum):
    WIN = "win"
    HINDSIGHT = "hindsight"
    STALEMATE = "stalemate"
    DEADLOCK = "deadlock"
    REBUILD = "rebuild"
    REPLAY = "replay"
    ROUND = "round"
    COMPLETE = "complete"
    FORCED_SWAP = "forced-swap"
    SWAP_MISSED = "swap-missed"
    BURN = "burn"
    INSERT = "insert"
    PICKUP = "pickup"
    OUT = "out"
    LOSER = "loser"


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    seat: Seat | None = None


class Detail(Enum):
    """Tells apart cases that share a code but need different words."""

    BETWEEN_ROUNDS = auto()
    BY_COUNTING = auto()
    EMPTY_HAND = auto()
    NOT_ASIDE = auto()
    HELPED = auto()
    PASSED = auto()


@dataclass(frozen=True, slots=True)
class Facts:
    """What a sentence needs that the move itself does not say."""

    player: Seat | None = None
    """Whom the ruling is about besides the mover: who has the turn, was quicker or holds `card`."""
    card: Card | None = None
    """The card that is not held, or that proves the foul."""
    top: Rank | None = None
    """The rank that the move had to go on."""
    fitting: Ranks = NO_RANKS
    """The ranks that would have fitted."""
    pile: int | None = None
    """The pile that proves the foul, from 0."""
    detail: Detail | None = None


NO_FACTS = Facts()


@dataclass(frozen=True, slots=True)
class Ruling:
    code: Code
    move: Move
    facts: Facts = NO_FACTS
    events: tuple[Event, ...] = ()
    stands: bool = False
    """A foul that took effect all the same, since the players played on (G-10)."""

    @property
    def accepted(self) -> bool:
        """Whether the move took effect."""
        return self.code is Code.OK or self.stands

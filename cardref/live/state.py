"""What the referee's thread hands on: frozen values, in no language, that any thread may read."""

from dataclasses import dataclass
from typing import Literal, Self

from cardref.capture.feed import FeedState
from cardref.capture.setup_check import Complaint
from referee.calls import Call
from referee.match import Match
from referee.remarks import Remark
from referee.rules import Event, Position


@dataclass(frozen=True, slots=True)
class Cue:
    """Something to say aloud, once."""

    number: int
    kind: Literal["foul", "too-late", "event", "remark"]
    about: Call | Event | Remark


@dataclass(frozen=True, slots=True)
class Play:
    id: str
    names: tuple[str, ...]
    position: Position
    calls: tuple[Call, ...]
    cues: tuple[Cue, ...]
    remark: Remark | None  # one that holds now
    glimpse: Call | None
    lying_foul: Call | None
    question: Call | None
    flipped_in_deadlock: bool  # the last call was a flip that declared one
    counted_surely: bool
    can_undo: bool
    paused: bool

    @classmethod
    def of(cls, match_id: str, match: Match, cues: tuple[Cue, ...], remark: Remark | None) -> Self:
        calls = match.calls
        return cls(
            match_id,
            match.players,
            match.position,
            calls,
            cues,
            match.prompt or remark,
            match.glimpse,
            # A correction may have made a foul of the last move.
            match.lying_foul or (calls[-1] if calls and calls[-1].lying else None),
            match.question,
            any(d.t == calls[-1].t and d.certainty == "declared" for d in match.deadlocks)
            if calls
            else False,
            match.counted_surely,
            match.can_undo,
            match.paused,
        )


@dataclass(frozen=True, slots=True)
class State:
    camera: FeedState
    version: int = 0
    play: Play | None = None
    complaints: tuple[Complaint, ...] = ()
    deck: tuple[str, ...] | None = None  # the cards read so far, while the deck is being checked
    joker: bool = False
    storage: str = ""  # what is wrong with the disk
    failure: str = ""  # why the source, or the referee, has stopped

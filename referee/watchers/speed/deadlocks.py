"""The deadlocks of a match, and how sure each was (CAM-5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.calls import Call
from referee.remarks import Remark, Topic
from referee.rules import EventKind, speed


class Certainty(StrEnum):
    PROVEN = "proven"  # by counting the cards, or by showing them
    DECLARED = "declared"  # by the players, who flipped
    SUSPECTED = "suspected"  # nobody has played for a while


@dataclass(frozen=True, slots=True)
class Deadlock:
    t: float
    certainty: Certainty


def find_deadlocks(calls: Sequence[Call], remarks: Sequence[Remark]) -> list[Deadlock]:
    found = [Deadlock(remark.t, Certainty.SUSPECTED) for remark in remarks if remark.topic is Topic.STUCK]
    opening, proven = True, False
    for call in calls:
        move = call.ruling.move
        if isinstance(move, speed.Flip) and not opening and not proven:
            found.append(Deadlock(call.t, Certainty.DECLARED))
        if call.ruling.accepted:
            was, proven = proven, any(event.kind is EventKind.DEADLOCK for event in call.ruling.events)
            found += [Deadlock(call.t, Certainty.PROVEN)] * (
                proven and (not was or isinstance(move, speed.Flip))
            )
        opening = isinstance(move, speed.Deal)
    return sorted(found, key=lambda deadlock: deadlock.t)

"""Picks what is to be said aloud. Calls are made afresh whenever the table changes, but are said once."""

from collections import deque
from collections.abc import Iterator
from typing import Final

from cardref.live.state import Cue
from referee.calls import Call, Verdict
from referee.match import Match
from referee.remarks import Remark
from referee.rules import Event, EventKind
from referee.sheet import ADDED, SAME_MOMENT_S

# The same cards at the same place this close in time are the same move, timed anew.
_SHIFT_S: Final = 1.5
# A foul that comes to light later than this is listed, but would only bewilder if it stopped the game.
_STALE_S: Final = 10.0
_KEPT: Final = 5
_UNSPOKEN: Final = (EventKind.HINDSIGHT, EventKind.REBUILD, EventKind.INSERT)
_ENDINGS: Final = (EventKind.WIN, EventKind.ROUND, EventKind.STALEMATE)


class Announcer:
    def __init__(self, match: Match) -> None:
        """What a resumed match has already called is not said again."""
        self._match, self._count = match, 0
        self._said: list[tuple[Call, Event | None]] = []
        self._remarked: list[Remark] = []
        self._cues: deque[Cue] = deque(maxlen=_KEPT)
        self._remark: Remark | None = None
        self.update()
        self._cues.clear()
        self._remark = None

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(self._cues)

    @property
    def remark(self) -> Remark | None:
        """The latest that was no prompt, until play goes on."""
        calls, remark = self._match.calls, self._remark
        return remark if remark and not (calls and calls[-1].t > remark.t + SAME_MOMENT_S) else None

    def update(self) -> None:
        match = self._match
        for call, event in self._worth_saying():
            if not any(event == said and _same_move(call, earlier) for earlier, said in self._said):
                self._said.append((call, event))
                self._count += 1
                if event:
                    self._cues.append(Cue(self._count, "event", event))
                else:
                    self._cues.append(
                        Cue(self._count, "foul" if call.verdict is Verdict.FOUL else "too-late", call)
                    )
        remarks = match.remarks
        for remark in remarks:
            if not any(r.topic is remark.topic and abs(r.t - remark.t) < _SHIFT_S for r in self._remarked):
                self._remarked.append(remark)
                self._count += 1
                self._cues.append(Cue(self._count, "remark", remark))
                self._remark = None if remark == match.prompt else remark
        if self._remark and not any(r.topic is self._remark.topic for r in remarks):
            self._remark = None

    def _worth_saying(self) -> Iterator[tuple[Call, Event | None]]:
        match = self._match
        for call in match.calls:
            fresh = match.t - call.t < _STALE_S
            if fresh and call.lying and (call.place == ADDED or not call.corrected):
                yield call, None
            for event in call.ruling.events:
                # A correction may end the game with a move that was made long ago.
                ending = event.kind in _ENDINGS and call is match.calls[-1]
                if ending or (fresh and event.kind not in _UNSPOKEN):
                    yield call, event


def _same_move(one: Call, other: Call) -> bool:
    alike = getattr(one.ruling.move, "cards", None) == getattr(other.ruling.move, "cards", None)
    apart = abs(one.t - other.t)
    return (alike and apart < _SHIFT_S) or (one.place == other.place and apart < SAME_MOMENT_S)

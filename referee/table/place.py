"""One pile on the table: which cards came to it, and which were taken off again.

A card that rests here is at first a visitor. It is laid when it is seen with no arm at it, or when a later
card is; it was a feint if the old top comes back first.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from referee.table.arms import Arms, Reach
from referee.table.laying import Laying
from vision.sightings import Sighting

# How long the place must be clear before an absence means something.
_LOOKED_S: Final = 0.12
_BARE_S: Final = 0.6
# For this long after a card came, the one under it showing again means that it was taken back.
_TAKE_BACK_S: Final = 6.0
_RESTED_S: Final = 0.05


class Place:
    def __init__(self, centre: complex, height: float, t: float) -> None:
        self.centre, self.height = centre, height
        self.history: list[Laying] = []
        self.revision = 0
        self.touched_at = self.seen_at = t  # when an arm was last here, and when any card was
        self._stack: list[Laying] = []
        self._visitors: dict[str, Laying] = {}
        self._top_known_at = t
        self._hider: Reach | None = None
        self._gap = False
        self._peeking: dict[str, int] = {}  # the corners of each card that showed when the top last did

    @property
    def top(self) -> Laying | None:
        return self._stack[-1] if self._stack else None

    def busy(self, t: float) -> bool:
        return t - self.touched_at < _LOOKED_S or any(t - v.last_seen < 0.3 for v in self._visitors.values())

    def remembers(self, sighting: Sighting) -> bool:
        return any(laying.card == sighting.card and laying.lies_as(sighting) for laying in self._stack)

    def shift(self, turn: complex, offset: complex) -> None:
        """The camera was knocked: a point p is now at turn * p + offset."""
        self.centre = turn * self.centre + offset
        for laying in [*self._stack, *self._visitors.values()]:
            laying.centre = turn * laying.centre + offset
            laying.indices = [replace(i, middle=turn * i.middle + offset, down=turn * i.down) for i in laying.indices]

    def update(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms) -> None:
        spots = {self.centre, *(v.centre for v in self._visitors.values() if t - v.last_seen < 0.3)}
        if any(arms.touch(spot, self.height) for spot in spots):
            self.touched_at = t
        clear_s = t - self.touched_at
        old, new = self._sort(t, step, sightings, arms)
        if old or new:
            self.seen_at = t
        top = old.get(self.top) if self.top else None
        shows = top is not None and (top.whole or (clear_s > 0 and self._as_before(top)))
        arrival = self._arrival(new, top, clear_s)
        if arrival:
            self._lay_up_to(arrival)
            self._top_is_known(t, old | new)
        elif shows:
            self._top_still_there(t, old, new, clear_s)
        elif clear_s >= _LOOKED_S and top is None and self._stack:
            self._top_gone(t, old, new, clear_s, arms)
        elif clear_s >= _BARE_S and top and self.top and self.touched_at > self._top_known_at:
            self._gap = True  # less of the top shows than did: something unread may lie on it
        if self._hider is None and clear_s == 0 and t - self._top_known_at > 0.25:
            self._hider = arms.reach(self.centre, self.height, t)

    def _sort(
        self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms
    ) -> tuple[dict[Laying, Sighting], dict[Laying, Sighting]]:
        """The sightings at rest: of cards in the pile, and of visitors."""
        old: dict[Laying, Sighting] = {}
        new: dict[Laying, Sighting] = {}
        for sighting in sorted(sightings, key=lambda s: (s.whole, s.confidence), reverse=True):
            visitor = self._visitors.get(sighting.card)
            if visitor in new:
                continue
            if visitor and not visitor.lies_as(sighting, 1.2) and abs(visitor.centre - sighting.centre) > self.height / 3:
                del self._visitors[sighting.card]  # it moved on, so it had not been laid
            if sighting.still_since >= t:
                continue
            if known := self._in_stack(sighting, t):
                old.setdefault(known, sighting)
            elif sighting.whole or sighting.card in self._visitors or not self._explained(sighting):
                new[self._visitor(sighting, arms)] = sighting
        for laying, sighting in (old | new).items():
            was_released = laying.released
            was_read, free = laying.well_read, t > self.touched_at and not arms.touch(sighting.centre, self.height) if laying in new else t > self.touched_at
            laying.see(sighting, t, step, free)
            self.revision += laying in old and (was_released, was_read) != (laying.released, laying.well_read)
        return old, new

    def _in_stack(self, sighting: Sighting, t: float) -> Laying | None:
        """The card of the pile that this is. A buried card comes back, after a rebuild, whole and elsewhere."""
        known = next((laying for laying in reversed(self._stack) if laying.card == sighting.card), None)
        if known is None or known is self.top:
            return known
        cover = self._stack[self._stack.index(known) + 1]
        if t - cover.t < _TAKE_BACK_S or cover.card is None:
            return known
        if sighting.whole:
            return known if known.lies_as(sighting, 0.25) and abs(known.centre - sighting.centre) < self.height / 12 else None
        return known if known.lies_as(sighting) and sighting.card not in self._visitors else None

    def _explained(self, sighting: Sighting) -> bool:
        """A lone corner where an old card has one is that card, half hidden and misread."""
        return sighting.confidence < 0.6 or (
            sighting.confidence < 0.97 and any(laying.lies_as(sighting, 0.3) for laying in self._stack[-12:])
        )

    def _visitor(self, sighting: Sighting, arms: Arms) -> Laying:
        visitor, t = self._visitors.get(sighting.card), sighting.still_since
        if visitor is None:
            last = max([self._top_known_at, *(v.last_seen for v in self._visitors.values() if v.rested_s > 0.1)])
            visitor = self._visitors[sighting.card] = self._laying(sighting.card, t, sighting.centre, arms)
            visitor.hidden_s = max(0, t - last)
        elif not visitor.lies_as(sighting, 0.3) and t > visitor.last_seen and visitor.whole == sighting.whole:
            if all(other.t <= visitor.t for other in self._visitors.values()):
                visitor.t = t  # it hovered first
        return visitor

    def _laying(self, card: str | None, t: float, centre: complex, arms: Arms) -> Laying:
        reach, approach = arms.reach(centre, self.height, t), arms.exposure(t - 0.8, t - 0.3)
        return Laying(card, t, centre, reach, approach, hider=self._hider, after_gap=self._gap)

    def _as_before(self, top: Sighting) -> bool:
        return len(top.indices) >= self._peeking.get(top.card, 0)

    def _believable(self, visitor: Laying) -> bool:
        returning = any(laying.card == visitor.card for laying in self._stack)
        return visitor.rested_s >= _RESTED_S and (
            visitor.confidence >= 0.7 if visitor.whole else visitor.confidence >= 0.85 and not returning
        )

    def _arrival(self, new: dict[Laying, Sighting], top: Sighting | None, clear_s: float) -> Laying | None:
        """The visitor that is now the top card."""
        free = [v for v in new if clear_s > 0 and v.released and self._believable(v)]
        if whole := [visitor for visitor in free if new[visitor].whole]:
            return max(whole, key=lambda visitor: visitor.t)
        if top and top.whole:
            return None
        # One corner is enough when the other stays hidden, by glare perhaps, and somebody has been here.
        visited = not self._stack or self.touched_at > self._top_known_at - 0.2 or (self.top and self.top.card is None)
        lone = [v for v in free if v.free_s >= (0.2 if self._stack else 0.5)]
        return max(lone, key=lambda visitor: visitor.t) if lone and visited else None

    def _lay_up_to(self, arrival: Laying) -> None:
        """Lay the arrival, on the visitors that rested here before it."""
        if self.top and self.top.card is None and self.touched_at < self.top.last_seen:
            # The unread card has become readable.
            unread = self._stack.pop()
            self.history.remove(unread)
            arrival.t, arrival.reach, arrival.approach = unread.t, unread.reach, unread.approach
            arrival.hidden_s, arrival.after_gap = 0, False
        earlier = [v for v in self._visitors.values() if v.t < arrival.t - 0.05 and self._believable(v)]
        for laying in [*sorted(earlier, key=lambda visitor: visitor.t), arrival]:
            self._visitors.pop(laying.card or "", None)
            self._lay(laying)
        self._visitors = {card: v for card, v in self._visitors.items() if v.last_seen >= arrival.last_seen}

    def _lay(self, laying: Laying) -> None:
        if below := self.top:
            laying.on, below.covered, laying.t = below, True, max(laying.t, below.t + 0.01)
        self._stack.append(laying)
        self.history.append(laying)
        # Piles creep, but any one card may lie askew.
        self.centre += (laying.centre - self.centre) * (0.35 if below else 1)
        self.revision += 1

    def _top_is_known(self, t: float, seen: dict[Laying, Sighting]) -> None:
        self._top_known_at, self._hider, self._gap = t, None, False
        if t > self.touched_at:
            self._peeking = {sighting.card: len(sighting.indices) for sighting in seen.values()}

    def _top_still_there(
        self, t: float, old: dict[Laying, Sighting], new: dict[Laying, Sighting], clear_s: float
    ) -> None:
        self._visitors = {card: v for card, v in self._visitors.items() if t - v.last_seen < _LOOKED_S}
        if new and clear_s == 0:
            return  # a card is coming down, and the top's corners may show all round it
        self._top_is_known(t, old)
        top = self._stack[-1]
        for visitor in new:
            peeks = not visitor.whole and visitor.free_s > 0.25 and visitor.well_read and self._believable(visitor)
            if peeks and top.on and visitor.t - top.t < 1.5 and old[top].whole:
                self._slip_under(visitor, top)

    def _slip_under(self, visitor: Laying, top: Laying) -> None:
        """A corner that came with the top and lies under it belongs to a card that was never seen arriving."""
        del self._visitors[visitor.card or ""]
        visitor.t, visitor.reach = min(visitor.t, top.t - 0.01), top.hider or visitor.reach
        visitor.on, visitor.covered, visitor.free_s, top.on, top.hidden_s = top.on, True, 0, visitor, 0
        self._stack.insert(-1, visitor)
        self.history.insert(self.history.index(top), visitor)
        self.revision += 1

    def _top_gone(
        self, t: float, old: dict[Laying, Sighting], new: dict[Laying, Sighting], clear_s: float, arms: Arms
    ) -> None:
        for depth, laying in enumerate(self._stack[-2:-6:-1], 1):
            sighting = old.get(laying)
            more = sighting and len(sighting.indices) > self._peeking.get(sighting.card, 0)
            if sighting and (sighting.whole or (more and depth == 1 and clear_s > 0.4 and not new)):
                self._take_back(depth)
                self._top_is_known(t, old)
                return
        self._gap = True
        top = self._stack[-1]
        if top.card and clear_s > _BARE_S and self._hider and t - top.last_seen > _BARE_S:
            unread = self._laying(None, max(self._top_known_at, self.touched_at - 0.3), self.centre, arms)
            unread.reach, unread.last_seen = unread.reach or self._hider, t
            self._lay(unread)

    def _take_back(self, count: int) -> None:
        for laying in self._stack[-count:]:
            laying.taken_back = True
        del self._stack[-count:]
        self._stack[-1].covered = False
        self._visitors.clear()
        self.revision += 1

"""One pile on the table: when a card has come to it, and when one has been taken off again.

A card that rests here is at first a visitor. It is laid when it is seen with no arm at it, or when a later
card is; it was a feint if the old top comes back first.
"""

from collections.abc import Sequence
from typing import Final

from referee.table.arms import Arms, Reach
from referee.table.laying import Laying, are_opposite
from referee.table.stack import Stack
from vision.sightings import Sighting

Seen = dict[Laying, Sighting]

# How long the place must be clear before the absence of a card means something, and of every card.
_LOOKED_S: Final = 0.12
_BARE_S: Final = 0.6
# A pile that nothing has shown of for this long may have had any number of cards.
_LOST_S: Final = 2.2


class Place:
    def __init__(self, centre: complex, height: float, t: float) -> None:
        self.centre, self.height = centre, height
        self.stack = Stack()
        self.revision = 0  # counts every change that could alter a call
        self.seen_at = t  # when any card last showed here
        self._touched_at = self._top_known_at = self._found_until = t
        self._visitors: dict[str | None, Laying] = {}
        self._glimpsed: Seen = {}  # the visitors since the top last lay bare
        self._carried: list[float] = []  # when something white came that no card accounts for
        self._card_moved_at = t
        self._hider: Reach | None = None
        self._gap = False
        self._corners: dict[str, int] = {}  # how many of each card's showed when the place was last clear

    @property
    def top(self) -> Laying | None:
        return self.stack.top

    @property
    def history(self) -> list[Laying]:
        return self.stack.history

    def busy(self, t: float) -> bool:
        return t - self._touched_at < _LOOKED_S or any(not v.under for v in self._present(t))

    def landing(self, t: float) -> Laying | None:
        """The card that seems to have just come, though it may yet be withdrawn."""
        fresh = (v for v in self._present(t) if v.card and not v.under and v.confidence > 0.9 and t - v.t < 1)
        return max(
            (v for v in fresh if self.top is None or v.t > self.top.t), key=lambda v: v.t, default=None
        )

    def known_since(self, t: float) -> bool:
        """Whether it has been clear, at that time or later, which card is on top."""
        return self._top_known_at >= t

    def remembers(self, sighting: Sighting) -> bool:
        known = self.stack.find(sighting.card)
        return known is not None and known.lies_as(sighting)

    def shift(self, turn: complex, offset: complex) -> None:
        """The camera was knocked: a point p is now at turn * p + offset."""
        self.centre, self._gap = turn * self.centre + offset, True
        for laying in [*self.stack.lying, *self._visitors.values()]:
            laying.shift(turn, offset)

    def update(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms) -> None:
        if arms.shaken or arms.touch(self.centre, self.height):
            self._touched_at = t
        if sightings and self.top and t - self.seen_at > _LOST_S:
            self._found_until = t + 0.25
        old, new = self._sort(t, sightings, arms)
        # A card that hovers may be well off the middle of the pile.
        if any(arms.touch(v.centre, self.height) for v in self._present(t) if not v.under):
            self._touched_at = t
        clear_s = t - self._touched_at
        if any(sighting.whole for sighting in new.values()) or (self.top and not self.top.left_lying):
            self._carried, self._card_moved_at = [at for at in self._carried if at < t - 0.45], t
        elif clear_s == 0 and t > self._card_moved_at + 0.45 and not arms.shaken:
            self._carried += [t] * arms.carry(self.centre, self.height)
        for laying, sighting in (old | new).items():
            before = laying.standing
            laying.see(sighting, t, step, free=clear_s > 0)
            self.revision += laying in old and before != laying.standing
            self.seen_at = t

        top = old.get(self.top) if self.top else None
        if top and clear_s >= _LOOKED_S and not new:  # whatever was held over the pile has gone again
            self._visitors = {card: v for card, v in self._visitors.items() if v.released}
        if top and top.whole and clear_s >= _LOOKED_S:
            self._glimpsed.clear()
        self._glimpsed.update(new)
        if self.top:
            strays = (v for v in new if v.left_lying and v.reach and not v.whole)
            self.top.stray_corners.update(new[stray].card for stray in strays)
        # If the top has gone and the card below lies bare, a lone corner is not what covered it.
        bared = top is None and any(s.whole and laying is self.stack.second for laying, s in old.items())
        if arrival := self._arrival(t, {v: s for v, s in new.items() if s.whole or not bared}, top, arms):
            self._lay_up_to(arrival)
            self._top_is_known(t, old | new)
        elif top and (top.whole or (clear_s > 0 and len(top.indices) >= self._corners.get(top.card, 0))):
            # A card that has just come into view may have lain there, across the top, for some time.
            if all(s.still_since < t or not s.whole or self.stack.find(s.card) for s in sightings):
                self._top_still_there(t, top, old, new)
        elif self.top and top is None and clear_s >= _LOOKED_S:
            if all(sighting.still_since < t for sighting in sightings):
                self._top_gone(t, old, new, arms)
        elif top and clear_s >= _BARE_S and self._touched_at > self._top_known_at:
            self.stack.lying[-1].obscured = True
        elif self.top is None:
            self._nothing_lies(t, new)
        if self._hider is None and clear_s == 0 and t - self._top_known_at > 0.25:
            self._hider = arms.reach(self.centre, self.height, t)

    def _present(self, t: float) -> list[Laying]:
        return [visitor for visitor in self._visitors.values() if t - visitor.last_seen < 0.3]

    def _sort(self, t: float, sightings: Sequence[Sighting], arms: Arms) -> tuple[Seen, Seen]:
        """The sightings at rest: of cards in the pile, and of visitors."""
        old: Seen = {}
        new: Seen = {}
        for sighting in sorted(sightings, key=lambda s: (s.whole, s.confidence), reverse=True):
            visitor = self._visitors.get(sighting.card)
            if self.stack.twins and (twin := self.stack.identify(sighting, t)):
                old.setdefault(twin, sighting)
                continue
            if visitor in new:
                continue
            # A corner that peeked out was misread, if a whole card of that name now comes.
            if visitor and (visitor.has_left(sighting) or (visitor.under and sighting.whole)):
                del self._visitors[sighting.card]
                visitor = None
            if sighting.still_since >= t:
                continue
            if known := self.stack.identify(sighting, t):
                old.setdefault(known, sighting)
            elif visitor:
                if visitor.has_settled(sighting) and all(v.t <= visitor.t for v in self._visitors.values()):
                    visitor.t = sighting.still_since
                new[visitor] = sighting
            elif sighting.whole or (sighting.confidence >= 0.6 and not self.stack.explains(sighting)):
                came = max(sighting.still_since, self._top_known_at - 0.1)
                # A hand may press a card down and hide it again, so that it had come long before.
                again = (v for v in self._glimpsed if v.card == sighting.card and v.lies_as(sighting, 0.3))
                visitor = next((v for v in again if not v.under), None) or self._laying(
                    sighting.card, came, sighting.centre, arms
                )
                self._visitors[sighting.card], new[visitor] = visitor, sighting
        return old, new

    def _laying(self, card: str | None, t: float, centre: complex, arms: Arms) -> Laying:
        rested = (v.last_seen for v in self._visitors.values() if v.rested_s > 0.1 and not v.under)
        hidden_s = max(0, t - max([self._top_known_at, *rested]))
        laying = Laying.came(card, t, centre, self.height, arms, hidden_s)
        laying.hider, laying.after_gap = self._hider, self._gap or bool(self.top and self.top.obscured)
        laying.after_unread = any(at < t - 0.45 for at in self._carried)
        laying.unsure_s = max(0, t - self._top_known_at)
        laying.found = t < self._found_until or not (self.history or laying.reach)
        if laying.reach and hidden_s > 0.2:
            laying.second_reach = arms.second_reach(centre, self.height, t - hidden_s + 0.15, t, laying.reach)
        return laying

    def _believable(self, visitor: Laying) -> bool:
        """One corner of a card that is buried here already is only that card, peeking."""
        if visitor.whole:
            return visitor.rested_s >= 0.05 and visitor.confidence >= 0.7
        peeks = self.stack.find(visitor.card) and not self.stack.twins and len(visitor.indices) < 2
        return visitor.rested_s >= 0.05 and visitor.confidence >= 0.85 and not peeks

    def _arrival(self, t: float, new: Seen, top: Sighting | None, arms: Arms) -> Laying | None:
        """The visitor that is now the top card."""
        free = [visitor for visitor in new if t > self._touched_at and self._believable(visitor)]
        # Of the cards that were found, one is the top.
        free = [v for v in free if not (v.found and self.top and self.top.found and v.t < self.top.t + 0.3)]
        if self.top is None:  # a card in a fan held over the table is never wholly still
            free = [
                v for v in free if t - new[v].still_since > 0.25 and not arms.joined(v.centre, self.height)
            ]
        elif top and top.whole:
            # A card can leave two corners of the old top showing, but more often a corner is misread.
            free = [visitor for visitor in free if self._lies_across(visitor, self.top)]
            free = [v for v in free if new[v].whole or not self.stack.has_rank_at(new[v])]
        if whole := [visitor for visitor in free if new[visitor].whole]:
            return max(whole, key=lambda visitor: (len(new[visitor].indices), visitor.t))
        # One corner will do when the other stays hidden, by glare perhaps, and a hand has been here.
        lone = [v for v in free if v.free_s >= (0.2 if self.top else 0.5)]
        lone = [v for v in lone if v.under is None or (v.under is self.top and self._lies_across(v, v.under))]
        visited = not (self.top and self.top.card) or self._touched_at > self._top_known_at - 0.2
        return max(
            (v for v in lone if visited or v.reach), key=lambda v: (round(v.t, 1), v.confidence), default=None
        )

    @staticmethod
    def _lies_across(visitor: Laying, top: Laying) -> bool:
        brought = visitor.reach is not None and visitor.t > top.t + (0.1 if visitor.whole else 0.7)
        return brought and visitor.confidence >= (0.93 if visitor.whole else 0.97)

    def _lay_up_to(self, arrival: Laying) -> None:
        """Lay the arrival, on the visitors that rested here before it."""
        if self.top and self.top.card is None and self._touched_at < self.top.last_seen:
            unread = self.stack.forget_top()  # it has become readable
            arrival.t, arrival.reach, arrival.approach = unread.t, unread.reach, unread.approach
            arrival.unsure_s, arrival.after_gap = 0, False
        buried = []
        if arrival.found:
            for visitor in [v for v in self._visitors.values() if v.found and v is not arrival]:
                arrival.obscured |= visitor.whole or not arrival.whole
                buried.append(self._visitors.pop(visitor.card))
        earlier = [
            visitor
            for visitor in self._visitors.values()
            if visitor.t < arrival.t - 0.05 and self._believable(visitor) and not visitor.under
            if visitor.whole or (self.top and not self.stack.has_strangers)
        ]
        laid = [*sorted(earlier, key=lambda visitor: visitor.t), arrival]
        laid[0].hidden_s = laid[0].unsure_s
        since, names = self.top.t + 0.1 if self.top else 0, {laying.card for laying in laid}
        glimpsed = [v for v in self._glimpsed if v.confidence > 0.9 and v.card not in names]
        for laying in laid:
            laying.passed_over = tuple(v for v in glimpsed if since < v.t < laying.t + 0.1)
        self._glimpsed.clear()
        for laying in laid:
            del self._visitors[laying.card]
            if not any(_is_corner_of(laying, other) for other in laid):
                self._lay(laying)
        self._visitors = {card: v for card, v in self._visitors.items() if not _is_corner_of(v, arrival)}
        for laying in buried:
            self.stack.bury(laying)
        arrival.stray_corners.update(
            v.card for v in self._present(arrival.last_seen) if v.card and not v.under
        )
        self._visitors = {card: v for card, v in self._visitors.items() if v.last_seen >= arrival.last_seen}

    def _lay(self, laying: Laying) -> None:
        # Piles creep, but any one card may lie askew.
        self.centre += (laying.centre - self.centre) * (0.35 if self.top else 1)
        self.stack.lay(laying)
        self._carried.clear()
        self.revision += 1

    def _top_is_known(self, t: float, seen: Seen) -> None:
        self._top_known_at, self._hider, self._gap = t, None, False
        if t > self._touched_at:
            self._corners = {sighting.card: len(sighting.indices) for sighting in seen.values()}

    def _top_still_there(self, t: float, sighting: Sighting, old: Seen, new: Seen) -> None:
        self._visitors = {card: v for card, v in self._visitors.items() if t - v.last_seen < _LOOKED_S}
        if t == self._touched_at and any(not visitor.under for visitor in new):
            return  # a card is coming down, and the top's corners may show all round it
        self._top_is_known(t, old)
        if not sighting.whole or len(sighting.indices) < self._corners.get(sighting.card, 0):
            return
        top = self.stack.lying[-1]
        top.obscured = any(other.whole and other.found and other is not top for other in old)
        for corner in (visitor for visitor in new if not visitor.whole or visitor.found):
            corner.under = corner.under or top
            if corner.found:
                self.stack.bury(self._visitors.pop(corner.card))
            elif self._came_with_top(corner, new[corner]):
                self.stack.slip_under_top(self._visitors.pop(corner.card))
                self.revision += 1

    def _came_with_top(self, corner: Laying, sighting: Sighting) -> bool:
        """Whether a corner that peeks out belongs to a card that was not seen arriving."""
        top = self.stack.lying[-1]
        came_with = corner.under is top and top.on and -top.hidden_s - 0.5 < corner.t - top.t < 1.5
        sure = corner.free_s > 0.25 and corner.confidence >= 0.95 and self._believable(corner)
        return bool(
            came_with and sure and not self.stack.has_strangers and not self.stack.has_rank_at(sighting)
        )

    def _nothing_lies(self, t: float, new: Seen) -> None:
        """Called while no card has been laid here."""

    def _top_gone(self, t: float, old: Seen, new: Seen, arms: Arms) -> None:
        clear_s, top = t - self._touched_at, self.stack.lying[-1]
        showing = [(n, old[each]) for n, each in enumerate(self.stack.lying[-2:-6:-1], 1) if each in old]
        for depth, sighting in showing:
            shows_more = len(sighting.indices) > self._corners.get(sighting.card, 0)
            # An old card may have shown two corners all along; then only waiting can tell.
            waited = depth == 1 and clear_s > 0.4 and not any(not visitor.under for visitor in new)
            if (sighting.whole and shows_more) or (waited and (sighting.whole or shows_more)):
                if depth == 1 and self.stack.lying[-2].slipped_under and t - top.t < 0.7:
                    self.stack.swap_top_two()  # it was coming down, and not peeking out
                else:
                    self.stack.take_back(showing[0][0])  # a card that still shows has not been taken
                self._visitors.clear()
                self._carried, self._card_moved_at = [], t
                self.revision += 1
                self._top_is_known(t, old)
                return
        self._gap = True
        if top.card and self._hider and min(clear_s, t - top.last_seen) > _BARE_S:
            unread = self._laying(None, max(self._top_known_at, self._touched_at - 0.3), self.centre, arms)
            unread.reach, unread.last_seen = unread.reach or self._hider, t
            self._lay(unread)


def _is_corner_of(corner: Laying, card: Laying) -> bool:
    """Whether it is the other corner of a card that shows only one by its name, and is read worse."""
    if corner.whole or card.whole or not (corner.card and card.card) or abs(corner.t - card.t) > 0.15:
        return False
    opposite = are_opposite(corner.indices, card.indices)
    alike = corner.card[-1] == card.card[-1] or corner.card[:-1] == card.card[:-1]
    return opposite and alike and corner.confidence < card.confidence

"""One pile on the table: when a card has come to it, and when one has been taken off again.

A card that rests here is at first a visitor. It is laid when it is seen with no arm at it, or when a later
card is; it was a feint if the old top comes back first.
"""

from collections.abc import Sequence
from typing import Final

from referee.table.arms import Arms
from referee.table.hovering import Height, height_of
from referee.table.laying import Laying
from referee.table.stack import Stack
from referee.table.vigil import LOOKED_S, Vigil
from referee.table.visitors import Seen, Visitors
from vision.sightings import Sighting

# How long the place must be clear before it means something that no card is read there.
_BARE_S: Final = 0.6
# A bare place that was hidden for this long may have been played on all the while.
_UNWATCHED_S: Final = 4.0
_MISJUDGED: Final = 0.25  # more than the cards of one pile seem to differ in height


class Place:
    def __init__(self, centre: complex, height: float, t: float) -> None:
        self.centre, self.height = centre, height
        self.stack = Stack()
        self.revision = 0  # counts every change that could alter a call
        self._vigil, self._visitors = Vigil(t), Visitors(self.stack)

    @property
    def top(self) -> Laying | None:
        return self.stack.top

    @property
    def history(self) -> list[Laying]:
        return self.stack.history

    @property
    def seen_at(self) -> float:
        """When any card last showed here."""
        return self._vigil.seen_at

    def busy(self, t: float) -> bool:
        return t - self._vigil.touched_at < LOOKED_S or bool(self._visitors.present(t))

    def landing(self, t: float) -> Laying | None:
        """The card that seems to have just come, though it may yet be withdrawn."""
        since = max(t - 1, self.top.t) if self.top else t - 1
        fresh = (v for v in self._visitors.present(t) if v.card and v.confidence > 0.9 and v.t > since)
        return max(fresh, key=lambda visitor: visitor.t, default=None)

    def known_since(self, t: float) -> bool:
        """Whether it has been clear, at that time or later, which card is on top."""
        return self._vigil.known_at >= t

    def remembers(self, sighting: Sighting) -> bool:
        known = self.stack.find(sighting.card)
        return known is not None and known.lies_as(sighting)

    def shift(self, turn: complex, offset: complex) -> None:
        """The camera was knocked: a point p is now at turn * p + offset."""
        self.centre, self._vigil.gap = turn * self.centre + offset, True
        for laying in {*self.stack.lying, *self._visitors, *self._visitors.glimpsed}:
            laying.shift(turn, offset)

    def update(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms) -> None:
        vigil = self._vigil
        old, new = self._look(t, step, sightings, arms)
        self._measure(old)
        top, clear_s = old.get(self.top) if self.top else None, t - vigil.touched_at
        if top and clear_s >= LOOKED_S:  # whatever was held over the pile has gone again
            self._visitors.keep(lambda visitor: bool(new) or visitor.released)
            if top.whole:
                self._visitors.glimpsed.clear()
        self._visitors.glimpsed.update(new)
        if self.top:
            strays = (v for v in new if v.left_lying and v.reach and not v.whole)
            self.top.stray_corners.update(new[stray].card for stray in strays)

        if new and clear_s > 0 and (arrival := self._arrival(t, old, new, top, arms)):
            self._lay_up_to(arrival)
            vigil.know_top(t, (old | new).values())
        elif top and (top.whole or (clear_s > 0 and vigil.shows_all(top))):
            # A card that has just come into view may have lain there, across the top, for some time.
            if all(s.still_since < t or not s.whole or self.stack.find(s.card) for s in sightings):
                self._top_still_there(t, top, old, new)
        elif self.top and top is None and clear_s >= LOOKED_S:
            if all(sighting.still_since < t for sighting in sightings):
                self._top_gone(t, old, new, arms)
        elif top and clear_s >= _BARE_S and vigil.touched_at > vigil.known_at:
            self.stack.lying[-1].obscured = True
        elif self.top is None:
            self._nothing_lies(t, new, arms)
        if clear_s == 0:
            vigil.note_hider(t, self.centre, self.height, arms)

    def _look(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms) -> tuple[Seen, Seen]:
        """The cards of the pile that show, and the visitors."""
        vigil = self._vigil

        def describe(sighting: Sighting) -> Laying:
            came = max(sighting.still_since, vigil.known_at - 0.1)
            return self._describe(sighting.card, came, sighting.centre, arms)

        if sightings and self.top:
            vigil.see_again(t)
        old, new = self._visitors.sort(t, sightings, describe)
        # A card that hovers may be well off the middle of the pile.
        spots = [self.centre, *(visitor.centre for visitor in self._visitors.present(t))]
        touched = arms.shaken or any(arms.touch(spot, self.height) for spot in spots)
        vigil.touched_at = t if touched else vigil.touched_at
        if any(sighting.whole for sighting in new.values()) or (self.top and not self.top.left_lying):
            vigil.explain_white(t)
        elif touched:
            vigil.note_white(t, self.centre, self.height, arms)
        for laying, sighting in (old | new).items():
            before = laying.standing
            height = height_of(laying, sighting, self.history, arms)
            laying.see(sighting, t, step, free=not touched and height is not Height.ALOFT)
            laying.level_s += step * (height is Height.LEVEL)
            laying.on_pile_s += step * (height is Height.ON_PILE and not touched)
            laying.aloft_s += step * (height is Height.ALOFT and not touched)
            self.revision += laying in old and before != laying.standing
            vigil.seen_at = t
        return old, new

    def _measure(self, lying: Seen) -> None:
        """The first card's size may have been guessed from one corner, which large print misleads."""
        top = lying.get(self.top) if self.top and self.top.left_lying else None
        if top and top.whole and abs(top.height / self.height - 1) > _MISJUDGED:
            self.height = top.height

    def _describe(self, card: str | None, t: float, centre: complex, arms: Arms) -> Laying:
        laying = self._vigil.describe(card, t, centre, self.height, arms, self._visitors.rested_at)
        laying.after_gap |= bool(self.top and self.top.obscured)
        laying.found |= not (self.history or laying.reach) or (
            not self.top and laying.hidden_s > _UNWATCHED_S
        )
        return laying

    def _arrival(self, t: float, old: Seen, new: Seen, top: Sighting | None, arms: Arms) -> Laying | None:
        """The visitor that is now the top card."""
        if self.top is None:  # a card in a fan held over the table is never wholly still
            still = {v: seen for v, seen in new.items() if t - seen.still_since > 0.25}
            new = {v: seen for v, seen in still.items() if not arms.joined(v.centre, self.height)}
        elif top is None and any(seen.whole and laying is self.stack.second for laying, seen in old.items()):
            # The top has gone and the card below lies bare, so a lone corner is not what covered it.
            new = {visitor: seen for visitor, seen in new.items() if seen.whole}
        visited = not (self.top and self.top.card) or self._vigil.touched_at > self._vigil.known_at - 0.2
        return self._visitors.uppermost(new, bool(top and top.whole), visited)

    def _lay_up_to(self, arrival: Laying) -> None:
        """Lay the arrival, on the visitors that rested here before it."""
        if self.top and self._is_read_better(self.top, arrival):
            top = self.stack.forget_top()
            arrival.t, arrival.reach, arrival.approach = top.t, top.reach, top.approach
            arrival.unsure_s, arrival.after_gap = 0, False
        found = self._visitors.take_found(arrival)
        for laying in self._visitors.take_up_to(arrival):
            self._lay(laying)
        for laying in found:
            self.stack.bury(laying)

    def _is_read_better(self, top: Laying, arrival: Laying) -> bool:
        """Whether it is the top itself, as when the light changes, or the deck's country becomes known."""
        if top.card is None:
            return self._vigil.touched_at < top.last_seen
        return not top.well_read and top.whole and all(map(top.has_corner, arrival.indices))

    def _lay(self, laying: Laying) -> None:
        # Piles creep, but any one card may lie askew.
        self.centre += (laying.centre - self.centre) * (0.35 if self.top else 1)
        self.stack.lay(laying)
        self._vigil.explain_white(laying.last_seen, wholly=True)
        self.revision += 1

    def _top_still_there(self, t: float, sighting: Sighting, old: Seen, new: Seen) -> None:
        self._visitors.keep(lambda visitor: t - visitor.last_seen < LOOKED_S)
        if t == self._vigil.touched_at and any(not visitor.under for visitor in new):
            return  # a card is coming down, and the top's corners may show all round it
        self._vigil.know_top(t, old.values())
        if not (sighting.whole and self._vigil.shows_all(sighting)):
            return
        if t > self._vigil.touched_at and not new:
            self._vigil.dismiss_white(t)
        top = self.stack.lying[-1]
        top.obscured = any(other.whole and other.found and other is not top for other in old)
        for corner in (visitor for visitor in new if not visitor.whole or visitor.found):
            corner.under = corner.under or top
            if corner.found:
                self.stack.bury(self._visitors.remove(corner))
            elif self._came_with_top(corner, new[corner]):
                self.stack.slip_under_top(self._visitors.remove(corner))
                self.revision += 1

    def _came_with_top(self, corner: Laying, sighting: Sighting) -> bool:
        """Whether a corner that peeks out belongs to a card that was not seen arriving."""
        top = self.stack.lying[-1]
        came_with = corner.under is top and top.on and -top.hidden_s - 0.5 < corner.t - top.t < 1.5
        sure = corner.free_s > 0.25 and corner.confidence >= 0.95 and self._visitors.is_believable(corner)
        return bool(came_with and sure and not (self.stack.has_strangers or self.stack.has_rank_at(sighting)))

    def _nothing_lies(self, t: float, new: Seen, arms: Arms) -> None:
        """Called while no card has been laid here."""

    def _top_gone(self, t: float, old: Seen, new: Seen, arms: Arms) -> None:
        vigil, top = self._vigil, self.stack.lying[-1]
        clear_s = t - vigil.touched_at
        showing = [(n, old[each]) for n, each in enumerate(self.stack.lying[-2:-6:-1], 1) if each in old]
        for depth, sighting in showing:
            shows_more = vigil.shows_more(sighting)
            # An old card may have shown two corners all along; then only waiting can tell.
            waited = depth == 1 and clear_s > 0.4 and all(visitor.under for visitor in new)
            if (sighting.whole and shows_more) or (waited and (sighting.whole or shows_more)):
                if depth == 1 and self.stack.lying[-2].slipped_under and t - top.t < 0.7:
                    self.stack.swap_top_two()  # it was coming down, and not peeking out
                else:
                    self.stack.take_back(showing[0][0])  # a card that still shows has not been taken
                self._visitors.clear()
                vigil.explain_white(t, wholly=True)
                vigil.know_top(t, old.values())
                self.revision += 1
                return
        vigil.gap = True
        if top.card and vigil.hider and min(clear_s, t - top.last_seen) > _BARE_S:
            unread = self._describe(None, max(vigil.known_at, vigil.touched_at - 0.3), self.centre, arms)
            unread.reach, unread.last_seen = unread.reach or vigil.hider, t
            self._lay(unread)

"""A pile that gets several cards at once, and that is taken away whole."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.arms import Arms, Reach
from referee.table.ground import has_paper
from referee.table.laying import AT_ONCE_S, Laying
from referee.table.place import Place
from referee.table.stack import TAKE_BACK_S
from referee.table.twins import tell_apart
from referee.table.visitors import Seen
from vision.sightings import Sighting

# How long it must be bare: when the table is seen there, and when a white table could be a card.
_BARE_S: Final = 0.15
_SEEMS_BARE_S: Final = 0.45
_REPLAY_S: Final = 1.0


@dataclass(frozen=True, slots=True)
class Clearing:
    t: float  # when the cards were carried off
    taker: Reach | None
    top: Laying
    sure: bool  # the bare table was seen, and not only no card


class Heap(Place):
    def __init__(self, centre: complex, height: float, t: float) -> None:
        super().__init__(centre, height, t)
        self.clearings: list[Clearing] = []
        self._reached_at = self._glimpsed_bare = self._hidden_at = t
        self._swept: list[Laying] = []  # the cards of the latest clearing
        self._glares = False  # the bare table could pass for a card here

    def update(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms) -> None:
        if not (self.history or self._visitors):
            self._glares = has_paper(arms.earliest, self.centre, self.height) is not False
        # In glare a hand is as white as cards, and is not taken to touch the pile.
        if any(abs(arm.tip - self.centre) < 0.7 * self.height for arm in arms.now.arms):
            self._reached_at = t
            self._vigil.note_hider(t, self.centre, self.height, arms)
        if self._swept and t < self.clearings[-1].t + 3:
            self._undo_clearing(t, sightings)
        if self.stack.has_twins:
            sightings, self.stack.twins = tell_apart(sightings, self.stack.lying, self._vigil.corners)
        super().update(t, step, sightings, arms)
        if t - self.seen_at > 0.6:
            self._hidden_at = t
        if (top := self.top) and t < top.t + TAKE_BACK_S:
            came = (s for s in sightings if abs(s.still_since - top.t) < AT_ONCE_S and s.confidence > 0.7)
            top.beside.update({s.card: t for s in came if not self.stack.find(s.card)})
        for sighting in sightings if self.top and self._visitors and t > self._vigil.touched_at else ():
            corner = self._visitors.get(sighting.card)
            if not corner or corner.last_seen != t or self.stack.identify(sighting, t):
                continue
            if self._is_card(corner, sighting):
                self._add(self._visitors.remove(corner))

    def _is_card(self, corner: Laying, sighting: Sighting) -> bool:
        """A corner that is new to the pile is a card, unless it is an old one, half covered and misread."""
        top = self.stack.lying[-1]
        alongside, with_top = lies_alongside(corner, top), abs(corner.t - top.t) < AT_ONCE_S
        fanned = alongside and corner.rank == top.rank
        # Beside a lone card, it can be no old corner.
        least = 0.8 if fanned else 0.9 if alongside and with_top and top.on is None else 0.95
        if corner.free_s < (0.1 if fanned else 0.15) or corner.confidence < least:
            return False
        known = None if sighting in self.stack.twins else self.stack.find(corner.card)
        # A card that has not shown since the whole pile was last hidden may have been picked up then.
        if known and (known.last_seen > self._hidden_at or known.lies_as(sighting, 1.2)):
            return False
        if corner.found or (self.stack.has_strangers and not fanned):
            return False
        if not (corner.reach or fanned or corner.t < top.t + 1):
            return False
        return (fanned and (corner.confidence > 0.97 or with_top)) or not any(
            old.could_be_misread_as(sighting) and (corner.confidence < 0.98 or old.last_seen > corner.t - 1.5)
            for old in self.stack.lying
            if old.t < corner.t - AT_ONCE_S
            and not (old.last_seen == corner.last_seen and len(old.indices) == 1)
        )

    def _add(self, laying: Laying) -> None:
        top = self.stack.lying[-1]
        later = laying.t > top.t + AT_ONCE_S and laying.reach is not None
        if later and not (laying.under and laying.t < top.t + 0.35):
            self._lay(laying)
        else:
            self.stack.slip_under_top(laying)
            self.revision += 1
        laying.under = None
        top.stray_corners.discard(laying.card or "")

    def _top_gone(self, t: float, old: Seen, new: Seen, arms: Arms) -> None:
        top, paper = self.stack.lying[-1], has_paper(arms.now, self.centre, self.height)
        new = {visitor: seen for visitor, seen in new.items() if seen.confidence > 0.8}
        if not (old or new) and paper is False:
            self._glimpsed_bare = t
        # One card seldom hides every corner of an untidy pile.
        if old or new or (paper and len(self._vigil.corners) < 3 and not self._glares):
            super()._top_gone(t, old, new, arms)
            return
        handled = max(self._vigil.touched_at, self._reached_at) > top.last_seen - 0.3
        if handled and t - max(self._vigil.touched_at, self.seen_at) > (
            _BARE_S if paper is False else _SEEMS_BARE_S
        ):
            # A hand that lays a 10 may sweep the pile away without ever leaving it.
            rested = [
                v
                for v in self._visitors.glimpsed
                if v.t > top.t and self._visitors.is_believable(v) and not v.under
            ]
            rested = [v for v in rested if v.rested_s > (0.1 if v.whole else 0.3)]
            for laying in sorted(rested, key=lambda visitor: visitor.t):
                if not self.stack.find(laying.card):
                    self._lay(laying)
            self._clear(max(self.seen_at, self._vigil.touched_at - 0.15))
            self._visitors.clear()
            self._visitors.glimpsed.clear()
            self._vigil.know_top(t, ())

    def _lay_up_to(self, arrival: Laying) -> None:
        if depth := self._uncovered_at(arrival):
            self.stack.take_back(depth)
            self.stack.lying[-1].indices = arrival.indices
            self._visitors.clear()
            self.revision += 1
            return
        # The next card may come so soon that the table hardly shows.
        old_seen = max((laying.last_seen for laying in self.stack.lying), default=arrival.t)
        # Or it does not show at all: another hand was here, and an untidy pile has no corner left.
        other_hand = (
            self._vigil.hider and arrival.reach and not self._vigil.hider.is_like(arrival.reach, self.centre)
        )
        vanished = other_hand and len(self._vigil.corners) > 2 and arrival.t - old_seen > 0.8
        if arrival.t - old_seen > 0.6 and (self._glimpsed_bare > old_seen or vanished):
            self._clear(old_seen + 0.3)
            self._visitors.keep(lambda visitor: visitor.t > old_seen + 0.3)
        super()._lay_up_to(arrival)
        # The lower card of a fan may show only as it lands.
        for glimpse in arrival.passed_over if self.top is arrival else ():
            if _is_of_fan(glimpse, arrival) and not self.stack.find(glimpse.card):
                self.stack.slip_under_top(self._visitors.remove(glimpse))

    def _uncovered_at(self, arrival: Laying) -> int:
        """How many cards were taken back, if what seems a twin is the card under them, nudged."""
        known = self.stack.find(arrival.card) if self.stack.has_twins else None
        above = self.stack.lying[self.stack.lying.index(known) + 1 :] if known else []
        if not (known and above and known.lies_as(arrival, 1.2) and arrival.t < above[0].t + 3):
            return 0
        gone = all(each.last_seen < arrival.t + 0.05 for each in above)
        return len(above) if gone and arrival.came_by_arm_of(above[-1]) else 0

    def _clear(self, t: float) -> None:
        sure = self._glimpsed_bare > min(self.seen_at, t)
        self.clearings.append(Clearing(t, self._vigil.hider, self.stack.lying[-1], sure))
        self._swept, self.stack.lying = self.stack.lying, []
        self.stack.has_strangers = False
        self._vigil.explain_white(t + 0.6, wholly=True)
        self.revision += 1

    def _undo_clearing(self, t: float, sightings: Sequence[Sighting]) -> None:
        """A card that shows just where it lay was only hidden, by a hand that could not be seen."""
        # Nobody picks up a pile and plays from it so soon, so then it may have been pushed as well.
        soon, last = t < self.clearings[-1].t + _REPLAY_S, self.clearings[-1]
        if (soon or not last.sure) and any(
            old.card == new.card and new.still_since < t and old.lies_as(new, 0.7 if soon else 0.2)
            for old in self._swept
            for new in sightings
        ):
            since, self.stack.lying, self._swept = self.stack.lying, self._swept, []
            if since:
                since[0].on, since[0].after_gap = self.top, True
            self.stack.lying += since
            self.clearings.pop()
            self.revision += 1

    def _nothing_lies(self, t: float, new: Seen, arms: Arms) -> None:
        if new or t <= self._vigil.touched_at + 0.2:
            return
        paper = has_paper(arms.now, self.centre, self.height)
        if self.clearings and self._vigil.touched_at < self.clearings[-1].t + 0.6:
            self._glares = paper is not False
        self._vigil.know_top(t, ())
        self._vigil.gap = bool(paper) and not self._glares  # a card that cannot be read lies here


def _is_of_fan(glimpse: Laying, top: Laying) -> bool:
    """An equal card beside the top, and not the top's own corner with its suit misread."""
    equal = (glimpse.card or "")[:-1] == (top.card or "")[:-1] and glimpse.t > top.t - 1.2
    return equal and lies_alongside(glimpse, top) and not any(map(top.has_corner, glimpse.indices))


def lies_alongside(one: Laying, other: Laying) -> bool:
    """Whether two cards show corners side by side, as cards do that were laid in one movement."""
    return any(
        abs(a.middle - b.middle) < 3.5 * abs(a.down) and abs(cmath.phase(a.down / b.down)) < 0.7
        for a in one.indices
        for b in other.indices
    )

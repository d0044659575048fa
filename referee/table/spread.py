"""Cards that lie side by side, each of which may come and go: a centre, face-up rows, finished piles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.arms import Arms, Reach
from referee.table.ground import has_paper
from referee.table.laying import Laying
from referee.table.view import View
from vision.sightings import Sighting

# How long a card must be missing from its place, with no hand there, to have been taken.
_GONE_S: Final = 0.2
_UNREADABLE_S: Final = 1.0
_STEADY_S: Final = 2.5


@dataclass(slots=True, eq=False)
class Stay:
    """One card, from when it was laid until it was taken."""

    laying: Laying
    sighting: Sighting  # the latest
    first: Sighting
    laid: bool = False  # it has rested. Until it is released too, it may be a feint.
    left: float | None = None  # when it was last seen, if it has gone since
    missed_at: float = 0.0  # when that was found
    taker: Reach | None = None
    seen_bare: bool = False  # the table was seen where it had been, so it is not merely unreadable
    replaced: bool = False
    touched_at: float = -1.0

    @property
    def card(self) -> str:
        return self.sighting.card

    @property
    def centre(self) -> complex:
        return self.laying.centre

    def apart(self, point: complex) -> float:
        """In card heights."""
        return abs(self.centre - point) / self.sighting.height


class Spread:
    def __init__(self) -> None:
        self.stays: list[Stay] = []  # every card that has been laid
        self.revision = 0
        self.seen_at = 0.0
        self._bumped_at = -float("inf")
        self._here: list[Stay] = []

    @property
    def lying(self) -> list[Stay]:
        return [stay for stay in self._here if stay.laid]

    def remains(self, since: float) -> bool:
        """Whether a card that lay here before a time has been seen after it."""
        return any(stay.laying.t < since < stay.laying.last_seen for stay in self.lying)

    def shift(self, turn: complex, offset: complex, t: float) -> None:
        self._bumped_at = t
        for stay in {*self.stays, *self._here}:
            stay.laying.shift(turn, offset)

    def update(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms, view: View) -> None:
        unchanged = {id(stay.sighting): stay for stay in self._here if stay.laid and stay.laying.left_lying}
        seen = {unchanged[id(s)]: s for s in sightings if id(s) in unchanged}
        for stay in seen:
            stay.laying.last_seen, stay.taker = t, None
            stay.laying.rested_s += step
            stay.laying.free_s += step
        for sighting in sorted((s for s in sightings if id(s) not in unchanged), key=lambda s: not s.whole):
            if sighting.still_since < t and (whose := self._whose(sighting, seen, view)):
                seen[whose] = sighting
                self._see(whose, sighting, t, step, arms, view)
        for stay in [stay for stay in self._here if stay not in seen]:
            self._miss(stay, t, arms)
        if any(stay.laid for stay in seen):
            self.seen_at = t

    def _whose(self, sighting: Sighting, seen: dict[Stay, Sighting], view: View) -> Stay | None:
        named = [stay for stay in self._here if stay.card == sighting.card]
        for stay in sorted(named, key=lambda stay: stay.apart(sighting.centre)):
            later = sighting.whole and sighting.still_since > stay.laying.t + 1.5
            if later and not (stay.laying.whole or (stay.laying.reach and stay.laying.lies_as(sighting))):
                continue  # that was a misread corner, and here is the card itself
            if stay in seen:
                if stay.apart(sighting.centre) < 1.2:
                    return None  # another of its corners
            elif stay.laying.lies_as(sighting, 1.2) or stay.apart(sighting.centre) < (
                1.2 if stay.laid else 0.3
            ):
                return stay
        if sighting.confidence < 0.8 or min(view.margin(corner) for corner in sighting.outline) < 0:
            return None
        for stay in self.lying:
            untouched = stay.touched_at < stay.laying.last_seen - 0.3 and stay not in seen
            if (untouched or not sighting.whole) and stay.laying.could_be_misread_as(sighting):
                return None
        for stay in self.stays[-30:]:
            if stay.card == sighting.card and stay.left and self._never_went(stay, sighting):
                stay.left = None
                self.revision += 1
                self._here.append(stay)
                return stay
        since = sighting.still_since
        laying = Laying(sighting.card, since, sighting.centre, None, last_seen=since)
        self._here.append(Stay(laying, sighting, sighting))
        return self._here[-1]

    def _never_went(self, stay: Stay, sighting: Sighting) -> bool:
        return not (stay.seen_bare or stay.replaced) and stay.laying.lies_as(sighting, 0.3)

    def _see(self, stay: Stay, sighting: Sighting, t: float, step: float, arms: Arms, view: View) -> None:
        laying, before = stay.laying, stay.laying.standing
        if not stay.laid and laying.has_settled(sighting):
            laying.t = sighting.still_since
        held = not (laying.left_lying or self._is_steady(sighting, t, arms, view)) and (
            arms.touch(laying.centre, sighting.height) or arms.joined(laying.centre, sighting.height)
        )
        laying.see(sighting, t, step, free=not held)
        stay.sighting, stay.taker = sighting, None
        if stay.laid:
            self.revision += laying.standing != before
        elif laying.rested_s > (0.2 if laying.well_read else 0.5):
            # Asked only now, since most cards that show are in a hand, and never come this far.
            laying.reach = arms.reach(stay.first.centre, stay.first.height, stay.first.still_since)
            stay.laid = True
            self.stays.append(stay)
            self.revision += 1

    def _is_steady(self, sighting: Sighting, t: float, arms: Arms, view: View) -> bool:
        """No hand is this steady, though a knock or a change of light may make the cover show one."""
        still_s = t - sighting.still_since
        if still_s < 0.7 or view.margin(sighting.centre) < 2 * sighting.height:
            return still_s > _STEADY_S and sighting.whole  # at the edges, players hold their cards
        return still_s > _STEADY_S or t - self._bumped_at < 5 or bool((arms.now.cover > 0).mean() > 0.25)

    def _miss(self, stay: Stay, t: float, arms: Arms) -> None:
        laying, height = stay.laying, stay.sighting.height
        if not stay.laid and t - laying.last_seen > 0.6:
            self._here.remove(stay)
            return
        if arms.touch(laying.centre, height):
            stay.touched_at = t
            if stay.laid and stay.taker is None and t - laying.last_seen > 0.04:
                stay.taker = arms.reach(
                    laying.centre, height, min(max(laying.last_seen + 0.04, t - 0.1), t), 1
                )
        clear_s = t - max(stay.touched_at, laying.last_seen)
        successor = next((other for other in self.stays[:-9:-1] if _has_replaced(other, stay)), None)
        held = not laying.released and t - laying.last_seen > _STEADY_S
        if not successor and (gone := self._gone_since(stay, t, arms)) is not None:
            stay.left, stay.missed_at, stay.seen_bare, stay.replaced = laying.last_seen, gone, True, False
            self.revision += 1
            self._here.remove(stay)
            return
        if clear_s < _GONE_S and not (successor or held):
            return
        if stay.laid:
            paper = has_paper(arms.now, laying.centre, height)
            handled = stay.touched_at > laying.last_seen - 0.3
            # Glare, or a change of light, can make a card unreadable.
            if not (
                successor or held or (handled and paper is False) or (handled and clear_s > _UNREADABLE_S)
            ):
                return
            stay.left, stay.seen_bare = laying.last_seen, paper is False
            stay.replaced = successor is not None
            stay.missed_at = successor.laying.t if successor else t - clear_s
            self.revision += 1
        self._here.remove(stay)

    def _gone_since(self, stay: Stay, t: float, arms: Arms) -> float | None:
        """Since when a card is known to be gone by other signs, whether or not hands are near its place."""
        return None


def _has_replaced(new: Stay, old: Stay) -> bool:
    """Whether a card lies where another did, which has not shown since."""
    since = new.laying.t > old.laying.last_seen - 0.3 and new.laying.last_seen > old.laying.last_seen + 0.4
    return new.laid and since and new.laying.released and old.apart(new.centre) < 0.45

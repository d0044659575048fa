"""Sees that a card has been taken from the centre, though hands are seldom far from it."""

from typing import Final

from referee.table.arms import Arms
from referee.table.ground import has_paper, is_open, lightness
from referee.table.spread import Spread, Stay
from vision.sightings import Observation, Sighting

_BARE_S: Final = 0.19
_UNHANDLED_S: Final = 0.6  # when no arm was seen to take it
_STANDS_OUT: Final = 14  # levels by which a card must be lighter than the cloth, for that to show


class BusySpread(Spread):
    def __init__(self) -> None:
        super().__init__()
        self._lightness: dict[Stay, float] = {}
        self._bare_since: dict[Stay, float] = {}

    def _miss(self, stay: Stay, t: float, arms: Arms) -> None:
        if stay.laying.left_lying and stay not in self._lightness:
            self._lightness[stay] = self._as_it_lay(stay, arms)
        super()._miss(stay, t, arms)

    def _as_it_lay(self, stay: Stay, arms: Arms) -> float:
        """How much lighter than the cloth it was when it last lay in the open, if that was lately."""
        for seen in arms.since(max(stay.laying.t + 0.3, self._bumped_at + 0.5), stay.laying.last_seen)[::-2]:
            if (
                is_open(seen, stay.centre, stay.sighting.height)
                and (found := lightness(seen, stay.centre, stay.sighting.height)) is not None
            ):
                return found
        return 0

    def _gone_since(self, stay: Stay, t: float, arms: Arms) -> float | None:
        laying = stay.laying
        if not (laying.left_lying and laying.whole):
            return None
        # There is only one of each card.
        for other in self.stays[:-9:-1]:
            lasts = other.laying.well_read and other.laying.last_seen > other.laying.t + 0.3
            if other.card == stay.card and other.laying.t > laying.last_seen and lasts:
                return min(other.laying.t, self._bare_since.get(stay, t))
        if not (is_open(arms.now, stay.centre, stay.sighting.height) and self._looks_bare(stay, arms.now)):
            self._bare_since.pop(stay, None)
            return None
        if self._bare_since.get(stay, 0) <= laying.last_seen:
            self._bare_since[stay] = t
        handled = stay.touched_at > laying.last_seen - 0.3
        enough = t - self._bare_since[stay] >= (_BARE_S if handled else _UNHANDLED_S)
        return self._bare_since[stay] if enough else None

    def _looks_bare(self, stay: Stay, seen: Observation) -> bool:
        if (before := self._lightness.get(stay, 0)) < _STANDS_OUT:
            return has_paper(seen, stay.centre, stay.sighting.height) is False
        now = lightness(seen, stay.centre, stay.sighting.height)
        return now is not None and abs(now) < 0.55 * before

    def _never_went(self, stay: Stay, sighting: Sighting) -> bool:
        """Nobody puts a card back just as it lay. A hand that rests on it can look like the cloth, though."""
        return super()._never_went(stay, sighting) or (
            not stay.replaced and sighting.whole and stay.laying.whole and _unmoved(stay, sighting)
        )


def _unmoved(stay: Stay, sighting: Sighting) -> bool:
    return all(
        any(abs(old.middle - new.middle) < 0.11 * abs(old.down) for old in stay.laying.indices)
        for new in sighting.indices
    )

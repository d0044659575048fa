"""Sees that a card has been taken from the centre, though hands are seldom far from it."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from referee.table.arms import Arms, sample
from referee.table.ground import has_paper, is_open, lightness
from referee.table.spread import Spread, Stay
from referee.table.view import View
from referee.watchers.four_alike.handling import Half, handling
from vision.arrays import Floats
from vision.sightings import Observation, Sighting

_BARE_S: Final = 0.19
_UNHANDLED_S: Final = 0.6  # when no arm was seen to take it
_LOST_S: Final = 3.0  # after which whatever is not white is not the card
_LIKE_CLOTH: Final = 10  # levels
_AROUND: Final = np.exp(2j * np.pi * np.arange(12) / 12)
_RESTS_S: Final = 15.0  # a hand on a card, at most
_HELD_OVER_S: Final = 1.6
STANDS_OUT: Final = 14  # levels by which a card must be lighter than the cloth, for that to show


class BusySpread(Spread):
    def __init__(self) -> None:
        super().__init__()
        self.handled: dict[Half, Floats] = {}
        self._asked: dict[Stay, float] = {}  # when a card had last been seen, when its taker was looked for
        self.returned: list[Stay] = []  # just now, after so long that they may have been away after all
        self._arms = Arms()
        self._lightness: dict[Stay, float] = {}
        self._bare_since: dict[Stay, float] = {}

    def _see(self, stay: Stay, sighting: Sighting, t: float, step: float, arms: Arms, view: View) -> None:
        laying = stay.laying
        if stay.laid and not laying.released and t - laying.last_seen > 0.5 and laying.has_left(sighting):
            # It was only held out before, and has come anew.
            self.stays.remove(stay)
            self.revision += 1
            stay.laid, stay.first, laying.t, laying.rested_s = False, sighting, sighting.still_since, 0
        laid = stay.laid
        super()._see(stay, sighting, t, step, arms, view)
        if stay.laid and not laid:
            self._look_for_hand((stay, True), arms.since(laying.t - 0.35, laying.t + 0.07))

    def _look_for_hand(self, half: Half, seen: list[Observation]) -> None:
        self.handled[half] = handling(seen, half[0].centre, half[0].sighting.height)

    def _miss(self, stay: Stay, t: float, arms: Arms) -> None:
        if stay.laying.left_lying and stay not in self._lightness:
            self._lightness[stay] = self._as_it_lay(stay, arms)
        super()._miss(stay, t, arms)
        hidden_at = stay.laying.last_seen
        if (
            stay.laid
            and self._asked.get(stay) != hidden_at
            and (stay.left is not None or t > hidden_at + 1.5)
        ):
            self._asked[stay] = hidden_at
            self._look_for_hand((stay, False), arms.since(hidden_at - 0.1, hidden_at + 0.35))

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
        if not (laying.left_lying and (laying.whole or t > laying.last_seen + _LOST_S)):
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
        before = self._lightness.get(stay, 0)
        by_paper = before < STANDS_OUT or seen.t > stay.laying.last_seen + _LOST_S
        if by_paper and has_paper(seen, stay.centre, stay.sighting.height) is False:
            return True
        now = lightness(seen, stay.centre, stay.sighting.height)
        return before >= STANDS_OUT and now is not None and abs(now) < 0.55 * before

    def update(self, t: float, step: float, sightings: Sequence[Sighting], arms: Arms, view: View) -> None:
        self._arms, self.returned = arms, []
        super().update(t, step, sightings, arms, view)

    def _never_went(self, stay: Stay, sighting: Sighting) -> bool:
        """A card is seldom put back just as it lay, and a hand that rests on it is soon taken for table."""
        stayed = super()._never_went(stay, sighting) or self._was_under_a_hand(stay, sighting)
        if stayed and sighting.still_since > stay.laying.last_seen + _LOST_S:
            self.returned.append(stay)
        return stayed

    def _was_under_a_hand(self, stay: Stay, sighting: Sighting) -> bool:
        back_at = sighting.still_since
        # What seemed to replace it for a moment was only held over it.
        longest = _HELD_OVER_S if stay.replaced else _RESTS_S
        if not (stay.laying.whole and _unmoved(stay, sighting)) or back_at > stay.missed_at + longest:
            return False
        since = self._arms.since(stay.missed_at, back_at)[::3]
        bare_at = [seen.t for seen in since if _is_cloth(seen, stay.centre, stay.sighting.height)]
        return len(bare_at) < 4 or bare_at[-1] - bare_at[0] < 1


def _is_cloth(seen: Observation, centre: complex, height: float) -> bool:
    """Whether a spot has the very colour of the table around it."""
    if seen.colours is None or not is_open(seen, centre, height):
        return False
    inside, outside = (
        np.array([sample(seen.colours[..., n], seen.size, centre + _AROUND * far * height) for n in range(3)])
        for far in (np.array([[0.1], [0.25]]), np.array([[0.8], [1.6], [2.4]]))
    )
    return bool(np.abs(inside.mean((1, 2)) - np.median(outside, (1, 2))).max() < _LIKE_CLOTH)


def _unmoved(stay: Stay, sighting: Sighting) -> bool:
    return all(
        any(abs(old.middle - new.middle) < 0.11 * abs(old.down) for old in stay.laying.indices)
        for new in sighting.indices
    )

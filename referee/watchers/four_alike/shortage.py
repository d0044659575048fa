"""Makes sure that a centre of three cards has no fourth that cannot be read."""

import cmath
from collections.abc import Sequence
from typing import Final

from referee.rules.four_alike.position import PILE
from referee.table.ground import has_paper, is_open, lightness
from referee.table.spread import Stay
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.departures import STANDS_OUT
from referee.watchers.four_alike.lifts import Lifts
from vision.sightings import Observation

_LOOK_EVERY_S: Final = 0.7
_SEARCH_EVERY_S: Final = 0.25
_UNREAD_S: Final = 0.5  # by when it would have been read
_AROUND: Final = [cmath.rect(1, cmath.tau * n / 8) for n in range(8)]


class Shortage:
    def __init__(self) -> None:
        self.seconds = 0.0  # for which there have been three cards, with bare cloth all round them
        self._looked_at = self._searched_at = 0.0
        self._white: dict[
            complex, float
        ] = {}  # spots that have not been bare since a time, with no card read

    def find_unread(self, seen: Observation, centre: Sequence[Stay], lying: Sequence[Stay]) -> float | None:
        """When a card that cannot be read came to where another has lain, if that is clear just now."""
        if seen.t - self._searched_at < _SEARCH_EVERY_S:
            return None
        before, self._searched_at, came = self._searched_at, seen.t, None
        spots = [stay.centre for stay in lying]
        for stay in centre[:-13:-1]:
            spot, height = stay.centre, stay.sighting.height
            if all(abs(spot - other) > 0.85 * height for other in spots) and is_open(seen, spot, height):
                spots.append(spot)
                # Glare is as white as a card, but it is there whenever the spot is empty.
                known = next((at for at in self._white if abs(at - spot) < 0.4 * height), spot)
                if (paper := has_paper(seen, spot, height)) is False:
                    self._white.pop(known, None)
                elif paper and (lightness(seen, spot, height) or 0) > STANDS_OUT:
                    since = self._white.setdefault(known, seen.t)
                    came = since if before < since + _UNREAD_S <= seen.t else came
        return came

    def update(self, seen: Observation, centre: Sequence[Stay], fans: Sequence[Fan], lifts: Lifts) -> None:
        lying = [stay.centre for stay in centre if stay.left is None]
        if len(lying) != PILE - 1:
            self.seconds, self._looked_at = 0, seen.t
        elif seen.t - self._looked_at > _LOOK_EVERY_S:
            piles = [*lifts.berths, *(fan.centre for fan in fans if fan.alike > 2 and not fan.taken_back)]
            spots, height = {*lying, *(stay.centre for stay in centre[-8:])}, centre[-1].sighting.height
            beside = (spot + way * height for spot in spots for way in _AROUND)
            points = [spot for spot in spots if all(abs(spot - at) > 0.6 * height for at in lying)]
            points += [p for p in beside if all(abs(p - at) > 0.85 * height for at in (*lying, *piles))]
            bare = all(is_open(seen, p, height) and has_paper(seen, p, height) is False for p in points)
            self.seconds, self._looked_at = (self.seconds + _LOOK_EVERY_S) * bare, seen.t

"""Makes sure that a centre of three cards has no fourth that cannot be read."""

import cmath
from collections.abc import Sequence
from typing import Final

from referee.rules.four_alike.position import PILE
from referee.table.ground import has_paper, is_open
from referee.table.spread import Stay
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.lifts import Lifts
from vision.sightings import Observation

_LOOK_EVERY_S: Final = 0.7
_AROUND: Final = [cmath.rect(1, cmath.tau * n / 8) for n in range(8)]


class Shortage:
    def __init__(self) -> None:
        self.seconds = 0.0  # for which there have been three cards, with bare cloth all round them
        self._looked_at = 0.0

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

"""Which parts of the picture everybody may see, over the time of a match."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, Self

import cv2
import numpy as np

from referee.watchers.watcher import Spot
from vision.arrays import Picture
from vision.sightings import Observation

_REACH: Final = 0.85  # of a public place, in card heights
_CREEP: Final = 0.05  # card heights that a place may move before it is noted again
_BLURRED_SIDE: Final = 20  # cells: a card is two or three


class View(NamedTuple):
    mirrored: bool = False
    # The middle of each public place, and the height of a card there, in widths of the picture.
    spots: Sequence[Sequence[float]] = ()

    @classmethod
    def of(cls, seen: Observation, spots: Iterable[Spot]) -> Self:
        width = seen.size[0]
        places = [(s.centre.real / width, s.centre.imag / width, s.height / width) for s in spots]
        return cls(bool(seen.mirrored), places)

    def resembles(self, other: View) -> bool:
        return (self.mirrored, len(self.spots)) == (other.mirrored, len(other.spots)) and all(
            abs(x - u) + abs(y - v) + abs(height - h) < _CREEP * height
            for (x, y, height), (u, v, h) in zip(self.spots, other.spots, strict=True)
        )

    def hide_hands(self, picture: Picture) -> Picture:
        """Outside the public places only grey shapes are left: enough to follow an arm, but no card."""
        size = picture.shape[1], picture.shape[0]
        cells = [max(1, round(side * _BLURRED_SIDE / max(size))) for side in size]
        grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cells, interpolation=cv2.INTER_AREA)
        hidden = cv2.cvtColor(cv2.resize(grey, size), cv2.COLOR_GRAY2BGR)
        public = np.zeros(picture.shape[:2], np.uint8)
        for x, y, height in np.reshape(self.spots, (-1, 3)) * size[0]:
            cv2.circle(public, (round(x), round(y)), round(height * _REACH), 1, -1)
        return cv2.copyTo(picture, public, hidden)


class Views:
    def __init__(self, rows: Iterable[tuple[float, str]]) -> None:
        self._views = [(t, View(*json.loads(view))) for t, view in sorted(rows)]

    def at(self, t: float) -> View:
        """A place is found just after its first card lands, so that moment borrows the next view."""
        after = bisect_right(self._views, t, key=lambda view: view[0])
        now = self._views[after - 1][1] if after else View()
        soon = (view for since, view in self._views[after:] if since < t + 2 and view.spots)
        return now if now.spots else next(soon, now)

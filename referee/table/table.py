"""The table: its piles, which appear wherever a card is laid, and the arms over it."""

from collections.abc import Callable, Sequence
from typing import Final

from referee.table.arms import Arms
from referee.table.place import Place
from referee.table.spread import Spread
from referee.table.view import View
from vision.sightings import Observation, Sighting

# In card heights: how far from the middle of a pile a card may land.
LANDING: Final = 0.62
_FORGET_S: Final = 1.0


class Table[PlaceT: Place]:
    def __init__(
        self,
        new_place: Callable[[complex, float, float], PlaceT],
        spread: Spread | None = None,
        arms: Arms | None = None,
    ) -> None:
        self.places: list[PlaceT] = []
        self.spread = spread or Spread()
        self.view = View()
        self.arms = arms or Arms()
        self._new_place = new_place
        self._t: float | None = None

    @property
    def revision(self) -> int:
        return self.spread.revision + sum(place.revision for place in self.places)

    def update(
        self, observation: Observation, piled: Sequence[Sighting] = (), spread: Sequence[Sighting] = ()
    ) -> None:
        """The watcher says which sightings may be of cards in piles, and which of cards that lie singly."""
        t = observation.t
        # Frames that were lost are no time spent watching.
        step, self._t = 0.0 if self._t is None else min(t - self._t, 0.1), t
        self.view = View(observation.size, observation.mirrored)
        self.arms.update(observation)
        if observation.bump is not None:
            (cos, _, x), (sin, _, y) = observation.bump.tolist()
            self.spread.shift(complex(cos, sin), complex(x, y), t)
            for place in self.places:
                place.shift(complex(cos, sin), complex(x, y))
        self.spread.update(t, step, spread, self.arms, self.view)
        seen: dict[PlaceT, list[Sighting]] = {place: [] for place in self.places}
        for sighting in piled:
            if home := self._home(sighting, t):
                seen.setdefault(home, []).append(sighting)
        for place, sightings in seen.items():
            place.update(t, step, sightings, self.arms)
        self.places = [place for place in self.places if place.history or t - place.seen_at < _FORGET_S]

    def _home(self, sighting: Sighting, t: float) -> PlaceT | None:
        if not sighting.whole:
            for place in self.places:
                if place.remembers(sighting):
                    return place

        def distance(place: Place) -> float:
            return abs(place.centre - sighting.centre) / place.height

        near = [place for place in self.places if distance(place) < LANDING]
        if near:
            nearest = min(near, key=lambda place: (len(place.history) < 2, distance(place)))
            # Places may creep together, and are then the one that was last played on.
            same = [p for p in near if len(p.history) > 1 and abs(p.centre - nearest.centre) < p.height / 2]
            return max(same, key=lambda place: place.history[-1].t, default=nearest)
        in_view = all(self.view.margin(corner) > 0 for corner in sighting.outline)
        # A whole card is surely a card, though it may be a V of which the rank is not yet known.
        plain = sighting.confidence > (0.8 if sighting.whole else 0.9)
        if in_view and plain and t - sighting.still_since > 0.05:
            self.places.append(self._new_place(sighting.centre, sighting.height, sighting.still_since))
            return self.places[-1]
        return None

"""The table as a set of places, which appear wherever a card is laid."""

from typing import Final

from referee.table.arms import Arms
from referee.table.place import Place
from referee.table.view import View
from vision.sightings import Observation, Sighting

# In card heights: how far from the middle of a pile a card may land.
_LANDING: Final = 0.62
_FORGET_S: Final = 1.0


class Table:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self.view = View()
        self._arms = Arms()
        self._t: float | None = None

    @property
    def revision(self) -> int:
        return sum(place.revision for place in self.places)

    def update(self, observation: Observation) -> None:
        t = observation.t
        # Frames that were lost are no time spent watching.
        step, self._t = 0.0 if self._t is None else min(t - self._t, 0.1), t
        self.view = View(observation.size, observation.mirrored)
        self._arms.update(observation)
        if observation.bump is not None:
            (cos, _, x), (sin, _, y) = observation.bump.tolist()
            for place in self.places:
                place.shift(complex(cos, sin), complex(x, y), t)
        seen: dict[Place, list[Sighting]] = {place: [] for place in self.places}
        for sighting in observation.cards:
            if home := self._home(sighting, observation):
                seen.setdefault(home, []).append(sighting)
        for place, sightings in seen.items():
            place.update(t, step, sightings, self._arms)
        self.places = [place for place in self.places if place.history or t - place.seen_at < _FORGET_S]

    def _home(self, sighting: Sighting, observation: Observation) -> Place | None:
        if not sighting.whole:
            for place in self.places:
                if place.remembers(sighting):
                    return place

        def distance(place: Place) -> float:
            return abs(place.centre - sighting.centre) / place.height

        near = [place for place in self.places if distance(place) < _LANDING]
        if near:
            return min(near, key=lambda place: (len(place.history) < 2, distance(place)))
        in_view = all(self.view.margin(corner) > 0 for corner in sighting.outline)
        if in_view and sighting.confidence > 0.9 and observation.t - sighting.still_since > 0.05:
            self.places.append(Place(sighting.centre, sighting.height, sighting.still_since))
            return self.places[-1]
        return None

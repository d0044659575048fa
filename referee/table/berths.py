"""The spots where face-down piles lie, and when each was seen bare. What is out of sight stays as it was."""

import math
from dataclasses import dataclass, field
from typing import Final

import numpy as np

from referee.table.backs import Backs
from vision.arrays import Mask
from vision.sightings import Observation

# In card heights: a pile that is put down this near where it was has come back.
_SAME_SPOT: Final = 0.55
_LEARN_EVERY_S: Final = 1.0
_FORGET_S: Final = 2.0
_USED_S: Final = 0.5
# A hand that has left is soon seen to be gone. One that rests for longer than this stops counting as cover,
# and may have the colour of the table.
_UNCOVERED_S: Final = 1.1


@dataclass(slots=True, eq=False)
class Absence:
    """A time in which a pile was away from its berth."""

    berth: Berth
    lay_at: float  # when it was last seen there
    t: float  # about when it was lifted
    bare_at: list[float] = field(default_factory=list)
    back_at: float = math.inf


@dataclass(slots=True, eq=False)
class Berth:
    centre: complex
    first_seen: float
    last_seen: float  # with a pile in it
    lain_s: float = 0.0
    stirred_at: float = 0.0
    absence: Absence | None = None  # the present one


class Berths:
    def __init__(self, height: float) -> None:
        self.height = height  # of a card
        self.all: list[Berth] = []
        self.absences: list[Absence] = []
        self.settled = False  # the backs need not be learnt again
        self.backs = Backs(height)
        self._colours: Mask | None = None
        self._looked_at = self._learnt_at = self._bumped_at = -math.inf

    def update(self, observation: Observation) -> bool:
        """False if there was nothing new to look at."""
        t, colours = observation.t, observation.colours
        if observation.bump is not None:
            (cos, _, x), (sin, _, y) = observation.bump.tolist()
            self._bumped_at = t
            for berth in self.all:
                berth.centre = complex(cos, sin) * berth.centre + complex(x, y)
        same = t - self._looked_at < 0.3 and np.array_equal(colours, self._colours)  # type: ignore[arg-type]
        learning = not self.settled and t - self._learnt_at > _LEARN_EVERY_S
        if colours is None or same or t - self._bumped_at < 0.3 or not (learning or self.backs.known):
            return False
        step, self._looked_at, self._colours = min(t - self._looked_at, 0.4), t, colours
        self.backs.look(observation, [berth.centre for berth in self.all])
        if learning and colours[..., 3].any():
            self.backs.learn()
            self._learnt_at = t
        for point in self.backs.piles():
            self._see(point, t, step)
        for berth in self.used:
            if berth.last_seen < t:
                self._miss(berth, t)
        self.all = [berth for berth in self.all if berth.lain_s > _USED_S or t - berth.last_seen < _FORGET_S]
        return True

    @property
    def used(self) -> list[Berth]:
        """Those in which a pile has lain for more than a moment."""
        return [berth for berth in self.all if berth.lain_s > _USED_S]

    def fill(self, point: complex, t: float) -> None:
        """Cards have been laid face up at a point."""
        if (berth := self._at(point)) and berth.absence and berth.absence.t < t:
            berth.absence.back_at, berth.absence = t, None

    def _at(self, point: complex) -> Berth | None:
        near = [berth for berth in self.all if abs(berth.centre - point) < _SAME_SPOT * self.height]
        return max(near, key=lambda berth: berth.lain_s, default=None)

    def _see(self, point: complex, t: float, step: float) -> None:
        berth = self._at(point)
        if not (berth and berth.lain_s > _USED_S) and self.backs.is_held(point):
            return
        if berth is None:
            self.all.append(Berth(point, t, t))
        elif berth.last_seen < t:
            self.fill(point, t)
            berth.centre, berth.last_seen, berth.lain_s = point, t, berth.lain_s + step

    def _miss(self, berth: Berth, t: float) -> None:
        if self.backs.is_stirred(berth.centre):
            berth.stirred_at = t
        if not self.backs.is_bare(berth.centre):
            return
        if berth.absence is None:
            if t - max(berth.stirred_at, berth.last_seen) > _UNCOVERED_S:
                return
            berth.absence = Absence(berth, berth.last_seen, max(berth.last_seen, t - 0.45))
            self.absences.append(berth.absence)
        berth.absence.bare_at.append(t)

"""Cards that lie on top of one another: a pile, a stock or a reserve."""

import cmath
import math
from dataclasses import dataclass, field
from random import Random

from cardref.simulator.motion import Pose
from cardref.simulator.stage import Piece

_THICKNESS = 0.002 - 0.003j  # how a neat stack leans, for each card


@dataclass(eq=False, slots=True)
class Heap:
    home: complex
    angle: float
    pieces: list[Piece] = field(default_factory=list)  # from the bottom up
    drift: complex = 0  # how far it has crept from home
    changed: float = 0.0  # when its top last changed
    clear: float = 0.0  # when the last hand has left it

    @property
    def at(self) -> complex:
        return self.home + self.drift

    def neat(self, level: int, rng: Random) -> Pose:
        """Face down in a squared stack."""
        return Pose(self.at + level * _THICKNESS, self.angle + rng.gauss(0, 0.02))

    def untidy(self, untidiness: float, rng: Random) -> Pose:
        """Face up, as a card falls in play."""
        miss = cmath.rect(untidiness * rng.uniform(0.2, 1.3), rng.uniform(0, math.tau))
        return Pose(self.at + miss, self.angle + rng.gauss(0, 1.7 * untidiness), turn=1)

    def push(self, shove: complex, start: float, end: float) -> None:
        """Creep. The pull towards home keeps neighbouring heaps apart."""
        shove -= 0.2 * self.drift
        self.drift += shove
        for piece in self.pieces:
            piece.track.move(start, end, piece.track.last._replace(at=piece.track.last.at + shove))

    def square_up(self, start: float, end: float) -> None:
        self.drift = 0
        for piece in self.pieces:
            pose = piece.track.last
            square = Pose(self.home, self.angle, turn=pose.turn).nearest(pose)
            piece.track.move(start, end, pose.towards(square, 0.85))

"""The cards and hands of a film, and how they lie over one another at any moment. No game is known here."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardref.simulator.camera import project, to_edge
from cardref.simulator.motion import Pose, Track
from cardref.simulator.props import Pack
from vision.arrays import Floats
from vision.scenes.hands import PIXELS, Arm
from vision.scenes.sprites import Sprite, rotation

NEARER = 0.1  # how much larger a thing looks when it is lifted


@dataclass(eq=False, slots=True)
class Hand:
    arm: Arm
    shoulder: complex
    left: bool
    track: Track  # of the fingertips

    def angle(self, at: complex) -> float:
        return cmath.phase((at - self.shoulder) * 1j)


class Hold(NamedTuple):
    since: float
    hand: Hand | None  # None on the table
    order: float


class Piece:
    """A physical card."""

    def __init__(self, card: str, pose: Pose, hand: Hand | None, order: float) -> None:
        self.card = card
        self.track = Track(pose)
        self.holds = [Hold(-math.inf, hand, order)]

    def pass_to(self, hand: Hand | None, t: float, order: float | None = None) -> None:
        """From now on it is in this hand, or on the table: by default, above what came there earlier."""
        self.holds.append(Hold(t, hand, t if order is None else order))

    def next_passed(self, t: float) -> float:
        """When it next changes hands."""
        return next((hold.since for hold in self.holds if hold.since > t), math.inf)

    def hold(self, t: float) -> Hold:
        return self.holds[bisect_right(self.holds, t, key=lambda hold: hold.since) - 1]


class Figure(NamedTuple):
    """A sprite over the table."""

    sprite: Sprite
    origin: tuple[float, float]  # the sprite's pixel that is at the pose
    scale: tuple[float, float]  # from the sprite's pixels to card heights
    pose: Pose

    @classmethod
    def flat(cls, sprite: Sprite, pose: Pose, width: float = 1.0) -> Figure:
        """Something one card high, by its middle."""
        columns, rows = sprite.size.tolist()
        return cls(sprite, (columns / 2, rows / 2), (width / rows, 1 / rows), pose)

    def placed(self, homography: Floats) -> tuple[Floats, Floats]:
        """The linear map and the offset that take the sprite to the picture."""
        pixel, local = project(homography, self.pose.at)
        linear = local @ rotation(self.pose.angle) * np.multiply(self.scale, 1 + NEARER * self.pose.lift)
        return linear, pixel - linear @ self.origin


class Stage:
    def __init__(self, pack: Pack, pieces: Sequence[Piece], hands: Sequence[Hand]) -> None:
        """Later hands pass over earlier ones."""
        self.pack = pack
        self.pieces = pieces
        self.hands = hands

    def layers(self, t: float) -> dict[Hand | None, list[Piece]]:
        """The cards on the table and then those in each hand, from the bottom up."""
        layers: dict[Hand | None, list[Piece]] = {hand: [] for hand in (None, *self.hands)}
        for hold, piece in sorted(((p.hold(t), p) for p in self.pieces), key=lambda pair: pair[0].order):
            layers[hold.hand].append(piece)
        return layers

    def card(self, piece: Piece, t: float) -> Figure:
        pose = piece.track.pose(t)
        sprite = self.pack.faces[piece.card] if pose.turn > 0.5 else self.pack.back
        return Figure.flat(sprite, pose, max(0.06, abs(math.cos(math.pi * pose.turn))))

    def arm(self, hand: Hand, t: float, homography: Floats, size: tuple[int, int]) -> list[Figure]:
        """The hand, and as much of its arm as it takes to leave the picture."""
        pose = hand.track.pose(t)
        pose = pose._replace(angle=hand.angle(pose.at))
        # The margin is for the sleeve's width, where it crosses the edge aslant, and for perspective.
        length = 1.2 * to_edge(homography, size, pose.at, hand.shoulder - pose.at) + 0.7
        scale = (-1 if hand.left else 1) / PIXELS, 1 / PIXELS
        return [Figure(part.sprite, part.origin, scale, pose) for part in hand.arm.parts(pose.turn, length)]

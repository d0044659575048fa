"""A stage, sampled at every frame at once. Arrays are frames x cards, or frames x hands."""

import cmath
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cardref.simulator.camera import Camera, to_pixels
from cardref.simulator.motion import Path, Points
from cardref.simulator.stage import NEARER, Stage
from vision.arrays import Floats

type Flags = NDArray[np.bool_]
type Numbers = NDArray[np.intp]

# The outline of an arm: how far from the fingertips, and its half width there.
ARM: Final = np.array([(0.08, 0.14), (0.4, 0.36), (1.3, 0.52), (2.05, 0.33), (2.8, 0.45), (12, 0.6)]).T
_LAYER = 1e6  # more than any order within one hand, or on the table


class Take:
    def __init__(self, stage: Stage, camera: Camera, duration: float, fps: float) -> None:
        self.stage, self.size, self.fps = stage, camera.home.size, fps
        self.times: Floats = np.arange(0, duration * fps) / fps
        self._homography = camera.home.homography
        # A knock turns and shifts the picture, which is to multiply and add.
        views = [camera.view(t) for t in self.times.tolist()]
        middle, shifts = complex(*self.size) / 2, np.array([view.shift for view in views], complex)
        self.turn: Points = np.array([cmath.rect(1, view.roll - camera.home.roll) for view in views])
        self.shift: Points = middle + shifts - self.turn * (middle + camera.home.shift)
        self.shaking: Flags = np.diff(self.shift, prepend=self.shift[0]) != 0

        cards = Path(
            *map(np.column_stack, zip(*(p.track.sample(self.times) for p in stage.pieces), strict=True))
        )
        width, height = stage.pack.back.size.tolist()
        self.at: Points = cards.at
        self.right: Points = np.exp(cards.angle.astype(complex) * 1j) * (1 + NEARER * cards.lift)
        self.width: Floats = width / height * np.maximum(0.06, np.abs(np.cos(np.pi * cards.turn)))
        self.face_up: Flags = cards.turn > 0.85
        self.speed: Floats = np.abs(np.gradient(cards.at, axis=0)) * fps
        self.level: Floats = np.column_stack([self._levels(number) for number in range(len(stage.pieces))])
        self.resting: Flags = (self.level < _LAYER / 2) & ~cards.moving & ~self.shaking[:, None]
        self.in_view: Flags = self.within(self.pixels(self.at), -camera.home.card_px)

        hands = Path(
            *map(np.column_stack, zip(*(h.track.sample(self.times) for h in stage.hands), strict=True))
        )
        arms = np.array([hand.shoulder for hand in stage.hands]) - hands.at
        self.tips: Points = hands.at
        self.up_arm: Points = arms / np.abs(arms) * (1 + NEARER * hands.lift)
        self.hand_levels: Floats = (np.arange(len(stage.hands)) + 1.5) * _LAYER

    def pixels(self, points: Points, frames: Numbers | slice = slice(None)) -> Points:
        """The first axis of the points goes by these frames."""
        shape = -1, *[1] * (points.ndim - 1)
        pixels: Points = to_pixels(self._homography, points) * self.turn[frames].reshape(shape)
        return pixels + self.shift[frames].reshape(shape)

    def within(self, pixels: Points, margin: float = 0) -> Flags:
        off = pixels - complex(*self.size) / 2
        return (np.abs(off.real) < self.size[0] / 2 - margin) & (np.abs(off.imag) < self.size[1] / 2 - margin)

    def on_card(self, frames: Numbers, cards: Numbers, shares: Points) -> Points:
        """Points given from a card's middle, in its widths and heights: a row of them for each card."""
        local = shares.real * self.width[frames, cards, None] + 1j * shares.imag
        points: Points = self.at[frames, cards, None] + self.right[frames, cards, None] * local
        return points

    def _levels(self, number: int) -> Floats:
        holds, hands = self.stage.pieces[number].holds, (None, *self.stage.hands)
        levels = np.array([hands.index(hold.hand) * _LAYER + hold.order for hold in holds])
        return levels[np.searchsorted([hold.since for hold in holds], self.times, "right") - 1]

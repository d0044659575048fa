"""How the table maps to the picture."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from cardref.simulator.motion import Points, ease
from cardref.simulator.style import Style
from vision.arrays import Floats
from vision.scenes.sprites import rotation

_HEIGHT = 11.0  # of the lens above the table, in card heights
_BUMP_S = 0.4
_LONG_AFTER_S = 1e6


@dataclass(frozen=True, slots=True)
class View:
    """One position of the camera."""

    size: tuple[int, int]
    card_px: float
    roll: float
    tilt: complex  # towards the side that is further away, in radians
    shift: complex  # in pixels

    @property
    def homography(self) -> Floats:
        lean = np.array([self.tilt.real, self.tilt.imag])
        slant = np.eye(3)
        slant[:2, :2] -= np.outer(lean, lean) / 2  # foreshortening: the cosine of a moderate tilt
        slant[2, :2] = lean / _HEIGHT
        lens = np.eye(3)
        lens[:2, :2] = rotation(self.roll) * self.card_px
        lens[:2, 2] = self.size[0] / 2 + self.shift.real, self.size[1] / 2 + self.shift.imag
        return lens @ slant


def project(homography: Floats, point: complex) -> tuple[Floats, Floats]:
    """A point's pixel, and the linear map from table to picture around it."""
    image = homography @ (point.real, point.imag, 1)
    pixel = image[:2] / image[2]
    return pixel, (homography[:2, :2] - pixel[:, None] * homography[2, :2]) / image[2]


def to_pixels[P: (complex, Points)](homography: Floats, points: P) -> P:
    """From the table to the picture, for one complex number or an array of them."""
    (a, b, c), (d, e, f), (g, h, i) = homography.tolist()
    x, y = points.real, points.imag
    pixels: P = (complex(a, d) * x + complex(b, e) * y + complex(c, f)) / (g * x + h * y + i)
    return pixels


def to_edge(homography: Floats, size: tuple[int, int], start: complex, direction: complex) -> float:
    """How far a ray runs on the table before it is out of the picture."""
    sides = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, size[0]), (0, -1, size[1])]) @ homography
    room, closing = sides @ (start.real, start.imag, 1), sides @ (direction.real, direction.imag, 0)
    return float(min(-r / c for r, c in zip(room, closing, strict=True) if c < 0)) * abs(direction)


def _shows(view: View, point: complex) -> bool:
    pixel = to_pixels(view.homography, point)
    return 0 <= pixel.real < view.size[0] and 0 <= pixel.imag < view.size[1]


class Camera:
    """Hangs a little askew, and may be knocked."""

    def __init__(self, style: Style, size: tuple[int, int], card_px: float, rng: Random) -> None:
        between = rng.uniform
        self.home = View(
            size=size,
            card_px=card_px,
            roll=math.radians(between(-1, 1) * style.roll),
            tilt=cmath.rect(math.radians(between(0, style.tilt)), between(0, math.tau)),
            shift=complex(between(-2, 2), between(-1, 1)) * style.roll,
        )
        self.bumped_at = between(10, 25) if style.bump else math.inf
        self._knock = cmath.rect(card_px * between(0.12, 0.3), between(0, math.tau))
        self._twist = math.radians(between(-2.5, 2.5))

    def take_in(self, points: Sequence[complex]) -> None:
        """Straighten up and back off until the points are in the picture, after a knock too."""
        while not all(
            _shows(view, point) for view in (self.home, self.view(_LONG_AFTER_S)) for point in points
        ):
            home = self.home
            self.home = replace(
                home, card_px=home.card_px * 0.985, roll=home.roll * 0.9, tilt=home.tilt * 0.97
            )

    def view(self, t: float) -> View:
        home, share = self.home, min(1.0, (t - self.bumped_at) / _BUMP_S)
        if share <= 0:
            return home
        swing = ease(3 * share) + 2 * share * (1 - share) ** 2 * math.sin(4 * math.pi * share)
        roll, shift = home.roll + swing * self._twist, home.shift + swing * self._knock
        return View(home.size, home.card_px, roll, home.tilt, shift)

"""What the room's light and the camera's sensor do to a frame, in two passes over it."""

import math
from random import Random

import cv2
import numpy as np

from cardref.simulator.motion import ease
from cardref.simulator.style import Style
from vision.arrays import Picture

_COARSE = 64, 36
_CHANGE_S = 0.3
_SLACK = 64  # the grain is one sheet, cut at another place for each frame
_GRAIN_ZERO = 32


class Light:
    def __init__(self, style: Style, size: tuple[int, int], rng: Random) -> None:
        self._style, self._size = style, size
        between = rng.uniform
        x, y = np.meshgrid(*(np.linspace(-1, 1, steps) for steps in _COARSE))
        self._points = x + 1j * y * size[1] / size[0]
        spot = complex(between(-0.3, 0.3), between(-0.2, 0.2))
        self._veil = style.glare * np.exp(-((np.abs(self._points - spot) / between(0.12, 0.22)) ** 2))
        self._glare = self._full(self._veil[..., None] * np.ones(3))
        left, top, width, height = cv2.boundingRect(self._glare[..., 0])
        self._glaring = slice(top, top + height), slice(left, left + width)

        brightness = between(*style.brightness)
        self._before = self._after = self._lamp(brightness, rng)
        self.changes_at = math.inf
        if style.light_change:
            self._after = self._lamp(brightness * 0.65 if brightness > 0.78 else brightness * 1.3, rng)
            self.changes_at = between(12, 30)
        self._beat = between(1.5, 9)  # of the mains against the frame rate, in hertz
        shape = size[1] + _SLACK, size[0] + _SLACK, 3
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(shape, np.float32)
        mix = style.noise * (0.45 * np.eye(3) + 0.38)  # mostly in brightness, a little in colour
        self._grain = cv2.convertScaleAbs(cv2.transform(grain, mix), beta=_GRAIN_ZERO)

    def expose(self, scene: Picture, t: float) -> Picture:
        """A new picture of the scene, as the sensor gives it."""
        change = ease((t - self.changes_at) / _CHANGE_S)
        lamp = self._after if change else self._before
        if 0 < change < 1:
            lamp = cv2.addWeighted(self._before, 1 - change, self._after, change, 0)
        picture = cv2.multiply(scene, lamp, scale=1 / 255)
        if self._style.glare:
            picture[self._glaring] = cv2.add(picture[self._glaring], self._glare[self._glaring])
        y, x = divmod(Random(round(t * 1000)).randrange(_SLACK**2), _SLACK)
        grain = self._grain[y : y + picture.shape[0], x : x + picture.shape[1]]
        gain = 1 + self._style.flicker * math.sin(math.tau * self._beat * t)
        return cv2.addWeighted(picture, gain, grain, 1, -_GRAIN_ZERO, dst=picture)

    def _lamp(self, brightness: float, rng: Random) -> Picture:
        between = rng.uniform
        away = np.abs(self._points - complex(between(-0.3, 0.3), between(-0.2, 0.2)))
        pool = brightness * (1 - self._veil) / (1 + between(0.15, 0.45) * away**2)
        warmth = between(*self._style.warmth)
        cast = np.array([1 - 0.55 * max(warmth, 0), 1 - 0.18 * abs(warmth), 1 + 0.6 * min(warmth, 0)])
        return self._full(pool[..., None] * cast)

    def _full(self, coarse: Picture) -> Picture:
        return cv2.convertScaleAbs(cv2.resize(coarse.astype(np.float32), self._size), alpha=255)

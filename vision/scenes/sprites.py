"""Cut-out pictures, and laying them on a canvas."""

import math
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture


def rotation(angle: float) -> Floats:
    """Turns clockwise in a picture, by radians."""
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


class Sprite:
    """A BGRA picture that can be drawn at any size without aliasing."""

    def __init__(self, bgra: Picture) -> None:
        self.size = np.array(bgra.shape[1::-1], float)
        # Premultiplied, so that edges interpolate cleanly.
        self._full = cv2.cvtColor(bgra, cv2.COLOR_RGBA2mRGBA)
        self._levels: dict[int, Picture] = {}

    @classmethod
    def card(cls, face: Picture) -> Sprite:
        """A BGR card face, with its corners rounded."""
        return cls(cv2.merge([face, _card_outline(face.shape[1], face.shape[0])]))

    @cached_property
    def tip(self) -> Floats:
        """The topmost solid point."""
        y, x = divmod(int((self._full[..., 3] > 127).argmax()), self._full.shape[1])
        return np.array([x, y], float)

    def draw(
        self, canvas: Picture, linear: Floats, offset: Floats, shade: float = 1.0, shadow: float = 0.0
    ) -> tuple[tuple[slice, slice], Mask] | None:
        """Lay the sprite's point p at linear @ p + offset. Returns the region touched, with its opacity."""
        corners = (self.size * ((0, 0), (1, 0), (0, 1), (1, 1))) @ linear.T + offset
        left, top = np.maximum(corners.min(0).astype(int) - 3, 0).tolist()
        right, bottom = np.minimum(corners.max(0).astype(int) + 4, canvas.shape[1::-1]).tolist()
        if right <= left or bottom <= top:
            return None
        source = self._level(math.sqrt(abs(linear[0, 0] * linear[1, 1] - linear[0, 1] * linear[1, 0])))
        shrink = self.size / source.shape[1::-1]
        warp = np.column_stack([linear * shrink, offset + linear @ (shrink / 2 - 0.5) - (left, top)])
        laid = cv2.warpAffine(source, warp, (right - left, bottom - top))
        opacity = cv2.extractChannel(laid, 3)
        hidden = opacity
        if shadow:
            soft = cv2.blur(opacity, (4, 4))
            hidden = cv2.max(opacity, cv2.convertScaleAbs(soft, alpha=shadow))
        region = slice(top, bottom), slice(left, right)
        under = cv2.multiply(
            canvas[region], cv2.cvtColor(cv2.bitwise_not(hidden), cv2.COLOR_GRAY2BGR), scale=1 / 255
        )
        canvas[region] = cv2.scaleAdd(cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), shade, under)
        return region, opacity

    def _level(self, scale: float) -> Picture:
        level = max(0, int(-2 * math.log2(scale)))
        if level not in self._levels:
            width, height = np.maximum(self.size * 2 ** (-level / 2), 2).round().astype(int).tolist()
            self._levels[level] = cv2.resize(self._full, (width, height), interpolation=cv2.INTER_AREA)
        return self._levels[level]


@lru_cache(maxsize=128)
def _card_outline(width: int, height: int) -> Mask:
    radius = height * 0.04
    x = np.abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius)
    y = np.abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius)
    outside = np.hypot(np.maximum(x, 0)[None], np.maximum(y, 0)[:, None]) - radius
    outline: Mask = (np.clip(0.5 - outside, 0, 1) * 255).astype(np.uint8)
    return outline

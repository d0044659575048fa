"""A player's right arm from above: a drawn or photographed hand, and a sleeve.

Lengths are in card heights. The origin is the tip of the outstretched middle finger, and y runs up the arm.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.scenes.art import Art, load_sprite
from vision.scenes.sprites import Sprite

PIXELS = 120  # to a card height, in every sprite here
_CURLS = 6
_WRIST = 0.62
_HALF_WIDTH, _MARGIN = 0.85, 0.05
_SLEEVE = 14
_SKINS = np.array([(178, 200, 240), (140, 172, 224), (104, 142, 196), (72, 104, 152), (50, 70, 106)])
_DYES = ((120, 72, 40), (52, 44, 140), (70, 100, 48), (60, 58, 56), (60, 150, 200), (190, 186, 180))
# Knuckle, fingertip when flat, fingertip when pinching a card, radius: from index to little finger.
_FINGERS = (
    (-0.29 + 1.02j, -0.205 + 0.19j, -0.19 + 0.26j, 0.108),
    (-0.06 + 0.97j, -0.01 + 0.09j, 0.00 + 0.22j, 0.112),
    (0.16 + 1.01j, 0.175 + 0.17j, 0.21 + 0.44j, 0.104),
    (0.35 + 1.11j, 0.345 + 0.42j, 0.44 + 0.70j, 0.092),
)


@dataclass(frozen=True, slots=True)
class Part:
    sprite: Sprite
    origin: tuple[float, float]  # in the sprite's pixels


class Arm:
    """One person's arm, picked by chance. Mirror it for the left."""

    def __init__(self, art: Art, rng: Random) -> None:
        self._hand: Callable[[int], Part]
        if art.hands:
            photo = _photographed(art.hands, rng)
            self._hand = lambda _: photo
            self._cuff = (photo.sprite.size[1] - photo.origin[1]) / PIXELS - 0.25
            middle = _middle(photo, self._cuff)
        else:
            tone = rng.uniform(0, len(_SKINS) - 1)
            skin = np.array([np.interp(tone, range(len(_SKINS)), channel) for channel in _SKINS.T])
            self._cuff, middle = rng.uniform(2.3, 3.3), 0.04
            self._hand = cache(partial(_drawn, skin, self._cuff + 0.2, rng.getrandbits(32)))
        cloth = _sleeve(art, rng)
        origin = cloth.shape[1] / 2 - middle * PIXELS, -self._cuff * PIXELS
        self._sleeve = cache(lambda halves: Part(Sprite(cloth[: halves * PIXELS // 2]), origin))

    def parts(self, curl: float, length: float) -> list[Part]:
        """The hand, from flat (curl 0) to pinching (1), and enough sleeve to make the arm this long."""
        hand = self._hand(round(curl * (_CURLS - 1)))
        return [hand, self._sleeve(max(1, math.ceil(2 * (length - self._cuff))))]


def _photographed(paths: Sequence[Path], rng: Random) -> Part:
    """The most open hand of one person, whose files are named PERSON-POSE, with the fingers up."""
    person = rng.choice(paths).stem.rpartition("-")[0]
    photos = [_to_scale(load_sprite(path)) for path in paths if path.stem.rpartition("-")[0] == person]
    photo = max(photos, key=lambda bgra: int(bgra[: PIXELS * 2, :, 3].sum()))
    fingers = photo[: PIXELS // 2, :, 3].sum(0)
    return Part(Sprite(photo), (float(np.average(range(len(fingers)), weights=fingers)), 0))


def _to_scale(photo: Picture) -> Picture:
    widths = (photo[..., 3] > 128).sum(1)
    scale = _WRIST * PIXELS / max(1, widths[len(photo) // 2 : len(photo) * 9 // 10].min())
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _middle(hand: Part, y: float) -> float:
    """Where the forearm crosses a line."""
    width = int(hand.sprite.size[0])
    drawn = hand.sprite.draw(np.zeros((1, width, 3), np.uint8), np.eye(2), np.array([0, -y * PIXELS]))
    assert drawn is not None
    return (float(np.average(range(width), weights=drawn[1][0])) - hand.origin[0]) / PIXELS


class _Relief:
    """A surface that is modelled from tapering rods."""

    def __init__(self, length: float) -> None:
        x = np.arange(-_HALF_WIDTH, _HALF_WIDTH, 1 / PIXELS)
        y = np.arange(-_MARGIN, length, 1 / PIXELS)
        self.points = (x[None] + 1j * y[:, None]).astype(np.complex64)
        self.height = np.zeros(self.points.shape, np.float32)
        self.depth = np.full(self.points.shape, -1, np.float32)  # how far inside the outline

    def rod(self, start: complex, end: complex, radii: tuple[float, float], rise: float = 1.0) -> None:
        rows = self._rows(min(start.imag, end.imag) - max(radii), max(start.imag, end.imag) + max(radii))
        points = self.points[rows] - start
        along = np.clip((points / (end - start)).real, 0, 1)
        radius, away = radii[0] + along * (radii[1] - radii[0]), np.abs(points - along * (end - start))
        self.depth[rows] = np.maximum(self.depth[rows], radius - away)
        self.height[rows] = np.maximum(self.height[rows], rise * np.sqrt(np.maximum(radius**2 - away**2, 0)))

    def spot(self, at: complex, direction: complex, length: float, width: float) -> tuple[slice, Floats]:
        """An oval, as the rows that it touches and a weight that falls from 1 at its centre."""
        rows = self._rows(at.imag - max(length, width), at.imag + max(length, width))
        local = (self.points[rows] - at) * (abs(direction) / direction)
        return rows, np.maximum(1 - (local.real / length) ** 2 - (local.imag / width) ** 2, 0)

    @staticmethod
    def _rows(top: float, bottom: float) -> slice:
        return slice(max(0, int((top + _MARGIN) * PIXELS) - 2), int((bottom + _MARGIN) * PIXELS) + 3)


def _drawn(skin: Floats, length: float, seed: int, step: int) -> Part:
    curl, relief = step / (_CURLS - 1), _Relief(length)
    relief.rod(0.04 + 2.05j, 0.04 + 4.2j, (_WRIST / 2, 0.43), 0.75)
    relief.rod(0.03 + 1.45j, 0.04 + 2.0j, (0.42, _WRIST / 2), 0.62)
    thumb = -0.50 + 1.33j + 0.03 * curl, -0.49 + 0.93j + curl * (0.08 - 0.1j)
    relief.rod(-0.1 + 1.85j, thumb[0], (0.21, 0.125), 0.95)
    relief.rod(*thumb, (0.125, 0.098))
    digits = [(*thumb, 0.115)]
    for knuckle, flat, pinching, radius in _FINGERS:
        tip = flat + curl * (pinching - flat)
        joint = (knuckle + tip) / 2 + curl * 0.12 * knuckle.real
        relief.rod(0.04 + knuckle.real * 0.45 + 1.8j, knuckle, (0.19, radius * 1.2), 1.3)
        relief.rod(knuckle, joint, (radius * 1.08, radius), 1.15)
        relief.rod(joint, tip, (radius, radius * 0.82))
        digits.append((knuckle, tip, radius))

    noise, size = np.random.default_rng(seed), relief.height.shape[::-1]
    mottle = cv2.resize(noise.normal(1, 0.018, (40, 20)), size, interpolation=cv2.INTER_CUBIC)
    colour = (mottle[..., None] * skin).astype(np.float32)
    for knuckle, tip, radius in digits:
        along = tip - knuckle
        rows, nail = relief.spot(tip, along, radius * 0.72, radius * 0.55)
        colour[rows] += (skin * 0.6 + (80, 76, 100) - colour[rows]) * np.minimum(nail * 4, 0.8)[..., None]
        for share in (0.42, 0.47, 0.52, 0.74):
            rows, crease = relief.spot(knuckle + share * along, along, 0.012, radius * 0.62)
            colour[rows] *= 1 - crease[..., None] * np.array([0.16, 0.17, 0.11])
    # The back of a hand is smooth, while the fingers stand apart.
    smooth = np.clip((relief.points.imag - 0.85) * 2.5, 0, 1)
    fine, coarse = (cv2.GaussianBlur(relief.height, (0, 0), sigma) for sigma in (1.2, 6))
    # Light passes through skin, so that its shade is red.
    colour *= _shading(fine + smooth * (coarse - fine))[..., None] ** np.array([1.15, 1.1, 0.85], np.float32)
    return Part(Sprite(_cut_out(colour, relief.depth)), (_HALF_WIDTH * PIXELS, _MARGIN * PIXELS))


def _sleeve(art: Art, rng: Random) -> Picture:
    noise = np.random.default_rng(rng.getrandbits(32))
    y, x = np.mgrid[0 : _SLEEVE * PIXELS, -PIXELS * 2 // 3 : PIXELS * 2 // 3].astype(np.float32) / PIXELS
    size = x.shape[::-1]
    folds = cv2.resize(
        noise.standard_normal((_SLEEVE * 4, 4), np.float32), size, interpolation=cv2.INTER_CUBIC
    )
    loose = np.clip((y - 0.3) * 4, 0, 1)
    radius = 0.42 + loose * (0.05 + 0.014 * folds) + np.minimum(y, 4) * 0.03
    height = 0.6 * np.sqrt(np.maximum(radius**2 - x**2, 0)) + 0.022 * folds * loose
    weave = 1 + (1 - loose) * 0.08 * np.sin(x * 130)
    if cloths := [path for path in art.textures if path.name.startswith("cloth")]:
        grey = cv2.resize(load_sprite(rng.choice(cloths))[..., 1], (size[0], 2 * PIXELS))
        weave *= np.tile(grey / np.float32(grey.mean() + 1), (_SLEEVE // 2, 1)) ** 0.6
    colour = (weave * _shading(height))[..., None] * np.array(rng.choice(_DYES), np.float32)
    return _cut_out(colour, np.minimum(radius - np.abs(x), y - 0.08 + 0.4 * x**2))


def _shading(height: Floats) -> Floats:
    down, across = np.gradient(height * PIXELS)
    facing = (1 + 0.3 * across + 0.2 * down) / np.sqrt(1 + across**2 + down**2)
    shading: Floats = 0.42 + 0.58 * np.maximum(facing, 0)
    return shading


def _cut_out(colour: Floats, depth: Floats) -> Picture:
    bgra: Picture = np.clip(np.dstack([colour, (depth * PIXELS + 0.5) * 255]), 0, 255).astype(np.uint8)
    return bgra

"""What light and a cheap camera do to a scene."""

import math
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Picture

HARSH_SHARE = 0.45
_GRAIN = np.random.default_rng(0).standard_normal((768, 768, 3), np.float32)
_GRAIN = 0.5 * _GRAIN + 0.85 * _GRAIN[..., :1]


def photograph(scene: Picture, index_length: float, rng: Random, harsh_share: float = HARSH_SHARE) -> Picture:
    """Light, blur, grain and compress a square scene. A harsh one may be unreadable, to teach doubt."""
    side = len(scene)
    # Faults come together: a dim room also brings blur, grain and compression.
    harsh = rng.random() < harsh_share
    picture = _blurred(_lit(scene, harsh, rng), index_length, harsh, rng)
    x, y = rng.randrange(len(_GRAIN) - side), rng.randrange(len(_GRAIN) - side)
    grain = _GRAIN[y : y + side, x : x + side]
    picture = cv2.addWeighted(picture, 1, grain, rng.uniform(0, 2.2) ** 2, 0, dtype=cv2.CV_8U)
    if harsh or rng.random() < 0.7:
        worst = 45 if index_length <= 18 else 22
        # A dark picture has no contrast to spare for the coarsest compression.
        if harsh and picture.max() > 150:
            worst //= 3
        quality = rng.randint(worst, 70 if harsh else 95)
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture


def glared(scene: Picture, near: Floats, index_length: float, rng: Random) -> Picture:
    """A lamp's reflection, small enough to wash out one part of an index more than the rest."""
    x, y = (np.arange(len(scene)) - at - rng.gauss(0, 0.5) * index_length for at in near)
    spread = 2 * (index_length * rng.uniform(0.4, 2)) ** 2
    shine = np.outer(np.exp(-y * y / spread), np.exp(-x * x / spread)) * rng.uniform(0.5, 0.95)
    glare: Picture = (scene + (255 - scene) * shine[..., None]).astype(np.uint8)
    return glare


def _lit(scene: Picture, harsh: bool, rng: Random) -> Floats:
    between, side, coarse = rng.uniform, len(scene), 32
    floor = between(0.55, 1)
    uneven = np.array([between(floor, 1.1) for _ in range(9)], np.float32).reshape(3, 3)
    light = cv2.resize(uneven, (coarse, coarse), interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.3:
        shadow = np.ones_like(light)
        outline = np.array([rng.randint(-coarse // 2, coarse * 3 // 2) for _ in range(8)]).reshape(4, 2)
        cv2.fillPoly(shadow, [outline], between(0.35, 0.85))
        light = light * cv2.blur(shadow, (rng.randint(1, 6),) * 2)
    veil = np.full_like(light, between(0, 0.35) if rng.random() < 0.4 else 0)
    if rng.random() < 0.2:  # glare
        x, y = (np.arange(coarse, dtype=np.float32) - between(0, coarse) for _ in range(2))
        veil += (1 - veil) * between(0.2, 0.7) * np.exp(-(x[None] ** 2 + y[:, None] ** 2) / between(20, 300))
    gain, lift = (
        cv2.cvtColor(cv2.resize(field, (side, side)), cv2.COLOR_GRAY2BGR)
        for field in (light * (1 - veil), veil * between(150, 290))
    )
    picture = scene * gain + lift
    warmth = between(0, 1) if harsh else between(-0.45, 0.6)
    cast = np.array([1 - 0.55 * max(warmth, 0), 1 - 0.18 * abs(warmth), 1 + 0.6 * min(warmth, 0)])
    exposure = 0.2 * 5 ** rng.random() if harsh else between(0.6, 1.35)
    saturation = between(0.45, 1.25) if rng.random() < 0.5 else 1
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    return cv2.transform(picture, (cast * exposure * between(0.95, 1.05))[:, None] * mix)


def _blurred(picture: Floats, index_length: float, harsh: bool, rng: Random) -> Floats:
    kind = rng.uniform(0, 0.8 if harsh else 1)
    if kind < 0.6:
        picture = cv2.GaussianBlur(
            picture, (0, 0), 0.3 + index_length * rng.uniform(0, 0.055 if harsh else 0.033)
        )
    elif kind < 0.8:
        angle, reach = rng.uniform(0, math.pi), min(5, index_length * rng.uniform(0.02, 0.09))
        streak = np.zeros((2 * math.ceil(reach) + 1,) * 2, np.float32)
        for along in np.linspace(-reach, reach, 15).tolist():
            row, column = (round(len(streak) // 2 + along * f(angle)) for f in (math.sin, math.cos))
            streak[row, column] += 1 / 15
        picture = cv2.filter2D(picture, -1, streak)
    if rng.random() < 0.3:  # phones sharpen
        amount = rng.uniform(0.3, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (7, 7), 1.5), -amount, 0)
    return picture

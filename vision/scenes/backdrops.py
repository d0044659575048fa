"""What cards lie on, including things that look like indices and are not: print, keys, dice and chips."""

from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Floats, Picture
from vision.scenes.art import Art, load_sprite

_SIDE = 512
_TYPE = "ABDEHJKQRV0123456789AKQJ"


def _colour(rng: Random) -> tuple[int, int, int]:
    return rng.randrange(256), rng.randrange(256), rng.randrange(256)


def _newsprint(art: Art, rng: Random) -> Picture:
    page = Image.new("RGB", (_SIDE, _SIDE), (rng.randint(215, 255),) * 3)
    top = 0.0
    while top < _SIDE:
        size = rng.randint(12, 44)
        line = "".join(rng.choices(_TYPE + "aeonsv.*+•" + " " * rng.randint(2, 40), k=90))
        font = ImageFont.truetype(rng.choice(art.fonts), size)
        ImageDraw.Draw(page).text((0, top), line, font=font, fill=rng.choice([(0, 0, 0), (30, 30, 200)]))
        top += size * rng.uniform(0.85, 1.6)
    return np.asarray(page)


def _keyboard(art: Art, rng: Random) -> Picture:
    key, ink = rng.choice([("#eeeeee", "#202020"), ("#202020", "#eeeeee")])
    board = Image.new("RGB", (_SIDE, _SIDE), (rng.randint(10, 200),) * 3)
    draw, font = ImageDraw.Draw(board), ImageFont.truetype(rng.choice(art.fonts), rng.randint(16, 24))
    for y in range(0, _SIDE, 64):
        for x in range(-rng.randrange(64), _SIDE, 64):
            draw.rounded_rectangle((x + 4, y + 4, x + 60, y + 60), 6, key)
            legend = rng.choice(_TYPE) + "\n" + rng.choice("   @#$%&*^+<" + _TYPE[10:20])
            draw.text((x + 13, y + 7), legend, font=font, fill=ink)
    return np.asarray(board)


def _counters(cloth: Picture, rng: Random) -> Picture:
    cloth = cloth.copy()
    for _ in range(30):
        x, y, size = rng.randrange(_SIDE), rng.randrange(_SIDE), rng.randint(14, 36)
        if rng.random() < 0.5:
            cv2.rectangle(cloth, (x - size, y - size), (x + size, y + size), (245, 245, 245), -1)
            for spot in rng.sample(range(9), rng.randint(1, 6)):
                at = x + (spot % 3 - 1) * size * 6 // 10, y + (spot // 3 - 1) * size * 6 // 10
                cv2.circle(cloth, at, size // 5, rng.choice([(20, 20, 20), (30, 30, 200)]), -1, cv2.LINE_AA)
        else:
            cv2.circle(cloth, (x, y), size, _colour(rng), -1, cv2.LINE_AA)
            for start in range(0, 360, 60):
                cv2.ellipse(cloth, (x, y), (size - 4, size - 4), start, 0, 22, (240, 240, 240), 6)
            cv2.circle(cloth, (x, y), size // 2, (240, 240, 240), -1, cv2.LINE_AA)
            cv2.putText(cloth, rng.choice("125"), (x - size // 4, y + size // 4), 0, size / 40, (0, 0, 0), 2)
    return cloth


def _speckle(rng: Random) -> Picture:
    """Carpet, stone or knotty wood: now and then two blots line up like a rank and a suit."""
    noise = np.random.default_rng(rng.getrandbits(32))
    blots = np.zeros((_SIDE, _SIDE), np.float32)
    for _ in range(3):
        rows = rng.randint(25, 200)
        layer = noise.standard_normal((rows, rows // rng.choice([1, 1, 2, 4])), np.float32)
        blots = blots + cv2.resize(layer, blots.shape, interpolation=cv2.INTER_CUBIC) * rng.random()
    if rng.random() < 0.5:
        blots = blots * 0.2 - np.maximum(blots / blots.std() - rng.uniform(1, 2.2), 0) * 4
    ground = np.array([rng.uniform(0.6, 1), rng.uniform(0.85, 1), 1]) * rng.uniform(110, 235)
    tinge = np.array([1, 1, rng.choice([1, 1, 0.3])]) * rng.uniform(0.05, 0.25)
    speckle: Picture = (ground * (1 + blots[..., None] * tinge)).clip(0, 255).astype(np.uint8)
    return speckle


class Backdrops:
    def __init__(self, art: Art, rng: Random) -> None:
        self._textures = [cv2.resize(load_sprite(path)[..., :3], (_SIDE, _SIDE)) for path in art.textures]
        self._decoys = [make(art, rng) for make in (_newsprint, _newsprint, _keyboard) for _ in range(10)]
        self._decoys += [_counters(rng.choice(self._textures), rng) for _ in range(8)]
        self._decoys += [_speckle(rng) for _ in range(50)]

    def draw(self, side: int, rng: Random) -> Picture:
        kind = rng.random()
        if kind < 0.15:
            return np.full((side, side, 3), _colour(rng) if kind < 0.08 else rng.randint(10, 250), np.uint8)
        source = rng.choice(self._decoys if kind < 0.38 else self._textures)
        view: Floats = cv2.getRotationMatrix2D(
            (side / 2, side / 2), rng.uniform(0, 360), rng.uniform(0.6, 1.8)
        )
        view[:, 2] += rng.uniform(100, 250), rng.uniform(100, 250)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        backdrop = cv2.warpAffine(source, view, (side, side), flags=flags, borderMode=cv2.BORDER_REFLECT)
        return cv2.cvtColor(backdrop, cv2.COLOR_BGR2RGB) if kind > 0.75 else backdrop

"""Shapes of ranks and suits, as masks: set in fonts, or cut from the corners of drawn decks."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Mask, Picture
from vision.lettering import RANKS, SUITS
from vision.patches import darkest_channel
from vision.scenes.art import Art
from vision.scenes.engraving import engrave

Box = tuple[float, float, float, float]  # left, top, right, bottom
_HEIGHT = 64


def _trimmed(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def _scaled(mask: Mask, height: int, stretch: float = 1.0) -> Mask:
    width = max(3, round(mask.shape[1] * height / mask.shape[0] * stretch))
    return cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, slots=True)
class Mark:
    """One piece of print on a card."""

    box: Box
    mask: Mask


class _Ink:
    """The separate blots of ink on a card."""

    def __init__(self, face: Picture) -> None:
        darkest = darkest_channel(face).astype(np.float32)
        paper = float(np.percentile(darkest, 90))
        self._ink = np.clip((paper - darkest - 20) * (420 / paper), 0, 255).astype(np.uint8)
        _, self._labels, stats, _ = cv2.connectedComponentsWithStats((self._ink > 120).astype(np.uint8))
        self.boxes: dict[int, Box] = {
            label: (x, y, x + w, y + h)
            for label, (x, y, w, h, area) in enumerate(stats.tolist())
            if area > 12
        }
        del self.boxes[0]

    def mark(self, labels: list[int]) -> Mark:
        boxes = np.array([self.boxes[label] for label in labels], int)
        (left, top), (right, bottom) = boxes[:, :2].min(0).tolist(), boxes[:, 2:].max(0).tolist()
        own = np.isin(self._labels[top:bottom, left:right], labels).astype(np.uint8)
        mask = self._ink[top:bottom, left:right] * cv2.dilate(own, np.ones((3, 3), np.uint8))
        return Mark((left, top, right, bottom), mask)


def cut_index(face: Picture, glyph: str) -> tuple[Mark, Mark] | None:
    """The rank and suit in a drawn card's top left corner, unless they run into the picture."""
    height, width = face.shape[:2]
    ink = _Ink(face[: height // 2, : width // 2])
    small = {
        label: (left, top, right, bottom)
        for label, (left, top, right, bottom) in ink.boxes.items()
        if 0.035 * height < bottom - top < 0.2 * height and right - left < 0.27 * width
    }
    corner = [label for label, box in small.items() if box[0] < 0.12 * width and box[1] < 0.08 * height]
    if not corner:
        return None
    _, top, right, bottom = small[min(corner, key=lambda label: small[label][0])]
    # A second letter lies just to the right, and the tail of a Q may be a blot of its own.
    reach = right + (0.04 * width if len(glyph) > 1 else -3)
    letters = [
        label
        for label, box in ink.boxes.items()
        if box[0] < reach and top - 5 < box[1] < bottom - 3 and box[3] < bottom + 0.3 * (bottom - top)
    ]
    if len(letters) != len(glyph) and glyph not in ("Q", "Kn"):
        return None
    below = [
        label
        for label, box in small.items()
        if label not in letters and -2 <= box[1] - bottom < 0.6 * (bottom - top) and box[0] < 0.11 * width
    ]
    if not below:
        return None
    rank, suit = ink.mark(letters), ink.mark([min(below, key=lambda label: small[label][0])])
    return (rank, suit) if 0.55 < suit.mask.shape[1] / suit.mask.shape[0] < 1.25 else None


def _cut_pip(three: Picture) -> list[Mask]:
    """The large pip in the middle of a three."""
    ink, (y, x) = _Ink(three), np.array(three.shape[:2]) / 2
    central = [n for n, (a, b, c, d) in ink.boxes.items() if a < x < c and b < y < d and d - b < y * 0.7]
    return [ink.mark([label]).mask for label in central]


class Stencils:
    """Every shape that the art has for each rank and suit, varied afresh at each use."""

    def __init__(self, art: Art) -> None:
        self._fonts = art.fonts
        self._letters: dict[tuple[Path, str], Mask] = {}
        self._glyphs: dict[str, list[Mask]] = defaultdict(list)
        self._pips: dict[str, list[Mask]] = {suit: [] for suit in SUITS}
        for deck in art.decks:
            for suit in SUITS:
                self._pips[suit] += _cut_pip(deck.faces["3" + suit])
                for rank, glyph in zip(RANKS, deck.lettering, strict=True):
                    if index := cut_index(deck.faces[rank + suit], glyph):
                        self._glyphs[glyph].append(index[0].mask)
                        self._pips[suit] += [index[1].mask] * (rank == "3")

    def glyph(self, glyph: str, rng: Random) -> Mask:
        if glyph in RANKS and rng.random() < 0.3:
            mask = _scaled(_trimmed(engrave(glyph, rng)), _HEIGHT)
        elif self._glyphs[glyph] and rng.random() < min(0.35, len(self._glyphs[glyph]) / 25):
            mask = _scaled(rng.choice(self._glyphs[glyph]), _HEIGHT, rng.uniform(0.8, 1.3))
        else:
            mask = self._typeset(glyph, rng.choice(self._fonts), rng)
        return _bent(_weighted(mask, rng), rng)

    def pip(self, suit: str, rng: Random) -> Mask:
        return _bent(_scaled(rng.choice(self._pips[suit]), _HEIGHT, rng.uniform(0.8, 1.15)), rng)

    def letter(self, letter: str, font: Path) -> Mask:
        if (font, letter) not in self._letters:
            sheet = Image.new("L", (200, 200))
            ImageDraw.Draw(sheet).text((40, 20), letter, font=ImageFont.truetype(font, 96), fill=255)
            self._letters[font, letter] = _trimmed(np.asarray(sheet)).copy()
        return self._letters[font, letter]

    def _typeset(self, glyph: str, font: Path, rng: Random) -> Mask:
        first = _scaled(self.letter(glyph[0], font), _HEIGHT)
        if len(glyph) == 1:
            return _scaled(first, _HEIGHT, rng.uniform(0.58, 1.05))
        if glyph[0] == "1" and rng.random() < 0.5:  # card makers often print a bare stroke
            first = np.full((_HEIGHT, rng.randint(8, 15)), 255, np.uint8)
        height = _HEIGHT if glyph.isdigit() else round(_HEIGHT * rng.uniform(0.45, 0.78))
        raised = rng.choice([0, 0, rng.randint(0, _HEIGHT - height)])
        second = np.pad(
            _scaled(self.letter(glyph[1], font), height), ((_HEIGHT - height - raised, raised), (0, 0))
        )
        pair = np.hstack([first, np.zeros((_HEIGHT, rng.randint(2, 13)), np.uint8), second])
        width = min(pair.shape[1], round(_HEIGHT * rng.uniform(0.62, 1.25)))
        return cv2.resize(pair, (width, _HEIGHT), interpolation=cv2.INTER_AREA)


def _weighted(mask: Mask, rng: Random) -> Mask:
    """Bolder or thinner strokes."""
    soft = cv2.GaussianBlur(np.pad(mask, 5), (0, 0), 1.3).astype(np.float32)
    level = rng.choice([128, 128, 128, 90, 55, 30, 150, 160])
    return _trimmed(np.clip((soft - level) * 3 + 128, 0, 255).astype(np.uint8) * (soft > 8))


def _bent(mask: Mask, rng: Random) -> Mask:
    """Move the waist and taper a little, as another designer might."""
    height, width = mask.shape
    y, x = np.linspace(-1, 1, height)[:, None], np.linspace(-1, 1, width + 8)[None] * (1 + 8 / width)
    rows = y + rng.gauss(0, 0.07) * (1 - y * y) + 0 * x
    columns = x * (1 + rng.gauss(0, 0.05) * y + rng.gauss(0, 0.05) * (y * y - 0.5))
    maps = (
        ((columns + 1) * (width - 1) / 2).astype(np.float32),
        ((rows + 1) * (height - 1) / 2).astype(np.float32),
    )
    return _trimmed(cv2.remap(mask, *maps, cv2.INTER_LINEAR))

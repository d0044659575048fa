"""Sheets of corners and nothing else, from which the speller learns. A corner costs far less than a scene."""

import math
from itertools import product
from random import Random
from typing import Final

import numpy as np

from vision.arrays import Floats, Picture
from vision.lettering import GLYPHS, JOKER, LETTERINGS, RANKS, SUITS
from vision.scenes.art import Art
from vision.scenes.backdrops import Backdrops
from vision.scenes.faces import ENDS, RANK_POINTS, Face, Printer
from vision.scenes.generator import Scene
from vision.scenes.lens import glared, photograph
from vision.scenes.sprites import rotation

_FACES_KEPT: Final = 600
_USES: Final = 10  # of each face, which takes longer to print than to photograph
_MOST_ACROSS: Final = 4
_CELL: Final = 1.8  # in index lengths
# No letter is rarer than another here, since a photo's other cards tell which country's to expect.
_PRINTS: Final = sorted({pair for glyphs in LETTERINGS.values() for pair in zip(glyphs, RANKS, strict=True)})
_SHARES: Final = [0.4 if glyph in RANKS[1:10] else 1 for glyph, _ in _PRINTS]


class CloseUps:
    def __init__(self, art: Art, seed: int) -> None:
        self._rng = Random(seed)
        self._printer = Printer(art)
        self._backdrops = Backdrops(art, self._rng)
        self._faces: list[Face] = []

    def scene(self, side: int, shortest: float, longest: float) -> Scene:
        """Up to `side` wide. Every index shows, though it may be blurred or washed out."""
        rng = self._rng
        length = shortest * (longest / shortest) ** rng.random() ** 1.3
        cell = math.ceil(length * _CELL)
        across = min(_MOST_ACROSS, max(1, side // cell))
        picture = self._backdrops.draw(cell * across, rng)
        faces, on_right, laid = [], [], []
        for x, y in product(range(0, len(picture), cell), repeat=2):
            face = self._face()
            corner = rng.randrange(len(face.indices))
            points = self._lay(picture[y : y + cell, x : x + cell], face, corner, length)
            laid.append(points + np.array([x, y]))
            faces.append(face)
            on_right.append(corner >= 2)
        points = np.array(laid)
        # A small index has the same lens as a large one, so it may be more blurred for its size.
        picture = photograph(picture, length * rng.uniform(0.7, 1.4), rng, harsh_share=0.06)
        glyphs, suits = np.array([(face.glyph, face.suit) for face in faces]).T
        ends, cards = points[:, ENDS].astype(np.float32), [face.card for face in faces]
        return Scene(picture, ends, glyphs, suits, np.array(on_right), np.ones(len(faces)), cards, points)

    def _face(self) -> Face:
        rng = self._rng
        if not self._faces or rng.random() < 1 / _USES:
            self._faces.append(self._printed())
            del self._faces[:-_FACES_KEPT]
        return rng.choice(self._faces)

    def _printed(self) -> Face:
        rng = self._rng
        if rng.random() < 0.3:  # now and then one of the art's own
            face = self._printer.face(rng)
            if len(face.indices) and GLYPHS[face.glyph] != JOKER:
                return face
        glyph, rank = rng.choices(_PRINTS, _SHARES)[0]
        return self._printer.invent(rank + rng.choice(SUITS), glyph, rng)

    def _lay(self, cell: Picture, face: Face, corner: int, length: float) -> Floats:
        """Draws the corner in the middle of the cell, and gives its points there."""
        rng, index = self._rng, face.indices[corner]
        squash = rng.uniform(max(0.6, min(1, 11 / length)), 1) if rng.random() < 0.3 else 1
        view = rotation(rng.uniform(0, math.tau)) @ np.diag([1, squash]) @ rotation(rng.uniform(0, math.tau))
        linear, paper = view * length / face.index_length, rng.uniform(0.75, 1)
        offset = len(cell) / 2 - linear @ index[ENDS].mean(0) + rng.random()
        face.sprite.draw(cell, linear, offset, paper, rng.uniform(0.05, 0.9))
        if corner == 0 and rng.random() < 0.4:  # the next card of a fan
            neighbour = rng.choice(self._faces)
            edge = index[RANK_POINTS, 0].max() + face.index_length * rng.uniform(-0.05, 0.3)
            at = linear @ (edge, face.index_length * rng.uniform(-0.2, 0.2)) + offset
            turned = linear @ rotation(rng.gauss(0, 0.08)) * face.sprite.size[1] / neighbour.sprite.size[1]
            neighbour.sprite.draw(cell, turned, at, paper, rng.uniform(0.05, 0.9))
        points: Floats = index @ linear.T + offset
        if rng.random() < 0.1:
            cell[:] = glared(cell, points[ENDS].mean(0), length, rng)
        return points

"""Colours a drawn grid: a mottled cloth in uneven light, with backs and arms that may be much like it."""

from random import Random
from typing import Final

import cv2
import numpy as np

from cardref.simulator.fast.grids import Shown
from cardref.simulator.fast.noise import Noise, draw
from vision.arrays import Floats, Mask
from vision.colours import BLACK, LEVELS_PER_LOG

_CLOTH, _FACE = 130, 215  # levels
_MOTTLE_CELLS: Final = 6
_SHADING_CELLS: Final = 40


class Palette:
    def __init__(self, shape: tuple[int, int], noise: Noise, rng: Random) -> None:
        chance = np.random.default_rng(rng.getrandbits(32))
        levels = np.full((1, 256, 3), _CLOTH, np.float32)
        levels[0, Shown.FACE] = _FACE
        for kind, contrast in ((Shown.BACK, noise.backs), (Shown.ARM, noise.arms)):
            way = chance.normal(size=3) + chance.normal()  # most differences are partly of lightness
            levels[0, kind] += way / np.linalg.norm(way) * draw(contrast, rng)
        self._logs = levels / LEVELS_PER_LOG + BLACK

        def field(cells: int, spread: float) -> Floats:
            coarse = chance.normal(size=(shape[0] // cells + 1, shape[1] // cells + 1))
            smooth = cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)
            grey: Floats = (smooth - smooth.mean()) / smooth.std() * spread / LEVELS_PER_LOG
            return cv2.cvtColor(grey.astype(np.float32), cv2.COLOR_GRAY2BGR)

        self._mottle = field(_MOTTLE_CELLS, draw(noise.mottle, rng))
        self._shading = field(_SHADING_CELLS, draw(noise.shading, rng))

    def paint(self, shown: Mask, knocked: complex) -> Floats:
        """As the observer's motion grid, when the cloth has shifted by so many cells."""
        logs = cv2.LUT(cv2.cvtColor(shown, cv2.COLOR_GRAY2BGR), self._logs) + self._shading
        shift = round(knocked.imag), round(knocked.real)
        mottle = np.roll(self._mottle, shift, (0, 1)) if any(shift) else self._mottle
        return cv2.add(logs, mottle, logs, (shown == Shown.CLOTH.value).view(np.uint8))

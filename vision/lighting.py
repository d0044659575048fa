"""Follows a change of light, such as a lamp that is switched, which is never the same all over the table."""

import math
from typing import Final

import numpy as np

from vision.arrays import Floats
from vision.motion import FLOOR, common_change

_LATELY_S: Final = 0.3
_CHANGE: Final = 0.06  # as a logarithm. Flicker is less.
_EVERY: Final = 3  # cells, of which one is enough
# A cell that is this far from the fit counts half, in each round. Those under arms soon count for nothing.
_TOLERANCES: Final = 0.2, 0.1, 0.05, 0.03, 0.02


class Lighting:
    def __init__(self, colours: Floats) -> None:
        self._colours, self._t = colours, -math.inf
        self._lately = np.zeros(3)

    def is_changing(self, colours: Floats, t: float) -> bool:
        """Whether most of the picture has just become lighter or darker. Ask once for each frame."""
        fading = math.exp((self._t - t) / _LATELY_S)
        self._lately = self._lately * fading + common_change(self._colours, colours)
        self._colours, self._t = colours, t
        return bool(np.abs(self._lately).max() > _CHANGE)


def unevenly_relit(earlier: Floats, colours: Floats) -> Floats:
    """An earlier grid in the present light, which is taken to fall off as smoothly as a lamp's does."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, n, dtype=np.float32) for n in earlier.shape[:2]), indexing="ij")
    pool = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], -1)
    planes = np.moveaxis(earlier, -1, 0)[..., None]
    # A dark colour changes less, since its logarithm is mostly that of the floor.
    dark = FLOOR / np.exp(planes)
    terms = np.concatenate([pool * (1 - dark), dark, dark * dark], -1)
    some = terms[:, ::_EVERY, ::_EVERY].reshape(3, -1, terms.shape[-1]).astype(float)
    change = np.moveaxis((colours - earlier)[::_EVERY, ::_EVERY], -1, 0).reshape(3, -1, 1)
    errors = change - np.median(change, 1, keepdims=True)
    for tolerance in _TOLERANCES:
        trusted = (some / (1 + (np.abs(errors).max(0) / tolerance) ** 2) ** 2).transpose(0, 2, 1)
        fit = np.linalg.solve(trusted @ some + np.eye(terms.shape[-1]) / 100, trusted @ change)
        errors = change - some @ fit
    relit: Floats = earlier + np.moveaxis((terms @ fit[:, None].astype(np.float32))[..., 0], 0, -1)
    return np.ascontiguousarray(relit)

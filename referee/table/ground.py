"""Tells bare table from a card that cannot be read, by how white it is, or how light."""

from typing import Final

import numpy as np

from referee.table.arms import sample
from vision.sightings import Observation

_AROUND: Final = np.exp(2j * np.pi * np.arange(24) / 24)
# In card heights from the middle.
_INSIDE: Final = np.concatenate([_AROUND[::3] * 0.12, _AROUND[::2] * 0.22, _AROUND * 0.31])
_OUTSIDE: Final = _AROUND[:, None] * np.array([0.8, 0.95, 1.1])


def has_paper(observation: Observation, centre: complex, height: float) -> bool | None:
    """Whether a card lies face up at a point. None if the cloth, or the glare, is too white to tell."""
    if observation.paper is None:
        return None
    inside, outside = (
        sample(observation.paper, observation.size, centre + points * height)
        for points in (_INSIDE, _OUTSIDE)
    )
    # Some sides have other cards.
    around = np.sort(outside.reshape(6, -1).mean(1))[:3].mean()
    cloth = float(max(around, observation.paper[::3, ::3].mean() - 0.05))
    if inside.mean() < 0.12:
        return False
    return True if inside.mean() > 0.12 + 1.8 * cloth else None


def is_open(observation: Observation, centre: complex, height: float) -> bool:
    """Whether no arm is over a spot."""
    return not sample(observation.cover, observation.size, centre + _INSIDE * height).any()


def lightness(observation: Observation, centre: complex, height: float) -> float | None:
    """By how many levels a spot is lighter than the cloth near it. None while anything there is moving."""
    if observation.colours is None:
        return None
    rows, columns = observation.colours.shape[:2]
    cells, grid = observation.colours.reshape(-1, 4), np.arange(rows * columns).reshape(rows, columns)
    inside, outside = (
        cells[sample(grid, observation.size, centre + points * height)] for points in (_INSIDE, _OUTSIDE)
    )
    if not inside[:, 3].all():
        return None
    # Some sides have other cards, and some an arm.
    return float(inside[:, :3].mean() - np.sort(outside[..., :3].reshape(6, -1).mean(1))[1:3].mean())

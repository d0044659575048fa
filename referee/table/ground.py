"""Tells bare table from a card that cannot be read, by how white it is."""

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

"""Tells bare table from a card that cannot be read, by how white it is."""

from typing import Final

import numpy as np

from referee.table.arms import sample
from vision.sightings import Observation

_AROUND: Final = np.exp(2j * np.pi * np.arange(24) / 24)
# In card heights from the middle.
_INSIDE: Final = np.concatenate([_AROUND[::3] * 0.12, _AROUND[::2] * 0.22, _AROUND * 0.31])
_OUTSIDE: Final = np.concatenate([_AROUND * 0.9, _AROUND * 1.2])


def has_paper(observation: Observation, centre: complex, height: float) -> bool | None:
    """Whether a card lies face up at a point. None on a table that is as white as the cards."""
    if observation.paper is None:
        return None
    inside, outside = (
        float(sample(observation.paper, observation.size, centre + points * height).mean())
        for points in (_INSIDE, _OUTSIDE)
    )
    return False if inside < 0.15 else True if outside < 0.6 else None

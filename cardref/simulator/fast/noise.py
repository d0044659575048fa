"""How often, and how, the real observer errs.

The figures are in `rates.json`, by difficulty. `python -m benchmarks.observer_noise --write` measures them:
it runs the shipped detector over rendered films, and compares what it saw with what was there to see.
"""

from functools import cache
from importlib.resources import files
from random import Random
from typing import Final

import numpy as np
from pydantic import BaseModel, ConfigDict, TypeAdapter

LEVELS: Final = (0, 0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98, 1)
Quantiles = tuple[float, ...]
"""A measured spread: its values at each of the `LEVELS`."""


def pick(quantiles: Quantiles, level: float) -> float:
    return float(np.interp(level, LEVELS, quantiles))


def draw(quantiles: Quantiles, rng: Random) -> float:
    return pick(quantiles, rng.random())


def _always(value: float) -> Quantiles:
    return (value,) * len(LEVELS)


class Reading(BaseModel):
    """What becomes of an index that shows. The shares hold for as long as its card lies as it does."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    missed: float = 0
    misread: float = 0
    late_s: Quantiles = _always(0)
    confidence: Quantiles = _always(1)


class Noise(BaseModel):
    """The defaults are a faultless observer's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    clear: Reading = Reading()
    held: Reading = Reading()
    partial: Reading = Reading(missed=1)
    alike: float = 0  # the chance that an index shares the fate of its card's others
    astray: float = 0  # the usual error in position, in index lengths
    wrong_confidence: Quantiles = _always(1)
    wrong_suit: float = 0  # the share of wrong names that have the right rank
    phantoms: float = 0  # passing indices that are not there, for each true one that comes into sight
    phantom_s: Quantiles = _always(0)
    phantom_confidence: Quantiles = _always(1)
    holes: Quantiles = _always(0)  # the share of the arms that is missing from the cover, film by film
    ink: Quantiles = _always(0)  # the share of the faces that is not as white as paper, likewise
    # In the thumbnail's levels, film by film: how far backs and arms are from the cloth in colour, how much
    # of the cloth's pattern is left when it is blurred to the width of a card, and how uneven the light is.
    backs: Quantiles = _always(80)
    arms: Quantiles = _always(80)
    mottle: Quantiles = _always(0)
    shading: Quantiles = _always(0)


FAULTLESS: Final = Noise()
RATES: Final = TypeAdapter(dict[str, Noise])


@cache
def measured_noise(difficulty: str) -> Noise:
    """A style that was not measured counts as calm."""
    rates = RATES.validate_json(files(__package__).joinpath("rates.json").read_bytes())
    return rates.get(difficulty, rates["calm"])

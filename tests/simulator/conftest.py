from dataclasses import replace
from functools import cache

import pytest

from cardref.simulator import FILMS, STYLES, SpeedFilm
from vision.scenes.art import Art


@pytest.fixture(scope="session")
def art():
    """Two decks are enough, and each takes a while to load."""
    whole = Art.gather()
    return replace(
        whole, decks=tuple(d for d in whole.decks if d.name in ("english-aguilar", "english-poker"))
    )


@pytest.fixture(scope="session")
def film(art):
    """Makes a film of a preset, with any changes to it."""
    return cache(lambda name, seed, **changes: SpeedFilm(seed, replace(STYLES[name], **changes), art))


@pytest.fixture(scope="session")
def game_film(art):
    return cache(lambda game, name, seed, players=None: FILMS[game](seed, STYLES[name], art, players))

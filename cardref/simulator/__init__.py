"""Seeded bots play whole games, and are filmed from above.

    film = FILMS["vandtia"](7, FAST)
    film.truth                        # the record that a perfect camera would make, with its rulings
    for t, picture in film.frames():  # or film.picture(t), or film.save("game.mp4")
        ...
    film.observations()               # what the observer would see, with no pixels painted

A game's package has a script (what the bots do), a staging (when, and with which gestures) and a truth.
The modules here know hands, cards, the table and the camera, but no game.
"""

from cardref.simulator.fast.noise import FAULTLESS, Noise
from cardref.simulator.film import Film
from cardref.simulator.four_alike.film import FourAlikeFilm
from cardref.simulator.games import FILMS, GameFilm, demo_film
from cardref.simulator.speed.film import SpeedFilm
from cardref.simulator.style import CALM, DEMO, DEMO_SEED, FAST, MESSY, STYLES, Incident, Seating, Style
from cardref.simulator.vandtia.film import VandtiaFilm

__all__ = [
    "CALM",
    "DEMO",
    "DEMO_SEED",
    "FAST",
    "FAULTLESS",
    "FILMS",
    "MESSY",
    "STYLES",
    "Film",
    "FourAlikeFilm",
    "GameFilm",
    "Incident",
    "Noise",
    "Seating",
    "SpeedFilm",
    "Style",
    "VandtiaFilm",
    "demo_film",
]

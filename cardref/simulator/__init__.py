"""Seeded bots play whole games, and are filmed from above.

    film = SpeedFilm(7, FAST)
    film.truth                        # the record that a perfect camera would make, with its rulings
    for t, picture in film.frames():  # or film.picture(t), or film.save("game.mp4")
        ...

A game's package has a script (what the bots do), a staging (when, and with which gestures) and a truth.
The modules here know hands, cards, the table and the camera, but no game.
"""

from cardref.simulator.film import Film
from cardref.simulator.speed.film import SpeedFilm
from cardref.simulator.style import CALM, DEMO, DEMO_SEED, FAST, MESSY, STYLES, Incident, Seating, Style

__all__ = [
    "CALM",
    "DEMO",
    "DEMO_SEED",
    "FAST",
    "MESSY",
    "STYLES",
    "Film",
    "Incident",
    "Seating",
    "SpeedFilm",
    "Style",
]

"""The films of each game, by the game's name."""

from collections.abc import Mapping
from typing import Final

from cardref.simulator.four_alike.film import FourAlikeFilm
from cardref.simulator.speed.film import SpeedFilm
from cardref.simulator.style import DEMO, DEMO_SEED
from cardref.simulator.vandtia.film import VandtiaFilm
from vision.scenes.art import Art

GameFilm = SpeedFilm | FourAlikeFilm | VandtiaFilm

FILMS: Final[Mapping[str, type[GameFilm]]] = {
    film.game: film for film in (SpeedFilm, FourAlikeFilm, VandtiaFilm)
}
_DEMO_SEEDS: Final = {SpeedFilm.game: DEMO_SEED, FourAlikeFilm.game: 0, VandtiaFilm.game: 8}


def demo_film(game: str, art: Art | None = None) -> GameFilm:
    """Ann and Bo play a short game from a fresh deal, with a foul and a win."""
    return FILMS[game](_DEMO_SEEDS[game], DEMO, art, ("Ann", "Bo"))

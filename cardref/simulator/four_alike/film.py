"""A filmed game of four alike, and its truth."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Final

from cardref.simulator.film import Film, Set, chances, name_players
from cardref.simulator.floors import lay_out
from cardref.simulator.four_alike.script import write_script
from cardref.simulator.four_alike.staging import CENTRES, PITCH, Staging
from cardref.simulator.style import CALM, Style
from cardref.simulator.truth import timed_moves
from referee.rules import four_alike, write_cards
from referee.rules.options import Value
from vision.scenes.art import Art

_PLAYER_COUNTS: Final = (2, 2, 2, 3, 3, 4, 4)
_OPTIONS: Final[tuple[dict[str, Value], ...]] = (
    {},
    {},
    {},
    {"strict_call": True},
    {"preset": "brisk"},
    {"forced_swap": 8},
    {"forced_swap": 10, "strict_call": True},
)


class FourAlikeFilm(Film):
    """The seed picks the players (a number, or their names) and the options, unless they are given."""

    game = four_alike.GAME.name

    def __init__(
        self,
        seed: int,
        style: Style = CALM,
        art: Art | None = None,
        players: int | Sequence[str] | None = None,
        options: Mapping[str, Value] | None = None,
    ) -> None:
        chance = chances(f"{self.game} {style.name} {seed}")
        if players is None:
            players = 2 if style.short else chance("players").choice(_PLAYER_COUNTS)
        names = name_players(players, four_alike.GAME)
        if options is None:
            options = {} if style.short else chance("options").choice(_OPTIONS)
        script = write_script(len(names), four_alike.Options.read(dict(options)), style, chance("script"))
        centre = CENTRES[0] if style.short else chance("centre").choice(CENTRES)
        row = len(script.deal.players[0].piles) * PITCH
        floor = lay_out(len(names), row, centre.size, style, chance("floor"))
        film_set = Set(art or Art.gather(), style, floor, chance("set"))
        staging = Staging(script, centre, film_set, chance("staging"))
        super().__init__(seed, names, options, film_set, staging.cast.stage, staging.cast.duration)
        self.landings, self._deal = staging.landings, script.deal

    @cached_property
    def truth(self) -> dict[str, Any]:
        """A swap's `t` is when the card given came to rest or, with none, when the other was taken."""
        moves = timed_moves(self.game, self.players, self.landings, self.stage, self.set.camera)
        return self._truth({"centre": write_cards(self._deal.centre)}, moves)

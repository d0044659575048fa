"""A filmed game of Vändtia, and its truth."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from cardref.simulator.film import Film, Set, chances, name_players
from cardref.simulator.floors import lay_out
from cardref.simulator.style import CALM, Incident, Style
from cardref.simulator.truth import timed_moves
from cardref.simulator.vandtia.house_rules import PLAYER_COUNTS, pick_options
from cardref.simulator.vandtia.script import write_script
from cardref.simulator.vandtia.staging import MIDDLE, PITCH, Staging
from referee.rules import vandtia, write_cards
from referee.rules.options import Value
from vision.scenes.art import Art


class VandtiaFilm(Film):
    """The seed picks the players (a number, or their names) and the options, unless they are given."""

    game = vandtia.GAME.name

    def __init__(
        self,
        seed: int,
        style: Style = CALM,
        art: Art | None = None,
        players: int | Sequence[str] | None = None,
        options: Mapping[str, Value] | None = None,
    ) -> None:
        chance = chances(f"{self.game} {style.name} {seed}")
        if style.short:  # even so there are 43 cards to play
            style = replace(style, tempo=style.tempo * 1.2)
        if players is None:
            players = 2 if style.short else chance("players").choice(PLAYER_COUNTS)
        names = name_players(players, vandtia.GAME)
        if options is None:
            options = {} if style.short else pick_options(len(names), chance("options"))
        rules = vandtia.Options.read(dict(options))
        # Few deals offer a forbidden finish, so some games wait for one that does.
        if rules.finish_ban and Incident.FOUL in style.incidents and chance("last card").random() < 0.5:
            style = replace(style, incidents={**style.incidents, Incident.BANNED_FINISH: 1})
        script = write_script(len(names), rules, style, chance("script"))
        floor = lay_out(len(names), rules.table_cards * PITCH, MIDDLE, style, chance("floor"))
        film_set = Set(art or Art.gather(), style, floor, chance("set"))
        staging = Staging(script, film_set, chance("staging"))
        super().__init__(seed, names, options, film_set, staging.cast.stage, staging.cast.duration)
        self.landings, self._slips, self._deal = staging.landings, staging.slips, script.deal

    @cached_property
    def truth(self) -> dict[str, Any]:
        """`slips` lists each time the pile went the wrong way. A `resync` follows if the game changed."""
        moves = timed_moves(self.game, self.players, self.landings, self.stage, self.set.camera)
        slips = [
            {
                "slip": slip.incident.name.lower().replace("_", "-"),
                "by": self.players[slip.by],
                "t": round(slip.t, 2),
                "after_move": slip.after_move,
            }
            for slip in self._slips
        ]
        position = {"up": [write_cards(player.up) for player in self._deal.players]}
        return self._truth(position, moves) | {"slips": slips}

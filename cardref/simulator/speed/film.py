"""A filmed game of Speed, and its truth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from cardref.simulator.film import Film, Set, chances, name_players
from cardref.simulator.sight import first_seen
from cardref.simulator.speed.script import write_script
from cardref.simulator.speed.staging import Staging, lay_out
from cardref.simulator.style import CALM, Style
from referee.records import write_move
from referee.rules import UNSEEN, speed
from vision.scenes.art import Art


class SpeedFilm(Film):
    game = speed.GAME.name

    def __init__(
        self, seed: int, style: Style = CALM, art: Art | None = None, players: int | Sequence[str] = 2
    ) -> None:
        chance, names = chances(f"{style.name} {seed}"), name_players(players, speed.GAME)
        rng = chance("set")
        self.seating = rng.choice(style.seatings)
        film_set = Set(art or Art.gather(), style, lay_out(self.seating), rng)
        staging = Staging(write_script(style, chance("script")), film_set, self.seating, chance("staging"))
        super().__init__(seed, names, {}, film_set, staging.stage, staging.duration)
        self.landings = staging.landings

    @cached_property
    def truth(self) -> dict[str, Any]:
        """A card that shows no index before it is played on is `??`."""
        return self._truth({}, [self._as_seen(number) for number in range(len(self.landings))])

    def _as_seen(self, number: int) -> dict[str, object]:
        landing, later = self.landings[number], self.landings[number + 1 :]
        move, times = landing.move, []
        for pile, piece in landing.pieces.items():
            covered = (other.t for other in later if pile in other.pieces and not other.taken_back)
            times.append(
                first_seen(self.stage, self.set.camera, piece, landing.t, next(covered, self.duration))
            )
        if None in times and isinstance(move, speed.Play):
            move = replace(move, cards=(UNSEEN,))
        visible = max(t or landing.t for t in times)
        return write_move("speed", move, self.players) | {
            "t": round(landing.t, 2),
            "t_visible": round(visible, 2),
        }

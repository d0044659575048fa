"""A filmed game of Speed, and its truth."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from cardref.simulator.film import Film, Set
from cardref.simulator.sight import first_seen
from cardref.simulator.speed.script import write_script
from cardref.simulator.speed.staging import SPAN, Staging
from cardref.simulator.style import CALM, Style
from referee.records import judge_record, write_move, write_output
from referee.rules import UNSEEN, speed
from vision.scenes.art import Art

_PLAYERS = ("p1", "p2")


class SpeedFilm(Film):
    """The same seed, style and art give the same film. The bots' game does not depend on the art."""

    def __init__(self, seed: int, style: Style = CALM, art: Art | None = None) -> None:
        def chance(purpose: str) -> Random:
            return Random(f"{style.name} {seed} {purpose}")

        film_set = Set(art or Art.gather(), style, SPAN, chance("set"))
        staging = Staging(write_script(style, chance("script")), film_set, chance("staging"))
        super().__init__(film_set, staging.stage, staging.duration)
        self.seed = seed
        self.landings = staging.landings

    @cached_property
    def truth(self) -> dict[str, Any]:
        """The game record that a faultless camera would make, merged with the judge's output.

        A move's `t` is when its cards came to rest, and `t_visible` when each had shown a whole index.
        A card that shows none before it is played on is `??`.
        """
        moves = [self._as_seen(number) for number in range(len(self.landings))]
        record = {"game": "speed", "players": list(_PLAYERS), "options": {}, "position": {}, "moves": moves}
        return (
            record | write_output(judge_record(record)) | {"film": self.set.describe() | {"seed": self.seed}}
        )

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
        return write_move("speed", move, _PLAYERS) | {
            "t": round(landing.t, 2),
            "t_visible": round(visible, 2),
        }

"""A staged game, as video."""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import av
import cv2

from cardref.errors import InputError
from cardref.simulator.camera import Camera
from cardref.simulator.fast.noise import Noise, measured_noise
from cardref.simulator.fast.observing import observe
from cardref.simulator.fast.take import Take
from cardref.simulator.light import Light
from cardref.simulator.painter import Painter
from cardref.simulator.props import Pack, Table
from cardref.simulator.seats import Floor
from cardref.simulator.stage import Stage
from cardref.simulator.style import Style
from cardref.simulator.truth import judged
from referee.records import read_players
from referee.rules import Game
from referee.rules.options import Value
from vision.arrays import Picture
from vision.scenes.art import Art
from vision.sightings import Observation

_FINE = {"preset": "superfast", "crf": "23"}
# Too coarse to keep the grain, on which the encoder would spend most of its time.
_QUICK = {"preset": "ultrafast", "qp": "27", "x264-params": "deblock=0,0", "threads": "1"}


def chances(seed: str) -> Callable[[str], Random]:
    """A generator for each purpose, so that a change to one leaves the others as they were."""
    return lambda purpose: Random(f"{seed} {purpose}")


def name_players(players: int | Sequence[str], game: Game) -> tuple[str, ...]:
    names = [f"p{number + 1}" for number in range(players)] if isinstance(players, int) else list(players)
    return read_players(names, game)


class Set:
    """All that the seed picks before a card is dealt."""

    def __init__(self, art: Art, style: Style, floor: Floor, rng: Random) -> None:
        self.art, self.style, self.floor = art, style, floor
        self.size = style.size or floor.size
        self.pack = Pack(art, style, rng)
        shortest, longest = style.index_px
        fitting = self.pack.index_length * self.size[1] / floor.span
        longest = max(shortest, min(longest, fitting))
        index_px = rng.uniform(max(shortest, floor.fill * longest), longest)
        self.camera = Camera(style, self.size, index_px / self.pack.index_length, rng)
        self.camera.take_in(floor.corners)
        self.chairs = floor.chairs(self.camera.home)
        self.table = Table(art, style, floor.free_spots, rng)
        self.fps = rng.choice(style.rates)
        self.sun = cmath.rect(rng.uniform(0.1, 0.2), rng.uniform(0, math.tau))
        self._light_seed = rng.getrandbits(32)

    @cached_property
    def light(self) -> Light:
        return Light(self.style, self.size, Random(self._light_seed))

    def describe(self) -> dict[str, object]:
        return {
            "deck": self.pack.name,
            "size": list(self.size),
            "difficulty": self.style.name,
            "table": self.table.name,
            "seating": self.floor.name,
            "fps": self.fps,
            "index_px": round(self.camera.home.card_px * self.pack.index_length, 1),
        }


class Film:
    """The same seed, style and art give the same film. The bots' game does not depend on the art.

    Frames depend only on their time, and can be had in any order, but by one thread at a time.
    """

    game: ClassVar[str]

    def __init__(
        self,
        seed: int,
        players: Sequence[str],
        options: Mapping[str, Value],
        film_set: Set,
        stage: Stage,
        duration: float,
    ) -> None:
        self.seed, self.players, self.options = seed, tuple(players), dict(options)
        self.set, self.stage, self.duration = film_set, stage, duration
        self.fps, self.size = film_set.fps, film_set.size
        self._painter = Painter(stage, film_set.table, film_set.camera, film_set.style.shutter, film_set.sun)

    def _truth(self, position: Mapping[str, object], moves: Sequence[object]) -> dict[str, Any]:
        """The game record that a faultless camera would make, merged with the judge's output.

        A move's `t` is when its cards came to rest, and `t_visible` when each had shown a whole index.
        """
        record = {"game": self.game, "players": list(self.players), "options": self.options}
        film = self.set.describe() | {"seed": self.seed}
        return judged(record | {"position": position, "moves": moves}) | {"film": film}

    def picture(self, t: float) -> Picture:
        """The BGR frame at a time in seconds. The caller may keep it."""
        return self.set.light.expose(self._painter.paint(t), t)

    def frames(self, start: float = 0.0, end: float | None = None) -> Iterator[tuple[float, Picture]]:
        """Each frame with its time, made as it is asked for."""
        end = self.duration if end is None else min(end, self.duration)
        for number in range(math.ceil(start * self.fps), math.ceil(end * self.fps)):
            yield number / self.fps, self.picture(number / self.fps)

    def observations(
        self, noise: Noise | None = None, seed: int = 0, fps: float = 15
    ) -> Iterator[Observation]:
        """What the observer would see, without a pixel painted. It errs as the real one does, by default."""
        take = Take(self.stage, self.set.camera, self.duration, fps)
        rng = Random(f"{self.game} {self.set.style.name} {self.seed} noise {seed}")
        return observe(take, noise or measured_noise(self.set.style.name), rng)

    def save(
        self, path: Path | str, start: float = 0.0, end: float | None = None, *, quick: bool = False
    ) -> None:
        """Write H.264 in MP4. A part of the film starts at time 0. A quick one is as coarse as a webcam's."""
        try:
            with av.open(str(path), "w", format="mp4") as video:
                stream = video.add_stream("libx264", self.fps, options=_QUICK if quick else _FINE)
                assert isinstance(stream, av.VideoStream)
                stream.cctx.width, stream.cctx.height = self.size
                for _, picture in self.frames(start, end):
                    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).astype("uint8", copy=False)
                    video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
                video.mux(stream.encode())
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

"""A staged game, as video."""

import cmath
import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from random import Random

import av
import cv2

from cardref.errors import InputError
from cardref.simulator.camera import Camera
from cardref.simulator.light import Light
from cardref.simulator.painter import Painter
from cardref.simulator.props import Pack, Table
from cardref.simulator.seats import free_spots, seat_players
from cardref.simulator.stage import Stage
from cardref.simulator.style import Seating, Style
from vision.arrays import Picture
from vision.scenes.art import Art


class Set:
    """All that the seed picks before a card is dealt."""

    def __init__(self, art: Art, style: Style, span: Mapping[Seating, float], rng: Random) -> None:
        """`span` is how many card heights the game needs from the top of the picture to the bottom."""
        self.art, self.style = art, style
        self.seating = rng.choice(style.seatings)
        self.pack = Pack(art, style, rng)
        shortest, longest = style.index_px
        fitting = self.pack.index_length * style.size[1] / span[self.seating]
        self.index_px = rng.uniform(shortest, max(shortest, min(longest, fitting)))
        self.camera = Camera(style, self.index_px / self.pack.index_length, rng)
        self.chairs = seat_players(self.seating, self.camera.home)
        self.table = Table(art, style, free_spots(self.seating), rng)
        self.fps = rng.choice(style.rates)
        self.sun = cmath.rect(rng.uniform(0.1, 0.2), rng.uniform(0, math.tau))
        self._light_seed = rng.getrandbits(32)

    @cached_property
    def light(self) -> Light:
        return Light(self.style, Random(self._light_seed))

    def describe(self) -> dict[str, object]:
        return {
            "deck": self.pack.name,
            "size": list(self.style.size),
            "difficulty": self.style.name,
            "table": self.table.name,
            "seating": self.seating.name.lower().replace("_", "-"),
            "fps": self.fps,
            "index_px": round(self.index_px, 1),
        }


class Film:
    """Frames depend only on their time, and can be had in any order, but by one thread at a time."""

    def __init__(self, film_set: Set, stage: Stage, duration: float) -> None:
        self.set, self.stage, self.duration = film_set, stage, duration
        self.fps, self.size = film_set.fps, film_set.style.size
        self._painter = Painter(stage, film_set.table, film_set.camera, film_set.style.shutter, film_set.sun)

    def picture(self, t: float) -> Picture:
        """The BGR frame at a time in seconds. The caller may keep it."""
        return self.set.light.expose(self._painter.paint(t), t)

    def frames(self, start: float = 0.0, end: float | None = None) -> Iterator[tuple[float, Picture]]:
        """Each frame with its time, made as it is asked for."""
        end = self.duration if end is None else min(end, self.duration)
        for number in range(math.ceil(start * self.fps), math.ceil(end * self.fps)):
            yield number / self.fps, self.picture(number / self.fps)

    def save(self, path: Path | str, start: float = 0.0, end: float | None = None) -> None:
        """Write H.264 in MP4. A part of the film starts at time 0."""
        try:
            with av.open(str(path), "w", format="mp4") as video:
                stream = video.add_stream("libx264", self.fps, options={"preset": "superfast", "crf": "23"})
                assert isinstance(stream, av.VideoStream)
                stream.width, stream.height = self.size
                for _, picture in self.frames(start, end):
                    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).astype("uint8", copy=False)
                    video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
                video.mux(stream.encode())
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

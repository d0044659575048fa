"""Puts a take's indices and grids together as observations."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from cardref.simulator.fast.grids import Shown, draw_grids, grid_shape
from cardref.simulator.fast.noise import Noise, draw
from cardref.simulator.fast.palette import Palette
from cardref.simulator.fast.reading import read_indices
from cardref.simulator.fast.take import Take
from vision.arms import find_arms
from vision.arrays import Floats, Mask
from vision.cards import Assembler
from vision.colours import Colours
from vision.sightings import Index, Observation, Sighting

_HOLE_CELLS, _INK_CELLS = 5, 2


def observe(take: Take, noise: Noise, rng: Random) -> Iterator[Observation]:
    arrivals: defaultdict[int, dict[int, Index]] = defaultdict(dict)
    departures: defaultdict[int, list[int]] = defaultdict(list)
    for number, report in enumerate(read_indices(take, noise, rng)):
        if report.first < report.beyond:
            arrivals[report.first][number] = report.read
            departures[report.beyond].append(number)
    # Both stay put, as do the parts of a table that have the colour of skin.
    shape = grid_shape(take.size)
    seen = _blotches(shape, _HOLE_CELLS, draw(noise.holes, rng), rng)
    blank = _blotches(shape, _INK_CELLS, draw(noise.ink, rng), rng)
    palette, thumbnails = Palette(shape, noise, rng), Colours()

    assembler, indices = Assembler(), dict[int, Index]()
    cards: tuple[Sighting, ...] = ()
    middle = complex(*take.size) / 2
    for frame, (cover, shown) in enumerate(draw_grids(take)):
        if frame in arrivals or frame in departures:
            indices |= arrivals[frame]
            for number in departures[frame]:
                del indices[number]
            cards = assembler.cards(indices.values())
        t, faces = frame / take.fps, (shown == Shown.FACE.value).view(np.uint8)
        if thumbnails.is_due(t):
            knocked = take.turn[frame] * middle + take.shift[frame] - middle
            colours = thumbnails.look(palette.paint(shown, knocked * shape[1] / take.size[0]), t)
        paper = faces & blank
        cover &= seen | faces
        cover += cover & paper  # WHITE is one more than COVERED
        bump = None
        if take.shaking[frame]:
            turn = take.turn[frame] / take.turn[frame - 1]
            bump = bump_matrix(turn, take.shift[frame] - turn * take.shift[frame - 1])
        arms = find_arms(cover, take.size)
        yield Observation(t, take.size, cards, cover, bump, arms=arms, paper=paper, colours=colours)


def bump_matrix(turn: complex, shift: complex) -> Floats:
    """What takes a point z to turn * z + shift."""
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def _blotches(shape: tuple[int, int], cells: int, share: float, rng: Random) -> Mask:
    """Ones, but for blotches of about this width that take up this share."""
    coarse = np.random.default_rng(rng.getrandbits(32)).random((shape[0] // cells, shape[1] // cells))
    field = cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)
    ones: Mask = (field >= np.quantile(field, share)).astype(np.uint8)
    return ones

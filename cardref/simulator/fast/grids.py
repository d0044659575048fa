"""The coarse grids of an observation, drawn as polygons."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Final

import cv2
import numpy as np
from numpy.typing import NDArray

from cardref.simulator.fast.take import ARM, Flags, Take
from cardref.simulator.motion import Points
from vision.arrays import Mask
from vision.sightings import COVERED

_CELLS: Final = 160  # along the longer side, as the observer has it
_SETTLING_S: Final = 0.25  # until a card that has come, or the gap that one has left, is part of the table
_CARD: Final = np.array([-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j])
_BITS: Final = 4  # of a polygon's corners, behind the point

Polygon = NDArray[np.int32]


class Shown(IntEnum):
    CLOTH = 0
    FACE = 1
    BACK = 2
    ARM = 3


def grid_shape(size: tuple[int, int]) -> tuple[int, int]:
    return round(size[1] * _CELLS / max(size)), round(size[0] * _CELLS / max(size))


def draw_grids(take: Take) -> Iterator[tuple[Mask, Mask]]:
    """For each frame, 1 where something is not yet part of the table, and what is `Shown` there."""
    resting, lag = take.resting, max(1, round(_SETTLING_S * take.fps))
    before = np.maximum(np.arange(len(take.times)) - lag, 0)
    changed = np.append(True, np.diff(resting, axis=0).any(1))
    lying = _cards(take, resting & changed[:, None])
    loose = _cards(take, ~resting & take.in_view)
    arrived = _cards(take, resting & ~resting[before])
    departed = _cards(take, resting & ~resting[np.minimum(np.arange(len(take.times)) + lag, len(before) - 1)])
    table = blank = np.zeros(grid_shape(take.size), np.uint8)
    for frame, arms in enumerate(_arms(take)):
        if changed[frame]:
            table = blank.copy()
            for _, polygon, side in lying[frame]:
                cv2.fillConvexPoly(table, polygon, side, shift=_BITS)
        cover, shown = blank.copy(), table.copy()
        for _, polygon, _ in arrived[frame] + (departed[frame - lag] if frame >= lag else []):
            cv2.fillConvexPoly(cover, polygon, COVERED, shift=_BITS)
        for _, polygon, kind in sorted(loose[frame] + arms, key=lambda shape: shape[0]):
            cv2.fillPoly(cover, [polygon], COVERED, shift=_BITS)
            cv2.fillPoly(shown, [polygon], kind, shift=_BITS)
        yield cover, shown


def _polygons(take: Take, pixels: Points) -> list[Polygon]:
    cells = (pixels * _CELLS / max(take.size) - (0.5 + 0.5j)) * 2**_BITS
    return list(np.stack([cells.real, cells.imag], -1).round().astype(np.int32))


def _by_frame(
    take: Take, frames: NDArray[Any], *columns: list[Any]
) -> list[list[tuple[float, Polygon, int]]]:
    shapes: list[list[Any]] = [[] for _ in take.times]
    for frame, shape in zip(frames.tolist(), zip(*columns, strict=True), strict=True):
        shapes[frame].append(shape)
    return shapes


def _cards(take: Take, which: Flags) -> list[list[tuple[float, Polygon, int]]]:
    """For each frame, from the bottom up: a card's level, its outline, and the side that shows."""
    frames, cards = np.nonzero(which)
    order = np.argsort(take.level[frames, cards])
    frames, cards = frames[order], cards[order]
    outlines = _polygons(take, take.pixels(take.on_card(frames, cards, _CARD), frames))
    sides = np.where(take.face_up[frames, cards], Shown.FACE, Shown.BACK).tolist()
    return _by_frame(take, frames, take.level[frames, cards].tolist(), outlines, sides)


def _arms(take: Take) -> list[list[tuple[float, Polygon, int]]]:
    side = ARM[0] + 1j * ARM[1]
    pixels = take.pixels(take.tips[..., None] + take.up_arm[..., None] * np.append(side, side[::-1].conj()))
    frames, hands = np.nonzero(take.within(pixels).any(2))
    outlines = _polygons(take, pixels[frames, hands])
    return _by_frame(
        take, frames, take.hand_levels[hands].tolist(), outlines, [Shown.ARM.value] * len(frames)
    )

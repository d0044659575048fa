"""When each index could be read: it faces up, keeps still and is not hidden by a card or an arm."""

from enum import IntEnum
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from cardref.simulator.fast.take import ARM, Flags, Numbers, Take
from cardref.simulator.motion import Points
from vision.tracks import HELD_EVERY_S

_SLOW: Final = 0.6  # card heights a second, below which an index is sharp enough
_PROBES: Final = np.array([0.15 + 0.08j, 0.85 + 0.08j, 0.5 + 0.5j, 0.15 + 0.92j, 0.85 + 0.92j])  # in an index
_MOST_HIDDEN: Final = 2  # of the probes


class Sight(IntEnum):
    NONE = 0
    PARTIAL = 1  # some of it is under a card or a finger
    HELD = 2
    CLEAR = 3


class Spell(NamedTuple):
    """A stretch of frames in which one index shows in one place."""

    first: int
    beyond: int
    piece: int
    corner: int
    lie: int  # counts the card's moves, so it stays the same while hands pass over the card
    sight: Sight
    middle: complex
    down: complex


def find_spells(take: Take) -> list[Spell]:
    boxes = np.array(take.stage.pack.indices) - 0.5  # corner, start or end, x or y
    starts, sizes = boxes[:, 0] @ (1, 1j), (boxes[:, 1] - boxes[:, 0])[:, None]
    probes = starts[:, None] + sizes[..., 0] * _PROBES.real + 1j * sizes[..., 1] * _PROBES.imag
    hidden = _hidden(take, probes.ravel()).reshape(*take.at.shape, *probes.shape).sum(3, np.int8)
    whole = np.where(take.resting, np.int8(Sight.CLEAR), np.int8(Sight.HELD))[..., None]
    state = np.where(hidden == 0, whole, (hidden <= _MOST_HIDDEN) * np.int8(Sight.PARTIAL))
    lies = np.cumsum(~take.resting, 0)
    ticks = np.diff(take.times // HELD_EVERY_S, prepend=-1) > 0
    breaks = (np.diff(state, axis=0, prepend=0) != 0) | (ticks[:, None] & ~take.resting)[..., None]
    pieces, corners, frames = np.nonzero(breaks.transpose(1, 2, 0))
    same = (np.diff(pieces, append=-1) == 0) & (np.diff(corners, append=-1) == 0)
    beyond = np.where(same, np.roll(frames, -1), len(take.times))
    shown = state[frames, pieces, corners] != Sight.NONE
    frames, beyond, pieces, corners = frames[shown], beyond[shown], pieces[shown], corners[shown]

    spine = probes[corners, 2, None] + 1j * sizes[corners, :, 1] * (-0.5, 0.5)
    top, bottom = take.pixels(take.on_card(frames, pieces, spine), frames).T
    sights = np.array(list(Sight), object)[state[frames, pieces, corners]]
    columns = frames, beyond, pieces, corners, lies[frames, pieces], sights, (top + bottom) / 2, bottom - top
    inside = take.within(top, 4) & take.within(bottom, 4)
    return sorted(
        map(Spell._make, zip(*(column[inside].tolist() for column in columns), strict=True)),
        key=lambda s: s.first,
    )


def _hidden(take: Take, probes: Points) -> Flags:
    """Frames x cards x probes."""
    readable = take.face_up & take.in_view & (take.resting | (take.speed < _SLOW)) & ~take.shaking[:, None]
    hidden = _buried(take, probes) | ~readable[..., None]
    frames, pieces = np.nonzero(~hidden.all(2))
    points, levels, at = (
        take.on_card(frames, pieces, probes),
        take.level[frames, pieces],
        take.at[frames, pieces],
    )
    covered, loose = hidden[frames, pieces], ~take.resting[frames, pieces]
    for other in range(take.at.shape[1]):
        rows = np.flatnonzero(
            (loose | ~take.resting[:, other][frames]) & (take.level[:, other][frames] > levels)
        )
        rows = rows[np.abs(take.at[frames[rows], other] - at[rows]) < 1.3]
        covered[rows] |= _under(take, frames[rows], other, points[rows])
    for hand, level in enumerate(take.hand_levels):
        tips, up_arm = take.tips[frames, hand], take.up_arm[frames, hand]
        near = (at - tips) / up_arm
        rows = np.flatnonzero((levels < level) & (near.real > -0.7) & (np.abs(near.imag) < 1.3))
        local = (points[rows] - tips[rows, None]) / up_arm[rows, None]
        covered[rows] |= np.abs(local.imag) < np.interp(local.real, ARM[0], ARM[1], left=0)
    hidden[frames, pieces] = covered
    return hidden


def _buried(take: Take, probes: Points) -> Flags:
    """By cards at rest, on cards at rest. Most cards lie in heaps, and those change seldom."""
    buried = np.zeros((*take.at.shape, len(probes)), bool)
    changes = [0, *np.flatnonzero(np.diff(take.resting, axis=0).any(1)) + 1, len(take.times)]
    for first, beyond in pairwise(changes):
        lying = np.flatnonzero(take.resting[first])
        shown = lying[take.face_up[first, lying]]
        near = np.abs(take.at[first, shown, None] - take.at[first, lying]) < 1.3
        lower, upper = np.nonzero(near & (take.level[first, shown, None] < take.level[first, lying]))
        if len(lower):
            points = take.on_card(np.full_like(shown, first), shown, probes)
            under = _under(take, np.full_like(upper, first), lying[upper], points[lower])
            cards, starts = np.unique(lower, return_index=True)
            buried[first:beyond, shown[cards]] = np.logical_or.reduceat(under, starts)
    return buried


def _under(take: Take, frames: Numbers, cards: Numbers | int, points: Points) -> Flags:
    local = (points - take.at[frames, cards, None]) / take.right[frames, cards, None]
    return (np.abs(local.real) < take.width[frames, cards, None] / 2) & (np.abs(local.imag) < 0.5)

"""Whose hand was at a card. An arm that ends at the card counts for more than one that passes over."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from referee.table.arms import sample
from referee.table.seats import Seats
from referee.table.spread import Stay
from referee.table.view import View
from vision.arrays import Floats
from vision.sightings import Observation

Half = tuple[Stay, bool]  # of a swap: a card, and whether it was given, or taken
Odds = list[float]  # by seat

_WAYS: Final = np.exp(2j * np.pi * np.arange(48) / 48)
# In card heights from the middle of the card.
_RAYS: Final = _WAYS[:, None] * np.array([0.4, 0.55, 0.7, 0.9, 1.1, 1.35, 1.6, 1.9, 2.2, 2.6])
_HAND, _BEYOND, _FOREARM = slice(0, 4), slice(2, 5), slice(4, None)
_TO_SHOULDER: Final = 2  # from the edge of the picture
_ASKEW: Final = 0.27  # radians by which a forearm usually misses its shoulder
# A plain arm against none, in the logarithm of the odds, and how far the arm that stood out is believed too.
_PLAIN: Final = 8.0
_REACH: Final = 0.4
_ANYBODY: Final = 0.004
NO_ARM: Final = np.zeros(len(_WAYS))


def handling(seen: Sequence[Observation], centre: complex, height: float) -> Floats:
    """For each direction, from 0 to 1, how plainly an arm came from there to a card and no further."""
    if not seen:
        return NO_ARM
    covers = np.stack([each.cover for each in seen if each.size == seen[-1].size])
    cells = sample(np.arange(covers[0].size).reshape(covers[0].shape), seen[-1].size, centre + _RAYS * height)
    rays = covers.reshape(len(covers), -1)[:, cells] > 0

    def share(part: slice, turns: range) -> Floats:
        along = rays[..., part].mean(2)
        widened: Floats = np.mean([np.roll(along, turn, 1) for turn in turns], 0)
        return widened

    arm = share(_FOREARM, range(1)) * share(_HAND, range(-2, 3))
    ends: Floats = (arm * (1 - 0.65 * share(_BEYOND, range(23, 26)))).mean(0)
    return ends


def whose_hands(handled: dict[Half, Floats], seats: Seats, view: View) -> dict[Half, Odds]:
    if not handled:
        return {}
    away = _TO_SHOULDER * next(iter(handled))[0].sighting.height
    shoulders = np.array([view.to_edge(seats.middle, way) + away * way for way in seats.bearings])
    towards = shoulders - np.array([stay.centre for stay, _ in handled])[:, None]
    askew = np.angle(_WAYS * towards[..., None].conj()) / _ASKEW
    arms = (np.array(list(handled.values()))[:, None] * np.exp(-(askew**2) / 2)).max(2)
    reaches = [seats.whose(s.laying.reach if given else s.taker).odds(seats.count) for s, given in handled]
    odds = np.exp(_PLAIN * arms) * np.array(reaches) ** _REACH
    odds = (1 - _ANYBODY) * odds / odds.sum(1, keepdims=True) + _ANYBODY / seats.count
    return dict(zip(handled, odds.tolist(), strict=True))

"""Mishaps from which a referee must recover. Each transforms a stream of observations, real or simulated."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any, Final, NamedTuple

import cv2
import numpy as np

from cardref.simulator.fast.observing import bump_matrix
from vision.arms import find_arms
from vision.arrays import Floats, Mask
from vision.lettering import CARDS
from vision.sightings import COVERED, Index, Observation, Sighting

Stream = Iterable[Observation]

FAULTS: Final = ("drop", "misread", "cover", "bump", "late-start")
_COVER_S: Final = 5.0


def drop_card(stream: Stream, card: str, since: float = 0, until: float = math.inf) -> Iterator[Observation]:
    """Nobody can read this card. It still hides what it lies on."""
    for seen in stream:
        yield (
            replace(seen, cards=tuple(c for c in seen.cards if c.card != card))
            if since <= seen.t < until
            else seen
        )


def misread_card(
    stream: Stream, card: str, name: str, since: float = 0, until: float = math.inf
) -> Iterator[Observation]:
    """Every index of this card is taken for another's, and as confidently as ever."""

    def renamed(sighting: Sighting) -> Sighting:
        return replace(_with_indices(sighting, lambda index: replace(index, card=name)), card=name)

    for seen in stream:
        cards = tuple(renamed(c) if c.card == card else c for c in seen.cards)
        yield replace(seen, cards=cards) if since <= seen.t < until else seen


def cover_table(stream: Stream, since: float, seconds: float = _COVER_S) -> Iterator[Observation]:
    """Something comes between the camera and the whole table, while play goes on."""
    for seen in stream:
        if seen.t < since:
            yield seen
        elif seen.t < since + seconds:
            cover = np.full_like(seen.cover, COVERED)
            arms, colours = find_arms(cover, seen.size), None if seen.colours is None else seen.colours | 255
            yield replace(seen, cards=(), cover=cover, bump=None, arms=arms, paper=cover * 0, colours=colours)
        else:
            yield _seen_anew(seen, since + seconds)


def start_late(stream: Stream, since: float) -> Iterator[Observation]:
    """The referee is switched on in mid-game. Times stay the film's."""
    return (_seen_anew(seen, since) for seen in stream if seen.t >= since)


def bump_camera(stream: Stream, since: float, shift: complex, degrees: float = 0) -> Iterator[Observation]:
    """The picture turns about its middle, and shifts by so many pixels. What leaves it is lost."""
    turn, reported = cmath.rect(1, math.radians(degrees)), False
    for seen in stream:
        if seen.t < since:
            yield seen
            continue
        offset = shift + (1 - turn) * complex(*seen.size) / 2
        knock, own = (np.vstack([m, (0, 0, 1)]) for m in (bump_matrix(turn, offset), _own_bump(seen)))
        bump = knock @ own @ np.linalg.inv(knock) if reported else knock @ own
        moved = _moved(_seen_anew(seen, since), turn, offset)
        yield replace(moved, bump=None if reported and seen.bump is None else bump[:2])
        reported = True


class Mishap(NamedTuple):
    stream: Iterator[Observation]
    since: float
    until: float


def inflict(fault: str, stream: Stream, truth: Mapping[str, Any], rng: Random) -> Mishap:
    """One of the `FAULTS`, at a legal move of one card in the first two thirds of the game."""
    ruled = zip(truth["moves"], truth["rulings"], strict=True)
    moves = [move for move, ruling in ruled if ruling["ruling"] == "ok" and move.get("cards") in CARDS]
    move = rng.choice(moves[2 : max(3, len(moves) * 2 // 3)])
    card, t = move["cards"], move["t"] - 0.5
    # The card is itself again when it is next played.
    again = (
        m["t"] - 0.5 for m in truth["moves"] if m["t"] > move["t"] and card in m.get("cards", "").split()
    )
    match fault:
        case "drop":
            return Mishap(drop_card(stream, card, t, next(again, math.inf)), t, move["t"])
        case "misread":
            name = rng.choice([other for other in CARDS if other[-1] == card[-1] and other != card])
            return Mishap(misread_card(stream, card, name, t, next(again, math.inf)), t, move["t"])
        case "cover":
            return Mishap(cover_table(stream, t), t, t + _COVER_S)
        case "bump":
            shift = cmath.rect(truth["film"]["size"][1] * rng.uniform(0.02, 0.05), rng.uniform(0, math.tau))
            return Mishap(bump_camera(stream, t, shift, rng.uniform(-2.5, 2.5)), t, t)
        case "late-start":
            return Mishap(start_late(stream, t), 0, t)
    raise ValueError(f"There is no fault called {fault}. There are: {', '.join(FAULTS)}.")


def _with_indices(sighting: Sighting, change: Callable[[Index], Index]) -> Sighting:
    return replace(sighting, indices=tuple(map(change, sighting.indices)))


def _seen_anew(seen: Observation, t: float) -> Observation:
    def anew(index: Index) -> Index:
        return replace(index, still_since=max(t, index.still_since))

    return replace(seen, cards=tuple(_with_indices(c, anew) if c.still_since < t else c for c in seen.cards))


def _own_bump(seen: Observation) -> Floats:
    return bump_matrix(1, 0) if seen.bump is None else seen.bump


def _moved(seen: Observation, turn: complex, offset: complex) -> Observation:
    width, height = seen.size

    def index(old: Index) -> Index:
        return replace(old, middle=turn * old.middle + offset, down=turn * old.down)

    def grid(old: Mask) -> Mask:
        matrix = bump_matrix(turn, offset * old.shape[1] / width)
        return cv2.warpAffine(
            old, matrix, old.shape[1::-1], flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
        )

    moved = (
        replace(_with_indices(c, index), centre=turn * c.centre + offset, down=turn * c.down)
        for c in seen.cards
    )
    cards = tuple(
        c for c in moved if any(0 <= i.middle.real < width and 0 <= i.middle.imag < height for i in c.indices)
    )
    cover = grid(seen.cover)
    paper, colours = (None if each is None else grid(each) for each in (seen.paper, seen.colours))
    arms = find_arms(cover, seen.size)
    return replace(seen, cards=cards, cover=cover, arms=arms, paper=paper, colours=colours)

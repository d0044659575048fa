"""Turns the spells in which indices show into what an imperfect reader reports."""

import cmath
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from cardref.simulator.fast.noise import Noise, draw, pick
from cardref.simulator.fast.spells import Sight, Spell, find_spells
from cardref.simulator.fast.take import Take
from vision.lettering import CARDS
from vision.sightings import Index


class Report(NamedTuple):
    first: int
    beyond: int
    read: Index


class _Luck(NamedTuple):
    """Drawn once for an index as its card lies, so that a hand passing over it cures no error."""

    fate: float
    confidence: float
    wrong_name: str
    stray: complex


def read_indices(take: Take, noise: Noise, rng: Random) -> Iterator[Report]:
    readings = {Sight.CLEAR: noise.clear, Sight.HELD: noise.held, Sight.PARTIAL: noise.partial}
    fates: dict[tuple[int, int], float] = {}
    lucks: dict[tuple[int, int, int], _Luck] = {}
    # An index that is followed is not lost when a finger comes near it.
    following: dict[tuple[int, int, int], Report] = {}
    for spell in find_spells(take):
        card, key = take.stage.pieces[spell.piece].card, (spell.piece, spell.lie, spell.corner)
        if key not in lucks:
            shared = fates.setdefault(key[:2], rng.random())
            # Two indices must each take the shared fate to be alike.
            fate = shared if rng.random() < math.sqrt(noise.alike) else rng.random()
            stray = complex(rng.gauss(0, noise.astray), rng.gauss(0, noise.astray))
            lucks[key] = _Luck(fate, rng.random(), _mistake(card, noise, rng), stray)
        luck, reading = lucks[key], readings[spell.sight]
        if rng.random() < noise.phantoms:
            yield _phantom(take, spell, _mistake(card, noise, rng), noise, rng)
        if luck.fate < reading.missed:
            continue
        wrong = luck.fate > 1 - reading.misread
        name, last = luck.wrong_name if wrong else card, following.get(key)
        followed = last and last.beyond == spell.first and last.read.card == name
        first = spell.first + (0 if followed else round(draw(reading.late_s, rng) * take.fps))
        if first < spell.beyond:
            index = Index(
                name,
                pick(noise.wrong_confidence if wrong else reading.confidence, luck.confidence),
                spell.middle + luck.stray * spell.down,
                spell.down,
                on_right=spell.corner > 1,
                still_since=last.read.still_since if last and followed else first / take.fps,
            )
            following[key] = Report(first, spell.beyond, index)
            yield following[key]


def _mistake(card: str, noise: Noise, rng: Random) -> str:
    if rng.random() < noise.wrong_suit:
        return card[:-1] + {"S": "C", "C": "S", "H": "D", "D": "H"}[card[-1]]
    return rng.choice([other for other in CARDS if other[-1] == card[-1] and other != card])


def _phantom(take: Take, spell: Spell, name: str, noise: Noise, rng: Random) -> Report:
    """Somewhere by an index that has just come into sight, which is where hands and cards are astir."""
    middle = spell.middle + spell.down * cmath.rect(rng.uniform(0.5, 3), rng.uniform(-1.6, 1.6))
    index = Index(
        name, draw(noise.phantom_confidence, rng), middle, spell.down, still_since=spell.first / take.fps
    )
    return Report(spell.first, spell.first + round(draw(noise.phantom_s, rng) * take.fps), index)

"""With two decks, tells a card from its twin. Vision takes their corners for one card's if they are near."""

import cmath
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Final

from referee.table.laying import Laying, are_opposite
from vision.sightings import Index, Sighting

_CREEP: Final = 0.7  # index lengths
_PARALLEL: Final = 0.07  # radians


def tell_apart(
    sightings: Sequence[Sighting], lying: Sequence[Laying], showed: Collection[str]
) -> tuple[list[Sighting], list[Sighting]]:
    """The sightings, split by card; and those of them that are the twin of a card in the pile.

    `showed` names the cards that were in sight when the pile last lay clear.
    """
    split: list[Sighting] = []
    twins: list[Sighting] = []
    namesakes = [(each, [laying for laying in lying if laying.card == each.card]) for each in sightings]
    shifts = {each.card: _shift(each.indices, named) for each, named in namesakes if named}
    for sighting, named in namesakes:
        new = []
        if len(named) == 1:
            others = [shift for card, shift in shifts.items() if card != sighting.card]
            # A card that is uncovered lies as it did; and a lone card is seldom squared up.
            alone = named[0] is not lying[-1] or set(showed) <= {sighting.card}
            new = _strange_corners(sighting, named[0], others, alone, buried=named[0] is not lying[-1])
        rest = [index for index in sighting.indices if index not in new]
        if new and _is_twin(_part(sighting, new), named[0], beside=bool(rest)):
            twins.append(_part(sighting, new))
            split += [twins[-1], _part(sighting, rest)] if rest else twins[-1:]
        else:
            split.append(sighting)
    return split, twins


def _strange_corners(
    sighting: Sighting, known: Laying, others: list[complex | None], alone: bool, buried: bool
) -> list[Index]:
    """Those that are not the known card's. `others` is how far the rest of the pile has been pushed."""
    new = [index for index in sighting.indices if not _is_of(index, known)]
    pushes = [shift for shift in others if shift is not None]
    if len(pushes) < len(others) or not (pushes or alone or len(new) < len(sighting.indices)):
        return []  # the pile has been squared up, or may have been

    def has_crept(index: Index) -> bool:
        shift = _shift([index], [known])
        if shift is None or not pushes:
            return shift is not None and not buried
        return abs(shift - min(pushes, key=abs)) < 0.3 * abs(index.down)

    return [index for index in new if not has_crept(index)]


def _shift(indices: Sequence[Index], named: Sequence[Laying]) -> complex | None:
    """How far a card has been pushed. None if it has been turned, or moved further than piles creep."""
    shifts = (
        index.middle - old.middle
        for laying in named
        for old in laying.indices
        for index in indices
        if abs(old.middle - index.middle) < _CREEP * abs(old.down) and _turn(old, index) < _PARALLEL
    )
    return min(shifts, key=abs, default=None)


def _is_of(index: Index, laying: Laying) -> bool:
    """Whether a corner is one that the card has shown, or one of the others that it has as it lies."""
    length = abs(index.down)
    return laying.has_corner(index) or (
        laying.whole
        and all(abs(old.middle - index.middle) > length for old in laying.indices)
        and any(
            min(_turn(old, index), cmath.pi - _turn(old, index)) < _PARALLEL
            and abs(abs(old.middle - laying.centre) - abs(index.middle - laying.centre)) < 0.2 * length
            for old in laying.indices
        )
    )


def _is_twin(new: Sighting, known: Laying, beside: bool) -> bool:
    """One strange corner is a twin only `beside` one that is still where it was."""
    later = all(index.still_since > known.t + 0.3 for index in new.indices)
    return later and (known.whole if beside else new.whole)


def _turn(one: Index, other: Index) -> float:
    return abs(cmath.phase(one.down / other.down))


def _part(sighting: Sighting, indices: list[Index]) -> Sighting:
    return replace(sighting, indices=tuple(indices), whole=sighting.whole and are_opposite(indices, indices))

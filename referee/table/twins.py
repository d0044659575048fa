"""With two decks, tells a card from its twin. Vision takes their corners for one card's if they are near."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

from referee.table.laying import Laying, are_opposite
from vision.sightings import Index, Sighting


def tell_apart(
    sightings: Sequence[Sighting], lying: Sequence[Laying]
) -> tuple[list[Sighting], list[Sighting]]:
    """The sightings, split by card; and those of them that are the twin of a card in the pile."""
    split: list[Sighting] = []
    twins: list[Sighting] = []
    unmoved = False
    for sighting in sightings:
        named = [laying for laying in lying if laying.card == sighting.card]
        old = [index for index in sighting.indices if any(laying.has_corner(index) for laying in named)]
        unmoved |= bool(old)
        new = [index for index in sighting.indices if index not in old]
        if not (named and new and _is_twin(_part(sighting, new), named[-1], beside=bool(old))):
            split.append(sighting)
            continue
        twins.append(_part(sighting, new))
        split += [twins[-1], _part(sighting, old)] if old else twins[-1:]
    # If nothing is where it was, the pile has been pushed; unless the twin hides a lone card.
    return (split, twins) if unmoved or len(lying) == 1 else (list(sightings), [])


def _is_twin(new: Sighting, known: Laying, beside: bool) -> bool:
    """Piles creep, so one strange corner is a twin only `beside` one that is still where it was."""
    later = all(index.still_since > known.t + 0.3 for index in new.indices)
    crept = any(
        abs(old.middle - index.middle) < 0.7 * abs(old.down)
        and abs(cmath.phase(old.down / index.down)) < 0.07
        for old in known.indices
        for index in new.indices
    )
    return later and not crept and (known.whole if beside else new.whole)


def _part(sighting: Sighting, indices: list[Index]) -> Sighting:
    return replace(sighting, indices=tuple(indices), whole=sighting.whole and are_opposite(indices, indices))

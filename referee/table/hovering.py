"""Tells a card that lies from one that is held over the pile by a hand as dim as the table.

A held card is nearer the camera, and so larger than those in the pile; and its forearm has not gone back.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from statistics import median
from typing import Final

from referee.table.arms import Arms
from referee.table.laying import Laying, are_opposite
from vision.sightings import Index, Sighting

_LONGEST_S: Final = 2.0  # that anybody holds a card still
_SETTLED_S: Final = 0.5  # after which nothing more need be asked
# Beside the cards in the pile, whose corners are found to within about 2%.
_AS_LARGE: Final = 1.03
_LARGER: Final = 1.05
_WHOLE_ARM: Final = 0.85


class Height(Enum):
    UNKNOWN = auto()
    LEVEL = auto()  # no larger than the pile's cards, as it would also be if held just over them
    ON_PILE = auto()
    ALOFT = auto()


def height_of(laying: Laying, sighting: Sighting, pile: Sequence[Laying], arms: Arms) -> Height:
    """Of a card that has just come to a pile."""
    if not (sighting.whole and laying.reach) or laying.covered or arms.now.t > laying.t + _LONGEST_S:
        return Height.UNKNOWN
    if (laying.on_pile_s if laying.handless else laying.free_s) > _SETTLED_S:
        return Height.UNKNOWN
    others = [_span(each.indices) for each in pile[-6:] if each.whole and each is not laying]
    if not any(others):
        return Height.UNKNOWN
    size = _span(sighting.indices) / median(filter(None, others))
    forearm_since = partial(arms.forearm, laying.reach, laying.centre, sighting.height)
    if size > _LARGER:
        return Height.ALOFT if forearm_since(arms.now.t) > _WHOLE_ARM else Height.UNKNOWN
    if size > _AS_LARGE:
        return Height.UNKNOWN
    if not laying.handless or (forearm := forearm_since(arms.now.t)) > _WHOLE_ARM:
        return Height.LEVEL
    # A forearm that was never seen with the card has not been seen to go.
    gone = laying.on_pile_s > 0 or forearm_since(laying.t - 0.1) > forearm + 0.25
    return Height.ON_PILE if gone else Height.UNKNOWN


def _span(indices: Sequence[Index]) -> float:
    """From corner to corner."""
    pairs = ((one, other) for one in indices for other in indices if are_opposite([one], [other]))
    return max((abs(one.middle - other.middle) for one, other in pairs), default=0)

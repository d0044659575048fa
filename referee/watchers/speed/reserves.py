"""What the hands did as a card came. Most players keep the reserves beyond the piles, in one row."""

from dataclasses import dataclass
from typing import Final

from referee.table.laying import Laying
from referee.table.place import Place

# How much of a reserve a hand covers when it may have, and when it surely has, been there.
_BRUSHED: Final = 0.09
_GRASPED: Final = 0.35
_AT_PILE: Final = 0.2


@dataclass(frozen=True, slots=True)
class Approach:
    own_reserve: float
    other_reserve: float
    other_pile: float
    shaken: bool  # so the hands may have been at the reserves unseen

    @classmethod
    def of(cls, laying: Laying, own: Place, other: Place) -> Approach:
        """To be asked at once, since the piles creep and the camera may be knocked."""
        beside = laying.landing.at(other.centre, other.height)
        return cls(
            _at_reserve(laying, own, other), _at_reserve(laying, other, own), beside, laying.approach.shaken
        )

    @property
    def by_reserve(self) -> bool:
        return self.own_reserve > _BRUSHED

    @property
    def by_both_reserves(self) -> bool:
        return min(self.own_reserve, self.other_reserve) > _BRUSHED

    @property
    def from_reserve(self) -> bool:
        return self.own_reserve > _GRASPED or self.by_both_reserves

    @property
    def clear_of_reserves(self) -> bool:
        return not self.shaken and max(self.own_reserve, self.other_reserve) < _BRUSHED / 3

    @property
    def at_both_piles(self) -> bool:
        return self.other_pile > _AT_PILE


def _at_reserve(laying: Laying, pile: Place, other: Place) -> float:
    outwards = pile.centre - other.centre
    end = outwards / abs(outwards) * 0.55j * pile.height  # fingers may touch only one end of it
    spots = (pile.centre + outwards * 1.05 + end * way for way in (-1, 0, 1))
    return max(laying.approach.at(spot, pile.height) for spot in spots)

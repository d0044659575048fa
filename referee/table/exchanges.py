"""Pairs the cards that a player put down with those that they took."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.spread import Stay

# The longest that the two halves of one swap are apart.
SWAP_S: Final = 3.5


@dataclass(frozen=True, slots=True)
class Exchange:
    given: Stay | None
    taken: Stay | None

    @property
    def began(self) -> float:
        return min(self._times)

    @property
    def gave_first(self) -> bool:
        return self.given is not None and self.given.laying.t == self.began

    @property
    def t(self) -> float:
        """When the given card came to rest or, without one, when the other was taken."""
        return self._times[0]

    @property
    def _times(self) -> list[float]:
        given = [self.given.laying.t] if self.given else []
        return given + ([self.taken.left] if self.taken and self.taken.left is not None else [])


def pair_up(given: Sequence[Stay], taken: Sequence[Stay]) -> list[Exchange]:
    """In order of time, each half goes with the next, if that is the other half."""
    halves = [Exchange(stay, None) for stay in given] + [Exchange(None, stay) for stay in taken]
    halves.sort(key=lambda half: half.t)
    exchanges: list[Exchange] = []
    while halves:
        one = halves.pop(0)
        other = halves[0] if halves else None
        if other and (one.given is None) != (other.given is None) and other.t - one.t < SWAP_S:
            one = Exchange(one.given or other.given, one.taken or other.taken)
            del halves[0]
        exchanges.append(one)
    return exchanges

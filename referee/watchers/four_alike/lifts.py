"""Notices two piles in hand (FK-2): two berths in one player's row that are seen bare at the same moments.

A pile that is not in its berth may also have been put somewhere else. So the players are reminded at once,
but it is a foul only when both piles have come back, with nothing else moved in that row in the meantime.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import median
from typing import Final

from referee.rules.four_alike.position import PILES_DEALT, PLAYERS
from referee.table.berths import Absence, Berth, Berths
from referee.table.view import View
from referee.watchers.four_alike.centre import Fan
from vision.sightings import Observation

# Seen bare together for so long. Putting one pile down as the next is lifted takes less.
_TOGETHER_S: Final = 0.35
_BESIDE: Final = 2.0  # card heights between neighbours in a row, at most

Row = list[Berth]  # from its owner's left


@dataclass(frozen=True, slots=True)
class TwoPiles:
    t: float  # when the second was lifted
    seen_at: float
    middle: complex  # of the row
    players: int  # as many as there are rows
    held: int
    lifted: int


class Lifts:
    def __init__(self, middle: complex, height: float) -> None:
        self.fouls: list[TwoPiles] = []
        self.in_hand: TwoPiles | None = None  # just now, by the look of it
        self._middle, self._berths = middle, Berths(height)
        self._rows: list[Row] = []

    @property
    def berths(self) -> list[complex]:
        return [berth.centre for row in self._rows for berth in row]

    def update(self, observation: Observation, view: View, fans: Sequence[Fan]) -> bool:
        """True if there is a new foul."""
        berths, t, before = self._berths, observation.t, len(self.fouls)
        if not berths.update(observation):
            return False
        self._rows = self._rows or _find_rows(berths, self._middle, view)
        berths.settled = bool(self._rows)
        laid = [fan for fan in fans if not fan.maybe_held]
        for fan in laid:
            berths.fill(fan.centre, fan.t)
        self.in_hand = None
        for row in self._rows:
            away = [absence for absence in berths.absences[-60:] if absence.berth in row]
            for first, second in pairwise(away[-4:]):
                if first.back_at > second.t and all(foul.t != second.t for foul in self.fouls):
                    self._weigh(first, second, row, away, laid, t)
        return len(self.fouls) > before

    def _weigh(
        self, first: Absence, second: Absence, row: Row, away: list[Absence], fans: list[Fan], t: float
    ) -> None:
        together = sorted(set(first.bare_at).intersection(second.bare_at))
        seen_at = next((each for each in together[2:] if each - together[0] >= _TOGETHER_S), None)
        over, last_bare = max(first.back_at, second.back_at), max(first.bare_at[-1], second.bare_at[-1])
        if seen_at is None or t - over > 2 or any(second.t < other.t < last_bare for other in away):
            return
        # A pile, or a finished one, that has turned up near by may be the first.
        berths = {berth for each in self._rows for berth in each}
        others = [(b.centre, b.first_seen, b.last_seen) for b in self._berths.all if b not in berths]
        turned_up = [at for at, since, last in others if first.t < since < together[-1] <= last + 0.3]
        turned_up += [fan.centre for fan in fans if first.t < fan.t < together[-1]]
        if any(min(self._rows, key=lambda each: _apart(each, at)) is row for at in turned_up):
            return
        middle = sum(berth.centre for berth in row) / len(row)
        seen = TwoPiles(
            second.t, seen_at, middle, len(self._rows), row.index(first.berth), row.index(second.berth)
        )
        if over <= t:
            self.fouls.append(seen)
        elif min(first.back_at, second.back_at) > t and t - together[-1] < 2:
            self.in_hand = seen


def _apart(row: Row, point: complex) -> float:
    return min(abs(berth.centre - point) for berth in row)


def _find_rows(berths: Berths, middle: complex, view: View) -> list[Row]:
    """Going round the table, the widest gaps must part the twelve piles into equal rows. Or else none."""
    lain = berths.used
    near = (
        pair for pair in combinations(lain, 2) if _apart([pair[0]], pair[1].centre) < _BESIDE * berths.height
    )
    ring = sorted(dict.fromkeys(berth for pair in near for berth in pair), key=lambda berth: -berth.lain_s)
    if not PILES_DEALT <= len(ring) < 1.5 * PILES_DEALT:
        return []
    ring = sorted(ring[:PILES_DEALT], key=lambda berth: -view.clockwise(middle, berth.centre - middle))
    gaps = [abs(berth.centre - ring[n - 1].centre) for n, berth in enumerate(ring)]
    for players in reversed(PLAYERS):
        each = PILES_DEALT // players
        start = gaps.index(max(gaps)) % each
        inner = [gap for n, gap in enumerate(gaps) if n % each != start]
        if min(gaps[start::each]) > max(*inner, 1.2 * median(inner)):
            return [(ring * 2)[n : n + each] for n in range(start, PILES_DEALT, each)]
    return []

"""Notices two piles in hand (FK-2): two berths in one player's row that are seen bare at the same moments.

A pile that is not in its berth may also have been put somewhere else, even outside the picture. So the
players are reminded at once, but it is a foul only if cards were seen in the player's hand as the second pile
was handled, and only when both have come back with nothing else moved in that row in the meantime.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from referee.table.berths import Absence, Berths
from referee.table.view import View
from referee.watchers.four_alike.centre import Fan
from referee.watchers.four_alike.holding import Holding
from referee.watchers.four_alike.rows import Row, apart, find_rows
from vision.sightings import Observation

# Seen bare together for so long. Putting one pile down as the next is lifted takes less.
_TOGETHER_S: Final = 0.35
_IN_TURN_S: Final = 0.25  # piles that vanish at one moment are under something, or in its shadow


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
        self._beside_another: set[Absence] = set()
        self._holding: Holding | None = None

    @property
    def berths(self) -> list[complex]:
        return [berth.centre for row in self._rows for berth in row]

    def update(self, observation: Observation, view: View, fans: Sequence[Fan], players: int | None) -> bool:
        """True if there is a new foul. The number of players may be unknown."""
        berths, t, before = self._berths, observation.t, len(self.fouls)
        if not berths.update(observation):
            return False
        if self._holding is None:
            self._rows = find_rows(berths, self._middle, view, players)
            if not self._rows:
                return False
            self._holding, berths.settled = Holding(berths, self._rows, self._middle), True
        self._holding.update(t)
        laid = [fan for fan in fans if not fan.maybe_held]
        for fan in laid:
            berths.fill(fan.centre, fan.t)
        self.in_hand = None
        for row in self._rows:
            away = [absence for absence in berths.absences[-60:] if absence.berth in row]
            for first, second in pairwise(away[-4:]):
                in_turn = abs(first.lay_at - second.lay_at) > _IN_TURN_S
                if in_turn and second.t < first.back_at and all(foul.t != second.t for foul in self.fouls):
                    self._weigh(first, second, row, away, laid, t)
        return len(self.fouls) > before

    def _weigh(
        self, first: Absence, second: Absence, row: Row, away: list[Absence], fans: list[Fan], t: float
    ) -> None:
        together = sorted(set(first.bare_at).intersection(second.bare_at))
        seen_at = next((each for each in together[2:] if each - together[0] >= _TOGETHER_S), None)
        over, last_bare = max(first.back_at, second.back_at), max(first.bare_at[-1], second.bare_at[-1])
        # While the second is in the one hand just over its berth, cards in the other are the first.
        moments = (second.t - 0.3, second.t + 0.1), (second.back_at - 0.3, second.back_at)
        if self._holding and any(
            self._holding.had_cards(row, start, end) for start, end in moments if start < first.back_at
        ):
            self._beside_another.add(second)
        if seen_at is None or t - over > 2 or any(second.t < other.t < last_bare for other in away):
            return
        # A pile, or a finished one, that has turned up near by may be the first.
        berths = {berth for each in self._rows for berth in each}
        others = [(b.centre, b.first_seen, b.last_seen) for b in self._berths.used if b not in berths]
        turned_up = [at for at, since, last in others if first.t < since < together[-1] <= last + 0.3]
        turned_up += [fan.centre for fan in fans if first.t < fan.t < together[-1]]
        if any(min(self._rows, key=lambda each: apart(each, at)) is row for at in turned_up):
            return
        middle = sum(berth.centre for berth in row) / len(row)
        seen = TwoPiles(
            second.t, seen_at, middle, len(self._rows), row.index(first.berth), row.index(second.berth)
        )
        if over <= t:
            if second in self._beside_another:
                self.fouls.append(seen)
        elif min(first.back_at, second.back_at) > t and t - together[-1] < 2:
            self.in_hand = seen

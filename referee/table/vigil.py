"""How well a pile has been kept in sight, which says what may have happened there unseen."""

from collections.abc import Iterable
from typing import Final

from referee.table.arms import Arms, Reach
from referee.table.laying import PRESSED_S, Laying
from vision.sightings import Sighting

# How long the place must be clear before the absence of a card means something.
LOOKED_S: Final = 0.12
# A pile that nothing has shown of for this long may have had any number of cards.
_LOST_S: Final = 2.2
# A card that comes or goes is seen moving for about this long before or after it is read.
_MOVING_S: Final = 0.36


class Vigil:
    def __init__(self, t: float) -> None:
        self.seen_at = t  # when any card last showed
        self.touched_at = t
        self.known_at = t  # when it was last clear which card is on top
        self.hider: Reach | None = None  # the first arm that has hidden it since
        self.gap = False  # since then the place has been clear, with neither the top nor a new card read
        self.corners: dict[str, int] = {}  # how many of each card's showed when the place was last clear
        self._found_until = self._card_moved_at = t
        self._long_hidden: tuple[float, float, Reach | None] = t, -float("inf"), None  # from, until, by
        self._carried: list[float] = []  # when something white came that no card accounts for

    def know_top(self, t: float, showing: Iterable[Sighting]) -> None:
        if t - self.known_at > 0.6:
            self._long_hidden = self.known_at, t, self.hider
        self.known_at, self.hider, self.gap = t, None, False
        if t > self.touched_at:
            self.corners = {sighting.card: len(sighting.indices) for sighting in showing}

    def shows_all(self, sighting: Sighting) -> bool:
        """Whether as much of a card shows as did."""
        return len(sighting.indices) >= self.corners.get(sighting.card, 0)

    def shows_more(self, sighting: Sighting) -> bool:
        return len(sighting.indices) > self.corners.get(sighting.card, 0)

    def see_again(self, t: float) -> None:
        """Cards that show after a long time were not seen coming."""
        if t - self.seen_at > _LOST_S:
            self._found_until = t + 0.25

    def note_hider(self, t: float, centre: complex, height: float, arms: Arms) -> None:
        if self.hider is None and t - self.known_at > 0.25:
            self.hider = arms.reach(centre, height, t)

    def note_white(self, t: float, centre: complex, height: float, arms: Arms) -> None:
        if t > self._card_moved_at + _MOVING_S and not arms.shaken and arms.carry(centre, height):
            self._carried.append(t)

    def explain_white(self, t: float, wholly: bool = False) -> None:
        """A card that is known has moved: what was white just now, or since the last card, was that."""
        self._carried, self._card_moved_at = (
            [at for at in self._carried if at < t - _MOVING_S and not wholly],
            t,
        )

    def dismiss_white(self, t: float) -> None:
        """The top lies as it did. What was white for longer than laying takes was a feint."""
        if not self._carried or t < self._carried[-1] + _MOVING_S:
            return
        spells: list[list[float]] = []
        for at in self._carried:
            if not spells or at > spells[-1][-1] + LOOKED_S * 2:
                spells.append([])
            spells[-1].append(at)
        self._carried = [at for spell in spells if spell[-1] - spell[0] < PRESSED_S for at in spell]

    def describe(
        self, card: str | None, t: float, centre: complex, height: float, arms: Arms, rested_at: float
    ) -> Laying:
        """A card that has come. `rested_at` is when another that came after the top last showed."""
        # As a hand leaves, the old top's corners may show a moment before the card that lies on it.
        known_at, bared_at, hider = self._long_hidden
        if t > bared_at + 0.2:
            known_at, hider = self.known_at, self.hider
        hidden_s = max(0, t - max(known_at, rested_at))
        laying = Laying.came(card, t, centre, height, arms, hidden_s)
        laying.hider, laying.after_gap, laying.found = hider, self.gap, t < self._found_until
        laying.unread_at = next((at for at in self._carried if at < t - _MOVING_S), None)
        laying.handless = self.touched_at < t - LOOKED_S
        laying.unsure_s = max(0, t - known_at)
        if laying.reach and hidden_s > 0.2:
            laying.second_reach = arms.second_reach(centre, height, t - hidden_s + 0.15, t, laying.reach)
        return laying

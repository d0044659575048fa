"""A match's own clock. It starts at 0, and goes on when the match is resumed or its source starts again."""

from dataclasses import replace
from typing import Final

from vision.sightings import Observation, Sighting

# Long enough for the referee to know that it missed something, and longer than the video outlives the log.
BREAK_S: Final = 5.0


class Clock:
    def __init__(self, start: float) -> None:
        self._start = start
        self._anchor = self._last = 0.0  # by the source's clock
        self._running = False
        self._cards: tuple[tuple[Sighting, ...], tuple[Sighting, ...]] = (), ()

    def retimed(self, seen: Observation) -> Observation:
        if not self._running or seen.t < self._last:
            self._start = self._time(self._last) + BREAK_S if self._running else self._start
            self._running, self._anchor, self._cards = True, seen.t, ((), ())
        self._last = seen.t
        if self._start == self._anchor == 0:
            return seen
        if seen.cards is not self._cards[0]:
            known = {old.centre: (old, new) for old, new in zip(*self._cards, strict=True)}
            cards = tuple(self._card(card, *known.get(card.centre, (None, None))) for card in seen.cards)
            self._cards = seen.cards, cards
        return replace(seen, t=self._time(seen.t), cards=self._cards[1])

    def counting_from(self, t: float) -> Clock:
        """A clock for the same source, which was at 0 when this one was at `t`."""
        clock = Clock(self._start - t)
        clock._running, clock._anchor, clock._last = True, self._anchor, self._last
        return clock

    def _time(self, t: float) -> float:
        return max(self._start + (t - self._anchor), self._start, 0.0)

    def _card(self, card: Sighting, old: Sighting | None, retimed: Sighting | None) -> Sighting:
        if retimed and card == old:
            return retimed
        indices = tuple(replace(index, still_since=self._time(index.still_since)) for index in card.indices)
        return replace(card, indices=indices)

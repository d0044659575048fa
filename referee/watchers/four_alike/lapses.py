"""The times when the centre was out of sight: before the start, in a pause, or under something."""

import math
from typing import Final

_LAPSE_S: Final = 1.0  # in which no whole swap is made


class Lapses:
    def __init__(self) -> None:
        self._lapses: list[tuple[float, float]] = []
        self._seen_at = -math.inf

    def see(self, t: float) -> None:
        """When a card of the centre last showed."""
        if t - self._seen_at > _LAPSE_S:
            self._lapses.append((self._seen_at, t))
        self._seen_at = max(self._seen_at, t)

    def miss(self, t: float) -> None:
        """A card may have been given unseen."""
        self._lapses.append((t, t))

    def watched(self, start: float, end: float) -> bool:
        """Whether no lapse that is over falls between two times."""
        return not any(since < end and start < until for since, until in self._lapses)

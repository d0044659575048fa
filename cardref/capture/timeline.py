"""One line of time through every source, reconnection and jump of a camera's clock."""

from typing import Final

_LEAST_STEP_S: Final = 0.001
_JITTER_S: Final = 1.0


class Timeline:
    def __init__(self, start: float) -> None:
        self._t = start  # of the last frame, or of the first while none has come
        self._arrived: float | None = None
        self._shift = 0.0

    def place(self, stamp: float, first: bool, trusted: bool, now: float) -> float:
        """The source's own spacing, where that can be believed. Elsewhere, the time that has passed."""
        t = stamp + self._shift
        if self._arrived is None:
            t = self._t
            self._shift = t - stamp
        else:
            passed = now - self._arrived
            if first or t <= self._t or (not trusted and abs(t - self._t - passed) > _JITTER_S):
                t = self._t + max(passed, _LEAST_STEP_S)
                self._shift = t - stamp
        self._t, self._arrived = t, now
        return t

    def skip_to(self, t: float, waiting: float | None) -> float:
        """Moves time on, and says by how much. `waiting` is the earliest frame that is not yet taken."""
        shift = max(0.0, t - (self._t if waiting is None else waiting))
        self._t += shift
        self._shift += shift
        return shift

"""Puts a match's video beside what the referee saw in it."""

from collections.abc import Iterable, Iterator

from cardref.archive.log import Entry
from vision.frames import Frame
from vision.sightings import Observation

_ROUNDING_S = 0.001  # of a frame's time in the video


def with_sightings(
    frames: Iterable[Frame], log: Iterable[Entry]
) -> Iterator[tuple[Frame, Observation | None]]:
    """A frame has no observation if a crash took the end of the log."""
    observations = (entry for entry in log if isinstance(entry, Observation))
    seen = next(observations, None)
    for frame in frames:
        while seen and seen.t < frame.t - _ROUNDING_S:
            seen = next(observations, None)
        yield frame, seen if seen and seen.t <= frame.t + _ROUNDING_S else None

"""Video of the match in play that is not on disk, so that it can be challenged all the same."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final

import av

from vision.decoding import Converter
from vision.frames import Frame

MOST_BYTES: Final = 64_000_000
_ROUND_A_CALL_S: Final = 1.5
_UNTIL_READABLE_S: Final = 10.0  # from the disk, with a wide margin

Run = list[tuple[float, bytes]]  # a key frame, and the frames that depend on it


class Memory:
    """One thread adds, and any may read."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.calls: Sequence[float] = ()  # their times
        self.size, self._most_bytes = 0, most_bytes
        self._runs: list[Run] = []
        self._on_disk: deque[Run] = deque()

    def add(self, t: float, encoded: bytes, is_key: bool, on_disk: bool = False) -> None:
        """What also goes to disk is held only until it can be read from there."""
        if is_key:
            self._runs.append([(t, encoded)])
            if on_disk:
                self._on_disk.append(self._runs[-1])
                while len(self._on_disk) > 1 and t - self._on_disk[0][-1][0] > _UNTIL_READABLE_S:
                    self._drop(self._on_disk.popleft())
        else:
            self._runs[-1].append((t, encoded))
        self.size += len(encoded)
        while self.size > self._most_bytes and len(self._runs) > 1:
            # The last few may yet be called.
            self._drop(next((run for run in self._runs[:-4] if not self._called(run)), self._runs[0]))

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        for run in [list(run) for run in list(self._runs) if run[0][0] <= end and run[-1][0] >= start]:
            decoder = av.CodecContext.create("h264", "r")
            decoder.thread_count = 1
            pictures = (picture for _, encoded in run for picture in decoder.decode(av.Packet(encoded)))
            for (t, _), picture in zip(run, pictures, strict=False):
                if t > end:
                    return
                if t >= start:
                    yield Converter().frame(t, picture)

    def _drop(self, run: Run) -> None:
        if run in self._runs:
            self._runs.remove(run)
            self.size -= sum(len(encoded) for _, encoded in run)

    def _called(self, run: Run) -> bool:
        return any(run[0][0] - _ROUND_A_CALL_S < t < run[-1][0] + _ROUND_A_CALL_S for t in self.calls)

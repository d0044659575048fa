"""Reads a file's frames ahead on a thread, several at a time."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from vision.frames import Frame

_PIXELS: Final = 7_000_000  # eight frames at 720p, and one at 4K
_MOST_FRAMES: Final = 16


def batches(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    """The thread only decodes, which needs no interpreter lock. Given more to do, it would fight for it."""
    source = iter(frames)
    with ThreadPoolExecutor(1, "decoder") as thread:
        first, second = thread.submit(_batch, source), thread.submit(_batch, source)
        while batch := first.result():
            first, second = second, thread.submit(_batch, source)
            yield batch


def _batch(frames: Iterator[Frame]) -> list[Frame]:
    batch = []
    for frame in frames:
        batch.append(frame)
        if len(batch) >= min(_MOST_FRAMES, _PIXELS / frame.luma.size):
            break
    return batch

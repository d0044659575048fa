"""A second opinion, for photos: what an index says, supposing that it is one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

import numpy as np

from vision.arrays import Floats, Picture
from vision.networks import open_network
from vision.reader import Readings

# The speller's share of the vote. It is the better at small print, and the reader at clutter.
_VOTE: Final = 0.65


class Speller:
    def __init__(self, path: Path) -> None:
        self._network = open_network(path)

    def corrected(self, readings: Readings, patches: Sequence[Picture], mirrored: bool) -> Readings:
        """Glyphs and suits shared out anew. The chances of a joker and of "no index" stay the reader's."""
        batch = np.stack(patches)
        glyphs, suits = self._network.run(None, {"patches": batch[:, :, ::-1] if mirrored else batch})
        ranks, joker = readings.glyphs[:, :-1], readings.glyphs[:, -1]
        # It has never seen half an index, which is what the reader may be refusing.
        vote = _VOTE * ranks.sum(1, keepdims=True) ** 4
        glyphs = np.column_stack([_voted(ranks, glyphs, vote), joker])
        return Readings(readings.ends, glyphs, _voted(readings.suits, suits, vote), readings.on_right)


def _voted(read: Floats, spelt: Floats, vote: Floats) -> Floats:
    scores = (read + 1e-9) ** (1 - vote) * spelt**vote
    voted: Floats = scores * read.sum(1, keepdims=True) / scores.sum(1, keepdims=True)
    return voted

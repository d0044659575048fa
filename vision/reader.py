"""The second stage: what each index says."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Floats, Picture
from vision.networks import open_network
from vision.patches import index_axes


@dataclass(frozen=True, slots=True)
class Readings:
    """Parallel arrays, one row for each index."""

    ends: Floats  # as the reader corrected them
    glyphs: Floats  # what is missing from a row's sum is the chance of "no index, or too little of one"
    suits: Floats
    on_right: Floats  # the chance that it is in a right-hand corner, as only four-corner decks have

    def __len__(self) -> int:
        return len(self.ends)

    @property
    def confidence(self) -> Floats:
        """Of the best reading. The last glyph is the joker, which has no suit."""
        confidence: Floats = np.maximum(self.glyphs[:, :-1].max(1) * self.suits.max(1), self.glyphs[:, -1])
        return confidence

    def __getitem__(self, rows: Floats | list[int]) -> Readings:
        return Readings(self.ends[rows], self.glyphs[rows], self.suits[rows], self.on_right[rows])


class Reader:
    def __init__(self, folder: Path) -> None:
        self._network = open_network(folder / "reader.onnx")

    def read(self, patches: Sequence[Picture], ends: Floats, mirrored: bool = False) -> Readings:
        """Read at least one upright patch; `ends` is where each was cut."""
        batch = np.stack([patch[:, ::-1] for patch in patches] if mirrored else patches)
        glyphs, suits, on_right, nudge = self._network.run(None, {"patches": batch})
        if mirrored:
            on_right, nudge = 1 - on_right, nudge * (-1, 1)
        return Readings(ends + nudge @ index_axes(ends), glyphs, suits, on_right)

    def mirror_votes(self, patches: Sequence[Picture], ends: Floats) -> int:
        """How many more of the patches read only in a mirror than only as they are."""
        straight, mirrored = (self.read(patches, ends, way).confidence for way in (False, True))
        return int(np.trunc((mirrored - straight) / 0.75).sum())

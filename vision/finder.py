"""The first stage: where in a picture there may be corner indices."""

from pathlib import Path
from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.networks import open_network
from vision.patches import levelled

_STRIDE: Final = 16
_MOST_CELLS: Final = 2000


class Finder:
    """Finds indices that are 12 to 54 px long, after zooming."""

    def __init__(self, folder: Path) -> None:
        self._network = open_network(folder / "finder.onnx")

    def find(self, picture: Picture, zoom: float = 1.0, threshold: float = 0.12) -> tuple[Floats, Floats]:
        """The two ends of each index in the picture's own pixels, and its score. Best first."""
        size = np.array(picture.shape[1::-1])
        width, height = np.maximum(size * zoom, 1).round().astype(int).tolist()
        if zoom != 1:
            method = cv2.INTER_AREA if zoom <= 0.5 else cv2.INTER_LINEAR
            picture = cv2.resize(picture, (width, height), interpolation=method)
        padding = 0, -height % _STRIDE, 0, -width % _STRIDE
        padded = cv2.copyMakeBorder(levelled(picture), *padding, cv2.BORDER_REPLICATE)
        (cells,) = self._network.run(None, {"picture": padded[None]})
        cells = cells[:, cells[0] > threshold].T
        ends, scores = cells[:, 1:].reshape(-1, 2, 2) * (size / (width, height)) - 0.5, cells[:, 0]
        keep = distinct(ends, scores)
        return ends[keep], scores[keep]


def distinct(ends: Floats, scores: Floats) -> list[int]:
    """The best of each cluster of finds that mark the same index."""
    middles, lengths = ends.mean(1), np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    waiting = np.argsort(-scores)[:_MOST_CELLS]
    waiting = waiting[lengths[waiting] > 5]
    keep: list[int] = []
    while len(waiting):
        best = int(waiting[0])
        keep.append(best)
        apart = np.hypot(*(middles[waiting] - middles[best]).T)
        waiting = waiting[apart > 0.33 * np.minimum(lengths[waiting], lengths[best])]
    return keep

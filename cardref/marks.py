"""Draws on a picture which cards were found."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.sightings import Sighting

_GREEN, _AMBER, _BLACK = (110, 220, 60), (40, 190, 255), (0, 0, 0)


def outline(card: Sighting, zoom: float = 1.0, mirror_width: int | None = None) -> Floats:
    points: Floats = np.array([(point.real, point.imag) for point in card.outline]) * zoom
    if mirror_width is not None:
        points[:, 0] = mirror_width - points[:, 0]
    return points.round().astype(np.int32)


def mark(picture: Picture, cards: Iterable[Sighting], zoom: float = 1.0, turned_back: bool = False) -> None:
    """Outline and name each card. The picture may have been zoomed, or turned back from a mirror image."""
    for card in cards:
        corners = outline(card, zoom, picture.shape[1] if turned_back else None)
        colour, scale = _GREEN if card.confidence >= 0.9 else _AMBER, max(0.45, card.height * zoom / 190)
        weight = max(1, round(scale * 2.5))
        cv2.polylines(picture, [corners], True, colour, weight, cv2.LINE_AA)
        (width, height), _ = cv2.getTextSize(card.card, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
        x, y = (
            corners[corners[:, 1].argmin()]
            .clip((0, height + 8), np.array(picture.shape[1::-1]) - (width + 8, 0))
            .tolist()
        )
        cv2.rectangle(picture, (x, y - height - 8), (x + width + 8, y), colour, -1)
        cv2.putText(
            picture, card.card, (x + 4, y - 4), cv2.FONT_HERSHEY_SIMPLEX, scale, _BLACK, weight, cv2.LINE_AA
        )

"""The live picture, with the cards marked and the players' own cards hidden."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import cv2
import numpy as np

from cardref.marks import mark, outline
from vision.arrays import Picture
from vision.frames import Frame
from vision.sightings import Observation, Sighting

_LONGEST_SIDE: Final = 960


@dataclass(frozen=True)
class Preview:
    """It is drawn only if somebody is looking, and not by the referee's thread."""

    frame: Frame
    observation: Observation
    # The middle, the card height and the top card of each pile. None when there is no match, and no secret.
    piles: tuple[tuple[complex, float, str | None], ...] | None

    @cached_property
    def jpeg(self) -> bytes:
        zoom = min(1, _LONGEST_SIDE / max(self.frame.size))
        width, height = (max(2, round(side * zoom / 2) * 2) for side in self.frame.size)
        picture, cards = self.frame.resized(width, height), self.observation.cards
        if self.piles is not None:
            self._hide_hands(picture)
            tops = {top for _, _, top in self.piles}
            cards = tuple(card for card in cards if card.card in tops and self._on_pile(card))
        if self.observation.mirrored:
            picture = cv2.flip(picture, 1)
        mark(picture, cards, zoom, self.observation.mirrored)
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()

    def _on_pile(self, card: Sighting) -> bool:
        return any(abs(card.centre - centre) < 0.65 * height for centre, height, _ in self.piles or ())

    def _hide_hands(self, picture: Picture) -> None:
        """Blur whatever moves, and every card that shows its face, except at the piles."""
        size = picture.shape[1::-1]
        hidden = cv2.dilate((self.observation.cover > 0) * np.uint8(255), np.ones((5, 5), np.uint8))
        to_grid = hidden.shape[1] / self.frame.size[0]
        hidden = cv2.morphologyEx(hidden, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
        for card in self.observation.cards:
            if not self._on_pile(card):
                corners = outline(card, to_grid)
                cv2.fillConvexPoly(hidden, corners, 255)
                cv2.polylines(hidden, [corners], True, 255, 9)
        # A hand that is nearly still has holes.
        cv2.drawContours(
            hidden, cv2.findContours(hidden, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 255, -1
        )
        for centre, height, _ in self.piles or ():
            middle = round(centre.real * to_grid), round(centre.imag * to_grid)
            cv2.circle(hidden, middle, round(height * 0.85 * to_grid), 0, -1)
        blurred = cv2.blur(cv2.resize(picture, hidden.shape[::-1], interpolation=cv2.INTER_AREA), (7, 7))
        share = cv2.resize(cv2.blur(hidden, (3, 3)).astype(np.float32) / 255, size)
        picture[:] = cv2.blendLinear(cv2.resize(blurred, size), picture, share, 1 - share)

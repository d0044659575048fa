"""The live picture, with the cards marked and the players' own cards hidden."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import cv2
import numpy as np

from cardref.marks import mark, outline
from referee.watchers.watcher import Spot
from vision.arrays import Mask, Picture
from vision.frames import Frame
from vision.sightings import Observation, Sighting

_LONGEST_SIDE: Final = 960
_REACH: Final = 0.75  # of a public place, in card heights: a little beyond the card's corners


@dataclass(frozen=True)
class Preview:
    """It is drawn only if somebody is looking, and not by the referee's thread."""

    frame: Frame
    observation: Observation
    spots: tuple[Spot, ...] | None  # the public places; None when nothing is secret

    @cached_property
    def jpeg(self) -> bytes:
        zoom = min(1, _LONGEST_SIDE / max(self.frame.size))
        width, height = (max(2, round(side * zoom / 2) * 2) for side in self.frame.size)
        picture, cards = self.frame.resized(width, height), self.observation.cards
        if self.spots is not None:
            picture = _blurred(picture, self._secret())
            tops = {card for spot in self.spots for card in spot.cards}
            cards = tuple(c for c in cards if c.whole and c.card in tops and self._is_public(c))
        if self.observation.mirrored:
            picture = cv2.flip(picture, 1)
        mark(picture, cards, zoom, self.observation.mirrored)
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()

    def _is_public(self, card: Sighting) -> bool:
        return any(abs(card.centre - spot.centre) < 0.65 * spot.height for spot in self.spots or ())

    def _secret(self) -> Mask:
        """Outside the public places: whatever moves, is as white as a card, or was read as one."""
        seen = self.observation
        suspect = seen.cover > 0 if seen.paper is None else (seen.cover > 0) | (seen.paper > 0)
        hidden: Mask = cv2.dilate(suspect * np.uint8(255), np.ones((5, 5), np.uint8)).astype(np.uint8)
        to_grid = hidden.shape[1] / self.frame.size[0]
        cv2.morphologyEx(hidden, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8), hidden)
        held = [outline(card, to_grid) for card in seen.cards if not self._is_public(card)]
        cv2.polylines(hidden, held, True, 255, 9)
        # A hand that is nearly still has holes, and so has a court card.
        cv2.drawContours(
            hidden, cv2.findContours(hidden, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 255, -1
        )
        for spot in self.spots or ():
            middle = round(spot.centre.real * to_grid), round(spot.centre.imag * to_grid)
            cv2.circle(hidden, middle, round(spot.height * _REACH * to_grid), 0, -1)
        for corners in held:  # one may be held close to a pile
            cv2.fillConvexPoly(hidden, corners, 255)
        return hidden


def _blurred(picture: Picture, where: Mask) -> Picture:
    size = picture.shape[1::-1]
    small = cv2.blur(cv2.resize(picture, where.shape[::-1], interpolation=cv2.INTER_AREA), (7, 7))
    share = cv2.resize(cv2.blur(where, (3, 3)).astype(np.float32) / 255, size)
    return cv2.blendLinear(cv2.resize(small, size), picture, share, 1 - share)

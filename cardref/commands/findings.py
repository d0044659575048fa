"""The cards in one photo, or at one moment of a video, and the ways of reporting them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Final

import cv2

from cardref.commands.progress import played_through
from cardref.errors import InputError
from cardref.marks import mark, outline
from cardref.terminal import printable
from vision.arrays import Picture
from vision.detector import ACCEPTED, Detector
from vision.lettering import JOKER, JOKER_HINT
from vision.observer import Observer
from vision.photos import load_photo
from vision.sightings import Sighting
from vision.videos import Video

# In a video a card is on the table once it has lain still, and until it has been out of sight, this long.
_STILL_S: Final = 0.2
_GONE_S: Final = 0.5


@dataclass(frozen=True, slots=True)
class Finding:
    path: Path
    picture: Picture
    cards: Sequence[Sighting]
    joker: bool
    t: float | None = None

    def json(self) -> str:
        cards = [
            {"card": c.card, "confidence": round(c.confidence, 3), "box": self._box(c)} for c in self.cards
        ]
        moment = {} if self.t is None else {"t": round(self.t, 2)}
        hint = {"hint": JOKER_HINT} if self.joker else {}
        return json.dumps({"image": str(self.path), **moment, "cards": cards, **hint})

    def line(self) -> str:
        moment = "" if self.t is None else f" at {self.t:.2f} s"
        cards = " ".join(card.card for card in self.cards) or "no cards"
        return printable(f"{self.path}{moment}: {cards}" + f" ({JOKER_HINT})" * self.joker)

    def draw(self, folder: Path) -> None:
        """Save the picture with its cards marked. No file is overwritten, least of all the photo."""
        mark(self.picture, self.cards)
        stem = self.path.stem + ("" if self.t is None else f"-{self.t:07.2f}")
        targets = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            target = next(target for target in targets if not target.exists())
            target.write_bytes(cv2.imencode(".jpg", self.picture)[1].tobytes())
        except OSError as error:
            raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None

    def _box(self, card: Sighting) -> list[int]:
        corners = outline(card).clip(0, self.picture.shape[1::-1])
        return [*corners.min(0).tolist(), *corners.max(0).tolist()]


def findings(path: Path, detector: Detector) -> Iterator[Finding]:
    """One for a photo. For a video, one whenever the cards on the table change."""
    photo = load_photo(path)
    if photo is not None:
        found = detector.cards_and_jokers(photo)
        cards = [card for card in found if card.card != JOKER]
        yield Finding(path, photo, cards, joker=len(cards) < len(found))
        return
    lying: dict[tuple[str, int], tuple[float, Sighting]] = {}
    reported = None
    for frame, observation in Observer(detector).observe_each(played_through(Video(path), "Reading")):
        copies: Counter[str] = Counter()
        for card in observation.cards:
            key = card.card, copies[card.card]
            if card.confidence >= ACCEPTED and (key in lying or frame.t - card.still_since >= _STILL_S):
                copies[card.card] += 1
                lying[key] = frame.t, card
        lying = {key: (t, card) for key, (t, card) in lying.items() if frame.t - t < _GONE_S}
        if set(lying) != reported:
            reported = set(lying)
            cards = [card for _, card in lying.values()]
            yield Finding(path, frame.resized(*frame.size), cards, observation.joker, frame.t)

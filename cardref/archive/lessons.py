"""Training data from recorded matches: a picture of each card that was played, named as the match names it.

The labels are the model's own, with people's corrections. So only a card that was legal and clearly read, or
that people have settled, is taught; every other index in its picture is painted over.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import cv2
import numpy as np
import yaml

from cardref.archive.archive import Archive
from cardref.archive.lines import Line
from cardref.archive.sightings import with_sightings
from referee.sheet import ADDED, SAME_MOMENT_S
from vision.arrays import Floats, Picture
from vision.frames import Frame
from vision.labelled.synthetic import SHEET, sheet_of
from vision.lettering import CARDS
from vision.sightings import Index, Observation, Sighting
from vision.workfolder import write_whole

_AFTER_S: Final = (0.1, 1.5)  # when a card is pictured, from its call
_CLEAR: Final = 0.9
_REACH: Final = 1.0  # of a picture from the card's middle, in card heights
_SHORTEST_INDEX: Final = 12  # px


@dataclass(frozen=True, slots=True)
class _Card:
    t: float
    read_as: str
    name: str
    settled: bool


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    picture: Picture
    labels: str


def lessons(archive: Archive, match_id: str) -> Iterator[Lesson]:
    shown = [each.line for each in archive.shown(match_id) if not each.line.corrected]
    cards = [card for line in archive.revision(match_id).lines for card in _teachable(line, shown)]
    for frame, seen in with_sightings(archive.footage(match_id).frames(), archive.log(match_id)):
        for card in [card for card in cards if _AFTER_S[0] <= frame.t - card.t <= _AFTER_S[1]]:
            if seen and (sighting := _sighting(card, seen, frame.size[0] / seen.size[0])):
                cards.remove(card)
                name = f"{match_id}-{round(card.t * 1000):08}-{card.name}"
                yield Lesson(name, *_cut_out(frame, seen, sighting, card.name))


def write_lessons(folder: Path, every: Iterable[Lesson]) -> int:
    """As a YOLO data set, with every tenth picture for validation. Returns how many there are."""
    count = 0
    for count, lesson in enumerate(every, 1):
        split = "val" if count % 10 == 2 else "train"
        write_whole(folder / f"labels/{split}/{lesson.name}.txt", lesson.labels.encode())
        jpeg = cv2.imencode(".jpg", lesson.picture)[1].tobytes()
        write_whole(folder / f"images/{split}/{lesson.name}.jpg", jpeg)
    if count:
        config = {"train": "images/train", "val": "images/val", "names": dict(enumerate(CARDS))}
        write_whole(folder / "data.yaml", yaml.safe_dump(config, sort_keys=False).encode())
        write_whole(folder / SHEET, sheet_of(folder))
    return count


def _teachable(line: Line, shown: Sequence[Line]) -> Iterator[_Card]:
    if line.place == ADDED or not (line.corrected or line.verdict == "legal"):
        return
    names = read = str(line.move.get("cards", "")).split()
    if line.corrected:
        earlier = [s for s in shown if s.place == line.place and abs(s.t - line.t) < SAME_MOMENT_S]
        read = str(earlier[-1].move.get("cards", "")).split() if earlier else []
    pairs = [(name, name) for name in names if name in read]
    wrong, right = [card for card in read if card not in names], [name for name in names if name not in read]
    if len(wrong) == len(right) == 1:  # with more, there is no telling which became which
        pairs.append((wrong[0], right[0]))
    yield from (_Card(line.t, read_as, name, line.corrected) for read_as, name in pairs if name in CARDS)


def _sighting(card: _Card, seen: Observation, zoom: float) -> Sighting | None:
    """The card that was laid, unless another is read the same."""
    alike = [sighting for sighting in seen.cards if sighting.card == card.read_as]
    if len(alike) != 1 or not alike[0].whole or (alike[0].confidence < _CLEAR and not card.settled):
        return None
    legible = all(abs(index.down) * zoom >= _SHORTEST_INDEX for index in alike[0].indices)
    return alike[0] if legible and seen.t - alike[0].still_since > 0.05 else None


def _cut_out(frame: Frame, seen: Observation, card: Sighting, name: str) -> tuple[Picture, str]:
    zoom = frame.size[0] / seen.size[0]
    middle, reach = card.centre * zoom, card.height * zoom * _REACH
    low, high = middle - reach * (1 + 1j), middle + reach * (1 + 1j)
    picture, corner = frame.crop((round(low.real), round(low.imag), round(high.real), round(high.imag)))
    others = np.zeros(picture.shape[:2], np.uint8)
    for each in (*seen.cards, card):  # its own indices last, so that they stay whole
        for index in each.indices:
            outline = (_outline(index) * zoom - corner).round().astype(np.int32)
            cv2.fillConvexPoly(others, outline, int(each is not card))
    picture[others > 0] = 128
    labels = ""
    for index in card.indices:
        points = ((_outline(index) * zoom - corner + 0.5) / picture.shape[1::-1]).clip(0, 1)
        if seen.mirrored:
            points[:, 0] = 1 - points[:, 0]
        box = (*(points.min(0) + points.max(0)) / 2, *np.ptp(points, axis=0))
        labels += f"{CARDS.index(name)} {' '.join(f'{value:.5f}' for value in box)}\n"
    return cv2.flip(picture, 1) if seen.mirrored else picture, labels


def _outline(index: Index) -> Floats:
    corners = [
        index.middle + index.down * at for at in (0.58 + 0.35j, 0.58 - 0.35j, -0.58 - 0.35j, -0.58 + 0.35j)
    ]
    return np.array([(point.real, point.imag) for point in corners])

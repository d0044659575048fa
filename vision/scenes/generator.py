"""Small labelled scenes of cards in heaps, piles and fans, made on the fly for training."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Protocol

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.scenes.art import Art, load_sprite
from vision.scenes.backdrops import Backdrops
from vision.scenes.faces import ENDS, RANK_POINTS, SUIT_POINTS, Face, Printer
from vision.scenes.lens import HARSH_SHARE, glared, photograph
from vision.scenes.sprites import Sprite, rotation

_FACES_KEPT = 400


@dataclass(frozen=True, slots=True)
class Scene:
    """A picture and, in parallel arrays, every index of which anything shows."""

    picture: Picture
    ends: Floats
    glyphs: Floats
    suits: Floats
    on_right: Floats
    # 1 for a whole index, falling to 0 when so much is hidden that it might be another: half an 8 is a 3.
    legible: Floats
    cards: list[str]
    points: Floats  # spread over the rank and the suit


class SceneSource(Protocol):
    def scene(self, side: int, shortest: float, longest: float) -> Scene:
        """A square scene whose indices are about equally long, somewhere between the two lengths."""


@dataclass(frozen=True, slots=True)
class Pose:
    """Where a card lies on the table, before the camera's tilt."""

    face: Face
    angle: float
    pivot: Floats  # a point of the face...
    at: Floats  # ...and where it lies, in index lengths from the middle of the scene
    zoom: float = 1.0


class SceneGenerator:
    def __init__(self, art: Art, seed: int) -> None:
        self._rng = Random(seed)
        self._printer = Printer(art)
        self._backdrops = Backdrops(art, self._rng)
        self._hands = [Sprite(load_sprite(path)) for path in art.hands]
        self._faces: list[Face] = []
        self._harsh_share = HARSH_SHARE

    def restart(self, seed: int | str, harsh_share: float = HARSH_SHARE) -> None:
        """From here on, scenes do not depend on those drawn before. Cheaper than a new generator."""
        self._rng.seed(seed)
        self._harsh_share = harsh_share
        self._faces = []

    def scene(self, side: int, shortest: float, longest: float) -> Scene:
        rng = self._rng
        length = shortest * (longest / shortest) ** rng.random()
        if rng.random() < 0.07:  # a photo is searched at every scale, so ornament is also seen magnified
            length = longest * rng.uniform(1.5, 4)
        return self._draw(side, length, min(length, longest))

    def _face(self) -> Face:
        self._faces = self._faces or [self._printer.face(self._rng) for _ in range(_FACES_KEPT)]
        return self._rng.choice(self._faces)

    def _draw(self, side: int, length: float, blur_length: float) -> Scene:
        rng = self._rng
        if self._faces and rng.random() < 0.25:
            self._faces[rng.randrange(_FACES_KEPT)] = self._printer.face(rng)
        picture = self._backdrops.draw(side, rng)
        owner = np.full((side, side), -1, np.int8)
        axis = rotation(rng.uniform(0, math.pi))
        squash = rng.uniform(max(0.5, min(1, 11 / length)), 1) if rng.random() < 0.5 else 1
        tilt = axis @ np.diag([1, squash]) @ axis.T * length
        paper, shadow = rng.uniform(0.75, 1), rng.uniform(0.05, 0.9)
        indices, labels, cards = [np.zeros((0, SUIT_POINTS.stop, 2))], [], []
        for number, pose in enumerate(self._deal(side / length / 2)):
            face = pose.face
            linear = tilt @ rotation(pose.angle) * (pose.zoom * rng.uniform(0.94, 1.06) / face.index_length)
            offset = side / 2 + tilt @ pose.at - linear @ pose.pivot
            _claim(
                owner, face.sprite.draw(picture, linear, offset, paper * rng.uniform(0.93, 1), shadow), number
            )
            cards.append(face.card)
            indices.append(face.indices @ linear.T + offset)
            labels += [(number, face.glyph, face.suit, corner >= 2) for corner in range(len(face.indices))]
        points, table = np.concatenate(indices), np.array(labels, int).reshape(-1, 4)
        if rng.random() < 0.35:
            self._reach_in(picture, owner, length, points[:, ENDS].mean(1))
        # The rim stands for everything outside the picture.
        x, y = (points.round().astype(int) + 1).clip(0, side + 1).transpose(2, 0, 1)
        shows = np.pad(owner, 1, constant_values=-1)[y, x] == table[:, :1]
        rank, suit = shows[:, RANK_POINTS].mean(1), shows[:, SUIT_POINTS].mean(1)
        legible = ((rank - 0.5) / 0.27).clip(0, 1) * ((suit - 0.28) / 0.27).clip(0, 1)
        keep = rank + suit > 0.5
        numbers, glyphs, suits, on_right = table[keep].T
        ends = points[keep, ENDS].astype(np.float32)
        if len(ends) and rng.random() < 0.15:
            picture = glared(picture, ends[rng.randrange(len(ends))].mean(0), length, rng)
        picture = photograph(picture, blur_length, rng, self._harsh_share)
        names = [cards[number] for number in numbers]
        return Scene(picture, ends, glyphs, suits, on_right, legible[keep], names, points[keep])

    def _deal(self, reach: float) -> Iterator[Pose]:
        """Cards for a scene that extends so many index lengths each way from its middle."""
        rng = self._rng
        for _ in range(rng.randint(1, 2 + int(reach / 2))):
            layout = rng.choice([self._single, self._single, self._fan, self._pile, self._half_hidden])
            yield from layout(rng.uniform(0, math.tau), self._somewhere(reach * 0.8))

    def _somewhere(self, reach: float) -> Floats:
        return np.array([self._rng.uniform(-reach, reach), self._rng.uniform(-reach, reach)])

    def _by_corner(self, angle: float, at: Floats) -> Pose:
        face = self._face()
        pivot = face.indices[0, ENDS].mean(0) if len(face.indices) else face.sprite.size * (0.1, 0.14)
        return Pose(face, angle, pivot, at)

    def _single(self, angle: float, at: Floats) -> Iterator[Pose]:
        pose = self._by_corner(angle, at)
        if self._rng.random() < 0.25:  # show the middle of the card, whose pips and ornament are no index
            pose = Pose(pose.face, angle, pose.face.sprite.size / 2, at)
        elif len(pose.face.indices) == 4 and self._rng.random() < 0.6:
            pose = Pose(pose.face, angle, pose.face.indices[2, ENDS].mean(0), at)
        yield pose

    def _fan(self, angle: float, at: Floats) -> Iterator[Pose]:
        rng = self._rng
        column, curve, count = rng.random() < 0.2, rng.uniform(0, 0.22), rng.randint(3, 7)
        step = np.array([0, 1.3]) if column else np.array([rng.uniform(0.5, 0.95), 0])
        at = at - rotation(angle) @ step * count / 3
        for _ in range(count):
            yield self._by_corner(angle, at)
            angle += rng.gauss(0 if column else curve, 0.05)
            at = at + rotation(angle) @ step * rng.uniform(0.75, 1.3) + self._somewhere(0.12)

    def _pile(self, angle: float, at: Floats) -> Iterator[Pose]:
        untidy = self._rng.uniform(0.3, 1.3)
        for _ in range(self._rng.randint(2, 5)):
            yield self._by_corner(angle + self._rng.gauss(0, 0.3 * untidy), at + self._somewhere(untidy))

    def _half_hidden(self, angle: float, at: Floats) -> Iterator[Pose]:
        """The edge of one card runs through the index of another, most often along it."""
        rng = self._rng
        yield self._by_corner(angle, at)
        face = self._face()
        turn = rng.choice([0, math.pi, math.pi, rng.uniform(0, math.tau)]) + rng.gauss(0, 0.2)
        edge = face.sprite.size * (0, rng.uniform(0.2, 0.8))
        yield Pose(face, angle + turn, edge, at + self._somewhere(0.13))

    def _reach_in(self, picture: Picture, owner: Mask, length: float, middles: Floats) -> None:
        """A hand, whose fingertip is often on one of the indices."""
        rng = self._rng
        hand = rng.choice(self._hands) if self._hands and rng.random() < 0.7 else _fingers(rng)
        linear = rotation(rng.uniform(0, math.tau)) * length * rng.uniform(8, 13) / hand.size[1]
        in_view = middles[((middles > 0) & (middles < len(picture))).all(1)]
        if len(in_view) and rng.random() < 0.5:
            offset = rng.choice(in_view.tolist()) + self._somewhere(0.45 * length) - linear @ hand.tip
        else:
            offset = (self._somewhere(0.4) + 0.5) * len(picture) - linear @ (hand.size * (0.5, 0.1))
        _claim(owner, hand.draw(picture, linear, offset, rng.uniform(0.4, 1.1), 0.6), -1)


def _claim(owner: Mask, drawn: tuple[tuple[slice, slice], Mask] | None, number: int) -> None:
    if drawn:
        region, opacity = drawn
        owner[region][opacity > 127] = number


def _fingers(rng: Random) -> Sprite:
    sprite = np.zeros((160, 80, 4), np.uint8)
    skin = np.array([rng.uniform(105, 165), rng.uniform(145, 180), 220])
    for finger in range(rng.randint(1, 4)):
        tip = 14 + 17 * finger + rng.randint(-4, 4), rng.randint(9, 30)
        for width, shade in ((14, 0.75), (10, 0.9), (5, 1.0)):
            cv2.line(sprite, tip, (22 + 12 * finger, 150), (*(skin * shade), 255), width)
    return Sprite(sprite)

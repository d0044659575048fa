"""Rendered pictures of known cards on a table, for tests and benchmarks."""

import math
from collections.abc import Mapping, Sequence
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detector import Detector
from vision.evaluation.scores import Outcome
from vision.lettering import RANKS, SUITS
from vision.scenes.art import Art, Deck, load_sprite
from vision.scenes.lens import photograph
from vision.scenes.sprites import Sprite, rotation

BY_SUIT = [[rank + suit for rank in RANKS] for suit in SUITS]
_TEXTURES = [path for path in Art.gather().textures if not path.name.startswith("clutter")]


def sprites(deck: Deck) -> dict[str, Sprite]:
    return {card: Sprite.card(face) for card, face in deck.faces.items()}


def _table(width: int, height: int, rng: Random) -> Picture:
    return cv2.convertScaleAbs(
        cv2.resize(load_sprite(rng.choice(_TEXTURES))[..., :3], (width, height)), alpha=0.8
    )


def lay(table: Picture, card: Sprite, middle: Floats, height: float, angle: float) -> None:
    linear = rotation(angle) * height / card.size[1]
    card.draw(table, linear, middle - linear @ card.size / 2, 0.93, 0.5)


def layout(
    cards: Mapping[str, Sprite],
    rows: Sequence[Sequence[str]],
    rng: Random,
    height: int = 200,
    pitch: float = 0.76,
) -> Picture:
    """Rows as a person lays them, a little untidy, in a phone's photo from not quite above."""
    step = np.array([pitch, 1.12]) * height
    width, depth = (step * (max(map(len, rows)), len(rows)) + height).astype(int).tolist()
    table = _table(width, depth, rng)
    for y, row in enumerate(rows):
        for x, card in enumerate(row):
            slip = np.array([rng.gauss(0, 0.035), rng.gauss(0, 0.02)])
            middle = (np.array([x, y]) + 0.5 + slip) * step + height / 2
            lay(table, cards[card], middle, height, rng.gauss(0, 0.035))
    frame = np.array([(0, 0), (width, 0), (width, depth), (0, depth)], np.float32)
    seen = frame + np.array([[rng.uniform(-0.25, 0.25) * height for _ in "xy"] for _ in frame], np.float32)
    view = cv2.getPerspectiveTransform(frame, seen)
    photo = cv2.warpPerspective(table, view, (width, depth), borderMode=cv2.BORDER_REPLICATE)
    light = np.linspace(rng.uniform(0.7, 1), rng.uniform(0.7, 1), width)[:, None] * (0.85, 0.95, 1)
    grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(photo.shape, np.float32) * 3
    return cv2.convertScaleAbs(cv2.GaussianBlur(photo, (0, 0), 0.7) * light + grain)


def new_scenes(cards: Mapping[str, Sprite], rng: Random) -> list[tuple[Picture, frozenset[str]]]:
    """The whole deck in four scenes of all thirteen ranks, at any angle, through the training lens."""
    suits, side, scenes = {rank: rng.sample(SUITS, 4) for rank in RANKS}, 760, []
    for number in range(4):
        names = [rank + suits[rank][number] for rank in RANKS]
        table, height = _table(side, side, rng), rng.uniform(140, 165)
        for name, cell in zip(names, rng.sample(range(16), len(names)), strict=True):
            lay(
                table,
                cards[name],
                (np.array(divmod(cell, 4)) + 0.5) * side / 4,
                height,
                rng.uniform(0, math.tau),
            )
        scenes.append((photograph(table, height * 0.17, rng, harsh_share=0), frozenset(names)))
    return scenes


def deal(detector: Detector, cards: Mapping[str, Sprite], rng: Random) -> list[Outcome]:
    """How the detector does on the whole deck, in new scenes."""
    scenes = new_scenes(cards, rng)
    return [Outcome.of((c.card for c in detector.cards(scene)), truth) for scene, truth in scenes]

"""Small pieces of a user's photos, with their indices named, and training scenes made from them."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict

from vision.adapting.survey import Survey
from vision.arrays import Floats, Picture
from vision.lettering import GLYPHS, LETTERINGS, RANKS, SUITS
from vision.scenes.generator import Scene
from vision.scenes.lens import photograph
from vision.scenes.sprites import Sprite, rotation

_SIDE: Final = 320
_INDEX_PX: Final = 44
Point = tuple[float, float]


class Corner(BaseModel):
    card: str
    glyph: int
    on_right: bool
    ends: tuple[Point, Point]


class Tile(BaseModel):
    """The surroundings of one index, which is the first of the corners; or a piece of table with none."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    jpeg: bytes  # thousands of tiles must fit in memory
    index_length: float
    corners: list[Corner]
    hard: bool = False  # the detector could not read it


def cut_tiles(found: Survey, names: Mapping[int, str]) -> list[Tile]:
    """A tile for each named find. Whatever else looks like an index is painted out, as it has no label."""
    photo = _without_strays(found, list(names))
    glyphs = _glyphs(found, names)
    return [_tile(found, photo, find, names, glyphs) for find in names]


def empty_tiles(found: Survey) -> list[Tile]:
    """From a photo without cards: what was most like an index."""
    return [_tile(found, found.photo, find, {}, {}) for find in np.argsort(-found.scores)[:4].tolist()]


def _without_strays(found: Survey, named: list[int]) -> Picture:
    ends, (height, width) = found.readings.ends, found.photo.shape[:2]
    painted, spared = found.photo.copy(), np.zeros((height, width), np.uint8)
    for find in named:
        _stroke(spared, ends[find], [1], 1.1)
    for find in np.flatnonzero((found.scores > 0.5) | (found.readings.confidence > 0.5)).tolist():
        x, y = np.linspace(ends[find, 0], ends[find, 1], 30).clip(0, (width - 1, height - 1)).astype(int).T
        if not spared[y[15], x[15]]:
            _stroke(painted, ends[find], np.percentile(found.photo[y, x], 85, axis=0).tolist(), 0.55)
    return cv2.copyTo(found.photo, spared, painted)


def _stroke(picture: Picture, ends: Floats, colour: Sequence[float], width: float) -> None:
    """Over an index. The width is in index lengths."""
    top, bottom = (ends * 0.85 + ends[::-1] * 0.15).round().astype(int).tolist()
    cv2.line(picture, top, bottom, colour, max(1, round(math.dist(*ends) * width)))


def _glyphs(found: Survey, names: Mapping[int, str]) -> dict[int, int]:
    """The reader names glyphs, not ranks. A strange one is taught as that of the closest country's deck."""
    columns = np.array([[GLYPHS.index(glyph) for glyph in glyphs] for glyphs in LETTERINGS.values()])
    options = columns[:, [RANKS.index(card[:-1]) for card in names.values()]]
    chances = found.readings.glyphs[list(names), options]
    # Without a Dutch jack or king beside it, a queen taught as V would be read as a French jack.
    dutch = list(LETTERINGS).index("dutch")
    if chances[dutch, [card[0] in "JK" for card in names.values()]].max(initial=0) < 0.9:
        chances[dutch] = -1
    countries = np.where(chances.max(0) > 0.9, chances.argmax(0), chances.sum(1).argmax())
    return dict(zip(names, options[countries, range(len(names))].tolist(), strict=True))


def _tile(
    found: Survey, photo: Picture, find: int, names: Mapping[int, str], glyphs: Mapping[int, int]
) -> Tile:
    readings, length = found.readings, abs(found.downs[find])
    zoom = min(1, _INDEX_PX / length)
    middle, reach = readings.ends[find].mean(0), _SIDE / zoom / 2
    low = np.maximum(middle - reach, 0).astype(int)
    piece = photo[low[1] : math.ceil(middle[1] + reach), low[0] : math.ceil(middle[0] + reach)]
    piece = cv2.resize(piece, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    ends = (readings.ends - low + 0.5) * zoom - 0.5
    corners = [
        Corner(card=names[n], glyph=glyphs[n], on_right=readings.on_right[n] > 0.5, ends=ends[n].tolist())
        for n in sorted(names, key=lambda n: n != find)
        if np.abs(readings.ends[n] - middle).max(1).min() < reach
    ]
    card = names.get(find)
    hard = card is None or found.cards[find, RANKS.index(card[:-1]), SUITS.index(card[-1])] < 0.9
    jpeg = cv2.imencode(".jpg", piece)[1].tobytes()
    return Tile(jpeg=jpeg, index_length=length * zoom, corners=corners, hard=hard)


class TileScenes:
    """The tiles turned, tilted, scaled and photographed again."""

    def __init__(self, tiles: Sequence[Tile], seed: int) -> None:
        self._rng = Random(seed)
        self._tiles, self._hard = tiles, [tile for tile in tiles if tile.hard]
        # Most is learnt from these, but a handful among thousands are oddities, not the deck's way.
        self._hard_share = min(0.5, 6 * len(self._hard) / len(tiles))

    def scene(self, side: int, shortest: float, longest: float) -> Scene:
        rng = self._rng
        tile = rng.choice(self._hard if rng.random() < self._hard_share else self._tiles)
        piece = np.asarray(cv2.imdecode(np.frombuffer(tile.jpeg, np.uint8), cv2.IMREAD_COLOR))
        sprite = Sprite(cv2.cvtColor(piece, cv2.COLOR_BGR2BGRA))
        ends = np.array([corner.ends for corner in tile.corners]).reshape(-1, 2, 2)
        length = shortest * (longest / shortest) ** rng.random()
        squash = rng.uniform(max(0.65, min(1, 13 / length)), 1) if rng.random() < 0.5 else 1
        linear = (
            rotation(rng.uniform(0, math.tau)) @ np.diag([1, squash]) @ rotation(rng.uniform(0, math.tau))
        )
        linear *= length / tile.index_length
        at = np.array([rng.uniform(0.25, 0.75), rng.uniform(0.25, 0.75)]) * side
        offset = at - linear @ (ends[0].mean(0) if len(ends) else sprite.size / 2)
        picture = np.full((side, side, 3), rng.randint(20, 160), np.uint8)
        sprite.draw(picture, linear, offset)
        placed = ends @ linear.T + offset
        # How far inside both the tile and the scene each index is, in its own lengths.
        inside = np.minimum(
            np.minimum(ends, sprite.size - ends).min((1, 2)) / tile.index_length,
            np.minimum(placed, side - placed).min((1, 2)) / length,
        )
        keep = inside > -0.5
        corners = [corner for corner, kept in zip(tile.corners, keep, strict=True) if kept]
        # A photo that was already soft must not be blurred as if it were sharp.
        sharpness = length * min(1, tile.index_length / _INDEX_PX)
        return Scene(
            photograph(picture, sharpness, rng) if rng.random() < 0.85 else picture,
            placed[keep].astype(np.float32),
            np.array([corner.glyph for corner in corners], int),
            np.array([SUITS.index(corner.card[-1]) for corner in corners], int),
            np.array([corner.on_right for corner in corners], int),
            (inside[keep] / 0.2 + 1).clip(0, 1),
            [corner.card for corner in corners],
            placed[keep],
        )

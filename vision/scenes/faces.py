"""Card faces whose corner indices are known exactly: invented ones, and the art's own."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.lettering import GLYPHS, JOKER, LETTERINGS, RANKS, SUITS
from vision.scenes.art import Art
from vision.scenes.pips import pip_places
from vision.scenes.sprites import Sprite
from vision.scenes.stencils import Box, Stencils, cut_index

Colour = tuple[float, float, float]
_HEIGHT = 300
_GRID = np.stack(np.meshgrid(np.linspace(0.07, 0.93, 5), np.linspace(0.07, 0.93, 4)), -1).reshape(-1, 2)
# The points kept for each index: its two ends, then a grid over the rank and one over the suit.
ENDS, RANK_POINTS, SUIT_POINTS = slice(0, 2), slice(2, 22), slice(22, 42)


@dataclass(frozen=True, slots=True)
class Face:
    sprite: Sprite
    glyph: int = -1
    suit: int = -1
    # By corner: top left, bottom right, and with four indices top right and bottom left.
    indices: Floats = field(default_factory=lambda: np.zeros((0, SUIT_POINTS.stop, 2)))
    card: str = ""  # which the glyph alone does not tell: V is a jack or a queen

    @property
    def index_length(self) -> float:
        """For a card with no index, what it would be."""
        if not len(self.indices):
            return float(self.sprite.size[1] * 0.19)
        return float(self.indices[0, 1, 1] - self.indices[0, 0, 1])


def _face(picture: Picture, glyph: str, card: str, rank_box: Box, suit_box: Box, four: bool) -> Face:
    size = np.array(picture.shape[1::-1])
    middle = (rank_box[0] + rank_box[2]) / 2
    grids = [box[:2] + _GRID * (box[2:] - box[:2]) for box in np.array([rank_box, suit_box])]
    left = np.vstack([[(middle, rank_box[1]), (middle, suit_box[3])], *grids]) - 0.5
    tops = [left, left + np.array([size[0] - 2 * middle, 0])] if four else [left]
    corners = np.array([points for top in tops for points in (top, size - 1 - top)])
    return Face(
        Sprite.card(picture),
        GLYPHS.index(glyph),
        0 if card == JOKER else SUITS.index(card[-1]),
        corners,
        card,
    )


def _stamp(picture: Picture, mask: Mask, box: Box, colour: Colour) -> None:
    left, top, right, bottom = (round(edge) for edge in box)
    region = picture[top:bottom, left:right]
    cover = cv2.resize(mask, region.shape[1::-1], interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
    region[:] = region + (np.array(colour, np.float32) - region) * cover


def _ink(suit: str, rng: Random) -> Colour:
    between = rng.uniform
    if suit in "DC" and rng.random() < 0.04:  # a four-colour deck
        blue = between(160, 230), between(50, 120), between(0, 40)
        return blue if suit == "D" else (between(0, 70), between(110, 170), between(0, 40))
    if suit in "HD":
        return between(0, 80), between(0, 70), between(150, 250)
    grey = between(0, 55)
    return grey + between(0, 18), grey, grey + between(0, 6)


class Printer:
    """Prints cards, nearly every one from a deck that never existed."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self.stencils = Stencils(art)
        self._backs = [deck.back for deck in art.decks if deck.back is not None]

    def face(self, rng: Random) -> Face:
        kind = rng.random()
        if kind < 0.07:
            return self._back(rng)
        if kind < 0.09:
            return self._joker(rng)
        # Letters have several forms each, so they are printed more often than numbers.
        rank = rng.choices(range(len(RANKS)), [2.2 if name.isalpha() else 1 for name in RANKS])[0]
        suit = rng.choice(SUITS)
        if kind < 0.31 and (own := self._from_deck(rank, suit, rng)):
            return own
        lettering = RANKS if rng.random() < 0.35 else rng.choice(list(LETTERINGS.values()))
        return self.invent(RANKS[rank] + suit, lettering[rank], rng, own_pips=rng.random() < 0.45)

    def _from_deck(self, rank: int, suit: str, rng: Random) -> Face | None:
        deck = rng.choice(self._art.decks)
        picture, glyph = deck.faces[RANKS[rank] + suit], deck.lettering[rank]
        # A J or a Q may run into its pip. A deck has all its indices in one place, so the nine tells where.
        index = cut_index(picture, glyph) or cut_index(deck.faces["9" + suit], "9")
        if index is None:
            return None
        return _face(
            picture, glyph, RANKS[rank] + suit, index[0].box, index[1].box, four="4corner" in deck.name
        )

    def invent(self, card: str, glyph: str, rng: Random, own_pips: bool = False) -> Face:
        """The middle is from one of the art's decks, unless a number card is to have its `own_pips`."""
        between, suit = rng.uniform, card[-1]
        width = int(_HEIGHT * between(0.62, 0.74))
        colour, jumbo, four = _ink(suit, rng), rng.random() < 0.2, rng.random() < 0.35
        rank, pip = self.stencils.glyph(glyph, rng), self.stencils.pip(suit, rng)
        rank_height = _HEIGHT * (between(0.125, 0.19) if jumbo else between(0.065, 0.125))
        rank_width = min(rank_height * rank.shape[1] / rank.shape[0], width * 0.3)
        pip_height = rank_height * between(0.55, 1.05)
        pip_width = pip_height * pip.shape[1] / pip.shape[0]
        half = max(rank_width, pip_width) / 2
        middle, top = width * between(0.008, 0.07) + half, _HEIGHT * between(0.018, 0.065)
        gap = between(0.96, 1.33)
        # A narrow J hangs below the line: its hook touches the pip, or passes beside it.
        hangs, slip = glyph == "J" and rank_width < 0.42 * rank_height, between(-1, 1)
        pip_top = top + rank_height * (gap - 0.12 * hangs)
        pip_middle = middle - abs(rank_width - pip_width) / 2 * rng.choice([slip * hangs] * 3 + [slip])
        pip_middle = max(pip_middle, pip_width / 2 + 1)
        rank_box = middle - rank_width / 2, top, middle + rank_width / 2, top + rank_height
        suit_box = pip_middle - pip_width / 2, pip_top, pip_middle + pip_width / 2, pip_top + pip_height

        picture: Picture = np.full((_HEIGHT, width, 3), 255, np.uint8)
        margin_x = int(min(width * 0.38, middle + half + width * between(0.003, 0.05)))
        margin_y = int(_HEIGHT * (between(0.08, 0.27) if jumbo else between(0.03, 0.12)))
        if own_pips and card[0] not in "JQK":
            self._lay_pips(picture, card, (margin_x, margin_y), colour, rng)
        else:
            self._illustrate(picture, card, (margin_x, margin_y), jumbo, colour, rng)
        for _ in range(2):
            for shift in (0, width - 2 * middle) if four else (0,):
                for mask, (a, b, c, d) in ((rank, rank_box), (pip, suit_box)):
                    _stamp(picture, mask, (a + shift, b, c + shift, d), colour)
            picture = cv2.rotate(picture, cv2.ROTATE_180)
        if rng.random() < 0.15:
            picture = _worn(picture, rng)
        if rng.random() < 0.04:  # in a sleeve: milky, with a coloured rim
            picture = cv2.convertScaleAbs(picture, alpha=0.8, beta=rng.uniform(25, 50))
            cv2.rectangle(
                picture, (0, 0), (width - 1, _HEIGHT - 1), [rng.randrange(256) for _ in range(3)], 6
            )
        return _face(picture, glyph, card, rank_box, suit_box, four)

    def _illustrate(
        self, picture: Picture, card: str, margin: tuple[int, int], jumbo: bool, colour: Colour, rng: Random
    ) -> None:
        """Fill the middle of a card from one of the art's decks."""
        (x, y), (height, width) = margin, picture.shape[:2]
        source = rng.choice([deck for deck in self._art.decks if "jumbo" not in deck.name]).faces[card]
        rows, columns = source.shape[:2]
        middle = source[int(rows * 0.05) : int(rows * 0.95), int(columns * 0.185) : int(columns * 0.815)]
        paper = np.maximum(source[3 : rows // 2, 3].max(0), 200)
        tint = (rng.uniform(0.65, 0.9), 0.96, 1) if jumbo and rng.random() < 0.4 else (1, 1, 1)
        middle = cv2.resize(middle, (width - 2 * x, height - 2 * y), interpolation=cv2.INTER_AREA)
        picture[y : height - y, x : width - x] = cv2.transform(middle, np.diag(255 / paper * tint))
        if rng.random() < (0.75 if card[0] in "JQK" else 0.6 if jumbo else 0.04):
            line = rng.choice([(30, 30, 30), (150, 70, 30), colour])
            cv2.rectangle(picture, (x, y), (width - x, height - y), line, rng.choice([1, 1, 2]))

    def _lay_pips(
        self, picture: Picture, card: str, margin: tuple[int, int], colour: Colour, rng: Random
    ) -> None:
        middle, count = np.array(picture.shape[1::-1]) / 2, RANKS.index(card[:-1]) + 1
        room, pip = middle - margin, self.stencils.pip(card[-1], rng)
        shape = np.array([pip.shape[1] / pip.shape[0], 1])
        largest = (
            (room / shape).min() * rng.choice([0.4, 1]) if count == 1 else (room / shape / (2.3, 3.8)).min()
        )
        half = np.maximum(shape * largest * rng.uniform(0.42, 1), 3)
        spread = (room - half) * (rng.uniform(0.7, 1), rng.uniform(0.7, 1))
        for place in pip_places(count, rng):
            at = middle + spread * place
            _stamp(picture, cv2.flip(pip, -1) if place[1] > 0 else pip, (*(at - half), *(at + half)), colour)
        if rng.random() < 0.25:
            cv2.rectangle(picture, margin, (middle + room).astype(int).tolist(), _ink(rng.choice("SH"), rng))

    def _back(self, rng: Random) -> Face:
        back = cv2.resize(
            rng.choice(self._backs), (int(_HEIGHT * 0.7), _HEIGHT), interpolation=cv2.INTER_AREA
        )
        return Face(Sprite.card(back[..., rng.sample(range(3), 3)]))

    def _joker(self, rng: Random) -> Face:
        """The word runs down the edge, and its first three letters are the index."""
        picture: Picture = np.full((_HEIGHT, int(_HEIGHT * 0.7), 3), 255, np.uint8)
        colour, font, size = _ink(rng.choice("SH"), rng), rng.choice(self._art.fonts), rng.uniform(13, 25)
        left, top, width, pitch = (
            rng.uniform(6, 14),
            rng.uniform(8, 20),
            size * rng.uniform(0.65, 1.1),
            size * rng.uniform(1.1, 1.35),
        )
        self._illustrate(picture, "J" + rng.choice(SUITS), (rng.randint(42, 60), 40), False, colour, rng)
        boxes = [
            (left, top + row * pitch, left + width, top + row * pitch + size) for row in range(len(JOKER))
        ]
        for _ in range(2):
            for letter, box in zip(JOKER, boxes, strict=True):
                _stamp(picture, self.stencils.letter(letter, font), box, colour)
            picture = cv2.rotate(picture, cv2.ROTATE_180)
        return _face(picture, JOKER, JOKER, (*boxes[0][:2], *boxes[1][2:]), boxes[2], four=False)


def _worn(picture: Picture, rng: Random) -> Picture:
    """Yellowed and grubby, with ink rubbed off."""
    noise, size = np.random.default_rng(rng.getrandbits(32)), picture.shape[1::-1]
    rubbed = cv2.resize((noise.random((70, 50)) ** 6 * rng.uniform(40, 190)).astype(np.uint8), size)
    grime = cv2.resize(noise.uniform(215, 255, (9, 6)).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)
    picture = cv2.max(picture, cv2.cvtColor(rubbed, cv2.COLOR_GRAY2BGR))
    picture = cv2.multiply(picture, cv2.cvtColor(grime, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    return cv2.transform(picture, np.diag([rng.uniform(0.72, 1), rng.uniform(0.93, 1), 1]))

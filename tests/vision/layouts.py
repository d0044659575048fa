"""Photos of the art's own decks, which are not how the training scenes draw cards."""

from functools import cache

import cv2
import numpy as np

from vision.scenes.art import Art, load_sprite
from vision.scenes.sprites import Sprite, rotation

ART = Art.gather()
HEIGHT = 190


@cache
def deck(name):
    return next(deck for deck in ART.decks if deck.name == name)


def spot(number):
    return np.array([130 + 190 * (number % 7), 140 + 250 * (number // 7)])


def photo(pictures):
    """Cards in rows of seven, each a little askew."""
    table = next(path for path in ART.textures if path.name.startswith("wood"))
    canvas = cv2.resize(load_sprite(table)[..., :3], (1400, 540))
    for number, picture in enumerate(pictures):
        lay(canvas, picture, spot(number), (number * 0.37) % 0.5 - 0.25)
    return cv2.GaussianBlur(canvas, (0, 0), 0.6)


def lay(canvas, picture, middle, angle):
    sprite = Sprite.card(picture)
    linear = rotation(angle) * HEIGHT / sprite.size[1]
    sprite.draw(canvas, linear, middle - linear @ sprite.size / 2, 0.9, 0.4)


def photo_of(cards, name="english-aguilar"):
    return photo([deck(name).faces[card] for card in cards.split()])

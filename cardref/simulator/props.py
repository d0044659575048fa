"""The pack of cards, the table and what stands about on it, picked from the art."""

from collections.abc import Mapping, Sequence
from random import Random

import cv2
import numpy as np

from cardref.errors import InputError
from cardref.simulator.camera import View
from cardref.simulator.style import Style
from vision.arrays import Floats, Picture
from vision.lettering import RANKS
from vision.scenes.art import Art, load_sprite
from vision.scenes.sprites import Sprite, rotation
from vision.scenes.stencils import cut_index

_USUAL_INDEX = 0.03, 0.03, 0.17, 0.22
_CLUTTER_PX = 240


def _pick[T](kind: str, name: str | None, choices: Mapping[str, T], rng: Random) -> T:
    if name is None:
        return rng.choice(list(choices.values()))
    if name not in choices:
        raise InputError(f"The art has no {kind} called {name}. It has: {', '.join(choices)}.")
    return choices[name]


class Pack:
    """One deck's cards, as sprites."""

    def __init__(self, art: Art, style: Style, rng: Random) -> None:
        deck = _pick("deck", style.deck, {deck.name: deck for deck in art.decks}, rng)
        backs = {other.name: other.back for other in art.decks if other.back is not None}
        size = deck.faces["AS"].shape[1::-1]
        self.name = deck.name
        self.faces = {card: Sprite.card(face) for card, face in deck.faces.items()}
        self.back = Sprite.card(cv2.resize(_pick("back", style.back, backs, rng), size))

        cuts = [cut_index(deck.faces[rank + "S"], rank) for rank in RANKS[1:9]]
        boxes = [(*cut[0].box[:3], cut[1].box[3]) for cut in cuts if cut]
        box = np.median(boxes, 0).reshape(2, 2) / size if boxes else np.reshape(_USUAL_INDEX, (2, 2))
        self.index_length = float(box[1, 1] - box[0, 1])
        # Two opposite corners of each index, as shares of the card's width and height.
        self.indices: list[Floats] = [box, 1 - box]
        if "4corner" in deck.name:
            self.indices += [np.abs(index - (1, 0)) for index in self.indices]


class Table:
    """The bare table, with clutter wherever there is room for it."""

    def __init__(self, art: Art, style: Style, free_spots: Sequence[complex], rng: Random) -> None:
        surfaces = {path.stem: path for path in art.textures if not path.name.startswith("clutter")}
        texture = _pick("texture", style.texture, surfaces, rng)
        self.name = texture.stem
        # Dimmed, since nothing on a real table is as white as a card.
        self._surface = cv2.convertScaleAbs(load_sprite(texture)[..., :3], alpha=0.8)
        side = len(self._surface)
        self._to_table = np.eye(3)
        self._to_table[:2, :2] = rotation(rng.choice([0, np.pi / 2])) * rng.uniform(5, 7) / side
        self._to_table[:2, 2] = -self._to_table[:2, :2] @ (side / 2, side / 2)
        spots = rng.sample(free_spots, min(style.clutter, len(free_spots)))
        self.clutter = [(_oddment(art, rng), spot, rng.uniform(0, 2 * np.pi)) for spot in spots]

    def picture(self, view: View) -> Picture:
        to_picture = view.homography @ self._to_table
        return cv2.warpPerspective(self._surface, to_picture, view.size, borderMode=cv2.BORDER_REFLECT)


def _oddment(art: Art, rng: Random) -> Sprite:
    """A mug, or something flat and busy that is shaped much like a card."""
    gadgets = [path for path in art.textures if path.name.startswith("clutter")]
    if gadgets and rng.random() < 0.6:
        face = load_sprite(rng.choice(gadgets))[..., :3]
        return Sprite.card(
            cv2.resize(face, (_CLUTTER_PX * 3 // 5, _CLUTTER_PX), interpolation=cv2.INTER_AREA)
        )
    mug, glaze = np.zeros((_CLUTTER_PX, _CLUTTER_PX, 4), np.uint8), [rng.randint(40, 220) for _ in range(3)]
    cv2.line(mug, (120, 120), (220, 120), (*glaze, 255), 26, cv2.LINE_AA)
    for radius, colour in ((82, glaze), (75, (215, 222, 226)), (68, (160, 170, 178)), (60, (18, 32, 58))):
        cv2.circle(mug, (105, 120), radius, (*colour, 255), -1, cv2.LINE_AA)
    return Sprite(mug)

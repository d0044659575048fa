"""The raw art that scenes are made of: decks, textures, fonts and photographs of hands."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Picture
from vision.errors import VisionError
from vision.lettering import CARDS, LETTERINGS
from vision.patches import darkest_channel

_PICTURES = (".webp", ".png", ".jpg", ".jpeg")


def load_sprite(path: Path) -> Picture:
    """A picture file as BGRA."""
    with Image.open(path) as image:
        return cv2.cvtColor(np.asarray(image.convert("RGBA")), cv2.COLOR_RGBA2BGRA)


def _load_card(path: Path) -> Picture:
    """A card on white paper, without the dark outline that drawn cards have and real ones lack."""
    sprite = load_sprite(path)
    card = cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR)
    solid = cv2.copyMakeBorder((sprite[..., 3] > 250).astype(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depth = cv2.distanceTransform(solid, cv2.DIST_L2, 3)[1:-1, 1:-1]
    grey = darkest_channel(card)
    blank = grey >= np.percentile(grey, 90)
    paper = np.array(cv2.sumElems(cv2.copyTo(card, blank.astype(np.uint8)))[:3]) / blank.sum()
    rim, depths = grey[depth < 10], depth[depth < 10]
    outline = max((n for n in range(1, 10) if np.median(rim[np.abs(depths - n) < 0.5]) < 200), default=0)
    card[depth <= outline + 1.5] = paper
    return card


@dataclass(frozen=True)
class Deck:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def lettering(self) -> tuple[str, ...]:
        """The glyphs that are printed, which the first word of the folder's name tells."""
        country = self.name.split("-")[0].replace("nordic", "swedish")
        return LETTERINGS.get(country, LETTERINGS["english"])

    @cached_property
    def faces(self) -> dict[str, Picture]:
        """Upright BGR pictures by card name."""
        return {card: _load_card(self.folder / f"{card}.webp") for card in CARDS}

    @cached_property
    def back(self) -> Picture | None:
        path = self.folder / "back.webp"
        return _load_card(path) if path.exists() else None


@dataclass(frozen=True)
class Art:
    decks: tuple[Deck, ...]
    textures: tuple[Path, ...]
    fonts: tuple[Path, ...]
    hands: tuple[Path, ...]

    @classmethod
    def gather(cls, extra: Sequence[Path] = (), without: Collection[str] = ()) -> Art:
        """The art that ships, and that in more folders of the same layout, less the decks named."""
        for root in extra:
            if not any((root / kind).is_dir() for kind in ("decks", "textures", "fonts", "hands")):
                raise VisionError(f"{root} has no folder called decks, textures, fonts or hands.")
            for deck in (root / "decks").glob("[!.]*/"):
                if missing := [card for card in CARDS if not (deck / f"{card}.webp").is_file()]:
                    raise VisionError(f"The deck {deck} has no {missing[0]}.webp. It needs all 52 cards.")
        roots = [Path(str(files("cardref_datasets"))), *extra]

        def listed(kind: str, suffixes: Sequence[str]) -> tuple[Path, ...]:
            found = {path.name: path for root in roots for path in (root / kind).glob("[!.]*")}
            return tuple(path for _, path in sorted(found.items()) if path.suffix.lower() in suffixes)

        return cls(
            decks=tuple(
                Deck(folder)
                for folder in listed("decks", [""])
                if folder.is_dir() and folder.name not in without
            ),
            textures=listed("textures", _PICTURES),
            fonts=listed("fonts", (".ttf", ".otf")),
            hands=listed("hands", _PICTURES),
        )

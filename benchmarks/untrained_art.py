"""Decks and tables that no network was trained on: `python -m benchmarks.untrained_art DIR`.

They are taken from Debian's packages, with `apt-get`, `dpkg` and `rsvg-convert`, and keep their own licences.
"""

import argparse
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from vision.lettering import CARDS

PACKAGES = "kdegames-card-data-kf5", "pychess", "mypaint-data"
# KDE's other decks share art with those trained on, or could not be a printed pack.
DECKS = "standard", "jolly-royal", "nicu-white", "nicu-ornamental"
BACKS = "standard", "jolly-royal"  # the other two show four aces
# Wood and stone from chess boards, and dyed paper that passes for felt.
TABLES = "pychess/boards/*_[dl].png", "mypaint/backgrounds/paper7_*.png"
CARD_PX, TABLE_PX = (300, 420), (512, 512)

_RANKS = {"A": "1", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


def cut_card(sheet: Path, element: str) -> Image.Image:
    """An element's shadows may reach far beyond the card, so it is drawn large and cropped."""
    drawn = subprocess.check_output(["rsvg-convert", "-a", "-h", "1600", "-i", element, sheet])
    card = Image.open(BytesIO(drawn)).convert("RGBA")
    solid = card.getchannel("A").point(lambda alpha: alpha > 250)
    return card.crop(solid.getbbox()).resize(CARD_PX, Image.Resampling.LANCZOS)


def write_deck(sheet: Path, folder: Path, with_back: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    elements = {card: f"{_RANKS.get(card[:-1], card[:-1])}_{_SUITS[card[-1]]}" for card in CARDS}
    for name, element in (elements | ({"back": "back"} if with_back else {})).items():
        cut_card(sheet, element).save(folder / f"{name}.webp", lossless=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    (folder / "textures").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", "-qq", *PACKAGES], cwd=scratch, check=True)
        for package in Path(scratch).glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, scratch], check=True)
        share = Path(scratch, "usr", "share")
        for deck in DECKS:
            [sheet] = share.glob(f"carddecks/svg-{deck}/*.svgz")
            write_deck(sheet, folder / "decks" / f"english-{deck}", deck in BACKS)
        for table in (path for pattern in TABLES for path in share.glob(pattern)):
            surface = Image.open(table).convert("RGB").resize(TABLE_PX, Image.Resampling.BICUBIC)
            surface.save(folder / "textures" / table.name)


if __name__ == "__main__":
    main()

"""Each country's index letters, in fonts that were not trained on: `python -m benchmarks.letterings FONTS`.

A deck is printed in each font and dealt into four rendered scenes. The detector is not told the country.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import cv2
from PIL import ImageFont

from tests.training.tables import deal
from vision.arrays import Mask
from vision.detector import Detector
from vision.evaluation.scores import total
from vision.lettering import CARDS, LETTERINGS, RANKS
from vision.scenes.art import Art
from vision.scenes.faces import Printer
from vision.scenes.stencils import Stencils
from vision.training.recipe import Recipe


class _OneFont(Stencils):
    """Never an engraved glyph or one cut from a deck, which training has seen."""

    font: Path

    def glyph(self, glyph: str, rng: Random) -> Mask:
        return self._typeset(glyph, self.font, rng)


def untrained_fonts(folders: list[Path], art: Art) -> list[Path]:
    """Upright fonts of a weight that cards have, of families that are not in the art."""

    def family(font: Path) -> str:
        return str(ImageFont.truetype(font).getname()[0]).split()[0]

    trained = {family(font) for font in art.fonts}
    return [
        font
        for font in sorted(path for folder in folders for path in folder.rglob("*.[ot]tf") if path.is_file())
        if family(font) not in trained
        and ImageFont.truetype(font).getname()[1] in ("Regular", "Book", "Roman", "Medium", "Bold")
        and not any(word in font.name for word in ("Thin", "Hairline", "Light"))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="+", help="folders to search for .ttf and .otf files")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--decks", type=int, default=5, help="for each country, each in another font")
    parser.add_argument(
        "--seed", type=int, default=0, help="of the choice of fonts, the decks and the scenes"
    )
    flags = parser.parse_args()
    cv2.setNumThreads(1)
    art = Art.gather(without=Recipe.shipped().held_out)
    found = untrained_fonts(flags.fonts, art)
    if not found:
        parser.error("there is no font there whose family was not trained on")
    fonts = Random(flags.seed).sample(found, min(flags.decks, len(found)))
    detector, printer = Detector(flags.model), Printer(art)
    printer.stencils = stencils = _OneFont(art)
    print(f"Cards of 52 read in rendered scenes, in {', '.join(font.stem for font in fonts)}")
    for country, glyphs in LETTERINGS.items():
        decks = []
        for font in fonts:
            stencils.font, rng = font, Random(f"{country} {font.name}" + f" {flags.seed}" * bool(flags.seed))
            cards = {card: printer.invent(card, glyphs[RANKS.index(card[:-1])], rng).sprite for card in CARDS}
            decks.append(deal(detector, cards, rng))
        outcomes = [outcome for deck in decks for outcome in deck]
        missed = Counter(glyphs[RANKS.index(card[:-1])] for outcome in outcomes for card in outcome.missed)
        counts = " ".join(f"{total(deck).right:2}" for deck in decks)
        print(f"{country:<11}{counts}   wrong {total(outcomes).extra}   missed {dict(missed) or '-'}")


if __name__ == "__main__":
    main()

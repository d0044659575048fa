"""Which simulated games a benchmark plays."""

import argparse
from dataclasses import replace
from pathlib import Path

from cardref.simulator import CALM, FAST, FILMS, MESSY
from vision.scenes.art import Art

DIFFICULTIES = CALM, FAST, MESSY


def add_film_arguments(parser: argparse.ArgumentParser, seeds: tuple[int, int]) -> None:
    parser.add_argument("--game", choices=FILMS, action="append", help="all three by default")
    parser.add_argument("--seeds", type=int, nargs=2, default=seeds, metavar=("FIRST", "BEYOND"))
    parser.add_argument("--art", type=Path, action="append", default=[])
    parser.add_argument("--only", action="store_true", help="take decks and tables from --art alone")


def gather_art(given: argparse.Namespace) -> Art:
    # The shipped detector cannot read Russian letters.
    art = Art.gather(given.art, without=["russian-atlas"])
    if not given.only:
        return art
    decks = tuple(deck for deck in art.decks if deck.folder.parents[1] in given.art)
    textures = (
        path for path in art.textures if path.parents[1] in given.art or path.name.startswith("clutter")
    )
    return replace(art, decks=decks, textures=tuple(textures))

"""Which simulated games a benchmark plays."""

import argparse
from pathlib import Path

from cardref.simulator import CALM, FAST, FILMS, MESSY
from vision.scenes.art import Art

DIFFICULTIES = CALM, FAST, MESSY


def add_film_arguments(parser: argparse.ArgumentParser, seeds: tuple[int, int]) -> None:
    parser.add_argument("--game", choices=FILMS, action="append", help="all three by default")
    parser.add_argument("--seeds", type=int, nargs=2, default=seeds, metavar=("FIRST", "BEYOND"))
    parser.add_argument("--art", type=Path, action="append", default=[])


def gather_art(given: argparse.Namespace) -> Art:
    # The shipped detector cannot read Russian letters.
    return Art.gather(given.art, without=["russian-atlas"])

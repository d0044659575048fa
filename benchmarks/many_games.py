"""How well games are refereed without pixels: `python -m benchmarks.many_games [--seeds FIRST BEYOND]`.

Each seed is played in each game and difficulty, and seen through the simulator's fast mode, which errs at the
real observer's measured rates. Games with a false foul or the wrong winner are listed.

With `--fault`, every game also suffers that mishap. Moves are then scored from the third after it, while
false fouls count throughout.
"""

import argparse
import math
from itertools import product
from random import Random

import cv2

from benchmarks.filming import DIFFICULTIES, add_film_arguments, gather_art
from benchmarks.refereeing import Report, referee
from benchmarks.scoring import UNSCORED, score
from cardref.simulator import FAULTLESS, FILMS
from cardref.simulator.faults import FAULTS, inflict

MOVES_TO_RECOVER = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_film_arguments(parser, seeds=(46_300, 46_412))
    parser.add_argument("--fault", choices=FAULTS)
    parser.add_argument(
        "--faultless", action="store_true", help="an observer that makes no errors of its own"
    )
    given = parser.parse_args()
    cv2.setNumThreads(1)
    art, report = gather_art(given), Report()
    for seed, game, style in product(range(*given.seeds), given.game or FILMS, DIFFICULTIES):
        name, film = f"{game}-{style.name}-{seed}", FILMS[game](seed, style, art)
        truth, observations, since = (
            film.truth,
            film.observations(FAULTLESS if given.faultless else None),
            0.0,
        )
        if given.fault:
            observations, _, over = inflict(given.fault, observations, truth, Random(name))
            later = [move["t"] for move in truth["moves"] if move["t"] > over and move["do"] not in UNSCORED]
            since = min(later[MOVES_TO_RECOVER:], default=math.inf)
        counts = score(truth, *referee(observations, truth), since)
        report.add(truth, counts, name if counts["false"] or not counts["winners"] else None)
    report.close()


if __name__ == "__main__":
    main()

"""Teaches a detector one deck, and examines whether that did any good."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from vision.adapting.sources import keep_tiles, kept_tiles
from vision.adapting.tiles import Tile
from vision.detector import Detector
from vision.evaluation.exam import Change
from vision.scenes.art import Art
from vision.scenes.generator import SceneGenerator
from vision.training.loop import Report
from vision.training.recipe import Recipe
from vision.training.tuning import on_other_decks, on_tiles, tune_detector

# A smaller fall in the mistakes may be a few doubtful readings that tipped over.
_LEAST_SHARE: Final = 0.15
_LEAST_CARDS: Final = 2


@dataclass(frozen=True, slots=True)
class Verdict:
    this_deck: Change
    other_decks: Change
    learnt_decks: Change | None  # those that the old detector had been taught

    @property
    def objection(self) -> str | None:
        """Why the old detector should stay."""
        before, after = (each.extra + each.missed for each in (self.this_deck.before, self.this_deck.after))
        if self.this_deck.worse or before - after <= max(_LEAST_SHARE * before, _LEAST_CARDS):
            return "it is no better on this deck"
        if self.other_decks.worse:
            return "it is worse on other decks"
        if self.learnt_decks and self.learnt_decks.worse:
            return "it is worse on decks that were learnt before"
        return None


def learn_deck(
    start: Path, tiles: Sequence[Tile], folder: Path, steps: int, report: Report, threads: int = 1
) -> Verdict:
    """Leaves the new detector in the folder, which must be empty, whatever the verdict."""
    recipe, earlier = Recipe.shipped().for_tuning(steps), kept_tiles(start)
    synthetic = SceneGenerator(Art.gather(without=recipe.held_out), recipe.seed)
    tune_detector(start, [tiles, earlier], synthetic, recipe, folder, report, threads)
    for checkpoint in folder.glob("*.pt"):
        checkpoint.unlink()
    keep_tiles(folder, [*earlier, *tiles])
    old, new = Detector(start, spells=False), Detector(folder)  # only what was trained may differ
    return Verdict(
        on_tiles(old, new, tiles, recipe),
        on_other_decks(old, new, synthetic, recipe),
        on_tiles(old, new, earlier, recipe) if earlier else None,
    )

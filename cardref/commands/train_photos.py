"""Fine-tuning on a user's labelled photos, with figures before and after."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Final

from cardref.commands import training
from cardref.errors import InputError
from cardref.terminal import note
from vision.adapting.sources import keep_tiles, kept_tiles, labelled_tiles
from vision.adapting.tiles import Tile
from vision.detector import Detector
from vision.evaluation.exam import Change
from vision.evaluation.scores import Outcome, total
from vision.scenes.art import Art
from vision.scenes.generator import SceneGenerator
from vision.training.loop import Report
from vision.training.recipe import Recipe
from vision.training.tuning import on_other_decks, tune_detector

# Larger sets are sampled evenly: a default run draws only a few thousand tiles.
_MOST_PHOTOS: Final = 3000
_MOST_CHECKED: Final = 300


class FineTuning:
    def __init__(self, paths: Sequence[Path], start: Path, progress: Callable[..., None]) -> None:
        sets = training.labelled_sets(paths)
        self._start, self._old, self._progress = start, Detector(start), progress
        self._checks = [example for each in sets if each.split == "val" for example in each.examples]
        examples = [example for each in sets if each.split in ("train", None) for example in each.examples]
        if not any(example.labels for example in examples):
            raise InputError(
                "Fine-tuning needs photos with boxes round cards or indices, in the train split."
            )
        examples = examples[:: -(-len(examples) // _MOST_PHOTOS)]
        self._tiles: list[Tile] = []
        located = 0
        for done, example in enumerate(examples, 1):
            tiles = labelled_tiles(example, self._old)
            self._tiles += tiles
            located += len(Outcome.of((t.corners[0].card for t in tiles if t.corners), example.cards).right)
            progress("photos", done, len(examples))
        if not located:
            raise InputError("No index was found in any box. Check that the labels belong to the photos.")
        labelled = sum(len(example.cards) for example in examples)
        note(f"An index was found for {located} of the {labelled} cards in {len(examples)} photos.")

    def run(
        self, recipe: Recipe, art: Art, folder: Path, report: Report, threads: int, networks: Collection[str]
    ) -> list[str]:
        """Returns the lines that say what it did."""
        synthetic, earlier = SceneGenerator(art, recipe.seed), kept_tiles(self._start)
        tune_detector(
            self._start, [self._tiles, earlier], synthetic, recipe, folder, report, threads, networks
        )
        if earlier:
            keep_tiles(folder, earlier)
        new = Detector(folder)
        changes = {"Other decks, in rendered scenes": on_other_decks(self._old, new, synthetic, recipe)}
        if self._checks:
            changes["Your validation photos"] = self._validate(new)
        return [
            training.before_and_after(title, change) + ". That is worse." * change.worse
            for title, change in changes.items()
        ]

    def _validate(self, new: Detector) -> Change:
        checks = self._checks[:: -(-len(self._checks) // _MOST_CHECKED)]
        outcomes: dict[Detector, list[Outcome]] = {self._old: [], new: []}
        for done, example in enumerate(checks, 1):
            photo = example.photo()
            for detector, results in outcomes.items():
                results.append(Outcome.of((each.card for each in detector.cards(photo)), example.cards))
            self._progress("validating", done, len(checks))
        return Change(*map(total, outcomes.values()))

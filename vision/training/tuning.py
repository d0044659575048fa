"""Goes on training a finished detector, on tiles of a user's photos among synthetic scenes."""

from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random
from typing import Final

from vision.adapting.tiles import Tile, TileScenes
from vision.detector import Detector
from vision.evaluation.exam import Change, compare
from vision.scenes.generator import Scene, SceneGenerator, SceneSource
from vision.training.loop import Report
from vision.training.recipe import NETWORKS, Recipe
from vision.training.run import train_networks

# The rest are synthetic, or the other decks would be forgotten.
_OWN_SHARE: Final = 0.3
_EXAM_SEED: Final = 2**40  # which no recipe can reach


class _Mixture:
    def __init__(self, synthetic: SceneSource, own: Sequence[SceneSource], seed: int) -> None:
        self._synthetic, self._own, self._rng = synthetic, own, Random(f"mixture {seed}")

    def scene(self, side: int, shortest: float, longest: float) -> Scene:
        source = self._rng.choice(self._own) if self._rng.random() < _OWN_SHARE else self._synthetic
        return source.scene(side, shortest, longest)


def tune_detector(
    start: Path,
    lessons: Sequence[Sequence[Tile]],
    synthetic: SceneGenerator,
    recipe: Recipe,
    folder: Path,
    report: Report,
    threads: int = 1,
    networks: Collection[str] = NETWORKS,
) -> None:
    """Each group of tiles in `lessons` gets equal time."""

    def scenes(seed: int) -> SceneSource:
        synthetic.restart(seed)
        return _Mixture(synthetic, [TileScenes(tiles, seed) for tiles in lessons if tiles], seed)

    train_networks(recipe, scenes, folder, report, threads, networks, start)


def on_other_decks(old: Detector, new: Detector, synthetic: SceneGenerator, recipe: Recipe) -> Change:
    synthetic.restart(_EXAM_SEED, harsh_share=0)  # guesses at the unreadable would only add noise
    return compare(old, new, synthetic, _exam_length(recipe))


def on_tiles(old: Detector, new: Detector, tiles: Sequence[Tile], recipe: Recipe) -> Change:
    return compare(old, new, TileScenes(tiles, _EXAM_SEED), _exam_length(recipe) // 2)


def _exam_length(recipe: Recipe) -> int:
    """In scenes. A short course gets a short exam."""
    return min(max(recipe.reader.steps, 100), 600)

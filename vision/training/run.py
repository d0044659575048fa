"""Trains a whole detector by a recipe."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

import cv2
import torch

from vision.finder import Finder
from vision.scenes.art import Art
from vision.scenes.close_ups import CloseUps
from vision.scenes.generator import SceneGenerator, SceneSource
from vision.scenes.whole_cards import WholeCards
from vision.training.counter import CounterPupil
from vision.training.finder import FinderPupil
from vision.training.loop import Report, train
from vision.training.reader import ReaderPupil
from vision.training.recipe import NETWORKS, Recipe
from vision.training.speller import SpellerPupil


def train_detector(
    recipe: Recipe,
    extra_art: Sequence[Path],
    folder: Path,
    report: Report,
    threads: int = 1,
    networks: Collection[str] = NETWORKS,
) -> None:
    """From nothing, on synthetic scenes."""
    art = Art.gather(extra_art, without=recipe.held_out)
    train_networks(recipe, partial(SceneGenerator, art), folder, report, threads, networks)
    # With the finder, whose mistakes it learns from, since those two take less time than the reader.
    if recipe.counter and "finder" in networks:
        counter = CounterPupil(recipe.counter, recipe.seed, Finder(folder))
        train(counter, recipe.counter, partial(WholeCards, art), recipe.seed + 2_000_003, folder, report)
    if recipe.speller and "reader" in networks:
        speller = SpellerPupil(recipe.speller, recipe.seed, folder / "reader.onnx")
        train(speller, recipe.speller, partial(CloseUps, art), recipe.seed + 3_000_003, folder, report)


def train_networks(
    recipe: Recipe,
    scenes: Callable[[int], SceneSource],
    folder: Path,
    report: Report,
    threads: int,
    networks: Collection[str],
    start: Path | None = None,
) -> None:
    """The finder comes first, since the reader learns from its mistakes. `scenes` takes a seed."""
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    if "finder" in networks:
        finder = FinderPupil(recipe.finder, recipe.seed, start)
        train(finder, recipe.finder, scenes, recipe.seed, folder, report)
    if "reader" in networks:
        reader = ReaderPupil(recipe.reader, recipe.seed, Finder(folder), start)
        train(reader, recipe.reader, scenes, recipe.seed + 1_000_003, folder, report)

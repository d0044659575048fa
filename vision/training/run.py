"""Trains a whole detector by a recipe."""

from collections.abc import Collection, Sequence
from pathlib import Path

import cv2
import torch

from vision.finder import Finder
from vision.scenes.art import Art
from vision.training.finder import FinderPupil
from vision.training.loop import Report, train
from vision.training.reader import ReaderPupil
from vision.training.recipe import Recipe


def train_detector(
    recipe: Recipe,
    extra_art: Sequence[Path],
    folder: Path,
    report: Report,
    threads: int = 1,
    networks: Collection[str] = ("finder", "reader"),
) -> None:
    """The finder comes first, since the reader learns from its mistakes."""
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    art = Art.gather(extra_art, without=recipe.held_out)
    folder.mkdir(parents=True, exist_ok=True)
    if "finder" in networks:
        train(FinderPupil(recipe.finder, recipe.seed), recipe.finder, art, recipe.seed, folder, report)
    if "reader" in networks:
        pupil = ReaderPupil(recipe.reader, recipe.seed, Finder(folder))
        train(pupil, recipe.reader, art, recipe.seed + 1_000_003, folder, report)

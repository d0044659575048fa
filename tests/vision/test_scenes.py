from dataclasses import replace

import numpy as np

from tests.vision.layouts import ART
from vision.patches import upright_patch
from vision.scenes.generator import SceneGenerator

FEW = replace(
    ART, decks=tuple(deck for deck in ART.decks if deck.name in ("english-poker", "french-ancient"))
)


def test_the_same_seed_draws_the_same_scene():
    one, again, other = (SceneGenerator(FEW, seed).scene(160, 14, 50) for seed in (1, 1, 2))
    assert np.array_equal(one.picture, again.picture)
    assert not np.array_equal(one.picture, other.picture)


def test_labels_say_what_is_drawn_where(detector):
    generator, agreed = SceneGenerator(FEW, 3), []
    for _ in range(80):
        scene = generator.scene(160, 28, 44)
        if (whole := scene.legible == 1).any():
            ends = scene.ends[whole]
            read = detector.reader.read([upright_patch(scene.picture, each) for each in ends], ends)
            agreed += list(read.glyphs.argmax(1) == scene.glyphs[whole])
    assert len(agreed) > 50
    assert np.mean(agreed) > 0.9

"""The steps that only photos get: bringing back washed-out print, and a second opinion on each index."""

from shutil import copy

import cv2
import numpy as np

from tests.vision.layouts import photo_of
from vision.detector import Detector
from vision.glare import deepened
from vision.lettering import GLYPHS, SUITS
from vision.networks import SHIPPED
from vision.patches import upright_patch
from vision.reader import Readings
from vision.speller import Speller


def test_a_photo_without_glare_is_left_as_it_is():
    picture = cv2.convertScaleAbs(photo_of("7H 2C"), alpha=0.8)
    assert deepened(picture) is picture


def test_cards_that_glare_has_all_but_washed_out_are_read(detector):
    washed = cv2.convertScaleAbs(photo_of("7H 2C KD"), alpha=0.15, beta=222)
    assert np.ptp(deepened(washed)) > 3 * np.ptp(washed)
    assert sorted(card.card for card in detector.cards(washed)) == ["2C", "7H", "KD"]


def test_the_speller_names_an_index_but_leaves_the_chance_that_it_is_one(detector):
    picture = photo_of("7H")
    index = detector.cards(picture)[0].indices[0]
    points = np.array([[index.middle - index.down / 2, index.middle + index.down / 2]])
    ends = np.stack([points.real, points.imag], -1)
    undecided = Readings(ends, np.full((1, len(GLYPHS)), 0.036), np.full((1, 4), 0.25), np.zeros(1))
    speller = Speller(SHIPPED / "speller.onnx")
    read = speller.corrected(undecided, [upright_patch(picture, ends[0])], mirrored=False)
    assert (GLYPHS[read.glyphs.argmax()], SUITS[read.suits.argmax()]) == ("7", "H")
    np.testing.assert_allclose(read.glyphs.sum(), undecided.glyphs.sum())


def test_a_detector_without_a_speller_still_reads_photos(tmp_path):
    for network in ("finder.onnx", "reader.onnx", "counter.onnx"):
        copy(SHIPPED / network, tmp_path)
    assert [card.card for card in Detector(tmp_path).cards(photo_of("QS"))] == ["QS"]


def test_the_shipped_weights_are_at_most_four_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.glob("*.onnx")) <= 4_000_000

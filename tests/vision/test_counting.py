from shutil import copy

import cv2
import numpy as np
import pytest

from tests.vision.layouts import HEIGHT, deck, photo, photo_of
from vision.counter import opposite_corners
from vision.detector import Detector
from vision.networks import SHIPPED
from vision.scenes.sprites import Sprite, rotation
from vision.scenes.stencils import cut_index

NUMBERS = ["AC", "2S", "3H", "4D", "5C", "6S", "7H", "8D", "9C", "10S"]


def names(detector, picture):
    return sorted(card.card for card in detector.cards(picture))


def smudged(card):
    """Of a deck that was never trained on, with the suit of both indices rubbed into a blot."""
    face = deck("russian-atlas").faces[card].copy()
    left, top, right, bottom = cut_index(face, card[:-1])[1].box
    for _ in range(2):
        ink = face[(top + bottom) // 2, (left + right) // 2].tolist()
        cv2.circle(face, ((left + right) // 2, (top + bottom) // 2), (bottom - top) // 2, ink, -1)
        face = cv2.rotate(face, cv2.ROTATE_180)
    return face


def test_the_pips_tell_what_smudged_indices_do_not(detector):
    cards = [rank + suit for rank in "23" for suit in "SHDC"]
    assert names(detector, photo([smudged(card) for card in cards])) == sorted(cards)


def test_a_picture_in_the_middle_does_not_overrule_clear_indices(detector):
    faces = [deck("english-poker").faces[card].copy() for card in NUMBERS]
    portrait = deck("dondorf-4corner").faces["QH"][50:-50, 70:-70]  # it has no pip
    for face in faces:
        face[40:380, 55:-55] = cv2.resize(portrait, (190, 340))
    assert names(detector, photo(faces)) == sorted(NUMBERS)


@pytest.mark.parametrize("cards", ["2C AC", "9H 10H 8H", "5S 3S 4S 6S"])
def test_the_top_card_of_a_fan_does_not_name_those_under_it(detector, cards):
    picture = photo([])
    for number, card in enumerate(cards.split()):
        sprite = Sprite.card(deck("english-aguilar").faces[card])
        linear = rotation(0.06 * number) * HEIGHT / sprite.size[1]
        sprite.draw(picture, linear, np.array([300 + 28 * number, 150]), 0.9, 0.4)
    assert names(detector, picture) == sorted(cards.split())


@pytest.mark.parametrize(
    ("middle", "down", "paired"),
    [
        pytest.param(60 + 76j, -20j, True, id="opposite"),
        pytest.param(-60 + 76j, -20j, True, id="the-other-diagonal"),
        pytest.param(60 + 76j, 20j, False, id="the-same-way-up"),
        pytest.param(76j, -20j, False, id="straight-below"),
        pytest.param(-60 - 76j, -20j, False, id="back-to-back"),
        pytest.param(300 + 380j, -20j, False, id="too-far"),
    ],
)
def test_which_indices_may_be_opposite_corners(middle, down, paired):
    points = np.array([(-10j, 10j), (middle - down / 2, middle + down / 2)])
    assert opposite_corners(np.stack([points.real, points.imag], -1)).tolist() == [[0, 1]] * paired


def test_a_detector_without_a_counter_of_its_own_uses_the_shipped_one(tmp_path):
    for network in ("finder.onnx", "reader.onnx"):
        copy(SHIPPED / network, tmp_path)
    assert names(Detector(tmp_path), photo_of("7H 2C")) == ["2C", "7H"]

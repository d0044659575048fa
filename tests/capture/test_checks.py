from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from cardref.capture.deck_check import DECK, DeckCheck
from cardref.capture.setup_check import SetupCheck
from tests.vision.layouts import photo_of
from vision.frames import Frame
from vision.observer import Observer

CARDS = "2H 3C 9D KS QH"


@cache
def table():
    return cv2.convertScaleAbs(photo_of(CARDS), alpha=0.88)


def with_glare(picture):
    shine = cv2.circle(np.zeros_like(picture), (700, 420), 130, (255, 255, 255), -1)
    return cv2.add(picture, cv2.blur(shine, (41, 41)))


def seen(detector, picture):
    observer, frame = Observer(detector), Frame.of(0, picture)
    return frame, [observer.observe(replace(frame, t=n / 5)) for n in range(8)][-1]


def show(check, view, start, seconds, fps=30):
    frame, observation = view
    for number in range(seconds * fps):
        check.update(replace(frame, t=start + number / fps), observation)
    return [complaint.code for complaint in check.complaints]


@pytest.mark.parametrize(
    ("change", "fps", "codes"),
    [
        pytest.param(lambda p: p, 15, [], id="good"),
        pytest.param(lambda p: cv2.convertScaleAbs(p, alpha=1.3), 30, [], id="pure-white-cards"),
        pytest.param(lambda p: p[300:], 30, [], id="bare-table"),
        pytest.param(lambda p: p, 8, ["slow"], id="slow"),
        pytest.param(
            lambda p: cv2.resize(p, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA),
            30,
            ["too-far"],
            id="far",
        ),
        pytest.param(lambda p: p // 6, 30, ["too-dark"], id="dim"),
        pytest.param(lambda p: p // 40, 30, ["too-dark"], id="lights-out"),
        pytest.param(lambda p: cv2.GaussianBlur(p, (0, 0), 2.8), 30, ["blurred"], id="soft"),
        pytest.param(lambda p: cv2.GaussianBlur(p, (0, 0), 8), 30, ["blurred"], id="unreadable"),
        pytest.param(with_glare, 30, ["glare"], id="glare"),
        pytest.param(lambda p: p[:, :900], 30, ["cut-off"], id="cut-off"),
    ],
)
def test_the_set_up_check_names_the_fault(detector, change, fps, codes):
    check = SetupCheck()
    assert show(check, seen(detector, change(table())), 2, 5, fps) == codes, check.figures


def test_a_complaint_neither_comes_nor_goes_in_a_second(detector):
    check, good, dark = SetupCheck(), seen(detector, table()), seen(detector, table() // 6)
    steps = [
        (good, 2, 2),
        (dark, 4, 1),
        (good, 5, 2),
        (dark, 7, 4),
        (good, 11, 1),
        (dark, 12, 1),
        (good, 13, 4),
    ]
    assert [bool(show(check, *step)) for step in steps] == [False] * 3 + [True] * 3 + [False]


def test_the_deck_check_remembers_what_lay_still(detector):
    check = DeckCheck()
    (_, first), (_, passing), (_, last) = (seen(detector, photo_of(cards)) for cards in (CARDS, "5S", "AC"))
    news = [check.update(replace(view, t=t)) for t, view in enumerate([first, first, passing, last, last], 2)]
    assert news == [False, True, False, False, True]
    assert set(check.read) == {*CARDS.split(), "AC"}
    assert sorted(check.read + check.missing) == sorted(DECK)
    assert len(set(DECK)) == 52

from random import Random

import cv2
import numpy as np
import pytest

from tests.vision.layouts import ART, deck, photo, photo_of, spot
from vision.lettering import CARDS, GLYPHS, JOKER, RANKS, Lettering
from vision.scenes.backdrops import Backdrops
from vision.scenes.faces import Printer

MIXED = "AS 2H 3D 4C 5S 6H 7D 8C 9S 10H JD QC KS"


def names(cards):
    return sorted(card.card for card in cards)


@pytest.mark.parametrize("name", ["english-poker", "dondorf-4corner", "french-ancient"])
def test_every_card_of_a_deck_is_read_once(detector, name):
    for start in range(4):
        cards = CARDS[start::4]
        assert names(detector.cards(photo_of(" ".join(cards), name))) == sorted(cards)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda p: cv2.rotate(p, cv2.ROTATE_90_CLOCKWISE), id="sideways"),
        pytest.param(lambda p: cv2.flip(p, 1), id="mirrored"),
        pytest.param(lambda p: cv2.transform(p, np.diag([0.12, 0.22, 0.3])), id="dim-and-warm"),
        pytest.param(
            lambda p: cv2.resize(p, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA), id="small"
        ),
        pytest.param(lambda p: cv2.resize(p, None, fx=3, fy=3), id="large"),
    ],
)
def test_the_picture_may_be(detector, change):
    assert names(detector.cards(change(photo_of(MIXED)))) == sorted(MIXED.split())


def test_two_copies_of_a_card_are_two_cards_each_in_its_place(detector):
    cards = sorted(detector.cards(photo_of("7H 2C 2S 7H")), key=lambda card: card.centre.real)
    assert [card.card for card in cards] == ["7H", "2C", "2S", "7H"]
    for number, card in enumerate(cards):
        assert abs(card.centre - complex(*spot(number))) < 10
        assert card.height == pytest.approx(190, rel=0.15)


def test_backs_and_tables_are_not_cards(detector):
    assert detector.cards(photo([d.back for d in ART.decks if d.back is not None])) == []
    backdrops, rng = Backdrops(ART, Random(5)), Random(6)
    assert [card for _ in range(20) for card in detector.cards(backdrops.draw(400, rng))] == []


def test_a_joker_is_noticed_but_is_no_card(detector):
    printer, rng = Printer(ART), Random(1)
    faces = (printer.face(rng) for _ in range(1000))
    joker = next(face for face in faces if face.glyph == GLYPHS.index(JOKER))
    picture = photo([deck("english-poker").faces["4D"]])
    joker.sprite.draw(picture, np.eye(2) * 0.7, np.array([600, 100]))
    assert names(detector.cards(picture)) == ["4D"]
    assert names(detector.cards_and_jokers(picture)) == ["4D", JOKER]


def rank_of(glyph, seen="", name=None):
    scores, lettering = np.eye(len(GLYPHS), dtype=np.float32), Lettering(name)
    lettering.learn(scores[[GLYPHS.index(other) for other in seen.split()]])
    return RANKS[lettering.ranks(scores[GLYPHS.index(glyph)]).argmax()]


@pytest.mark.parametrize(
    ("seen", "name", "rank"),
    [
        pytest.param("", None, "J", id="french-until-told"),
        pytest.param("R D", None, "J", id="beside-french-letters"),
        pytest.param("H", None, "Q", id="beside-a-dutch-king"),
        pytest.param("R D", "dutch", "Q", id="as-the-setting-says"),
    ],
)
def test_v_is_settled_by_the_other_cards(seen, name, rank):
    assert rank_of("V", seen, name) == rank


def test_every_countrys_letters_mean_a_rank():
    assert [rank_of(glyph) for glyph in ("E", "Es", "1", "Kn", "B", "11", "D", "12", "R", "H", "13")] == [
        *"AAAJJJQQKKK"
    ]

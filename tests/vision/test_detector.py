from random import Random

import cv2
import numpy as np
import pytest

from tests.vision.layouts import ART, deck, photo, photo_of, spot
from vision.agreement import agreed
from vision.lettering import CARDS, GLYPHS, JOKER, RANKS, SUITS, Lettering
from vision.patches import surroundings, upright_patch
from vision.scenes.backdrops import Backdrops
from vision.scenes.faces import Printer
from vision.scenes.sprites import Sprite, rotation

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


def test_one_corner_of_a_french_jack_is_enough_in_a_photo(detector):
    (jack,) = detector.cards(photo_of("JH", "french-ancient")[:140])
    assert (jack.card, jack.confidence > 0.8) == ("JH", True)


def test_every_countrys_letters_mean_a_rank():
    assert [rank_of(glyph) for glyph in ("E", "Es", "1", "Kn", "B", "11", "D", "12", "R", "H", "13")] == [
        *"AAAJJJQQKKK"
    ]


def settled(*indices):
    """The likeliest card of each (scores, middle, down), once they have been weighed together."""
    scores = np.array([[each.get(card, 0.0) for card in CARDS] for each, _, _ in indices])
    points = np.array([(middle - down / 2, middle + down / 2) for _, middle, down in indices])
    result = agreed(scores, np.stack([points.real, points.imag], -1), np.zeros(len(indices)))
    assert result.sum(1) == pytest.approx(scores.sum(1))
    return [CARDS[n] for n in result.argmax(1)]


@pytest.mark.parametrize(
    ("other", "card"),
    [
        pytest.param(({"7C": 0.99}, 60 + 76j, -20j), "7C", id="its-opposite-corner"),
        pytest.param(({"7S": 0.99}, 60 + 76j, -20j), "7S", id="an-opposite-corner-that-agrees"),
        pytest.param(({"7S": 0.99}, 400, 20j), "7C", id="that-card-lies-elsewhere"),
        pytest.param(({"7C": 0.99}, 400 + 500j, -20j), "7S", id="too-far-for-its-own-corner"),
    ],
)
def test_a_doubtful_index_is_settled_by(other, card):
    assert settled(({"7S": 0.55, "7C": 0.35}, 0, 20j), other)[0] == card


def test_with_two_decks_a_card_may_lie_twice():
    sure = [({card: 0.99}, 300 * n, 20j) for n, card in enumerate(["7S", "2D", "2D"], 1)]
    assert settled(({"7S": 0.8, "7C": 0.15}, 0, 20j), *sure)[0] == "7S"


def test_the_large_pips_tell_the_suit_too(detector):
    cards, picture = ["9S", "9H", "9D", "9C"], photo_of("9S 9H 9D 9C")
    for card in detector.cards(picture):
        index = card.indices[0]
        ends = np.array(
            [[(p.real, p.imag) for p in (index.middle - index.down / 2, index.middle + index.down / 2)]]
        )
        cv2.circle(picture, ends.mean(1)[0].astype(int), round(abs(index.down) / 2), (230, 230, 230), -1)
        wide = surroundings(ends, np.zeros(1))
        suits = detector.reader.read([upright_patch(picture, wide[0])], wide).suits
        cards.remove("9" + SUITS[suits.argmax()])
    assert not cards


@pytest.mark.parametrize("side", [-1, 1], ids=["left", "right"])
def test_half_an_index_is_not_read_as_another_card(detector, side):
    cards = ["8H", "8S", "10D", "10C", "QH", "QS", "KD", "KC", "3S", "9D", "6C", "AH", "4S", "JH"]
    picture, blank = photo_of(" ".join(cards)), Sprite.card(np.full((60, 40, 3), 255, np.uint8))
    indices = [index for card in detector.cards(picture) for index in card.indices]
    for index in indices:
        linear = rotation(np.angle(index.down * side * 1j))
        edge = np.array([index.middle.real, index.middle.imag]) - linear @ (0, 30)
        blank.draw(picture, linear, edge, 0.9, 0.4)
    points = np.array([(index.middle - index.down / 2, index.middle + index.down / 2) for index in indices])
    ends = np.stack([points.real, points.imag], -1)
    read = detector.reader.read([upright_patch(picture, each) for each in ends], ends)
    assert (read.confidence > 0.7).mean() < 0.25
    assert set(names(detector.cards(picture))) <= set(cards)

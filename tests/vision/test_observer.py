import cv2
import numpy as np

from tests.vision.layouts import deck, lay, photo_of, spot
from vision.detector import Detector
from vision.frames import Frame
from vision.observer import Observer


def watch(observer, picture, start, seconds):
    return [observer.observe(Frame.of(start + n / 30, picture)) for n in range(round(seconds * 30))]


def test_the_finder_runs_only_where_the_picture_changed(monkeypatch):
    detector, searched = Detector(), []
    observer, find = Observer(detector), detector.finder.find
    before, after = photo_of("2H 3C 9D"), photo_of("2H 3C 9D KS")
    watch(observer, before, 0, 0.5)
    monkeypatch.setattr(
        detector.finder, "find", lambda p, *a, **k: searched.append(p.size) or find(p, *a, **k)
    )
    watch(observer, before, 0.5, 1)
    assert searched == []
    last = watch(observer, after, 1.5, 0.5)[-1]
    assert sorted(card.card for card in last.cards) == ["2H", "3C", "9D", "KS"]
    assert 0 < sum(searched) < after.size / 4


def test_both_corners_are_read_though_one_lies_beside_that_of_the_card_below(detector):
    table, faces = photo_of("2H 3C 9D"), deck("english-aguilar").faces
    lay(table, faces["9S"], spot(4), 0.1)
    lay(table, faces["JH"], spot(4) + np.array([11, 6]), 0.1)
    seen = watch(Observer(detector), cv2.GaussianBlur(table, (0, 0), 0.6), 0, 0.5)[-1]
    assert {card.card for card in seen.cards if card.whole} == {"2H", "3C", "9D", "JH"}


def test_every_corner_of_a_tight_fan_is_read_once_it_has_come_to_rest(detector):
    observer, table = Observer(detector), photo_of("2H 3C 9D", "english-poker")
    watch(observer, table.copy(), 0, 0.3)
    fan = ["8S", "8H", "8C", "8D"]
    for n, card in enumerate(fan):
        lay(table, deck("english-poker").faces[card], np.array([800 + 16 * n, 300]), 0)
    seen = watch(observer, cv2.GaussianBlur(table, (0, 0), 0.6), 0.3, 0.6)[-1]
    assert {card.card for card in seen.cards} == {"2H", "3C", "9D", *fan}


def test_an_arm_is_cover_and_a_change_of_light_is_not(detector):
    observer, table = Observer(detector), photo_of("2H 3C 9D")
    watch(observer, table, 0, 0.5)
    dimmed = cv2.convertScaleAbs(table, alpha=0.8)
    assert watch(observer, dimmed, 0.5, 0.1)[-1].cover.mean() < 0.02
    cv2.line(dimmed, spot(1).tolist(), (500, 540), (140, 90, 60), 170)
    seen = watch(observer, dimmed, 0.6, 0.3)[-1]
    assert seen.cover[-3, 500 * 160 // 1400]
    assert {"2H", "9D"} <= {card.card for card in seen.cards if card.whole} <= {"2H", "9D"}


def test_a_lamp_that_goes_out_at_one_side_is_no_arm_and_hides_none(detector):
    observer, table = Observer(detector), photo_of("2H 3C 9D")
    watch(observer, table, 0, 0.5)
    falling_off = np.linspace(0.25, 0.9, table.shape[1])[:, None] ** np.array([1.2, 1, 0.8])
    assert not watch(observer, (table * falling_off).astype(np.uint8), 0.5, 0.07)[-1].cover.any()
    cv2.line(table, spot(1).tolist(), (500, 540), (140, 90, 60), 170)
    cover = watch(observer, (table * falling_off).astype(np.uint8), 0.57, 0.1)[-1].cover
    assert cover[-3, 500 * 160 // 1400]
    assert not cover[:, 100:].any()


def test_a_few_levels_of_colour_on_a_nearly_black_cloth_are_no_arm(detector):
    observer, cloth = Observer(detector), np.full((540, 960, 3), (2, 30, 2), np.uint8)
    watch(observer, cloth, 0, 0.5)
    for colour, covered in (((7, 30, 2), False), ((60, 80, 120), True)):
        seen = watch(
            observer, cv2.line(cloth.copy(), (480, 270), (480, 540), colour, 120), 0.5 + covered, 0.1
        )
        assert seen[-1].cover.any() == covered


def test_an_arm_in_the_first_picture_leaves_no_ghost_and_one_that_pauses_is_no_ghost(detector):
    observer, table = Observer(detector), photo_of("2H 3C 9D")
    reaching = cv2.line(table.copy(), spot(1).tolist(), (500, 540), (140, 90, 60), 170)
    watch(observer, reaching, 0, 0.1)
    assert not watch(observer, table, 0.1, 0.7)[-1].cover.any()
    assert len(watch(observer, reaching, 0.8, 1)[-1].arms) == 1


def test_an_arm_that_pauses_stays_cover_though_its_shoulder_passes_for_table(detector):
    observer, cloth = Observer(detector), np.full((540, 960, 3), (60, 110, 50), np.uint8)
    watch(observer, cloth, 0, 0.5)
    cv2.line(cloth, (70, 270), (400, 270), (140, 90, 60), 60)
    cv2.rectangle(cloth, (600, 220), (670, 320), (235, 235, 235), cv2.FILLED)
    cover = watch(observer, cloth, 0.5, 0.8)[-1].cover
    assert cover[45, 20:65].all()
    assert not cover[:, 90:].any()


def test_a_file_gives_the_observations_that_a_camera_would(detector):
    pictures = [photo_of("2H 3C 9D")] * 11 + [photo_of("2H 3C 9D KS")] * 12
    frames = [Frame.of(n / 30, picture) for n, picture in enumerate(pictures)]
    singly = list(map(Observer(detector).observe, frames))
    for one, other in zip(singly, Observer(detector).observe_all(frames), strict=True):
        assert (one.t, one.cards, one.arms) == (other.t, other.cards, other.arms)
        assert np.array_equal(one.cover, other.cover)
    assert len(singly[-1].cards) == 4


def test_a_knock_to_the_camera_is_measured(detector):
    observer, table = Observer(detector), photo_of("2H 3C 9D KS QH JC 5D 6S 7S 8S")
    watch(observer, table, 0, 0.5)
    knocked = watch(observer, np.roll(table, (9, -20), (0, 1)), 0.5, 0.5)
    np.testing.assert_allclose(knocked[0].bump @ (700, 270, 1), (680, 279), atol=2)
    assert len(knocked[-1].cards) == 10

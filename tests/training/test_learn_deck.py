import json
import shutil
from random import Random

import av
import cv2
import pytest

from tests.training.tables import BY_SUIT, deal, layout
from vision.adapting.sources import kept_tiles, laid_out_tiles, views
from vision.detector import Detector
from vision.evaluation.exam import Change
from vision.evaluation.scores import Tally, total
from vision.lettering import CARDS
from vision.networks import SHIPPED
from vision.training.deck import Verdict

HEARTS = BY_SUIT[1]


def saved(path, picture):
    cv2.imwrite(str(path), picture)
    return path


def named(tiles):
    return {tile.corners[0].card for tile in tiles}


@pytest.mark.parametrize(
    ("rows", "pitch", "turn"),
    [
        pytest.param([HEARTS], 0.76, lambda photo: photo, id="side-by-side"),
        pytest.param([HEARTS], 0.35, lambda photo: photo, id="overlapping"),
        pytest.param([[*HEARTS[1:], "AH"]], 0.76, lambda photo: photo, id="ace-last"),
        pytest.param([HEARTS[::-1]], 0.76, lambda photo: photo, id="king-first"),
        pytest.param([HEARTS[:7], HEARTS[7:]], 0.76, lambda photo: photo, id="two-rows"),
        pytest.param([HEARTS], 0.76, lambda photo: cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE), id="sideways"),
        pytest.param([HEARTS], 0.76, lambda photo: cv2.flip(photo, 1), id="mirrored"),
    ],
)
def test_a_row_names_the_cards_that_cannot_be_read(detector, odd, rows, pitch, turn):
    tiles = laid_out_tiles(turn(layout(odd, rows, Random(1), pitch=pitch)), detector)
    assert named(tiles) == set(HEARTS)
    # A miscounted row would give wrong names to cards that can be read.
    unread = named(tile for tile in tiles if tile.hard)
    assert "QH" in unread
    assert len(unread) < 5


def test_a_video_may_pan_along_the_rows(detector, odd, tmp_path):
    table = layout(odd, BY_SUIT[:2], Random(2))
    with av.open(str(tmp_path / "pan.mp4"), "w") as film:
        stream = film.add_stream("mpeg4", rate=4, width=1400, height=640, bit_rate=8_000_000)
        for left in range(0, table.shape[1] - 1400, 100):
            film.mux(
                stream.encode(av.VideoFrame.from_ndarray(table[:640, left : left + 1400].copy(), "bgr24"))
            )
        film.mux(stream.encode())
    tiles = [tile for view in views(tmp_path / "pan.mp4") for tile in laid_out_tiles(view, detector)]
    assert named(tiles) == {*BY_SUIT[0], *HEARTS}


@pytest.fixture
def installed(data_folder):
    """A detector of the user's own, with a file that must not be lost."""
    own = shutil.copytree(SHIPPED, data_folder / "model", ignore=shutil.ignore_patterns("__*"))
    (own / "mine.txt").write_text("precious")
    return own


def test_an_odd_deck_is_learnt_and_installed(cardref, installed, detector, odd, english, tmp_path):
    photo = saved(tmp_path / "deck.jpg", layout(odd, BY_SUIT, Random(0)))
    status, out, _ = cardref("learn-deck", photo, "--steps", 100, "--json")
    report = json.loads(out)
    assert (status, report["objection"], report["model"]) == (0, None, str(installed))
    assert report["this_deck"]["after"]["recall"] > report["this_deck"]["before"]["recall"]
    assert (installed.with_name("model-1") / "mine.txt").read_text() == "precious"
    assert named(kept_tiles(installed)) == set(CARDS)

    learnt, queens = Detector(installed), {"QS", "QH", "QD", "QC"}
    before, after = ({c for each in deal(d, odd, Random(1)) for c in each.right} for d in (detector, learnt))
    assert not queens <= before
    assert queens <= after
    assert len(after) >= 51
    assert total(deal(learnt, english, Random(1))).right == 52


def test_a_detector_that_is_no_better_is_not_installed(cardref, installed, english, tmp_path):
    photo = saved(tmp_path / "deck.jpg", layout(english, BY_SUIT, Random(0)))
    status, out, _ = cardref("learn-deck", photo, "--steps", 1)
    assert status == 0
    assert "was not kept" in out
    assert list(installed.parent.iterdir()) == [installed]
    assert (installed / "reader.onnx").read_bytes() == (SHIPPED / "reader.onnx").read_bytes()


BETTER = Change(Tally(800, 50, 200), Tally(950, 10, 50))
SAME = Change(Tally(900, 10, 100), Tally(898, 11, 102))
BLINDER = Change(Tally(900, 10, 100), Tally(850, 10, 150))
RASHER = Change(Tally(900, 10, 100), Tally(900, 60, 100))


@pytest.mark.parametrize(
    ("verdict", "objection"),
    [
        pytest.param(Verdict(BETTER, SAME, SAME), None, id="better"),
        pytest.param(Verdict(SAME, BETTER, None), "it is no better on this deck", id="no-better"),
        pytest.param(Verdict(BETTER, BLINDER, None), "it is worse on other decks", id="misses-others"),
        pytest.param(Verdict(BETTER, RASHER, None), "it is worse on other decks", id="misreads-others"),
        pytest.param(
            Verdict(BETTER, SAME, BLINDER), "it is worse on decks that were learnt before", id="forgets"
        ),
    ],
)
def test_when_the_old_detector_stays(verdict, objection):
    assert verdict.objection == objection


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        pytest.param(
            "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH", "in their places: AS AD AC 2S", id="one-suit"
        ),
        pytest.param(
            "AH 2H 3H 4H 5H 6H 7H 8H 10H 9H JH QH KH", "10H and 9H seem to have changed", id="swapped"
        ),
        pytest.param("AH 7C 3H KS", "No row of cards", id="shuffled"),
    ],
)
def test_a_bad_layout_teaches_nothing(refused, data_folder, english, tmp_path, row, cause):
    assert cause in refused(
        "learn-deck", saved(tmp_path / "deck.jpg", layout(english, [row.split()], Random(0)))
    )
    assert not any(data_folder.iterdir())


def test_bad_files(refused, tmp_path):
    (tmp_path / "notes.txt").write_text("no picture")
    assert "Cannot read" in refused("learn-deck", tmp_path / "gone.jpg")
    assert "notes.txt" in refused("learn-deck", tmp_path / "notes.txt")
    assert "is not empty" in refused("learn-deck", tmp_path / "notes.txt", "--out", tmp_path)

import json
from pathlib import Path

import cv2
import pytest

from tests.training.exports import roboflow_export, row_photo
from vision.evaluation.confusion import pairs
from vision.evaluation.scores import Outcome, Tally


@pytest.mark.parametrize(
    ("found", "truth", "tally"),
    [
        pytest.param("AS AS 2H", "AS 3H", Tally(1, 1, 1), id="copies-count-once"),
        pytest.param("AS AH 9C 9D", "A? K?", Tally(1, 1, 1), id="ranks-only"),
        pytest.param("AS 9C 9D", "A? 9C", Tally(2, 1, 0), id="one-suit-unknown"),
        pytest.param("AS", "", Tally(0, 1, 0), id="no-cards"),
    ],
)
def test_scoring(found, truth, tally):
    assert Outcome.of(found.split(), frozenset(truth.split())).tally == tally


def test_a_miss_is_paired_with_the_likeliest_misreading():
    outcome = Outcome(right=("AS",), extra=("3H", "8D", "5C"), missed=("8H", "KS"))
    assert set(pairs(outcome)) == {("AS", "AS"), ("8H", "8D"), ("KS", None), (None, "3H"), (None, "5C")}


@pytest.fixture
def sets(tmp_path, english):
    """In `suits`, a photo of 7C is said to show 7H."""
    for name, shown, said in (("suits", "AS 4D 7C", "AS 4D 7H"), ("ranks", "KH 9S", "K? 9?")):
        row_photo(tmp_path / "sets" / name / "images" / "å.jpg", english, shown.split())
        line = json.dumps({"image": "images/å.jpg", "cards": said.split()})
        (tmp_path / "sets" / name / "truth.jsonl").write_text(line)
    return tmp_path / "sets"


def test_figures_per_set_and_card_with_pictures(cardref, sets):
    status, out, _ = cardref("evaluate", sets, "--json")
    report = json.loads(out)
    assert (status, report["photos"], report["precision"], report["recall"]) == (0, 2, 0.8, 0.8)
    assert {name: each["recall"] for name, each in report["sets"].items()} == {"ranks": 1, "suits": 2 / 3}
    assert report["cards"]["7H"] == {"right": 0, "extra": 0, "missed": 1, "precision": None, "recall": 0}
    assert [(each["extra"], each["missed"]) for each in report["failures"]] == [(["7C"], ["7H"])]
    assert all(cv2.imread(report[picture]).std() > 10 for picture in ("confusion", "gallery"))

    _, out, _ = cardref("evaluate", sets / "ranks")
    assert ["ranks", "2", "0", "0", "1.0000", "1.0000"] in [line.split() for line in out.splitlines()]
    assert not Path(report["gallery"]).exists()


def test_one_split_of_an_export(cardref, refused, tmp_path, english):
    export = roboflow_export(tmp_path / "cards", english, train=["10C AS"], valid=["QH 2D"])
    report = json.loads(cardref("evaluate", export, "--split", "val", "--json")[1])
    assert (list(report["sets"]), list(report["cards"]), report["recall"]) == (["cards/val"], ["2D", "QH"], 1)
    assert "no test split" in refused("evaluate", export, "--split", "test")


def test_bad_input(refused, sets, tmp_path):
    assert "There is no" in refused("evaluate", tmp_path / "nowhere")
    assert "no truth.jsonl or data.yaml" in refused("evaluate", sets / "suits" / "images")
    assert "Two sets are called suits" in refused("evaluate", sets, sets / "suits")
    assert "did not make" in refused("evaluate", sets, "--out", sets)
    (sets / "ranks" / "images" / "å.jpg").write_text("no picture")
    assert "is not a photo" in refused("evaluate", sets)

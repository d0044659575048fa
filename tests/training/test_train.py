import json

import numpy as np
import pytest
import torch

from tests.training.exports import roboflow_export, row_photo
from vision.adapting.boxes import named_by_boxes
from vision.adapting.survey import survey
from vision.detector import Detector
from vision.labelled.examples import Label
from vision.labelled.sets import find_sets
from vision.networks import SHIPPED
from vision.photos import load_photo
from vision.training.finder import FinderPupil
from vision.training.reader import ReaderPupil
from vision.training.recipe import Recipe


def steps_done(folder):
    return {path.stem: torch.load(path)["done"] for path in folder.glob("*.pt")}


def test_a_tiny_detector_is_trained_used_and_resumed(cardref, refused, tiny_recipe, tmp_path, english):
    model, photo = tmp_path / "model", tmp_path / "photo.jpg"
    status, _, err = cardref("train", model, "--recipe", tiny_recipe(steps=3))
    assert (status, steps_done(model)) == (0, {"finder": 3, "reader": 3, "counter": 3, "speller": 3})
    assert "reader: 3 of 3" in err

    # So little training reads nothing, which shows that it is not the shipped detector that looks.
    row_photo(photo, english, ["AS"])
    assert json.loads(cardref("detect", photo, "--json", "--model", model)[1])["cards"] == []
    assert json.loads(cardref("detect", photo, "--json")[1])["cards"][0]["card"] == "AS"

    weights = (model / "reader.onnx").read_bytes()
    assert "already finished" in cardref("train", model, "--recipe", tiny_recipe(steps=3))[1]
    assert "learning_rate = 0.003, not 0.1" in refused("train", model, "--recipe", tiny_recipe(rate=0.1))
    assert (model / "reader.onnx").read_bytes() == weights

    _, _, err = cardref("train", model, "--recipe", tiny_recipe(steps=5), "--only", "reader")
    steps = [f"{name}: {step} of 5" for name in ("reader", "speller") for step in (4, 5)]
    assert [line.split(",")[0] for line in err.splitlines()] == steps
    assert steps_done(model) == {"finder": 3, "reader": 5, "counter": 3, "speller": 5}

    (model / "finder.pt").write_bytes(b"half a file")
    assert "finder.pt is damaged" in refused("train", model, "--recipe", tiny_recipe())


def test_weights_survive_the_trip_from_onnx_and_back_twice(detector, tmp_path, english):
    recipe, start = Recipe.shipped(), SHIPPED
    for folder in (tmp_path / "once", tmp_path / "twice"):
        folder.mkdir()
        for pupil in (
            FinderPupil(recipe.finder, 0, start),
            ReaderPupil(recipe.reader, 0, detector.finder, start),
        ):
            pupil.export(pupil.network.eval(), folder / f"{pupil.name}.onnx")
        start = folder
    row_photo(tmp_path / "photo.jpg", english, ["AS", "QD"])
    old, new = (survey(load_photo(tmp_path / "photo.jpg"), each) for each in (detector, Detector(start)))
    np.testing.assert_allclose(new.scores, old.scores, atol=1e-3)
    np.testing.assert_allclose(new.cards, old.cards, atol=1e-2)


def test_boxes_name_indices_that_cannot_be_read(detector, tmp_path, odd):
    example = find_sets(roboflow_export(tmp_path, odd, train=["QS 7H"]))[0].examples[0]
    found = survey(example.photo(), detector)
    by_card = named_by_boxes(found, example.labels)
    assert sorted(by_card.values()) == ["7H", "7H", "QS", "QS"]
    assert all((found.middles[find].real < 260) == (card == "QS") for find, card in by_card.items())

    ends = found.readings.ends
    for spelt in (str, lambda card: card[:-1] + "?"):
        round_indices = [
            Label(spelt(card), (*ends[find].min(0) - 5, *ends[find].max(0) + 5), in_pixels=True)
            for find, card in by_card.items()
        ]
        assert named_by_boxes(found, round_indices) == by_card


def test_pips_and_ornament_in_a_card_s_box_are_not_named(detector, tmp_path, english):
    example = find_sets(roboflow_export(tmp_path, english, train=["10S KD QC 9H JS"]))[0].examples[0]
    names = named_by_boxes(survey(example.photo(), detector), example.labels)
    assert sorted(names.values()) == sorted([*example.cards] * 2)


def test_fine_tuning_learns_from_whole_card_boxes(cardref, tiny_recipe, tmp_path, odd):
    export = roboflow_export(tmp_path / "cards", odd, train=["QS QH", "QD QC", ""], valid=["QC QH QS QD"])
    model, flags = (
        tmp_path / "model",
        ["--recipe", tiny_recipe(rate=0.005), "--steps", 60, "--only", "reader"],
    )
    status, out, err = cardref("train", model, "--photos", export, *flags)
    assert status == 0
    assert "An index was found for 4 of the 4 cards" in err
    assert "Your validation photos" in out
    before, after = (
        json.loads(cardref("evaluate", export, "--split", "val", "--json", "--model", each)[1])["recall"]
        for each in (SHIPPED, model)
    )
    assert before < after == 1
    assert (model / "finder.onnx").read_bytes() == (SHIPPED / "finder.onnx").read_bytes()
    assert not (export / "ran").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("seed = ", "is not TOML", id="broken"),
        pytest.param("seed = 1", "finder: Field required", id="incomplete"),
    ],
)
def test_a_bad_recipe(refused, tmp_path, text, cause):
    (tmp_path / "recipe.toml").write_text(text)
    assert cause in refused("train", tmp_path / "model", "--recipe", tmp_path / "recipe.toml")


def test_bad_fine_tuning_makes_no_folder(refused, tmp_path, english):
    model, export = tmp_path / "model", roboflow_export(tmp_path / "cards", english, train=[""], valid=["AS"])
    assert "--photos" in refused("train", model, "--steps", 5)
    assert "needs photos with boxes" in refused("train", model, "--photos", export)
    assert "Cannot load the network" in refused("train", model, "--photos", export, "--model", export)
    next((export / "train" / "labels").iterdir()).write_text("0 0.5 0.5 0.2 0.2")
    assert "No index was found" in refused("train", model, "--photos", export)
    assert not model.exists()

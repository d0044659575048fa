import json
from dataclasses import replace

import pytest

from vision.labelled.synthetic import write_dataset
from vision.scenes.art import Art
from vision.training.recipe import Recipe


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_labels_are_true_and_other_settings_are_refused(cardref, refused, tmp_path):
    folder = tmp_path / "scenes"
    assert cardref("dataset", folder, "--count", 30, "--size", 320)[0] == 0
    assert [len(list((folder / "labels" / split).iterdir())) for split in ("train", "val")] == [27, 3]
    assert (folder / "contact-sheet.jpg").stat().st_size > 50_000
    report = json.loads(cardref("evaluate", folder, "--json")[1])
    assert report["photos"] == 30
    assert min(report["precision"], report["recall"]) > 0.75

    before = contents(folder)
    assert "seed = 0, not 5" in refused("dataset", folder, "--size", 320, "--seed", 5)
    assert contents(folder) == before


def test_an_interrupted_run_ends_as_a_whole_one_does(tmp_path):
    whole = Art.gather()
    art = replace(whole, decks=tuple(deck for deck in whole.decks if deck.name == "english-poker"))
    assert list(write_dataset(tmp_path / "whole", art, 9, 128, seed=3))[-1] == 9
    for done in write_dataset(tmp_path / "resumed", art, 9, 128, seed=3):
        if done == 4:
            break
    first = tmp_path / "resumed" / "images" / "train" / "000000.jpg"
    written = first.stat().st_mtime_ns
    list(write_dataset(tmp_path / "resumed", art, 9, 128, seed=3))
    assert contents(tmp_path / "resumed") == contents(tmp_path / "whole")
    assert first.stat().st_mtime_ns == written


@pytest.mark.parametrize("command", ["dataset", "train"])
def test_a_folder_with_other_files_is_left_alone(refused, tmp_path, command):
    (tmp_path / "data.yaml").write_text("mine")
    assert "did not make" in refused(command, tmp_path)
    assert "did not make" in refused(command, tmp_path / "data.yaml")
    assert "no folder called decks" in refused(command, tmp_path / "new", "--art", tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("data.yaml", "mine")]


def test_more_art_is_checked_before_it_is_used(refused, tmp_path):
    (tmp_path / "art" / "decks" / "swedish-mine").mkdir(parents=True)
    assert "has no AS.webp" in refused("dataset", tmp_path / "scenes", "--art", tmp_path / "art")
    assert not (tmp_path / "scenes").exists()


def test_the_russian_deck_ships_but_is_not_trained_on():
    def names(art):
        return {deck.name for deck in art.decks}

    assert names(Art.gather()) - names(Art.gather(without=Recipe.shipped().held_out)) == {"russian-atlas"}

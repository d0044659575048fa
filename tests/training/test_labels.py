import pytest

from tests.training.exports import roboflow_export
from vision.errors import VisionError
from vision.labelled.names import card_named
from vision.labelled.sets import find_sets


@pytest.mark.parametrize(
    ("name", "card"),
    [
        *[(name, "10H") for name in ("10H", "10h", "Th", "H10", "ten of hearts", "Hearts_10", "10♥️")],
        *[(name, "AS") for name in ("As", "SA", "ace-of-spades", "1S", "s01")],
        *[(name, "K?") for name in ("K", "king", "K?")],
        *[(name, None) for name in ("joker", "back", "0", "12", "hearts", "")],
    ],
)
def test_spellings(name, card):
    assert card_named(name) == card


@pytest.fixture
def export(tmp_path, english):
    return roboflow_export(tmp_path / "cards", english, train=["10C AS", ""], valid=["QH"])


def first_labels(export):
    return min((export / "train" / "labels").iterdir())


def test_a_roboflow_export_is_read_by_name_and_nothing_is_run(export):
    sets = find_sets(export)
    assert {each.name: [example.cards for example in each.examples] for each in sets} == {
        "cards/train": [{"10C", "AS"}, set()],
        "cards/val": [{"QH"}],
    }
    assert not (export / "ran").exists()


@pytest.mark.parametrize(
    ("extra", "line"),
    [
        pytest.param("", "1 0.3 0.5 0.2 0.4", id="box"),
        pytest.param("", "\ufeff1.0\t0.3 0.5 0.2 0.4 \r\n\r\n", id="from-windows"),
        pytest.param("", "1 0.2 0.3 0.4 0.3 0.4 0.7 0.2 0.7", id="outline"),
        pytest.param("kpt_shape: [1, 3]", "1 0.3 0.5 0.2 0.4 0.1 0.1 2", id="keypoints"),
        pytest.param("", "1 0.3 0.5 0.2 0.4\n2 0.5 0.5 0.1 0.1", id="with-a-joker"),
    ],
)
def test_label_lines(export, extra, line):
    (export / "data.yaml").write_text(f"train: train\\images\nnames: {{0: 2c, 1: 10, 2: joker}}\n{extra}")
    first_labels(export).write_text(line, encoding="utf-8")
    (label,) = find_sets(export)[0].examples[0].labels
    assert (label.card, label.box) == ("10?", pytest.approx((0.2, 0.3, 0.4, 0.7)))


def test_a_split_may_be_a_list_of_photos(export):
    (export / "list.txt").write_text("/content/drive/valid/images/photo0_jpg.rf.0a1b.jpg\n")
    config = export / "data.yaml"
    config.write_text(config.read_text().replace("../train/images", "list.txt"))
    assert [example.cards for example in find_sets(config)[0].examples] == [{"QH"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        pytest.param("1 120 80 40 60", "from 0 to 1", id="pixels"),
        pytest.param("1 0,5 0,5 0,1 0,1", "expected a class number", id="decimal-commas"),
        pytest.param("1 0.5 0.5", "expected a class number", id="short"),
        pytest.param("1 0.5 nan 0.1 0.1", "expected a class number", id="nan"),
        pytest.param("52 0.5 0.5 0.1 0.1", "no class 52", id="unknown-class"),
    ],
)
def test_a_bad_label_is_placed(export, line, cause):
    first_labels(export).write_text("\n" + line)
    with pytest.raises(VisionError, match=f"txt, line 2: .*{cause}"):
        find_sets(export)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        pytest.param("names: [AS", "is not YAML", id="broken"),
        pytest.param("", "needs `names`", id="empty"),
        pytest.param(f"train: train/images\nnames: {list(range(13))}", "named after cards", id="numbers"),
        pytest.param("train: train/images\nnames: [cat, dog]", "not cat, dog", id="no-cards"),
        pytest.param("train: gone\nnames: [AS]\ndownload: exit()", "Nothing is downloaded", id="no-photos"),
    ],
)
def test_a_bad_data_yaml(export, config, cause):
    (export / "data.yaml").write_text(config)
    with pytest.raises(VisionError, match=cause):
        find_sets(export)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("", "lists no photos", id="empty"),
        pytest.param("{", "line 1: Invalid JSON", id="broken"),
        pytest.param('{"image": "a.jpg"}', "line 1: cards: Field required", id="no-cards"),
        pytest.param('{"image": "a.jpg", "cards": ["1X"]}', "'1X' is not a card", id="odd-card"),
        pytest.param('{"image": "b.jpg", "cards": []}', "there is no file", id="no-photo"),
        pytest.param(
            '{"image": "a.jpg", "cards": []}\n{"image": "a.jpg", "cards": ["AS"]}',
            "line 2: an earlier line",
            id="contradiction",
        ),
    ],
)
def test_a_bad_truth_file(tmp_path, text, cause):
    (tmp_path / "a.jpg").touch()
    (tmp_path / "truth.jsonl").write_text(text)
    with pytest.raises(VisionError, match=cause):
        find_sets(tmp_path)

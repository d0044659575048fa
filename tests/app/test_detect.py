import json

import cv2
import pytest
from PIL import Image

from tests.vision.layouts import photo_of, spot

CARDS = ["10H", "KC", "4S"]


@pytest.fixture(scope="module")
def image():
    return Image.fromarray(cv2.cvtColor(photo_of(" ".join(CARDS)), cv2.COLOR_BGR2RGB))


def assert_all_in_place(line):
    found = sorted(json.loads(line)["cards"], key=lambda card: card["box"])
    assert [card["card"] for card in found] == CARDS
    for number, card in enumerate(found):
        (left, top, right, bottom), (x, y) = card["box"], spot(number)
        assert left < x < right < left + 220
        assert top < y < bottom < top + 260
        assert 0.7 <= card["confidence"] <= 1


@pytest.mark.parametrize(
    ("name", "mode"), [("på bordet.JPG", "RGB"), ("a.png", "RGBA"), ("a.heic", "RGB"), ("a.gif", "RGB")]
)
def test_photos_as_people_save_them(cardref, image, tmp_path, name, mode):
    import vision.photos  # noqa: F401 (it teaches Pillow HEIC)

    image.convert(mode).save(tmp_path / name)
    status, out, _ = cardref("detect", tmp_path / name, "--json")
    assert (status, json.loads(out)["image"]) == (0, str(tmp_path / name))
    assert_all_in_place(out)


def test_boxes_are_in_the_photo_as_exif_turns_it(cardref, image, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=exif)
    assert_all_in_place(cardref("detect", tmp_path / "phone.jpg", "--json")[1])


def test_a_bad_file_does_not_cost_the_rest_of_a_folder(cardref, image, tmp_path):
    (tmp_path / "a.jpg").write_text("no picture")
    image.save(tmp_path / "b.jpg")
    status, out, err = cardref("detect", tmp_path, "--json")
    assert_all_in_place(out)
    assert (status, err.count("\n")) == (2, 1)
    assert "a.jpg" in err


def test_drawing_never_overwrites_the_photo(cardref, image, tmp_path):
    image.save(tmp_path / "a.jpg")
    before = (tmp_path / "a.jpg").read_bytes()
    assert cardref("detect", tmp_path / "a.jpg", "--draw", tmp_path)[0] == 0
    assert (tmp_path / "a.jpg").read_bytes() == before
    assert Image.open(tmp_path / "a-2.jpg").size == image.size


def test_an_absurdly_large_picture_is_refused(cardref, tmp_path):
    Image.new("1", (12_000, 12_000)).save(tmp_path / "huge.png")
    status, _, err = cardref("detect", tmp_path / "huge.png")
    assert (status, "megapixels" in err) == (2, True)


def test_a_video_gives_a_line_when_the_cards_change(cardref, opening_clip, demo_film):
    status, out, _ = cardref("detect", opening_clip, "--json")
    lines = [
        (line["t"], {card["card"] for card in line["cards"]}) for line in map(json.loads, out.splitlines())
    ]
    flip = demo_film.truth["moves"][0]
    assert (status, lines[0]) == (0, (0, set()))
    assert any(abs(t - flip["t"]) < 1 and cards == set(flip["cards"].split()) for t, cards in lines)
    assert len(lines) < 20

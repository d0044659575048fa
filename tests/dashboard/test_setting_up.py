"""The new match's form, the camera's page and the settings."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardref import web
from cardref.web import deck_routes
from referee.rules import GAMES
from tests.dashboard.appliance import until
from tests.vision.layouts import photo_of
from vision.frames import Frame

NO_SOCKETS = (
    """window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} };"""
)


def test_every_language_has_every_word_and_asks_every_house_rule():
    files = [Path(web.__file__).parent / "static" / f"words.{code}.js" for code in ("en", "nb", "sv")]
    english, *others = (
        {
            key: set(re.findall(r"{\w+}", text))
            for key, text in re.findall(r'"(.+?)": (.*)', file.read_text("utf-8"))
        }
        for file in files
    )
    assert others == [english, english]
    wanted = {f"option.{name}" for game in GAMES.values() for name in game.options.model_fields}
    wanted |= {f"preset.{name}" for game in GAMES.values() for name in game.options.presets}
    for script in files[0].parent.glob("*.js"):
        wanted |= set(re.findall(r'say\("([^"]+)"', script.read_text("utf-8")))
    assert wanted - set(english) == set()


def test_house_rules_are_asked_in_plain_words_and_saved_by_name(appliance, visit):
    page = visit(appliance.address)
    page.get_by_role("radio", name="Vändtia").check()
    page.get_by_role("button", name="Add a player").click()
    for field, name in zip(page.locator("[name=player]").all(), ("Ann", "Bo", "Ann"), strict=True):
        field.fill(name)
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#refusal")).to_have_text("Two players have the same name.")
    page.locator("[name=player]").last.fill("Cy")
    page.get_by_role("button", name="Move round one seat").click()
    page.get_by_label("House rules").select_option(label="Strict")
    expect(page.get_by_role("radio", name="You must play")).to_be_checked()
    page.get_by_role("radio", name="Only four in a row").check()
    page.get_by_text("More house rules").click()
    page.get_by_label("A name for these rules").fill("At the cabin")
    page.keyboard.press("Enter")
    expect(page.locator("[name=preset] :checked")).to_have_text("At the cabin")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Keep only the moves").click()
    expect(page.locator(".name")).to_have_text(["Cy", "Ann", "Bo"])
    expect(page.locator("#title")).to_have_text("Paused")  # there is no camera
    options, settings = appliance.board()["match"]["options"], appliance.archive.settings()
    assert options == {"fourth": "top", "chance": "required", "must_play": True}
    assert (settings.house_rules["At the cabin"].options, settings.keep_video) == (options, "no")

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Remove: Ann").click()
    page.get_by_label("Room for video").fill("0.5")
    page.keyboard.press("Tab")
    expect(page.get_by_text("0 GB of 0.5 GB is used")).to_be_visible()
    assert appliance.archive.settings().roster == ["Cy", "Bo"]


def test_the_set_up_and_the_deck_are_checked(appliance, visit, detector, monkeypatch):
    monkeypatch.setattr(deck_routes, "can_train", lambda: False)
    photo = photo_of("2H 3C 9D KS 5H")
    appliance.load(Frame.of(n / 5, photo) for n in range(100))
    page = visit(appliance.address + "#camera")
    page.get_by_role("button", name="Start the check").click()
    expect(page.get_by_text("0 of 52 cards read.")).to_be_visible()
    appliance.wind(5)
    expect(page.get_by_text("5 of 52 cards read.")).to_be_visible()
    expect(page.get_by_label("the king of spades: read", exact=True)).to_be_visible()
    expect(page.locator("#complaints")).to_contain_text("Too few pictures a second.")
    appliance.referee.use(detector)  # as when a deck has been learnt
    expect(page.get_by_text("0 of 52 cards read.")).to_be_visible()
    page.get_by_text("Some cards are never read").click()
    expect(page.get_by_text('pip install ".[train]"')).to_be_visible()


def test_learning_a_deck_that_is_not_laid_out_says_how_to_lay_it(appliance):
    appliance.load(Frame.of(n, photo_of("2H KS")) for n in range(2))
    appliance.wind(0)
    assert appliance.api.post("deck/pictures").status_code == 409
    appliance.api.put("deck", json={"on": True})
    assert appliance.api.post("deck/pictures").json() == {"can_learn": True, "pictures": 1}
    job = appliance.jobs.all[appliance.api.post("deck/learn").json()["id"]]
    until(lambda: job.progress.state == "failed")
    assert job.progress.message.startswith("No row of cards in order was found.")
    assert not job.folder.exists()


def test_learning_starts_from_the_detector_that_was_asked_for(appliance, tmp_path):
    appliance.detectors.model = tmp_path / "no longer there"
    appliance.load(Frame.of(n, photo_of("2H KS")) for n in range(2))
    appliance.wind(0)
    appliance.api.put("deck", json={"on": True})
    appliance.api.post("deck/pictures")
    job = appliance.jobs.all[appliance.api.post("deck/learn").json()["id"]]
    until(lambda: job.progress.state == "failed")
    assert "no longer there" in job.progress.message
    assert appliance.detectors.in_use == tmp_path / "no longer there"


def test_a_paired_phone_follows_the_match_without_sockets(opened, visit):
    computer = visit(opened.address + "#settings")
    computer.get_by_role("button", name="Open on a phone or TV").click()
    link = computer.locator(".qr code").text_content()
    phone = visit(link, NO_SOCKETS, viewport={"width": 360, "height": 740})
    expect(phone.locator("#picture")).to_have_js_property("naturalWidth", 960)
    phone.get_by_role("button", name="Pause").click()
    expect(phone.locator("#title")).to_have_text("Paused")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    put = """fetch("/api/camera", {method: "PUT", headers: {"Content-Type": "application/json"},
        body: JSON.stringify({url: location.origin})}).then((answer) => answer.status)"""
    assert phone.evaluate(put) == 403


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"url": "file://ann:hemlig@table"}, 400),
        ({"url": ["hemlig"]}, 422),
        ({"name": "No such camera"}, 400),
    ],
)
def test_a_bad_camera_is_refused_without_its_password(appliance, body, status):
    answer = appliance.api.put("camera", json=body)
    assert (answer.status_code, "hemlig" in answer.text) == (status, False)

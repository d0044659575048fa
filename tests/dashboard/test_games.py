"""A new match to its win, on the page, in each game and each language."""

import pytest
from playwright.sync_api import expect

from referee.rules import parse_cards
from tests.app.videos import FPS
from vision.videos import Video

# Headless Chromium has no voices, so this one notes what it is given. Each whistle makes one gain node.
LISTENING = """
window.spoken = []; window.whistles = 0;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => ["en-GB", "nb-NO", "sv-SE"].map((lang) => ({ lang, localService: true }));
speechSynthesis.speak = ({ text }) => text.trim() && spoken.push(text);
window.GainNode = class extends GainNode { constructor(...all) { super(...all); whistles++; } };
"""


@pytest.fixture
def start(appliance, visit, demo_video):
    def start(game, locale, names=("Ann", "Bo")):
        film, path = demo_video(game)
        appliance.load(Video(path))
        page = visit(appliance.address, LISTENING, locale=locale)
        page.locator("[name=game]").nth(["speed", "four-alike", "vandtia"].index(game)).check()
        for field, name in zip(page.locator("[name=player]").all(), names, strict=True):
            field.fill(name)
        page.keyboard.press("Enter")
        page.locator("dialog .row button").last.click()  # no video
        expect(page.locator(".name")).to_have_text(list(names))
        return film, page

    return start


def wind_to_the_foul(appliance, film):
    moves = zip(film.truth["moves"], film.truth["rulings"], strict=True)
    t = next(move["t"] for move, ruling in moves if ruling["ruling"] != "ok")
    while appliance.board()["headline"]["kind"] != "foul":
        assert t < film.duration
        appliance.wind(t := t + 1 / FPS)


def cards(locator):
    return locator.locator("[data-card]").evaluate_all("all => all.map((card) => card.dataset.card)")


def test_speed_in_english(appliance, start, data_folder):
    film, page = start("speed", "en-GB", ("<i>Åsa</i>", "Bo"))
    wind_to_the_foul(appliance, film)
    expect(page.locator("#verdict")).to_contain_text("Bo played K♠ on a 7")
    assert cards(page.locator(".take-back")) == ["K♠"]
    expect(page.get_by_role("button", name="Play on as it lies")).to_be_visible()
    appliance.wind(film.duration - 0.5)
    expect(page.locator("#title")).to_have_text("Bo wins!")
    expect(page.locator("#moves li")).to_have_count(len(film.truth["moves"]))
    expect(page.locator("#moves li.foul")).to_contain_text("Taken back")
    expect(page.locator("#moves")).to_contain_text("<i>Åsa</i> played")
    expect(page.locator(".left b")).to_have_text([str(left) for left in film.truth["left"]])
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 960)
    assert cards(page.locator("#tops"))[-1] == "3♣"
    foul, stuck, win = page.evaluate("spoken")
    assert foul.startswith("Foul! Bo played the king of spades on a 7")
    assert (stuck[:17], win, page.evaluate("whistles")) == ("Nobody has played", "Bo wins!", 1)

    page.keyboard.press("r")
    expect(page.locator("#title")).to_have_text("Ready")
    expect(page.locator(".name")).to_have_text(["<i>Åsa</i>", "Bo"])
    assert [match.winner for match in appliance.archive.matches()] == [None, "Bo"]
    assert not list(data_folder.rglob("*.mp4"))


def test_four_alike_in_norwegian(appliance, start):
    film, page = start("four-alike", "nb-NO")
    appliance.wind()
    win = f"{film.truth['winner']} vinner!"
    expect(page.locator("#title")).to_have_text(win)
    expect(page.locator("#moves li.foul")).to_contain_text("Tatt tilbake.")
    expect(page.locator(".player.marked .four")).to_have_count(6)
    assert (len(cards(page.locator("#tops"))), page.evaluate("spoken")[-1]) == (4, win)


def test_vandtia_in_swedish(appliance, start):
    film, page = start("vandtia", "sv-SE")
    opening, answer = film.truth["moves"][:2]
    appliance.wind(answer["t"] - 0.1)
    expect(page.locator("#moves li")).to_contain_text(f"{opening['by']} lade")
    expect(page.locator(".player.marked .name")).to_have_text(answer["by"])
    face_up = {card.pretty for card in parse_cards(film.truth["position"]["up"][0])}
    assert set(cards(page.locator(".player").first)) == face_up
    appliance.wind()
    expect(page.locator("#title")).to_have_text(f"{film.truth['winner']} vinner!")
    assert "Högen vänds." in page.evaluate("spoken")
    page.get_by_role("link", name="Se matchen").click()
    expect(page.locator(".replay #moves li.foul")).to_contain_text("Togs tillbaka.")

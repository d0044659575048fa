"""Corrections and challenges, on the page."""

from playwright.sync_api import expect

from vision.videos import Video


def test_a_card_and_its_player_are_corrected_and_that_is_undone(opened, visit):
    page = visit(opened.address)
    before = opened.board()
    last = before["moves"][-1]
    other = "Bo" if last["player"] == "Ann" else "Ann"
    page.locator("#moves button").first.click()
    page.get_by_role("button", name="Correct it").click()
    page.get_by_role("radio", name=other).check()
    page.get_by_label("Rank").select_option("K")
    page.get_by_label("Suit").select_option("H")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#moves li.foul")).to_contain_text(f"{other} played K♥")
    expect(page.locator("#title")).to_have_text("Foul!")
    stored = opened.archive.revision(before["match"]["id"]).lines[-1]
    assert (stored.move["cards"], stored.player, stored.corrected) == ("KH", other, True)
    page.keyboard.press("u")
    expect(page.locator("#moves li").first).to_contain_text(last["text"])
    assert opened.board()["moves"] == before["moves"]


def test_a_missed_move_is_added_and_its_foul_overruled(opened, visit):
    page = visit(opened.address)
    count = len(opened.board()["moves"])
    expect(page.locator("#moves li")).to_have_count(count)
    page.keyboard.press("a")
    page.get_by_label("Rank").select_option("K")
    page.get_by_label("Suit").select_option("D")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#moves li.foul")).to_contain_text("Ann played K♦")
    expect(page.locator("dialog[open]")).to_have_count(0)  # the verdict may come before the form has closed
    page.keyboard.press("c")
    page.locator("dialog").get_by_role("button", name="It was no foul").click()
    expect(page.locator("#moves li.legal")).to_have_count(count + 1)
    expect(page.locator("#tops [data-card]").first).to_have_attribute("data-card", "K♦")
    page.keyboard.press("p")
    expect(page.locator("#title")).to_have_text("Paused")
    page.keyboard.press("p")
    expect(page.locator("#title")).to_have_text("Play on")


def test_an_unsure_verdict_is_a_one_tap_question(appliance, visit, opening_clip):
    appliance.load(frame for frame in Video(opening_clip, 15) if frame.t > 4.4)  # in mid-game
    appliance.begin()
    appliance.wind(6)
    page, asked = visit(appliance.address), appliance.board()["match"]["question"]
    expect(page.locator("#offers")).to_contain_text(asked["text"])
    page.locator("#offers").get_by_role("button", name="Yes").click()
    expect(page.locator("#moves li", has_text="Corrected")).to_have_count(1)
    assert appliance.board()["match"]["question"] != asked


def test_a_challenge_steps_through_the_frames_of_a_move(opened, visit):
    page = visit(opened.address)
    page.locator("#moves button", has_text="5♠").click()
    picture, offset = page.locator("#film img"), page.locator("#offset")
    expect(picture).to_have_js_property("naturalWidth", 1280)
    page.get_by_label("Frame", exact=True).fill("3")
    seen = []
    for key in "..,":
        page.keyboard.press(key)
        seen.append((float(offset.text_content().split()[0]), picture.get_attribute("src")))
    assert seen[0] == seen[2]
    assert (seen[0][0] < seen[1][0] < 0, seen[0][1] != seen[1][1]) == (True, True)
    page.keyboard.press("p")
    expect(offset).to_contain_text("+")


def test_a_correction_that_makes_no_sense_is_answered_and_changes_nothing(opened):
    before = opened.board()
    wrong = {"do": "add", "move": {"do": "play", "by": "Cy", "cards": "KD", "pile": 1}}
    answer = opened.api.post("match/corrections", json=wrong)
    assert (answer.status_code, "Cy" in answer.json()["detail"]) == (400, True)
    assert opened.api.post("match/corrections?match=another", json={"do": "undo"}).status_code == 409
    assert opened.api.post("match/corrections", json={"do": "dance"}).status_code == 422
    assert opened.board() == before

"""Uploads, past matches and standings, on the page."""

import json

import av
from playwright.sync_api import expect

from tests.dashboard.appliance import Appliance, until


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path()


def test_an_uploaded_video_is_refereed_replayed_judged_again_exported_and_deleted(
    appliance, visit, opening_clip
):
    page = visit(appliance.address + "#history")
    page.locator("[type=file]").set_input_files(opening_clip)
    for field, name in zip(range(2), ("=Åsa", "<b>Bo"), strict=True):
        page.locator("[name=player]").nth(field).fill(name)
    page.get_by_role("button", name="Referee it").click()
    page.get_by_role("button", name="Keep video").click()
    expect(page.locator(".job progress")).to_be_visible()
    expect(page.locator(".job")).to_contain_text(f"{opening_clip.name} has been refereed.")
    assert not any(job.folder.exists() for job in appliance.jobs.all.values())
    page.locator("#matches a", has_text="=Åsa – <b>Bo").click()
    page.locator("#timeline button").last.click()
    assert page.locator("video").evaluate("video => video.currentTime") > 4
    expect(page.locator("#caption")).to_contain_text("=Åsa played 3♥")

    page.get_by_role("button", name="Judge again").click()
    page.get_by_role("radio", name="Best of three", exact=True).check()
    page.locator("dialog").get_by_role("button", name="Judge again").click()
    expect(page.locator("#revision")).to_have_value("2")
    record = json.loads(downloaded(page, "Export the record").read_text())
    assert (record["options"], record["moves"][1]["cards"]) == ({"match": "best-of-3"}, "5S")
    page.get_by_role("button", name="Export the video").click()
    with av.open(str(downloaded(page, "Download"))) as video:
        assert video.duration > 5 * av.time_base

    page.get_by_role("link", name="Standings").click()
    expect(page.locator("#standings tbody th")).to_have_text(["<b>Bo", "=Åsa"])
    expect(page.locator(".plot").first.locator("circle")).to_have_count(1)
    assert '"\'=Åsa"' in downloaded(page, "Export as CSV").read_text(encoding="utf-8-sig")

    page.go_back()
    page.get_by_role("button", name="Delete the match").click()
    page.locator("dialog").get_by_role("button", name="Delete the match").click()
    expect(page.get_by_text("No match has been played yet.")).to_be_visible()
    assert (appliance.archive.count(), appliance.archive.shelf.used()) == (0, 0)


def test_an_upload_that_is_too_large_or_no_video_leaves_nothing(data_folder, detector):
    with Appliance(data_folder, detector, uploads={"/api/videos": 1000}) as appliance:
        about = {"match": json.dumps({"players": ["Ann", "Bo"]}), "name": "notes.mov"}
        for content in (b"x" * 1001, iter([b"x" * 600] * 2)):
            assert appliance.api.post("videos", params=about, content=content).status_code == 413
        assert appliance.jobs.all == {}
        job = appliance.jobs.all[appliance.api.post("videos", params=about, content=b"x").json()["id"]]
        until(lambda: job.progress.state == "failed")
        assert ("notes.mov" in job.progress.message, job.folder.name in job.progress.message) == (True, False)
        assert (job.folder.exists(), appliance.archive.count()) == (False, 0)


def test_the_video_of_a_match_in_play_is_kept_from_the_players(opened):
    match = f"matches/{opened.board()['match']['id']}"
    assert opened.api.get(match).json()["video"] == []
    for method, path in (("GET", "/video/0"), ("POST", "/annotated"), ("DELETE", "")):
        assert opened.api.request(method, match + path).status_code == 409
    opened.api.delete("match")
    assert opened.api.get(match + "/video/0").headers["content-type"] == "video/mp4"
    assert opened.api.get("matches/00000000").status_code == 404

"""The commands that list, sum up and export."""

import csv
import io
import json

import pytest

from cardref.archive.figures import Standing, results, standings_csv
from cardref.archive.lines import Line
from tests.archive.tables import Recorded, new_match
from vision.videos import Video


def test_matches_are_listed_and_paged(archive, table, cardref):
    with archive.begin(new_match()) as won:
        Recorded(won).win()
    rows = [json.loads(line) for line in cardref("matches", "--json")[1].splitlines()]
    assert [[row[key] for key in ("id", "game", "players", "moves", "winner")] for row in rows] == [
        [table.recording.id, "speed", ["Ann", "Bo"], 4, None],
        [won.id, "speed", ["Ann", "Bo"], 21, "Ann"],
    ]
    assert [match.id for match in archive.matches(1, 1)] == [table.recording.id]
    rows = [json.loads(line) for line in cardref("standings", "--json")[1].splitlines()]
    assert [(r["name"], r["played"], r["won"], r["fouls"]) for r in rows] == [
        ("Ann", 1, 1, 1),
        ("Bo", 1, 0, 0),
    ]
    assert [each.outcome for each in archive.figures("Ann")] == [None, "won"]
    assert won.id in cardref("standings", "--player", "Bo")[1]


def test_an_exported_record_is_judged_alike(table, cardref, tmp_path):
    path = tmp_path / "første.json"
    assert cardref("export", table.recording.id, "--out", path)[0] == 0
    assert json.loads(cardref("judge", path, "--json")[1])["rulings"] == table.match.record()["rulings"]


def test_an_annotated_video_shows_the_foul(filmed, cardref, tmp_path):
    filmed.recording.close()
    path = tmp_path / "a.mp4"
    assert cardref("export", filmed.recording.id, "--out", path)[0] == 0
    reds = [frame.resized(*frame.size)[-2, -2, 2] > 120 for frame in Video(path)]
    assert (reds[0], reds[-1]) == (False, True)
    before = path.read_bytes()
    assert cardref("export", filmed.recording.id, "--out", path)[0] == 2
    assert path.read_bytes() == before


def test_a_match_is_shown_judged_again_and_deleted(table, cardref):
    table.tell("strike", table.match.calls[-1])
    table.recording.close()
    match = table.recording.id
    assert "foul" not in cardref("show", match)[1]
    assert "foul" in cardref("show", match, "--as-shown")[1]
    assert json.loads(cardref("judge-again", match, "--option", "redeal=yes", "--json")[1])["options"]
    assert cardref("delete", match, "mistyped")[0] == 2
    assert cardref("delete", match)[0] == 0
    assert cardref("matches", "--json")[1] == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("export ../*", "no match"),
        ("export ID --revision 9", "no revision 9"),
        ("export ID --out x.mp4", "No video"),
        ("export ID --out x.avi", "ends in"),
        ("judge-again ID --option fast=yes", "unknown option"),
        ("standings --game poker", "unknown game"),
        ("settings --video-budget-gb 0", "greater than 0"),
        ("dataset x --matches all", "video kept"),
    ],
)
def test_bad_input_gets_one_line(table, cardref, arguments, words):
    table.recording.close()
    status, _, err = cardref(*arguments.replace("ID", table.recording.id).split())
    assert (status, err.count("\n")) == (2, 1)
    assert words in err


def test_only_a_sure_foul_counts_against_a_player():
    calls = [
        (0, None, "legal", "ok"),
        (2, "Ann", "legal", "ok"),
        (3, "Bo", "too-late", "too-late"),
        (4, "Bo", "unsure", "unsure"),
        (5, "Bo", "foul", "unproven-call"),
        (6, "Ann", "foul", "not-adjacent"),
        (100, None, "foul", "not-adjacent"),
    ]
    lines = [Line(t, 0, verdict, code, by, {"by": by}, "") for t, by, verdict, code in calls]
    assert list(results(["Ann", "Bo"], {"status": "won", "winner": "Bo"}, lines)) == [
        ("Ann", "lost", 1, 1, 10, 2),
        ("Bo", "won", 0, 0, 0, None),
    ]


def test_names_stay_text_in_a_spreadsheet():
    plain, guarded = (
        ["Åse Bjørn", 'A "B", C;=1', "May"],
        ["=1+1", "+47", "-x", "@a", "\t=1", "007", "TRUE", "May 1"],
    )
    data = standings_csv(Standing(name, 1, 1, 0, 0, 9, 0, None, 0.5) for name in plain + guarded)
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row[0] for row in rows[1:]] == plain + ["'" + name for name in guarded]


def test_players_without_names_have_no_standing(archive):
    Recorded(archive.begin(new_match(None))).opening()
    assert (archive.matches()[0].players, archive.standings()) == (["p1", "p2"], [])

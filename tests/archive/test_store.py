"""What was stored opens; what cannot be opened is left as it is."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from cardref.archive.archive import Archive
from cardref.archive.store import ArchiveError
from tests.archive.tables import Recorded, new_match

STORED = Path(__file__).parent / "stored"
SCORESHEET = STORED / "speed-20270102-101500-000000.json"


def execute(folder, script):
    with closing(sqlite3.connect(folder / "matches.sqlite")) as db:
        db.executescript(script)


def test_a_store_of_format_1_opens_whole(data_folder):
    """Never make this dump again: it stands for what users have."""
    execute(data_folder, (STORED / "format-1.sql").read_text(encoding="utf-8"))
    archive = Archive(data_folder)
    (match,) = archive.matches()
    assert (match.players, match.moves, match.state) == (["Åsa", "Bo"], 4, "closed")
    assert [each.line.verdict for each in archive.shown(match.id)][-2:] == ["foul", "legal"]
    assert archive.settings().roster == ["Åsa", "Bo"]
    assert [row.moves for row in archive.standings()] == [1, 2]
    again = archive.judge_again(match.id, {})
    assert [line.move["cards"] for line in again.lines] == ["4C QH", "5S", "KD", "9S"]
    assert again.lines[-1].corrected


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        pytest.param(
            lambda path: execute(path.parent, "PRAGMA user_version = 2"), "newer cardref", id="newer"
        ),
        pytest.param(lambda path: path.write_bytes(b"no database" * 99), "is damaged", id="overwritten"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:6000]), "is damaged", id="cut-short"),
        pytest.param(
            lambda path: execute(path.parent, "PRAGMA application_id = 7"), "is damaged", id="foreign"
        ),
        pytest.param(
            lambda path: execute(path.parent, "UPDATE matches SET summary = '{'"), "damaged", id="value"
        ),
    ],
)
def test_a_store_that_cannot_be_read_is_refused_and_untouched(table, data_folder, cardref, harm, words):
    table.recording.close()
    harm(path := data_folder / "matches.sqlite")
    before = path.read_bytes()
    status, out, err = cardref("matches")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert path.read_bytes() == before


def test_several_can_begin_in_an_empty_folder_at_once(data_folder):
    def play(_):
        with Archive(data_folder).begin(new_match()) as recording:
            Recorded(recording).opening()
        return recording.notice

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(4))) == [""] * 4
    assert [match.moves for match in Archive(data_folder).matches()] == [4] * 4


def test_records_of_the_first_release_are_past_matches(data_folder, cardref):
    (records := data_folder / "records").mkdir()
    kept = Path(shutil.copy(SCORESHEET, records))
    (records / "notes.json").write_text("[]")
    Archive(data_folder)
    archive, record = Archive(data_folder), json.loads(SCORESHEET.read_bytes())
    (match,) = archive.matches()
    assert json.loads(cardref("export", match.id)[1]) == record
    assert (match.winner, match.moves) == (record["winner"], len(record["moves"]))
    assert sum(row.fouls for row in archive.standings()) == 1
    assert "2027-01-02 10:15" in cardref("matches")[1]
    assert ["notes.json is left out" in warning for warning in archive.warnings] == [True]
    assert kept.read_bytes() == SCORESHEET.read_bytes()
    with pytest.raises(ArchiveError, match="Only the moves"):
        archive.resume(match.id)
    archive.delete(match.id)
    assert Archive(data_folder).count() == 0
    assert [path.name for path in records.iterdir()] == ["notes.json"]


def test_a_deleted_match_is_really_gone(archive, filmed, data_folder):
    with archive.begin(new_match(["Zebedee", "Bo"])) as recording:
        Recorded(recording).opening()
    archive.delete(recording.id)
    assert [match.id for match in archive.matches()] == [filmed.recording.id]
    for path in (path for path in data_folder.rglob("*") if path.is_file()):
        assert recording.id not in path.name
        assert b"Zebedee" not in path.read_bytes()


@pytest.mark.parametrize(
    "url",
    ["rtsp://ann:hemligt@cam/live", "http://cam/hemligt/video", "http://cam/?p=a@hemligt", "x://hemligt"],
)
def test_a_streams_password_is_never_stored(archive, data_folder, url):
    archive.change_settings(camera=url)
    with archive.begin(new_match(), url) as recording:
        Recorded(recording).flip("4C", "QH")
    assert b"hemligt" not in (data_folder / "matches.sqlite").read_bytes()


def test_settings_are_kept_and_checked(archive, data_folder):
    rules = {"Hytta": {"game": "speed", "options": {"redeal": True}}}
    archive.change_settings(roster=[" Åsa", "A\u030asa", "Bo"], house_rules=rules)
    archive.change_settings(camera="Logitech C920")
    for bad in (
        {"keep_video": "perhaps"},
        {"video_budget_gb": float("nan")},
        {"colour": "red"},
        {"house_rules": {"x": {"game": "speed", "options": {"nonsense": 1}}}},
    ):
        with pytest.raises(ArchiveError, match=next(iter(bad))):
            archive.change_settings(**bad)
    stored = Archive(data_folder).settings().model_dump()
    assert (stored["roster"], stored["house_rules"], stored["keep_video"]) == (
        ["Åsa", "Bo"],
        rules,
        "unasked",
    )

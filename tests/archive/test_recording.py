"""A match is stored as it is played, and can be resumed and judged again."""

import dataclasses
import sqlite3

import numpy as np
import pytest

from cardref.archive import journal, log
from cardref.archive.archive import Archive
from cardref.archive.store import ArchiveError, InPlayError
from referee.corrections import Signal
from referee.match import Match
from referee.rules import GAMES, MalformedError
from tests.archive.tables import Recorded, new_match
from tests.watching.scripted import ANN, BO, sighting
from vision.sightings import Arm, Index, Observation, Sighting


def names(value):
    return [field.name for field in dataclasses.fields(value)]


def test_the_log_knows_every_field():
    """A new field needs a place in `log.py`, and one that holds a time needs one in `clock.py`."""
    assert set(names(Observation)) == {"t", "cards", "bump", *log.FIELDS, *log.GRIDS}
    assert [len(names(value)) for value in (Sighting, Index, Arm)] == [6, 6, 2]


def test_the_log_loses_nothing():
    rng, writer, written, chunks = np.random.default_rng(1), log.LogWriter(), [], []
    cards = [sighting(name, complex(*rng.random(2) * 700), rng.random()) for name in ("AS", "10H", "2C")]
    for n in range(60):
        grid = rng.integers(0, 3, (9, 16) if n < 40 else (16, 9), np.uint8)
        seen = Observation(
            t=n / 29.97,
            size=(640 + n // 40, 480),
            cards=tuple(cards[i] for i in rng.permutation(3)[: n % 4]),
            cover=written[-1].cover.copy() if n % 3 else grid,
            bump=rng.random((2, 3)) if n % 7 == 0 else None,
            mirrored=n > 30,
            joker=n % 5 == 0,
            arms=(Arm(complex(*rng.random(2)), 3j),) * (n % 2),
            paper=grid & 1 if n % 10 > 3 else None,
            colours=rng.integers(0, 256, (5, 8, 4), np.uint8) if n % 9 > 2 else None,
        )
        written.append(seen)
        writer.add(seen)
        chunks += [writer.cut()] if n % 6 == 5 else []
    for old, new in zip(written, log.read_log(chunks), strict=True):
        for name in names(Observation):
            assert np.array_equal(getattr(old, name), getattr(new, name)), name


@pytest.mark.parametrize(("game", "kept"), [("speed", False), ("vandtia", False), ("four-alike", True)])
def test_the_thumbnail_is_stored_only_for_the_game_that_needs_it(archive, game, kept):
    cover, colours = np.zeros((90, 160), np.uint8), np.ones((45, 80, 4), np.uint8)
    with archive.begin(Match(game, None, GAMES[game].options())) as recording:
        recording.observe(Observation(0, (1280, 720), (), cover, colours=colours))
        recording.correct(Signal(do="pause"))
        assert (next(archive.log(recording.id)).colours is not None) == kept


def test_a_still_table_takes_a_few_bytes_a_frame():
    writer, cards = log.LogWriter(), (sighting("AS", 300j, 0.0),)
    for n in range(60):
        writer.add(Observation(n / 30, (1280, 720), cards, np.zeros((90, 160), np.uint8)))
        if n == 29:
            writer.cut()
    assert sum(map(len, writer.cut())) < 30 * 10


def test_a_verdict_is_stored_before_it_can_be_shown(archive, data_folder):
    other, checked = Archive(data_folder), set()

    def check(recording):
        if (calls := recording.match.calls) not in checked:
            checked.add(calls)
            assert other.revision(recording.id).record == recording.match.record()

    Recorded(archive.begin(new_match()), after_frame=check).opening()
    assert len(checked) >= 5


def test_folding_the_log_gives_the_same_calls(archive, table):
    table.tell("overrule", table.match.calls[-1])
    table.tell("pause")
    table.wait(1)
    table.tell("add", move={"by": "Bo", "do": "play", "cards": "AD", "pile": 2})
    table.tell("unpause")
    with pytest.raises(MalformedError):
        table.tell("add", move={"do": "juggle"})
    table.play(BO, "10S", 0)
    table.recording.close()
    assert len(table.match.calls) == 6
    assert log.fold(new_match(), archive.log(table.recording.id)).calls == table.match.calls


def test_a_verdict_that_was_struck_is_still_there_as_shown(archive, table):
    table.tell("strike", table.match.calls[-1])
    match = table.recording.id
    assert [line.verdict for line in archive.revision(match).lines] == ["legal"] * 3
    assert [each.line.move["cards"] for each in archive.shown(match) if each.line.verdict == "foul"] == ["9S"]


def test_a_resumed_match_goes_on_later_on_its_own_clock(archive, table):
    table.take_back(ANN, 0)
    table.recording.close()
    match, ended = table.recording.id, table.match.t
    table.recording, table.t, table._since = archive.resume(match), 0.0, {}
    table.wait(1)
    table.play(BO, "6D", 0)
    table.recording.close()
    assert table.story[-1] == "Bo 6D 1 ok"
    assert table.match.calls[-1].t > ended + 5
    assert [len(archive.revision(match, number).lines) for number in (1, 2)] == [4, 5]
    assert log.fold(new_match(), archive.log(match)).calls == table.match.calls


def test_the_clock_goes_on_when_the_source_starts_again(table):
    before, table.t, table._since = table.match.t, 0.0, {}
    table.wait(1)
    assert table.match.t == pytest.approx(before + 6, abs=0.1)


def test_a_new_deal_after_a_win_is_a_new_match(archive):
    table = Recorded(archive.begin(new_match())).win()
    table.piles = [[], []]
    table.wait(3)
    table.flip("7H", "3C")
    table.play(BO, "4C", 1)
    table.recording.close()
    second, first = archive.matches()
    assert (first.winner, first.moves, first.state, second.moves) == ("Ann", 21, "closed", 2)
    assert 0 < table.match.calls[0].t < 5
    assert archive.judge_again(second.id, {}).lines == archive.revision(second.id, 1).lines


def test_judging_again_makes_a_revision_and_loses_nothing(archive):
    with archive.begin(new_match()) as recording:
        Recorded(recording).win()
    assert archive.standings()[0].won == 1
    again = archive.judge_again(recording.id, {"match": "best-of-3"})
    assert (again.number, again.record["status"]) == (2, "round-over")
    assert archive.revision(recording.id, 1).record["winner"] == "Ann"
    assert archive.standings()[0].won == 0
    with pytest.raises(ArchiveError, match="unknown option"):
        archive.judge_again(recording.id, {"nonsense": 1})


@pytest.mark.parametrize("do", ["resume", "delete", "delete_video", "video"])
def test_a_match_in_play_is_not_for_another_process(table, data_folder, do):
    other = Archive(data_folder)
    assert other.summary(table.recording.id).state == "live"
    with pytest.raises(InPlayError):
        getattr(other, do)(table.recording.id)


def test_a_match_without_a_call_is_not_kept(archive):
    Recorded(archive.begin(new_match())).recording.close()
    assert archive.count() == 0


def test_a_full_store_stops_no_refereeing_and_catches_up(archive, monkeypatch):
    monkeypatch.setattr(journal, "_RETRY_S", 0)
    table = Recorded(archive.begin(new_match()))
    db: sqlite3.Connection = table.recording.journal._db
    db.execute("PRAGMA max_page_count = 1")
    table.win()
    assert "disk is full" in table.recording.notice
    assert table.match.record()["winner"] == "Ann"
    assert archive.summary(table.recording.id).moves < 21
    db.execute("PRAGMA max_page_count = 100000")
    table.wait(1.5)
    assert table.recording.notice == ""
    assert archive.revision(table.recording.id).record == table.match.record()
    assert log.fold(new_match(), archive.log(table.recording.id)).calls == table.match.calls

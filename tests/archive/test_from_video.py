"""A video is refereed into the archive, through the real detector, and made into training data."""

import pytest

from cardref.archive.log import fold
from cardref.archive.uploads import referee_file
from cardref.live.jobs import CancelledError
from referee.corrections import Amend, Rule
from tests.archive.tables import new_match
from vision.adapting.sources import labelled_tiles
from vision.labelled.sets import find_sets


def test_a_video_becomes_a_match_and_its_corrections_become_labels(
    archive, opening_clip, detector, cardref, tmp_path
):
    cardref("settings", "--keep-video", "yes")
    status, out, _ = cardref("add", opening_clip, "--game", "speed", "--players", "Ann,Bo")
    assert status == 0
    played = archive.revision(match := out.strip())
    assert fold(new_match(), archive.log(match)).record() == played.record
    flip, *_, amended, struck = played.lines
    with archive.resume(match) as recording:
        recording.correct(Amend(t=amended.t, place=amended.place, move=amended.move | {"cards": "KC"}))
        recording.correct(Rule(do="strike", t=struck.t, place=struck.place))

    assert cardref("dataset", tmp_path / "set", "--matches", "all")[0] == 0
    sets = find_sets(tmp_path / "set")
    examples = [example for each in sets for example in each.examples]
    taught = {card for example in examples for card in example.cards}
    assert {each.split for each in sets} == {"train", "val"}
    assert {*flip.move["cards"].split(), "KC"} <= taught
    assert not {amended.move["cards"], struck.move["cards"]} & taught
    for example in examples:  # as `cardref train` reads them
        tiles = labelled_tiles(example, detector)
        assert {tile.corners[0].card for tile in tiles if tile.corners} == example.cards
    assert cardref("dataset", tmp_path / "set", "--matches", match)[0] == 2


def test_a_cancelled_video_leaves_nothing(archive, opening_clip, detector):
    archive.change_settings(keep_video="yes")

    def progress(t, duration):
        if archive.matches()[0].moves:
            raise CancelledError

    with pytest.raises(CancelledError):
        referee_file(archive, opening_clip, new_match(), detector, progress=progress)
    assert (archive.count(), archive.shelf.used()) == (0, 0)


@pytest.mark.parametrize("content", [b"", b"no video"])
def test_what_is_no_video_leaves_nothing(archive, cardref, tmp_path, content):
    (path := tmp_path / "clip.mp4").write_bytes(content)
    assert (cardref("add", path, "--game", "speed")[0], archive.count()) == (2, 0)

"""What is said, and what is not shown."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from cardref.archive.lines import line_of
from cardref.live.announcer import Announcer
from cardref.live.moves import Race, move_lines
from cardref.live.preview import Preview
from cardref.live.table import players_of, table_of
from referee.calls import Call
from referee.rules import Code, Facts, Ruling, parse_cards, speed, vandtia
from referee.watchers.watcher import Spot
from tests.vision.layouts import HEIGHT, photo_of, spot
from vision.frames import Frame
from vision.observer import Observer


def play(t, by, card, code=Code.OK):
    return Call(t, Ruling(code, speed.Play(by, parse_cards(card), 0), Facts(player=1 - by)))


def test_a_foul_is_announced_once_though_it_is_called_afresh():
    match = SimpleNamespace(t=5, calls=(), remarks=[], prompt=None)
    announcer, foul = Announcer(match), play(4, 0, "KS", Code.NOT_ADJACENT)
    for match.calls in [
        (foul,),
        (replace(foul, t=4.4),),
        (),
        (play(4.05, 1, "KC", Code.NOT_ADJACENT),),  # read again, as another card
    ]:
        announcer.update()
    assert [(cue.number, cue.kind) for cue in announcer.cues] == [(1, "foul")]
    match.t, match.calls = 9, (replace(foul, taken_back=True), replace(foul, t=8))
    announcer.update()
    assert len(announcer.cues) == 2
    assert Announcer(match).cues == ()  # as when it is resumed


@pytest.mark.parametrize(
    ("later", "race"),
    [
        pytest.param(0.2, Race(first="8H", player="Ann", margin=0.2), id="clear"),
        pytest.param(1 / 30, Race(first=None, player=None, margin=None), id="too-close"),
    ],
)
def test_a_race_shows_who_came_first_and_by_how_much(later, race):
    calls = play(3, 0, "8H"), play(3 + later, 1, "8C", Code.TOO_LATE)
    lines = move_lines([line_of(call, "speed", ("Ann", "Bo")) for call in calls], "en")
    assert [line.race for line in lines] == [None, race]


def test_the_known_cards_of_a_hand_are_not_on_the_board():
    layout = vandtia.Layout(hands=(parse_cards("AS KD 9C"), parse_cards("QH JD 8S")))
    position = vandtia.start(vandtia.Options(), 2, layout)
    players = players_of(position, ("Ann", "Bo"))
    assert [player.hand for player in players] == [3, 3]
    assert not set("♠♥♦♣") & set(repr([table_of(position), players]))


@pytest.mark.parametrize("read", [True, False], ids=["read", "not-read"])
def test_cards_away_from_the_public_places_are_hidden_in_the_picture(detector, read):
    observer = Observer(detector)
    frames = [Frame.of(n / 10, photo_of("2H 3C 9D KS 5H")) for n in range(3)]
    seen = [observer.observe(frame) for frame in frames][-1]
    spots = tuple(Spot(complex(*spot(n)), HEIGHT, (card,)) for n, card in enumerate(["2H", "3C"]))
    jpeg = Preview(frames[-1], seen if read else replace(seen, cards=()), spots).jpeg
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    # The nine all but touches a pile.
    assert {card.card for card in detector.cards(picture)} - (set() if read else {"9D"}) == {"2H", "3C"}

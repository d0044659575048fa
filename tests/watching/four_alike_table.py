"""A table of four alike without a camera: tests move hands, cards and piles, and a match looks on."""

import cv2
import numpy as np

from referee.match import Match
from referee.rules import four_alike
from tests.watching.scripted import HEIGHT, sighting
from vision.colours import Colours
from vision.sightings import Observation, Sighting

SIZE, CELL, FPS = (1920, 1080), 12, 15
ANN, BO = 0, 1
SEATS = (960 + 1080j, 960 + 0j)
SPOTS = [960 + 540j + HEIGHT * x for x in (-1.5, -0.5, 0.5, 1.5, 2.5)]
GREEN, BLUE, SKIN, PAPER = (60, 110, 50), (170, 90, 60), (110, 140, 200), (235, 235, 235)


def berth(seat, number):
    """Piles count from 1, and from their owner's left."""
    return 960 + 540j + (1 - 2 * seat) * HEIGHT * complex(1.3 * (number - 3.5), 2.1)


class FourAlikeTable:
    def __init__(self, back=BLUE, skin=SKIN, unseen=(), **options):
        self.match = Match("four-alike", ["Ann", "Bo"], four_alike.Options(**options))
        self.faces = dict(zip(("2S", "5H", "9D", "KC"), SPOTS, strict=False))
        self.corners = {}  # cards of which one index shows
        self.unread = set()
        self.confidences = {}  # of corners
        self.piles = {berth(seat, n) for seat in (ANN, BO) for n in range(1, 7)} - set(unseen)
        self.held = {ANN: 0, BO: 0}  # piles in a hand that is in the picture
        self.accused = {}  # each foul that was ever shown, and when it first was
        self.t, self._back, self._skin, self._since, self._colours = 0.0, back, skin, {}, Colours()
        self.wait(1.5)
        self.swap(ANN, "3S", "2S")
        self.swap(BO, "4H", "5H")

    def wait(self, seconds, arms=(), absorbed=False):
        """`arms` are (seat, point) pairs. One that has long been still is `absorbed`: it is no cover."""
        picture = np.full((SIZE[1] // CELL, SIZE[0] // CELL, 3), GREEN, np.uint8)
        cover, half = np.zeros(picture.shape[:2], np.uint8), HEIGHT * (0.33 + 0.47j)
        for points, colour in ((self.piles, self._back), ((self.faces | self.corners).values(), PAPER)):
            for point in points:
                cv2.rectangle(picture, _cell(point - half), _cell(point + half), colour, cv2.FILLED)
        for seat in (seat for seat, piles in self.held.items() if piles):
            hand = _cell(SEATS[seat] + 2 * HEIGHT)
            cv2.circle(picture, hand, 8, self._back, cv2.FILLED)
            cv2.circle(cover, hand, 8, 1, cv2.FILLED)
        for seat, point in arms:
            cv2.line(picture, _cell(SEATS[seat]), _cell(point), self._skin, 13)
            cv2.line(cover, _cell(SEATS[seat]), _cell(point), int(not absorbed), 13)
        paper, logs = (picture == PAPER).all(2).astype(np.uint8), np.log(picture.astype(np.float32) + 16)
        shown = [
            (card, point)
            for card, point in (self.faces | self.corners).items()
            if card not in self.unread and all(abs(point - tip) > 0.6 * HEIGHT for _, tip in arms)
        ]
        self._since = {each: self._since.get(each, self.t) for each in shown}
        cards = tuple(self._sighting(*each, since) for each, since in self._since.items())
        for _ in range(round(seconds * FPS)):
            self.t += 1 / FPS
            colours = self._colours.look(logs, self.t)
            self.match.observe(Observation(self.t, SIZE, cards, cover, paper=paper, colours=colours))
            for call in self.match.calls:
                if call.verdict == "foul":
                    self.accused.setdefault(call.ruling.code.value, self.t)

    def _sighting(self, card, point, since):
        whole = sighting(card, point, since)
        if card in self.faces:
            return whole
        return Sighting(
            card, self.confidences.get(card, 0.99), whole.indices[:1], point, whole.down, whole=False
        )

    def reach(self, seat, point):
        self.wait(0.33, [(seat, point)])

    def give(self, seat, card, point, then=0.5):
        self.reach(seat, point)
        self.faces[card] = point + 6 * len(self.faces) % 13  # never quite where another lay
        self.wait(then)

    def take(self, seat, card, then=0.5):
        point = self.faces[card]
        self.reach(seat, point)
        del self.faces[card]
        self.wait(then)
        return point

    def swap(self, seat, given, taken):
        self.give(seat, given, self.take(seat, taken), then=1)

    def lift(self, seat, point, then=1):
        self.reach(seat, point)
        self.piles.remove(point)
        self.held[seat] += 1
        self.wait(then)

    def drop(self, seat, point, then=0.7):
        self.reach(seat, point)
        self.piles.add(point)
        self.held[seat] = max(self.held[seat] - 1, 0)
        self.wait(then)

    def fan(self, seat, cards, point):
        """Laid face up, from the bottom up. No time passes afterwards."""
        self.reach(seat, point)
        *under, top = cards.split()
        self.corners |= {card: point + 20 * (n - 2) for n, card in enumerate(under)}
        self.faces[top] = point + 40

    @property
    def story(self):
        """Each call after the two opening swaps, as "Ann swap 5S 2H ok"."""
        record = self.match.record()
        return [
            " ".join(str(part) for key, part in (move | ruling).items() if part and key in _TOLD)
            for move, ruling in zip(record["moves"], record["rulings"], strict=True)
            if move["do"] not in ("lift", "drop") or ruling["ruling"] != "ok"
        ][2:]


_TOLD = ("by", "do", "cards", "for", "pile", "ruling")


def _cell(point):
    return int(point.real / CELL), int(point.imag / CELL)

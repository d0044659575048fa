"""A table without pixels: tests move hands and cards, and a match gets the observations."""

import cv2
import numpy as np

from referee.match import Match
from referee.rules import speed
from vision.arms import find_arms
from vision.sightings import WHITE, Index, Observation, Sighting

SIZE, HEIGHT, CELL = (1280, 720), 140, 8
ANN, BO = 0, 1


class Scripted:
    def __init__(
        self, piles=(540 + 360j, 740 + 360j), seats=(640 + 720j, 640 + 0j), mirrored=False, **options
    ):
        self.match = Match("speed", ["Ann", "Bo"], speed.Options(**options))
        self.spots, self.seats, self.mirrored = list(piles), seats, mirrored
        self.piles = [[], []]
        self.also_in_view = []
        self.accused = set()
        self.confidences = {}
        self.sizes = {}  # of cards that are nearer the camera
        self.t = 0.0
        self._since = {}
        self.wait(0.5)

    def wait(self, seconds, arms=(), hidden=(), hovering=None, bump=None, white=None, dim=None):
        """`arms` are (seat, point) pairs, and `hidden` are the piles of which nothing can be read.

        `white` is where a card is moving, and `dim` where a hand makes no cover.
        """
        cover = np.zeros((SIZE[1] // CELL, SIZE[0] // CELL), np.uint8)
        for seat, point in arms:
            ends = [(int(p.real / CELL), int(p.imag / CELL)) for p in (self.seats[seat], point)]
            cv2.line(cover, *ends, 1, 13)
        if dim is not None:
            cv2.circle(cover, (int(dim.real / CELL), int(dim.imag / CELL)), 14, 0, -1)
        if white is not None:
            cv2.circle(cover, (int(white.real / CELL), int(white.imag / CELL)), 6, WHITE, -1)
        shown = [(pile[-1], self.spots[n]) for n, pile in enumerate(self.piles) if pile and n not in hidden]
        shown = [s for s in [*shown, *self.also_in_view, hovering] if s and s[0] != "??"]
        reaching = find_arms(cover, SIZE)
        self._since = {s: self._since.get(s, self.t) for s in shown}
        for _ in range(round(seconds * 30)):
            self.t += 1 / 30
            cards = tuple(
                sighting(card, spot, since, self.confidences.get(card, 0.99), self.sizes.get(card, 1))
                for (card, spot), since in self._since.items()
            )
            self.match.observe(Observation(self.t, SIZE, cards, cover, bump, self.mirrored, arms=reaching))
            self.accused |= {str(c.ruling.move.cards[0]) for c in self.match.calls if c.verdict == "foul"}
            bump = None

    def play(self, seat, card, pile, then=0.5, hide_s=0.1):
        arm = [(seat, self.spots[pile])]
        self.wait(hide_s, arm, hidden=[pile])
        self.piles[pile].append(card)
        self.wait(0.17, arm)
        self.wait(then)

    def flip(self, left, right, then=0.8):
        outwards = self.spots[1] - self.spots[0]
        self.wait(0.5, [(ANN, self.spots[0] - outwards), (BO, self.spots[1] + outwards)])
        arms = list(zip((ANN, BO), self.spots, strict=True))
        self.wait(0.2, arms, hidden=[0, 1])
        self.piles[0].append(left)
        self.piles[1].append(right)
        self.wait(0.2, arms)
        self.wait(then)

    def feint(self, seat, card, pile, seconds=0.8):
        spot = self.spots[pile] + 10
        self.wait(seconds, [(seat, spot)], hidden=[pile], hovering=(card, spot))
        self.wait(0.5)

    def wait_with_forearm(self, seconds, seat, pile, **seen):
        """An arm reaches towards a pile, but its hand is as dim as the table."""
        self.wait(seconds, [(seat, self.spots[pile])], dim=self.spots[pile], **seen)

    def take_back(self, seat, pile, count=1):
        self.wait(0.4, [(seat, self.spots[pile])], hidden=[pile])
        del self.piles[pile][-count:]
        self.wait(0.6)

    def hold_up(self, seat, cards, towards=0.45):
        """A fan of cards, that far along the way from the piles to the player."""
        middle = sum(self.spots) / 2
        point = middle + (self.seats[seat] - middle) * towards
        self.also_in_view = [(card, point + 12 * n) for n, card in enumerate(cards.split())]
        self.wait(0.8, [(seat, point)])
        self.also_in_view = []
        self.wait(0.3)

    def run(self, seat, cards, pile):
        for card in cards.split():
            self.play(seat, card, pile, then=0.3)

    @property
    def story(self):
        """Each move after the opening flip, as "Ann 5S 1 ok"."""
        record = self.match.record()
        return [
            " ".join(
                str(part)
                for part in (m.get("by", m["do"]), m.get("cards"), m.get("pile"), r["ruling"])
                if part
            )
            + " stands" * m.get("stands", False)
            for m, r in list(zip(record["moves"], record["rulings"], strict=True))[1:]
        ]


def sighting(card, centre, since, confidence=0.99, size=1):
    corners = (
        Index(card, confidence, centre - way * size * (42 + 50j), way * 27j, still_since=since)
        for way in (1, -1)
    )
    return Sighting(card, confidence, tuple(corners), centre, HEIGHT * 1j, whole=True)

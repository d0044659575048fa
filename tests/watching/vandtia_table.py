"""A table of Vändtia without a camera: tests move hands and cards, and a match looks on."""

import cv2
import numpy as np

from referee.match import Match
from referee.rules import vandtia
from tests.watching.scripted import HEIGHT, sighting
from vision.arms import find_arms
from vision.sightings import Observation

SIZE, CELL, FPS = (1920, 1080), 12, 15
ANN, BO, CY, DI = range(4)
SEATS = (1500 + 1080j, 420 + 1080j, 420 + 0j, 1500 + 0j)
PILE = 960 + 540j
ROWS = ("KS QS JS", "KH QH JH", "KD QD JD", "KC QC JC")


class VandtiaTable:
    def __init__(self, rows=ROWS, shoulders=SEATS, **options):
        self.shoulders = shoulders
        self.match = Match(
            "vandtia", ["Ann", "Bo", "Cy", "Di"], vandtia.Options(**{"chance": "off"} | options)
        )
        self.rows = {
            (card, seat + HEIGHT * complex(n - 1, 1.2 if seat.imag == 0 else -1.2))
            for seat, row in zip(SEATS, rows, strict=True)
            for n, card in enumerate(row.split())
        }
        self.pile = []  # each card, and where it lies
        self.accused = {}  # the cards of every foul that was ever shown, and its ruling
        self.t, self._since = 0.0, {}
        self.wait(2)
        for seat, card in enumerate(("3S", "4H", "5D", "6C")):
            (self.play if shoulders is SEATS else self.bring)(seat, card)

    def wait(self, seconds, arm=None, hidden=False, at=PILE):
        """`arm` is the seat whose hand is `at` a point."""
        cover = np.zeros((SIZE[1] // CELL, SIZE[0] // CELL), np.uint8)
        paper = cover.copy()
        if arm is not None:
            cv2.line(cover, _cell(self.shoulders[arm]), _cell(at), 1, 9)
        shown = [*sorted(self.rows, key=str), *self.pile[-1:] * (not hidden)]
        for _, point in shown:
            cv2.circle(paper, _cell(point), 5, 1, cv2.FILLED)
        self._since = {each: self._since.get(each, self.t) for each in shown}
        cards, arms = (
            tuple(sighting(*each, since) for each, since in self._since.items()),
            find_arms(cover, SIZE),
        )
        for _ in range(round(seconds * FPS)):
            self.t += 1 / FPS
            self.match.observe(Observation(self.t, SIZE, cards, cover, arms=arms, paper=paper))
            for call in self.match.calls:
                if call.verdict == "foul":
                    self.accused[" ".join(map(str, call.ruling.move.cards))] = call.ruling.code.value

    def play(self, seat, card, hide_s=0.2, then=1.6):
        """A card that is `None` cannot be read, and leaves the top showing."""
        self.wait(hide_s, seat, hidden=True)
        self.pile += [(card, PILE + 25 * (len(self.pile) % 2))] * bool(card)
        self.wait(0.13, seat)
        self.wait(then)

    def bring(self, seat, card):
        """The hand is seen all the way from its player's cards."""
        for share in np.linspace(0.75, 0.15, 5):
            self.wait(1 / FPS, seat, at=PILE + share * (SEATS[seat] - PILE))
        self.play(seat, card)

    def play_from_row(self, seat, card):
        place = min((each for each in self.rows if each[0] == card), key=lambda e: abs(e[1] - SEATS[seat]))
        self.wait(0.13, seat, at=place[1])
        self.rows.remove(place)
        self.play(seat, card, then=0.6)

    def carry_off(self, seat, count=0):
        """So many cards, or the whole pile."""
        self.wait(0.4, seat, hidden=True)
        del self.pile[-count:]
        self.wait(1.6)

    @property
    def story(self):
        """Each call after the first round, as "Ann play 7S ok"."""
        record = self.match.record()
        return [
            " ".join(
                part for part in (move.get("by"), move["do"], move.get("cards"), ruling["ruling"]) if part
            )
            for move, ruling in zip(record["moves"], record["rulings"], strict=True)
        ][4:]


def _cell(point):
    return int(point.real / CELL), int(point.imag / CELL)

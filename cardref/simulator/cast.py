"""The players and the cards of a film, while it is being staged."""

from collections.abc import Sequence
from random import Random

from cardref.simulator.film import Set
from cardref.simulator.heap import Heap
from cardref.simulator.motion import Pose
from cardref.simulator.player import Player
from cardref.simulator.stage import Piece, Stage
from referee.rules import Card, Seat, Unseen, Zone
from vision.scenes.hands import Arm

_ENDING_S = 3.0


class Cast:
    def __init__(self, film_set: Set, fan_size: int, rng: Random) -> None:
        self._set, self._rng = film_set, rng
        self._pieces: list[Piece] = []
        self.players = [
            Player(chair, Arm(film_set.art, rng), fan_size, film_set.style, rng) for chair in film_set.chairs
        ]

    @property
    def stage(self) -> Stage:
        hands = [player.fan_hand for player in self.players] + [player.hand for player in self.players]
        return Stage(self._set.pack, self._pieces, hands)

    @property
    def duration(self) -> float:
        return max(player.free for player in self.players) + _ENDING_S

    def piece(self, card: Card | Unseen, pose: Pose, order: float) -> Piece:
        self._pieces.append(Piece(str(card), pose, None, order))
        return self._pieces[-1]

    def deal(self, seat: Seat, hand: Zone) -> list[Piece]:
        pieces = self.players[seat].deal([str(card) for card in hand])
        self._pieces += pieces
        return pieces

    def heap(self, at: complex, angle: float, cards: Zone) -> Heap:
        """Face down. The cards are listed from the top."""
        heap = Heap(at, angle)
        for level, card in enumerate(reversed(cards)):
            heap.pieces.append(self.piece(card, heap.neat(level, self._rng), level - len(cards)))
        return heap

    def row(self, seat: Seat, heaps: Sequence[Zone], pitch: float) -> list[Heap]:
        """A player's own heaps, from their left."""
        place, angle, gauss = self._set.floor.places[seat], self.players[seat].chair.angle, self._rng.gauss
        untidiness, row = self._set.style.untidiness, []
        for number, cards in enumerate(heaps):
            spot = complex((number - (len(heaps) - 1) / 2) * pitch, gauss(0, untidiness / 3))
            row.append(self.heap(place.at + spot * place.right, angle + gauss(0, untidiness / 3), cards))
        return row

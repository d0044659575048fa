"""A player's body: one hand holds a fan of cards, and the other does the work."""

import cmath
from collections.abc import Mapping, Sequence
from random import Random

from cardref.simulator.heap import Heap
from cardref.simulator.motion import Pose, Track
from cardref.simulator.seats import Chair
from cardref.simulator.stage import Hand, Piece
from cardref.simulator.style import Style
from vision.scenes.hands import Arm

_SPREAD = 0.24  # between the cards of a fan, in radians
_WIDEST_FAN = 1.7
_RELEASE = 0.85  # the share of the way, in time, for which a thrown card is held
_SLIDE_S = 0.13
FLAT_GRIP = 1.0  # so far do the fingertips reach past the middle of a card that the hand hides


class Player:
    """Gestures are planned in order of time. `free` is when the working hand can begin the next."""

    def __init__(self, chair: Chair, arm: Arm, fan_size: int, style: Style, rng: Random) -> None:
        self.chair = chair
        self.free = 0.0
        self._style, self._rng = style, rng
        self._side = -1 if rng.random() < 0.15 else 1  # a few are left-handed
        self._open_fan = rng.random() < style.open_fan_chance
        self._pivot = self.point(-0.65, rng.uniform(0.0, 0.35))
        self._rest = Pose(self.point(0.45, -0.3), lift=0.6, turn=0.6, sway=1)
        self._fan_size = fan_size
        self._fan: list[Piece | None] = [None] * fan_size
        holding = Pose(self._pivot - 0.55j * chair.right, lift=0.8, turn=1, sway=1)
        left, right = (chair.point(chair.aside + across, chair.to_edge + 4.5) for across in (-1.7, 1.7))
        idle, working = (left, right) if self._side > 0 else (right, left)
        self.fan_hand = Hand(arm, idle, self._side > 0, Track(holding))
        self.hand = Hand(arm, working, self._side < 0, Track(self._rest))

    def point(self, across: float, back: float) -> complex:
        """As for the chair, but across is towards the working hand."""
        return self.chair.point(across * self._side, back)

    def deal(self, cards: Sequence[str]) -> list[Piece]:
        """Start with these cards in the fan."""
        pieces = [Piece(card, self._fanned(slot), self.fan_hand, slot) for slot, card in enumerate(cards)]
        self._fan[: len(pieces)] = pieces
        return pieces

    def travel(self, start: complex, end: complex, haste: float = 1.0) -> float:
        """The seconds that the hand takes from one point to another."""
        return (0.16 + 0.11 * abs(end - start)) / (self._style.tempo * haste)

    def earliest(self, piece: Piece, goal: complex, haste: float = 1.0) -> float:
        """When a card could be fetched and brought somewhere."""
        at = piece.track.last.at
        return self.ready_at(at, haste) + self.travel(at, goal, haste) + _SLIDE_S / haste

    def ready_at(self, at: complex, haste: float = 1.0) -> float:
        """When the hand could be somewhere."""
        return self.free + self.travel(self.hand.track.pose(self.free).at, at, haste)

    def back_at(self, at: complex) -> float:
        """When the hand could be somewhere again, having let go and set off for home in between."""
        return self.free + 1.6 * self.travel(self._rest.at, at) + 0.15

    def wait(self, until: float) -> None:
        """Begin nothing sooner. A hand that is on its way back goes on."""
        self.free = max(self.free, until)

    def passes_over(self, point: complex, goal: complex) -> bool:
        """Whether the arm hides a card at this point when the hand is at the goal."""
        arm = self.hand.shoulder - goal
        along = (point - goal) / arm * abs(arm)
        return along.real > 0 and abs(along.imag) < 0.85

    def reach(self, at: complex, arrive: float, grip: float = 0.0, lift: float = 0.2) -> None:
        """Bring the empty hand over a point."""
        start = max(self.free, arrive - 1.2 * self.travel(self._rest.at, at))
        self._move_hand(start, arrive, Pose(at, lift=lift), grip)

    def stay(self, until: float, tremor: float = 0.0, holding: Sequence[Piece] = ()) -> None:
        """Keep the hand where it is, as well as it can."""
        tracks = [
            (track, track.planned(self.free))
            for track in (self.hand.track, *(piece.track for piece in holding))
        ]
        while self.free < until:
            start, self.free = self.free, min(until, self.free + self._rng.uniform(0.07, 0.16))
            shake = complex(self._rng.gauss(0, tremor), self._rng.gauss(0, tremor))
            for track, pose in tracks:
                track.move(start, self.free, pose._replace(at=pose.at + shake))

    def pick_up(self, pieces: Sequence[Piece], t: float, grip: float = 0.0) -> None:
        """Reach for cards, listed from the bottom up, and have them in the hand at this time."""
        top = pieces[-1].track.last
        self.reach(top.at, t, grip, top.lift + 0.2)
        self.hold(pieces)

    def hold(self, pieces: Sequence[Piece]) -> None:
        self._fan = [None if piece in pieces else piece for piece in self._fan]
        for level, piece in enumerate(pieces):
            piece.pass_to(self.hand, self.free, level)

    def carry(self, goals: Mapping[Piece, Pose], grip: float = 0.0, seconds: float | None = None) -> None:
        """Move cards, with the hand on the last of them."""
        piece, goal = list(goals.items())[-1]
        start = self.free
        end = start + (seconds or self.travel(piece.track.last.at, goal.at))
        for piece, pose in goals.items():
            piece.track.move(start, end, pose.nearest(piece.track.last))
        self._move_hand(start, end, goal._replace(lift=goal.lift + 0.2), grip)

    def put_down(self, pieces: Sequence[Piece], heap: Heap) -> None:
        for level, piece in enumerate(pieces):
            piece.pass_to(None, self.free, self.free + level * 1e-6)
        heap.pieces += pieces
        heap.changed = self.free

    def throw(
        self, piece: Piece, heap: Heap, goal: Pose, t: float, *, grip: float, slide: float, haste: float
    ) -> None:
        """Fetch a card and let it go just short of a heap, so that it slides to rest there at this time."""
        origin = piece.track.last.at
        flight, sliding = self.travel(origin, goal.at, haste), _SLIDE_S / haste
        self.pick_up([piece], t - sliding - _RELEASE * flight, grip)
        short = goal.at + slide * (origin - goal.at) / abs(origin - goal.at)
        self.carry({piece: goal._replace(at=short)}, grip, flight)
        piece.track.move(t - sliding, t, goal.nearest(piece.track.last))
        piece.pass_to(None, t - sliding)
        heap.pieces.append(piece)
        heap.changed = t

    def fan(self, pieces: Sequence[Piece]) -> None:
        """Bring cards that are in the working hand to the gaps in the fan."""
        self._make_room(len(pieces))
        gaps = [slot for slot, held in enumerate(self._fan) if held is None]
        slots = dict(zip(pieces, gaps, strict=False))
        self.carry({piece: self._fanned(slot) for piece, slot in slots.items()})
        for piece, slot in slots.items():
            self._fan[slot] = piece
            piece.pass_to(self.fan_hand, self.free, slot)

    def withdraw(self) -> float:
        """Head back to rest, unless a new gesture comes first. Returns when the hand is out of the way."""
        seconds = self.travel(self.hand.track.planned(self.free).at, self._rest.at)
        self.hand.track.move(self.free, self.free + 1.2 * seconds, self._rest)
        return self.free + 0.7 * seconds

    def _make_room(self, coming: int) -> None:
        """A fan of more than the usual size is spread afresh whenever cards join it."""
        held = [piece for piece in self._fan if piece]
        size = max(self._fan_size, len(held) + coming)
        if size != len(self._fan):
            self._fan = [*held, *[None] * (size - len(held))]
            for slot, piece in enumerate(held):
                piece.track.move(self.free, self.free + 0.15, self._fanned(slot).nearest(piece.track.last))
                piece.pass_to(self.fan_hand, self.free, slot)

    def _move_hand(self, start: float, end: float, over: Pose, grip: float) -> None:
        forward = (over.at - self.hand.shoulder) / abs(over.at - self.hand.shoulder)
        curl = min(1.0, 2 * (FLAT_GRIP - grip))
        self.hand.track.move(start, end, over._replace(at=over.at + grip * forward, turn=curl))
        self.free = end

    def _fanned(self, slot: int) -> Pose:
        spread = min(_SPREAD, _WIDEST_FAN / len(self._fan))
        angle = self.chair.angle + spread * (slot - (len(self._fan) - 1) / 2)
        at = self._pivot - 1j * cmath.rect(0.5, angle)
        return Pose(at, angle, lift=0.7, turn=float(self._open_fan), sway=1)

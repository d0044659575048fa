"""Things that players do in any card game."""

import cmath
import math
from collections.abc import Mapping, Sequence
from random import Random

from cardref.simulator.heap import Heap
from cardref.simulator.motion import Pose
from cardref.simulator.player import FLAT_GRIP, Player
from cardref.simulator.stage import Piece

_GLANCE_S = 0.35  # a pile is left in view for so long before a hand hangs over it


def draw(player: Player, stock: Heap, count: int) -> None:
    pieces = stock.pieces[-count:]
    del stock.pieces[-count:]
    player.pick_up(pieces, player.ready_at(stock.at))
    player.stay(player.free + 0.06 * count)
    player.fan(pieces)
    player.withdraw()


def take_back(player: Player, pile: Heap, t: float) -> None:
    piece = pile.pieces.pop()
    player.pick_up([piece], max(t, player.back_at(pile.at)))
    player.fan([piece])
    pile.changed = pile.clear = player.free
    player.withdraw()


def feint(player: Player, piece: Piece, pile: Heap, rng: Random) -> None:
    """Hold a card face up over a pile, and think better of it."""
    over, grip = pile.untidy(0.25, rng)._replace(lift=rng.uniform(0.7, 1.3)), rng.uniform(-0.2, 0.1)
    player.pick_up([piece], max(player.ready_at(piece.track.last.at), pile.clear + _GLANCE_S), grip)
    player.carry({piece: over}, grip)
    player.stay(player.free + rng.uniform(0.4, 1.4), rng.choice([0.002, 0.015]), [piece])
    player.fan([piece])
    pile.clear = player.free
    player.withdraw()


def wander(player: Player, pile: Heap, rng: Random) -> None:
    """Pass an empty hand over a pile, or rest it by one."""
    aside = cmath.rect(0.7, player.chair.angle + rng.choice([0, math.pi]))
    arrive = max(player.ready_at(pile.at), pile.clear + 2 * _GLANCE_S)
    if rng.random() < 0.5:
        player.reach(pile.at - aside / 2, arrive, FLAT_GRIP, lift=1.2)
        player.reach(pile.at + aside, player.free + rng.uniform(0.3, 0.5), FLAT_GRIP, lift=1.2)
    else:
        player.reach(pile.at + 0.9j * player.chair.right + aside / 3, arrive, rng.uniform(0.3, 0.8), lift=0)
        player.stay(player.free + rng.uniform(1, 2.2), 0.001)
    pile.clear = player.withdraw()


def square_up(player: Player, pile: Heap) -> None:
    grip = 0.55
    player.reach(pile.at, max(player.ready_at(pile.at), pile.clear + 2 * _GLANCE_S), grip)
    pile.square_up(player.free, player.free + 0.45)
    player.stay(player.free + 0.5, 0.03)
    pile.clear = player.withdraw()


def turn_over(player: Player, source: Heap, pile: Heap, goal: Pose, start: float) -> Piece:
    """Turn a heap's top card onto a pile. It takes the same time for anyone, so two can do it as one."""
    piece, grip = source.pieces.pop(), -0.05
    player.pick_up([piece], start, grip)
    player.stay(start + 0.25, 0.002)
    player.carry({piece: goal._replace(at=(goal.at + source.at) / 2, lift=1)}, grip, 0.32)
    player.carry({piece: goal}, grip, 0.2)
    player.put_down([piece], pile)
    pile.clear = player.withdraw()
    return piece


def carry_off_buried(player: Player, pile: Heap, start: float) -> None:
    """Pull out everything under the top card, and take it out of the picture."""
    buried, pile.pieces = pile.pieces[:-1], pile.pieces[-1:]
    player.reach(pile.at, max(start, player.ready_at(pile.at)))
    out = Pose(pile.at + 1.2j * player.chair.right, pile.angle, turn=1)
    player.carry({piece: piece.track.last.towards(out.nearest(piece.track.last), 0.9) for piece in buried})
    player.hold(buried)
    player.carry(dict.fromkeys(buried, _out_of_sight(player)))
    pile.clear = player.free


def bring_back(player: Player, pieces: Sequence[Piece], heap: Heap, rng: Random) -> None:
    """Lay cards that were carried off face down in a heap, in this order from the bottom."""
    player.pick_up(pieces, player.ready_at(_out_of_sight(player).at))
    player.carry({piece: heap.neat(level, rng) for level, piece in enumerate(pieces)})
    player.put_down(pieces, heap)
    player.stay(player.free + 0.1)


def _out_of_sight(player: Player) -> Pose:
    return Pose(player.point(0.5, player.chair.to_edge + 1.5), player.chair.angle, lift=0.7)


def take_out(pieces: list[Piece], card: object) -> Piece:
    """Remove a card from a list. With two decks, either copy will do."""
    piece = next(piece for piece in pieces if piece.card == str(card))
    pieces.remove(piece)
    return piece


def take(player: Player, piece: Piece, heap: Heap) -> float:
    """Fetch a card from the table into the fan. Returns when it is carried off."""
    heap.pieces.remove(piece)
    player.pick_up([piece], player.ready_at(heap.at))
    player.stay(player.free + 0.08)
    heap.changed = player.free
    player.fan([piece])
    heap.clear = player.free
    return heap.changed


def exchange(player: Player, given: Piece, taken: Piece, heap: Heap, goal: Pose) -> float:
    """In one reach, slide a card away and leave another in its place. Returns when that is at rest."""
    beside = goal.at + 0.4j * player.chair.right
    player.pick_up([given], player.ready_at(given.track.last.at))
    player.carry({given: goal._replace(at=beside, lift=0.5)})
    heap.pieces.remove(taken)
    player.hold([taken, given])
    player.carry({given: goal, taken: taken.track.last._replace(at=beside, lift=0.4)}, seconds=0.25)
    player.put_down([given], heap)
    player.fan([taken])
    return heap.changed


def spread(middle: Pose, count: int, step: float, twist: float) -> list[Pose]:
    """Cards fanned out from left to right, so that an index of each shows."""
    offsets = (number - (count - 1) / 2 for number in range(count))
    return [
        middle._replace(
            at=middle.at + cmath.rect(step * offset, middle.angle), angle=middle.angle + twist * offset
        )
        for offset in offsets
    ]


def lay_together(player: Player, goals: Mapping[Piece, Pose], heap: Heap, t: float, grip: float) -> float:
    """Lay cards from the fan as one, no sooner than this. Returns when they are at rest."""
    pieces = list(goals)
    origin = pieces[-1].track.last.at
    flight = player.travel(origin, heap.at) + 0.08
    player.pick_up(pieces, max(t - flight, player.ready_at(origin)), grip)
    player.carry(goals, grip, flight)
    player.put_down(pieces, heap)
    return player.free


def gather(player: Player, pile: Heap, arrive: float, rng: Random) -> tuple[float, list[Piece]]:
    """Scoop a pile together under the hand. Returns when the hand has it, and its cards."""
    pieces, grip = pile.pieces, rng.uniform(0.1, 0.9)
    player.reach(pile.at, arrive, grip)
    player.hold(pieces)
    if pieces:
        top = pieces[-1].track.last
        together = {piece: piece.track.last.towards(top.nearest(piece.track.last), 0.75) for piece in pieces}
        player.carry(together, grip, rng.uniform(0.15, 0.35))
    pile.pieces, pile.drift = [], 0
    return player.free, pieces


def discard(player: Player, pieces: Sequence[Piece], heap: Heap | None, rng: Random) -> None:
    """Turn the cards in the hand face down on a heap or, without one, sweep them out of the picture."""
    if heap:
        goals = {piece: heap.untidy(0.05, rng)._replace(turn=0) for piece in pieces}
        player.carry(goals, 0.3, player.travel(pieces[-1].track.last.at, heap.at) + 0.15)
    else:
        heap = Heap(player.point(1.2, max(player.chair.to_edge, 0) + 2.4), player.chair.angle)
        player.carry({piece: piece.track.last._replace(at=heap.at) for piece in pieces}, 0.6)
    player.put_down(pieces, heap)

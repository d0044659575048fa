"""Acts out a script of four alike. The players go at their own pace, and wait only for the centre."""

import math
from random import Random
from typing import Final, NamedTuple

from cardref.simulator import gestures
from cardref.simulator.cast import Cast
from cardref.simulator.film import Set
from cardref.simulator.four_alike.script import Act, Aside, Beat, Script, StandOff, Together
from cardref.simulator.heap import Heap
from cardref.simulator.motion import Pose
from cardref.simulator.stage import Piece
from cardref.simulator.style import Incident
from cardref.simulator.truth import Landing
from referee.rules import Seat
from referee.rules.four_alike import Call, Done, Drop, Lift, Swap, Timeout
from referee.rules.four_alike.position import PILE


class Centre(NamedTuple):
    """Where the centre cards may lie. The deal fills the first four spots."""

    spots: tuple[complex, ...]
    size: complex


_ROW = Centre(tuple(1.0 * x for x in (-1.5, -0.5, 0.5, 1.5, -2.5, 2.5)), 6.0 + 1.5j)
_BLOCK = Centre(tuple(complex(x, y) for x in (-0.5, 0.5, 1.5) for y in (-0.62, 0.62)), 4.0 + 2.5j)
CENTRES: Final = (_ROW, _ROW, _ROW, _BLOCK)
PITCH: Final = 1.28  # between a player's piles, which leaves room to fan them out
_OPENING_S = 1.8
_NOTICE_S = 0.45  # before anybody reaches for a card that has just been laid


class Staging:
    def __init__(self, script: Script, centre: Centre, film_set: Set, rng: Random) -> None:
        self._style, self._rng = film_set.style, rng
        self.cast = cast = Cast(film_set, PILE, rng)
        self._players = cast.players
        self._rows = [cast.row(seat, player.piles, PITCH) for seat, player in enumerate(script.deal.players)]
        self._spots = [cast.heap(film_set.floor.middle + spot, 0, ()) for spot in centre.spots]
        for spot, card in zip(self._spots, script.deal.centre, strict=False):
            spot.pieces.append(cast.piece(card, spot.untidy(0.03, rng), order=0))
        self._held: list[list[Piece]] = [[] for _ in self._players]
        self._lifted = [0] * len(self._players)
        # How much each likes to take a card first, to lay one first, or to do both in one reach.
        self._habits = [[rng.random() ** 2 + 0.05 for _ in range(3)] for _ in self._players]
        for player in self._players:
            player.wait(_OPENING_S + rng.uniform(0, 0.6))

        self.landings: list[Landing] = []
        self._last_swap = self._centre_open = 0.0
        self._together: list[Seat] = []
        for beat in script.beats:
            self._act(beat)
        self.landings.sort(key=lambda landing: landing.t)
        self._run_clock(script.deal.options.forced_swap)

    def _act(self, beat: Beat) -> None:
        match beat:
            case Act(Lift() as lift, foul):
                self._lift(lift, foul=foul)
            case Act(Drop(by) as drop):
                self._pause(by, 0.4)
                self.landings.append(Landing(drop, self._put_back(by, self._held[by], self._lifted[by])))
                self._held[by] = []
            case Act(Swap() as swap, foul):
                (self._miscount if foul else self._swap)(swap)
            case Act(Done() as done, foul):
                self._done(done, foul=foul)
            case Act(Call() as call):
                self.landings.append(Landing(call, self.landings[-1].t))
            case Aside(incident, by):
                spot = self._rng.choice([spot for spot in self._spots if spot.pieces])
                self._players[by].wait(self._centre_open)
                if incident is Incident.FEINT:
                    gestures.feint(self._players[by], self._rng.choice(self._held[by]), spot, self._rng)
                else:
                    gestures.wander(self._players[by], spot, self._rng)
            case Together(seats):
                self._together = list(seats)
                start = max(*(self._players[by].free for by in seats), *(spot.clear for spot in self._spots))
                for by in seats:
                    self._players[by].wait(
                        max(start + _NOTICE_S, self._centre_open) + self._rng.uniform(0, 0.15)
                    )
            case StandOff(seconds):
                self._centre_open = self._last_swap + seconds
            case _:
                raise AssertionError(beat)

    def _pause(self, by: Seat, share: float) -> None:
        player = self._players[by]
        standing_off = player.free < self._centre_open - 4
        player.wait(player.free + share * self._rng.uniform(*self._style.thinking) + 0.7 * standing_off)

    def _lift(self, lift: Lift, *, foul: bool) -> None:
        player, heap = self._players[lift.by], self._rows[lift.by][lift.pile]
        self._pause(lift.by, 0.2)
        pieces, heap.pieces = heap.pieces, []
        player.pick_up(pieces, player.ready_at(heap.at), self._rng.uniform(-0.2, 0.3))
        player.stay(player.free + 0.1)
        self.landings.append(Landing(lift, player.free))
        player.fan(pieces)
        player.withdraw()
        if foul:
            player.wait(player.free + self._rng.uniform(1.3, 2.2))
            self._put_back(lift.by, pieces, lift.pile)
        else:
            self._held[lift.by], self._lifted[lift.by] = pieces, lift.pile

    def _put_back(self, by: Seat, pieces: list[Piece], pile: int) -> float:
        heap = self._rows[by][pile]
        heap.drift = complex(*(self._rng.gauss(0, self._style.untidiness / 4) for _ in range(2)))
        goals = {piece: heap.neat(4 * level, self._rng) for level, piece in enumerate(pieces)}
        t = gestures.lay_together(self._players[by], goals, heap, 0, self._rng.uniform(-0.2, 0.3))
        self._players[by].withdraw()
        return t

    def _done(self, done: Done, *, foul: bool) -> None:
        by, rng = done.by, self._rng
        player, heap = self._players[by], self._rows[by][self._lifted[by]]
        self._pause(by, 0.3)
        pieces = [gestures.take_out(self._held[by], card) for card in done.cards]
        middle = Pose(heap.home, heap.angle + rng.gauss(0, self._style.untidiness / 3), turn=1)
        goals = gestures.spread(middle, PILE, rng.uniform(0.14, 0.165), rng.uniform(0, 0.07))
        wins = not foul and all(
            h.pieces and h.pieces[0].track.last.turn for h in self._rows[by] if h is not heap
        )
        earliest = max(landing.t for landing in self.landings) + 0.2 if wins else 0
        t = gestures.lay_together(
            player, dict(zip(pieces, goals, strict=True)), heap, earliest, rng.uniform(-0.35, 0)
        )
        self.landings.append(Landing(done, t, dict.fromkeys(pieces, t)))
        # The player's next reach may well be over it.
        player.wait(player.withdraw() + 0.15)
        if foul:
            heap.pieces, self._held[by] = [], pieces
            player.pick_up(pieces, max(t + rng.uniform(1.4, 2.2), player.ready_at(heap.at)))
            player.fan(pieces)
            player.withdraw()

    def _approach(self, swap: Swap, *spots: Heap) -> None:
        """Wait until the spots are free. Calm players also let each other finish."""
        player = self._players[swap.by]
        if swap.by in self._together:
            self._together.remove(swap.by)
        else:
            self._pause(swap.by, 0.55)
            patience = 0.0 if self._style.run_chance == 0 else 1.5 * self._style.run_chance + 0.5
            player.wait(max(self._centre_open, self._last_swap - patience))
        for spot in spots:
            player.wait(max(spot.clear, spot.changed + _NOTICE_S) - 0.2)

    def _spot_of(self, swap: Swap) -> Heap:
        return next(spot for spot in self._spots if spot.pieces and spot.pieces[0].card == str(swap.taken[0]))

    def _free_spot(self, near: complex, now: float) -> Heap:
        free = (spot for spot in self._spots if not spot.pieces)
        return min(free, key=lambda spot: abs(spot.at - near) + 3 * max(0, spot.clear - now))

    def _goal(self, spot: Heap) -> Pose:
        return spot.untidy(min(0.11, self._style.untidiness * 0.8), self._rng)

    def _give(self, by: Seat, piece: Piece, spot: Heap) -> float:
        player, goal = self._players[by], self._goal(spot)
        t = player.earliest(piece, goal.at)
        grip = self._rng.triangular(-0.25, 0.6, 0)
        player.throw(piece, spot, goal, t, grip=grip, slide=self._rng.uniform(0.03, 0.15), haste=1)
        spot.clear = player.withdraw()
        return t

    def _swap(self, swap: Swap) -> None:
        by, spot = swap.by, self._spot_of(swap)
        player, taken = self._players[by], spot.pieces[0]
        given = gestures.take_out(self._held[by], swap.cards[0])
        (habit,) = self._rng.choices(("take", "lay", "both"), self._habits[by])
        beside = habit == "lay" or (habit == "take" and self._rng.random() < 0.2)
        goal = self._free_spot(spot.at, player.free) if beside else spot
        self._approach(swap, spot, goal)
        if habit == "take":
            gestures.take(player, taken, spot)
            t = self._give(by, given, goal)
        elif habit == "lay":
            t = self._give(by, given, goal)
            player.wait(t)
            gestures.take(player, taken, spot)
            goal.clear = max(goal.clear, spot.clear)
        else:
            t = gestures.exchange(player, given, taken, spot, self._goal(spot))
            spot.clear = player.free
        player.withdraw()
        self._held[by].append(taken)
        self._last_swap = max(self._last_swap, t)
        self.landings.append(Landing(swap, t, {given: t}))

    def _miscount(self, swap: Swap) -> None:
        """A card is given and none taken, or the other way round, and that is put right."""
        by, player = swap.by, self._players[swap.by]
        if swap.cards:
            piece = next(piece for piece in self._held[by] if piece.card == str(swap.cards[0]))
            spot = self._free_spot(player.chair.front, player.free)
            self._approach(swap, spot)
            t = self._give(by, piece, spot)
            self.landings.append(Landing(swap, t, {piece: t}))
            gestures.take_back(player, spot, t + self._rng.uniform(1.6, 2.4))
        else:
            spot = self._spot_of(swap)
            piece = spot.pieces[0]
            self._approach(swap, spot)
            self.landings.append(Landing(swap, gestures.take(player, piece, spot)))
            player.wait(player.withdraw() + self._rng.uniform(1.6, 2.4))
            self._give(by, piece, spot)
        # The others see that something is amiss, and mostly hold back.
        if self._rng.random() >= self._style.run_chance / 2:
            self._centre_open = max(self._centre_open, player.free - 0.5)

    def _run_clock(self, seconds: int) -> None:
        """Put in a timeout wherever so long goes by without a swap."""
        timed, due = [], seconds or math.inf
        for landing in self.landings:
            while due < landing.t:
                timed.append(Landing(Timeout(), due))
                due += seconds
            timed.append(landing)
            if seconds and isinstance(landing.move, Swap) and landing.move.cards and landing.move.taken:
                due = landing.t + seconds
        self.landings = timed

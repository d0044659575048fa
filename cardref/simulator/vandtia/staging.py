"""Acts out a script of Vändtia: each beat as soon as the players' hands and wits allow."""

import cmath
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Final, NamedTuple, assert_never

from cardref.simulator import gestures
from cardref.simulator.cast import Cast
from cardref.simulator.film import Set
from cardref.simulator.heap import Heap
from cardref.simulator.motion import Pose
from cardref.simulator.player import FLAT_GRIP
from cardref.simulator.stage import Piece
from cardref.simulator.style import Incident
from cardref.simulator.truth import Landing
from cardref.simulator.vandtia.script import Act, Aside, Script
from referee.rules import UNSEEN, EventKind, Seat, Zone, unseen, vandtia
from referee.rules.vandtia.options import HAND

PITCH: Final = 0.95  # between a player's table cards, at most
MIDDLE: Final = 4.7 + 1.8j
_OPENING_S = 2.2
_IN_VIEW_S = 0.3  # a card is left uncovered for so long before the next hand comes over it


class Slip(NamedTuple):
    """The pile went where the rules would not have it go."""

    incident: Incident
    by: Seat
    t: float
    after_move: int


class Staging:
    def __init__(self, script: Script, film_set: Set, rng: Random) -> None:
        self._style, self._rng = film_set.style, rng
        self.cast = cast = Cast(film_set, HAND, rng)
        self._players = cast.players
        self._hands = [cast.deal(seat, player.hand) for seat, player in enumerate(script.deal.players)]
        self._rows = [self._row(seat, player) for seat, player in enumerate(script.deal.players)]
        middle, side, angle = film_set.floor.middle, rng.choice([-1, 1]), rng.gauss(0, 0.12)
        self._pile = cast.heap(middle + complex(rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1)), angle, ())
        stock = middle + complex(side * rng.uniform(1.45, 1.85), rng.uniform(-0.25, 0.25))
        self._stock = cast.heap(stock, rng.gauss(0, 0.1), script.deal.stock)
        aside = middle + complex(-side * rng.uniform(1.65, 1.8), rng.uniform(-0.3, 0.3))
        self._burnt = cast.heap(aside, rng.gauss(0, 0.4), ()) if rng.random() < 0.65 else None
        # Some lay a card the way the pile lies, and others the way they sit.
        self._angles = [
            player.chair.angle if rng.random() < 2.5 * self._style.untidiness else angle
            for player in self._players
        ]
        self._fanning = [1 if self._style.short else rng.choice([0.15, 0.5, 0.9]) for _ in self._players]

        self.landings: list[Landing] = []
        self.slips: list[Slip] = []
        self._now, self._last_by = _OPENING_S, -1
        for beat in script.beats:
            if isinstance(beat, Aside):
                self._aside(beat)
            else:
                self._act(beat)

    def _row(self, seat: Seat, dealt: vandtia.Player) -> list[Heap]:
        """A heap for each blind card, with the face-up card on it."""
        row = self.cast.row(seat, [(card,) for card in dealt.down], self._rng.uniform(0.85, PITCH))
        for heap, card in zip(row, dealt.up, strict=True):
            off = complex(self._rng.uniform(-0.06, 0.06), self._rng.uniform(-0.1, 0.06))
            pose = Pose(
                heap.at + off * cmath.rect(1, heap.angle), heap.angle + self._rng.gauss(0, 0.04), turn=1
            )
            heap.pieces.append(self.cast.piece(card, pose, order=0))
        return row

    def _act(self, act: Act) -> None:
        move = act.move
        match move:
            case vandtia.Swap():
                self._swap(move)
            case vandtia.Lay():
                self._lay_off(move)
            case vandtia.Play():
                self._play(act, move)
            case vandtia.Chance(cards=cards) if cards == (UNSEEN,):
                self._players[move.by].wait(self._now + self._thinking())
                self._draw(move.by, 1)
                self._note(move, self._pick_up(move.by, self._rng.uniform(0.5, 1)))
            case vandtia.Chance() | vandtia.Blind():
                self._turn_over(move)
            case vandtia.Pickup():
                self._note(move, self._pick_up(move.by, self._thinking() + 0.7))
            case _:
                assert_never(move)
        if act.slip:
            self._slip(act, act.slip)
            return
        if act.announces(EventKind.PICKUP) and self._pile.pieces:
            self._pick_up(move.by, self._rng.uniform(0.7, 1.5))
        if act.announces(EventKind.BURN):
            self._burn(move.by, act.draws)
        else:
            self._draw(move.by, act.draws)

    def _note(self, move: vandtia.AnyMove, t: float, shown: dict[Piece, float] | None = None) -> None:
        self.landings.append(Landing(move, t, shown or {}))
        self._now, self._last_by = t, getattr(move, "by", -1)

    def _thinking(self) -> float:
        """Now and then somebody ponders."""
        if self._style.short:
            return self._style.thinking[0] / 3
        pondering = self._rng.random() < 0.05
        return self._rng.uniform(*self._style.thinking) * 0.7 + pondering * self._rng.uniform(1, 3)

    def _from_hand(self, by: Seat, cards: Zone) -> list[Piece]:
        return [gestures.take_out(self._hands[by], card) for card in cards]

    def _slot(self, seat: Seat, card: object, *, face_up: bool) -> tuple[Heap, Piece]:
        """Where a table card is. The blind card is at the bottom of its heap."""
        found = (
            (heap, piece)
            for heap in self._rows[seat]
            for piece in (heap.pieces[:0:-1] if face_up else heap.pieces[:1])
            if piece.card == str(card)
        )
        return next(found)

    def _swap(self, move: vandtia.Swap) -> None:
        player, (given,) = self._players[move.by], self._from_hand(move.by, move.cards)
        heap, taken = self._slot(move.by, move.taken[0], face_up=True)
        was = taken.track.last
        goal = was._replace(at=was.at + cmath.rect(0.03, self._rng.uniform(0, 6.3)))
        # Before the start people hardly wait for each other.
        player.wait(max(self._now - self._rng.uniform(-0.5, 1.0), heap.clear + _IN_VIEW_S, _OPENING_S))
        if self._rng.random() < 0.35:
            player.wait(self._now)
            t = gestures.exchange(player, given, taken, heap, goal)
        else:
            gestures.take(player, taken, heap)
            t = max(player.earliest(given, goal.at), self._now + 0.1)
            player.throw(given, heap, goal, t, grip=self._rng.uniform(-0.2, 0.3), slide=0.04, haste=1)
        heap.clear = player.withdraw()
        self._hands[move.by].append(taken)
        self._note(move, t, {given: t})

    def _lay_off(self, move: vandtia.Lay) -> None:
        player, rank = self._players[move.by], str(move.cards[0].rank)
        heap = next(h for h in self._rows[move.to] if h.pieces[1:] and h.pieces[-1].card[:-1] == rank)
        t, shown = max(self._now + 0.4 + self._thinking(), heap.clear + 0.5), {}
        for piece in self._from_hand(move.by, move.cards):
            under = heap.pieces[-1].track.last
            off = complex(self._rng.uniform(-0.05, 0.08), self._rng.uniform(0.08, 0.26)) / (
                len(heap.pieces) - 1
            )
            goal = under._replace(at=under.at + off * cmath.rect(1, heap.angle))
            t = shown[piece] = max(t, player.earliest(piece, goal.at) + 0.15)
            player.throw(piece, heap, goal, t, grip=self._rng.uniform(-0.25, 0.1), slide=0.06, haste=1)
            heap.clear = player.withdraw()
        self._note(move, t, shown)

    def _pile_free(self, by: Seat, thinking: float) -> float:
        """When a card can land: the last must have been seen, and thought about."""
        reaction = self._players[by].travel(self._players[by].chair.front, self._pile.at)
        # A second move by one player must not look like the rest of the first.
        again = 1.3 * (by == self._last_by)
        return max(
            max(self._now, self._pile.changed) + reaction + max(thinking, again),
            self._pile.clear + _IN_VIEW_S + min(thinking, 0.2),
        )

    def _goal(self, by: Seat) -> Pose:
        goal = self._pile.untidy(self._style.untidiness, self._rng)
        return goal._replace(angle=goal.angle - self._pile.angle + self._angles[by])

    def _play(self, act: Act, move: vandtia.Play) -> None:
        by, pile, rng = move.by, self._pile, self._rng
        player, from_hand = self._players[by], bool(self._hands[by])
        homes: dict[Piece, tuple[Heap, Pose]] = {}
        for card in () if from_hand else move.cards:
            heap, piece = self._slot(by, card, face_up=True)
            heap.pieces.remove(piece)
            player.wait(heap.clear)
            homes[piece] = heap, piece.track.last
        pieces = self._from_hand(by, move.cards) if from_hand else list(homes)
        quick = act.hasty or (act.announces(EventKind.INSERT) and rng.random() < 0.6)
        t = self._pile_free(by, 0 if quick else self._thinking())
        if act.hasty and by != self._last_by:
            t = max(self._now + rng.uniform(0.4, 0.55), pile.clear + 0.1)
        t = max(t, player.earliest(pieces[0], pile.at))
        if self._style.creep and pile.pieces and rng.random() < 0.4:
            pile.push(
                self._style.creep * cmath.rect(-1, rng.uniform(1, 2.1)) * player.chair.right, t - 0.08, t
            )

        goals = gestures.spread(self._goal(by), len(pieces), rng.uniform(0.17, 0.27), rng.uniform(0, 0.16))
        if from_hand and len(pieces) > 1 and rng.random() < self._fanning[by]:
            t = gestures.lay_together(
                player, dict(zip(pieces, goals, strict=True)), pile, t, rng.uniform(-0.25, 0.1)
            )
            shown = dict.fromkeys(pieces, t)
        else:
            shown, haste = {}, 1.0
            for piece, goal in zip(pieces, goals, strict=True):
                t = shown[piece] = max(t, player.earliest(piece, goal.at, haste))
                pressed = piece is pieces[-1] and rng.random() < self._style.press_chance
                grip = rng.uniform(0.75, FLAT_GRIP) if pressed else rng.triangular(-0.25, 0.6, 0)
                player.throw(piece, pile, goal, t, grip=grip, slide=rng.uniform(0.03, 0.2), haste=haste)
                if pressed:
                    player.stay(t + rng.uniform(0.1, 0.5))
                player.withdraw()
                haste = rng.uniform(1.8, 2.4) / self._style.tempo
        pile.clear = player.withdraw()
        self._note(move, t, shown)
        if not act.ruling.accepted:
            self._take_back(by, pieces, homes)

    def _take_back(self, by: Seat, pieces: Sequence[Piece], homes: dict[Piece, tuple[Heap, Pose]]) -> None:
        player, pile = self._players[by], self._pile
        del pile.pieces[-len(pieces) :]
        player.pick_up(pieces, max(self._now + self._rng.uniform(1, 2), player.back_at(pile.at)))
        if homes:
            player.carry({piece: pose for piece, (_, pose) in homes.items()})
            for piece, (heap, _) in homes.items():
                player.put_down([piece], heap)
                heap.clear = player.free + 0.4
        else:
            player.fan(pieces)
            self._hands[by] += pieces
        pile.changed = pile.clear = player.free
        player.withdraw()

    def _turn_over(self, move: vandtia.Chance | vandtia.Blind) -> None:
        player = self._players[move.by]
        source = (
            self._stock
            if isinstance(move, vandtia.Chance)
            else self._slot(move.by, move.cards[0], face_up=False)[0]
        )
        start = max(
            self._pile_free(move.by, self._thinking()) - 0.2, player.ready_at(source.at), source.clear + 0.3
        )
        piece = gestures.turn_over(player, source, self._pile, self._goal(move.by), start)
        source.clear = self._pile.clear
        self._note(move, self._pile.changed, {piece: self._pile.changed})

    def _draw(self, by: Seat, count: int) -> None:
        player, stock = self._players[by], self._stock
        if not count:
            return
        self._hands[by] += stock.pieces[-count:]
        if not self._style.short and self._rng.random() < 0.35:
            player.wait(player.free + self._rng.uniform(0.4, 0.9))  # the hand goes back first
        player.wait(stock.clear - 0.2)
        gestures.draw(player, stock, count)
        stock.clear = player.free
        if player.passes_over(self._pile.at, stock.at):
            self._pile.clear = max(self._pile.clear, player.free - 0.2)

    def _reach_pile(self, by: Seat, pause: float) -> float:
        pile = self._pile
        self._players[by].wait(pile.clear + 0.2)  # or the hand that laid the card would never leave it
        in_view = max(pile.clear + _IN_VIEW_S + 0.15, max(pile.changed, self._now) + pause)
        return max(in_view, self._players[by].ready_at(pile.at))

    def _pick_up(self, by: Seat, pause: float) -> float:
        """Returns when the pile is carried off. With no pile, the player passes with a knock on the table."""
        player, pile = self._players[by], self._pile
        t, pieces = gestures.gather(player, pile, self._reach_pile(by, pause), self._rng)
        if pieces:
            player.fan(pieces)
        self._hands[by] += pieces
        pile.changed, pile.clear = t, player.free
        player.withdraw()
        return t

    def _burn(self, by: Seat, draws: int) -> None:
        slow = not self._style.short and self._rng.random() < 0.25
        if slow:
            self._draw(by, draws)
        helper = slow and self._rng.random() < 0.4
        self._sweep(
            self._rng.randrange(len(self._players)) if helper else by, self._rng.uniform(1.5, 3) * slow
        )
        if not slow:
            self._draw(by, draws)

    def _sweep(self, by: Seat, pause: float) -> float:
        player, pile = self._players[by], self._pile
        t, pieces = gestures.gather(player, pile, self._reach_pile(by, pause), self._rng)
        gestures.discard(player, pieces, self._burnt, self._rng)
        pile.changed, pile.clear = t, player.withdraw() - 0.2
        return t

    def _slip(self, act: Act, slip: Incident) -> None:
        by, t = act.move.by, self._now
        self._draw(by, act.draws)
        if slip is Incident.BURN_TAKEN:
            by = (by + 1) % len(self._players)
            t = self._pick_up(by, self._rng.uniform(1, 2))
        elif slip is Incident.FALSE_SWEEP:
            t = self._sweep(by, self._rng.uniform(0.5, 1.2))
        self.slips.append(Slip(slip, by, t, len(self.landings) - 1))
        if table := act.resync:
            hands, down = (
                tuple(unseen(len(zone)) for zone in zones or ()) for zones in (table.hands, table.down)
            )
            self._note(
                vandtia.Resync(replace(table, hands=hands, down=down, stock=unseen(len(table.stock or ())))),
                t,
            )

    def _aside(self, aside: Aside) -> None:
        player = self._players[aside.by]
        player.wait(self._now)
        if aside.incident is Incident.FEINT:
            gestures.feint(player, self._rng.choice(self._hands[aside.by]), self._pile, self._rng)
        elif aside.incident is Incident.SQUARING_UP:
            gestures.square_up(player, self._pile)
        else:
            gestures.wander(player, self._pile, self._rng)

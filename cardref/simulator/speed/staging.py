"""Acts out a script of Speed: each beat as soon as the players' hands and wits allow."""

import cmath
import math
from dataclasses import dataclass
from random import Random
from typing import Final, assert_never

from cardref.simulator import gestures
from cardref.simulator.film import Set
from cardref.simulator.heap import Heap
from cardref.simulator.motion import Pose
from cardref.simulator.player import FLAT_GRIP, Player
from cardref.simulator.seats import Floor, Place
from cardref.simulator.speed.script import Beat, Duel, Flip, Lay, Mishap, Play, Rebuild, Refill, Script
from cardref.simulator.stage import Piece, Stage
from cardref.simulator.style import Incident, Seating
from referee.rules import Cards, speed
from vision.scenes.hands import Arm

_SPAN: Final = {Seating.TOP_AND_BOTTOM: 4.2, Seating.SIDE_BY_SIDE: 4.4, Seating.LEFT_AND_RIGHT: 5.3}
_PLACES: Final = {
    Seating.TOP_AND_BOTTOM: (Place(0, 1), Place(0, -1)),
    Seating.LEFT_AND_RIGHT: (Place(0, 1j), Place(0, -1j)),
    Seating.SIDE_BY_SIDE: (Place(1.7, 1, aside=1.2 * 1.7), Place(-1.7, 1, aside=-1.2 * 1.7)),
}
_PILE, _RESERVE = 0.72, 1.95  # from the middle, along the row
_OPENING_S, _ENDING_S = 1.6, 3.0
_FASTEST_S = 1 / 3  # between the cards of a run
_RUN_TEMPO = 2.9


@dataclass(frozen=True, slots=True)
class Landing:
    """A move, when its cards came to rest."""

    move: speed.Play | speed.Flip
    t: float
    pieces: dict[int, Piece]  # by pile
    taken_back: bool = False


def lay_out(seating: Seating) -> Floor:
    spots = 3.3 - 1.2j, -3.3 - 1.1j, 3.5 + 0.2j, -3.5 + 0.3j
    if seating is Seating.LEFT_AND_RIGHT:
        spots = 3.4 + 1.9j, -3.4 - 1.9j, -3.7 + 2j, 3.7 - 2j
    name = seating.name.lower().replace("_", "-")
    return Floor(name, _PLACES[seating], (2.15, 3.3), spots, (1280, 720), _SPAN[seating])


class Staging:
    def __init__(self, script: Script, film_set: Set, seating: Seating, rng: Random) -> None:
        self._style, self._rng = film_set.style, rng
        self._pieces: dict[str, Piece] = {}
        self._players, self._stocks = [], []
        for chair, hand, stock in zip(film_set.chairs, script.hands, script.stocks, strict=True):
            player = Player(chair, Arm(film_set.art, rng), len(hand), self._style, rng)
            self._pieces |= {piece.card: piece for piece in player.deal([str(card) for card in hand])}
            self._players.append(player)
            self._stocks.append(
                self._heap(player.point(1.25, -0.75), chair.angle + rng.gauss(0, 0.15), stock)
            )
        row = 1j if seating is Seating.LEFT_AND_RIGHT else 1
        self._piles, self._reserves = [], []
        for side, cards in zip((-row, row), script.reserves, strict=True):
            self._piles.append(self._heap(side * _PILE, cmath.phase(row), cards[:1]))
            self._reserves.append(self._heap(side * _RESERVE, cmath.phase(row), cards[1:]))

        self.landings: list[Landing] = []
        for beat in script.beats:
            self._act(beat)
        hands = [player.fan_hand for player in self._players] + [player.hand for player in self._players]
        self.stage = Stage(film_set.pack, list(self._pieces.values()), hands)
        self.duration = self._all_free() + _ENDING_S

    def _heap(self, at: complex, angle: float, cards: Cards) -> Heap:
        heap = Heap(at + cmath.rect(0.04, self._rng.uniform(0, math.tau)), angle + self._rng.gauss(0, 0.04))
        for level, card in enumerate(map(str, reversed(cards))):
            self._pieces[card] = Piece(card, heap.neat(level, self._rng), None, level - len(cards))
            heap.pieces.append(self._pieces[card])
        return heap

    def _act(self, beat: Beat) -> None:
        match beat:
            case Play(lay, in_run=True):
                player, pile, piece = self._parts(lay)
                haste = _RUN_TEMPO / self._style.tempo * self._rng.uniform(0.8, 1)
                self._lay(
                    lay, max(player.earliest(piece, pile.at, haste), pile.changed + _FASTEST_S), haste=haste
                )
            case Play(lay) if self._rng.random() < self._style.press_chance:
                self._lay(lay, self._earliest(lay), grip=self._rng.uniform(0.75, FLAT_GRIP), slide=0.03)
                self._linger(lay, self._rng.uniform(0.1, 0.5))
            case Play(lay):
                self._lay(lay, self._earliest(lay))
            case Mishap():
                self._mishap(beat)
            case Duel():
                self._duel(beat)
            case Refill(by, count):
                gestures.draw(self._players[by], self._stocks[by], count)
            case Flip():
                self._flip(beat)
            case Rebuild():
                self._rebuild(beat)
            case _:
                assert_never(beat)

    def _parts(self, lay: Lay) -> tuple[Player, Heap, Piece]:
        return self._players[lay.by], self._piles[lay.pile], self._pieces[str(lay.card)]

    def _all_free(self) -> float:
        return max(player.free for player in self._players)

    def _earliest(self, lay: Lay) -> float:
        """When a card can land: it must be thought of, fetched, and find the pile uncovered."""
        player, pile, piece = self._parts(lay)
        thinking = self._rng.uniform(*self._style.thinking)
        return max(
            player.earliest(piece, pile.at) + thinking / 5,
            pile.changed + player.travel(player.chair.front, pile.at) + thinking,
            pile.clear + 0.5 / self._style.tempo,
            self.landings[-1].t + thinking / 2,
        )

    def _lay(
        self,
        lay: Lay,
        t: float,
        *,
        haste: float = 1.0,
        goal: Pose | None = None,
        grip: float | None = None,
        slide: float | None = None,
        stands: bool = False,
        taken_back: bool = False,
    ) -> None:
        (player, pile, piece), between = self._parts(lay), self._rng.uniform
        if goal is None:
            if self._style.creep and self._rng.random() < 0.4:
                pile.push(
                    self._style.creep * cmath.rect(-1, between(1, 2.1)) * player.chair.right, t - 0.08, t
                )
            goal = pile.untidy(self._style.untidiness, self._rng)
        grip = self._rng.triangular(-0.25, 0.75, 0) if grip is None else grip
        slide = between(0.05, 0.25) if slide is None else slide
        player.throw(piece, pile, goal, t, grip=grip, slide=slide, haste=haste)
        pile.clear = player.withdraw()
        move = speed.Play(lay.by, (lay.card,), lay.pile, stands)
        self.landings.append(Landing(move, t, {lay.pile: piece}, taken_back))

    def _linger(self, lay: Lay, seconds: float) -> None:
        """Keep the hand that laid a card on the pile, for so long after the top came to rest."""
        player, pile, _ = self._parts(lay)
        player.stay(pile.changed + seconds)
        pile.clear = player.withdraw()

    def _mishap(self, mishap: Mishap) -> None:
        lay = mishap.lay
        player, pile, piece = self._parts(lay)
        # What a hand does beside the game must not run ahead of the cards laid before it.
        player.free = max(player.free, self.landings[-1].t - 0.5)
        if mishap.incident is Incident.FOUL:
            self._lay(lay, self._earliest(lay), taken_back=True)
            gestures.take_back(player, pile, pile.changed + self._rng.uniform(1, 2))
        elif mishap.incident is Incident.STANDING_FOUL:
            self._lay(lay, self._earliest(lay), stands=True)
        elif mishap.incident is Incident.FEINT:
            gestures.feint(player, piece, pile, self._rng)
        elif mishap.incident is Incident.SQUARING_UP:
            gestures.square_up(player, pile)
        else:
            gestures.wander(player, pile, self._rng)

    def _duel(self, duel: Duel) -> None:
        first, second = duel.first, duel.second
        gaps = {
            Incident.TOGETHER: (0.01, 0.12),
            Incident.LOST_RACE: (0.2, 0.45),
            Incident.UNSEEN_CARD: (0.5, 0.9),
        }
        gap = self._rng.uniform(*gaps[duel.incident])
        t = max(self._earliest(first), self._earliest(second) - gap)
        player, pile, _ = self._parts(first)
        if duel.incident is Incident.UNSEEN_CARD:
            # The first card lies along the flat hand that lays it, and the second slides in right on top.
            goal = Pose(pile.at, player.hand.angle(pile.at), turn=1)
            self._lay(first, t, goal=goal, grip=FLAT_GRIP, slide=0)
            self._lay(second, t + gap, goal=goal, grip=-0.2, slide=0.7)
            self._linger(first, 0.1)
            return
        late = duel.incident is Incident.LOST_RACE
        self._lay(first, t)
        self._lay(second, t + gap, taken_back=late)
        if late:
            gestures.take_back(self._players[second.by], pile, t + gap + self._rng.uniform(0.9, 1.5))

    def _flip(self, flip: Flip) -> None:
        if not self.landings:
            sources, start = self._piles, _OPENING_S
        else:
            just_rebuilt = self._reserves[0].changed > self.landings[-1].t
            idle = 0.4 if just_rebuilt else self._rng.uniform(*self._style.idleness)
            sources, start = self._reserves, self._all_free() + idle + 0.6 / self._style.tempo
        pieces = {}
        # Each player turns the card at their right hand.
        for number, (player, source, pile) in enumerate(
            zip(self._players[::-1], sources, self._piles, strict=True)
        ):
            goal = pile.untidy(self._style.untidiness * 0.7, self._rng)
            pieces[number] = gestures.turn_over(player, source, pile, goal, start + self._rng.uniform(0, 0.1))
        self.landings.append(Landing(speed.Flip(flip.cards), self._all_free(), pieces))

    def _rebuild(self, rebuild: Rebuild) -> None:
        player, start = (
            self._rng.choice(self._players),
            self._all_free() + self._rng.uniform(*self._style.idleness),
        )
        for pile in self._piles:
            gestures.carry_off_buried(player, pile, start)
        player.stay(player.free + self._rng.uniform(1, 2.5))  # shuffling
        for reserve, cards in zip(self._reserves, rebuild.reserves, strict=True):
            gestures.bring_back(
                player, [self._pieces[str(card)] for card in reversed(cards)], reserve, self._rng
            )
        player.withdraw()

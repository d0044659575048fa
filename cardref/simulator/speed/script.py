"""Two bots play Speed. The script says what they do and in what order, but not when."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from cardref.errors import InputError
from cardref.simulator.style import Incident, Style
from referee.rules import DECK, Card, Cards, Code, Seat, Status, speed
from referee.rules.cards import known
from referee.rules.speed.position import HAND

_STOCK, _RESERVE = 15, 6  # a reserve here has the start card on top
_ATTEMPTS = 2000
_INCIDENT_PLAYS = range(2, 27)  # an incident falls due after so many cards; a game lasts about 35


@dataclass(frozen=True, slots=True)
class Lay:
    by: Seat
    card: Card
    pile: int


@dataclass(frozen=True, slots=True)
class Play:
    lay: Lay
    in_run: bool = False


@dataclass(frozen=True, slots=True)
class Mishap:
    """An incident with one player in it. The card matters only where one is shown."""

    incident: Incident
    lay: Lay


@dataclass(frozen=True, slots=True)
class Duel:
    """An incident with a card from each player."""

    incident: Incident
    first: Lay
    second: Lay


@dataclass(frozen=True, slots=True)
class Refill:
    by: Seat
    count: int


@dataclass(frozen=True, slots=True)
class Flip:
    cards: Cards


@dataclass(frozen=True, slots=True)
class Rebuild:
    reserves: tuple[Cards, Cards]


Beat = Play | Mishap | Duel | Refill | Flip | Rebuild


@dataclass(frozen=True, slots=True)
class Script:
    """Stocks and reserves are top first."""

    hands: tuple[Cards, ...]
    stocks: tuple[Cards, ...]
    reserves: tuple[Cards, ...]
    beats: tuple[Beat, ...]


def write_script(style: Style, rng: Random) -> Script:
    """Deal until a game is won that has all that the style asks for."""
    deadlocks = (_RESERVE, _RESERVE + 1) if rng.random() < style.rebuild_chance else style.deadlocks
    for _ in range(_ATTEMPTS):
        if script := _Bots(style, rng).play(*deadlocks):
            return script
    raise InputError(
        f"No game in {_ATTEMPTS} had all the incidents and deadlocks of {style.name}. Ask for fewer."
    )


def _move(lay: Lay, stands: bool = False) -> speed.Play:
    return speed.Play(lay.by, (lay.card,), lay.pile, stands)


class _Bots:
    """One deal. The judge is shown every card, so that it can be asked about any move."""

    def __init__(self, style: Style, rng: Random) -> None:
        self._style, self._rng = style, rng
        deck = rng.sample(DECK, len(DECK))
        self._hands, self._stocks, self._dealt_reserves = (
            tuple(tuple(deck.pop() for _ in range(size)) for _ in range(2))
            for size in (HAND, _STOCK, _RESERVE)
        )
        self._reserves = self._dealt_reserves
        layout = speed.Layout(self._hands, self._stocks, reserve=self._reserves[0] + self._reserves[1])
        self._position = speed.start(speed.Options(refill="recorded"), layout=layout)
        self._beats: list[Beat] = []
        self._due = [
            (rng.choice(_INCIDENT_PLAYS), kind) for kind, n in style.incidents.items() for _ in range(n)
        ]

    def play(self, fewest_deadlocks: int, most_deadlocks: int) -> Script | None:
        deadlocks = -1  # the start is a flip too
        while self._position.status in (Status.PLAYING, Status.DEADLOCK):
            if self._position.started and (self._run() or self._refill() or self._incident() or self._play()):
                continue
            deadlocks += 1
            if deadlocks > most_deadlocks or not self._flip():
                return None
        if self._position.winner is None or self._due or deadlocks < fewest_deadlocks:
            return None
        return Script(self._hands, self._stocks, self._dealt_reserves, tuple(self._beats))

    def _make(self, *moves: speed.AnyMove) -> None:
        for move in moves:
            _, self._position = speed.judge(self._position, move)

    def _lays(self, position: speed.Position, *, fitting: bool | None = True) -> list[Lay]:
        lays = [
            Lay(by, card, pile)
            for by, hand in enumerate(position.hands)
            for card in known(hand)
            for pile, top in enumerate(position.open_cards)
            if fitting in (None, speed.fits(card, top))
        ]
        self._rng.shuffle(lays)
        return lays

    def _run(self) -> bool:
        last = self._beats[-1]
        if not isinstance(last, Play) or self._rng.random() >= self._style.run_chance:
            return False
        for lay in self._lays(self._position):
            if (lay.by, lay.pile) == (last.lay.by, last.lay.pile):
                self._beats.append(Play(lay, in_run=True))
                self._make(_move(lay))
                return True
        return False

    def _refill(self) -> bool:
        """Like people, the bots put off drawing while they have something to play."""
        busy = {lay.by for lay in self._lays(self._position)}
        for by, (hand, stock) in enumerate(zip(self._position.hands, self._position.stocks, strict=True)):
            if self._position.must_refill(by) and (by not in busy or len(hand) <= self._rng.randint(1, 3)):
                count = min(HAND - len(hand), len(stock))
                self._beats.append(Refill(by, count))
                self._make(*[speed.Draw(by)] * count)
                return True
        return False

    def _play(self) -> bool:
        lays = self._lays(self._position)
        if lays:
            self._beats.append(Play(lays[0]))
            self._make(_move(lays[0]))
        return bool(lays)

    def _flip(self) -> bool:
        if not self._reserves[0]:
            buried = known(self._position.buried)
            if len(buried) < 4 or not all(pile[1:] for pile in self._position.piles):
                return False
            self._rng.shuffle(buried)
            halves = tuple(buried[1::2]), tuple(buried[::2])
            self._reserves = halves
            self._beats.append(Rebuild(halves))
        cards = tuple(reserve[0] for reserve in self._reserves)
        self._reserves = tuple(reserve[1:] for reserve in self._reserves)
        self._beats.append(Flip(cards))
        self._make(speed.Flip(cards))
        return True

    def _incident(self) -> bool:
        played = 2 * (HAND + _STOCK) - sum(self._position.left)
        for due in self._due:
            if due[0] <= played and (found := next(self._chances(due[1]), None)):
                self._due.remove(due)
                self._beats.append(found[0])
                self._position = found[1]
                # Incidents that fell due together are kept apart.
                self._due = [(max(plays, played + 1), kind) for plays, kind in self._due]
                return True
        return False

    def _chances(self, incident: Incident) -> Iterator[tuple[Beat, speed.Position]]:
        """The ways in which an incident could happen now, each with the position that it leaves."""
        position = self._position
        if incident in (Incident.FOUL, Incident.STANDING_FOUL):
            for lay in self._lays(position, fitting=False):
                ruling, after = speed.judge(position, _move(lay, incident is Incident.STANDING_FOUL))
                if ruling.code is Code.NOT_ADJACENT and after.winner is None:
                    yield Mishap(incident, lay), after
        elif incident in (Incident.LOST_RACE, Incident.UNSEEN_CARD, Incident.TOGETHER):
            late, apart = incident is Incident.LOST_RACE, incident is Incident.TOGETHER
            for first in self._lays(position):
                _, between = speed.judge(position, _move(first))
                for second in self._lays(position if late else between):
                    if second.by != first.by and (second.pile != first.pile) == apart:
                        ruling, after = speed.judge(between, _move(second))
                        if ruling.code is (Code.TOO_LATE if late else Code.OK):
                            yield Duel(incident, first, second), after
        else:
            yield from ((Mishap(incident, lay), position) for lay in self._lays(position, fitting=None))

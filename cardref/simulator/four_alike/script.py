"""Bots play four alike. The script says what they do and in roughly what order, but not when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from cardref.errors import InputError
from cardref.simulator.shuffling import shuffled
from cardref.simulator.style import Incident, Style
from referee.rules import Card, Code, Rank, Seat, four_alike
from referee.rules.cards import known
from referee.rules.four_alike import Call, Done, Drop, Layout, Lift, Options, Position, Swap
from referee.rules.four_alike.position import PILE, is_four_alike

_ATTEMPTS = 400
_ASIDES = (Incident.FEINT, Incident.EMPTY_HAND)
_FOULS = ("given", "given", "given", "taken", "taken", "not-alike", "not-alike", "two-piles")
# About how long each takes, so that the players take their goes in the order in which they would.
_SECONDS = {Lift: 1.1, Drop: 0.7, Swap: 1.9, Done: 1.2, Call: 0.0}

PlayerMove = Lift | Drop | Swap | Done | Call


@dataclass(frozen=True, slots=True)
class Act:
    move: PlayerMove
    foul: bool = False


@dataclass(frozen=True, slots=True)
class Aside:
    """Something that a hand does beside the game."""

    incident: Incident
    by: Seat


@dataclass(frozen=True, slots=True)
class Together:
    """The next two swaps are made at once."""

    seats: tuple[Seat, Seat]


@dataclass(frozen=True, slots=True)
class StandOff:
    """Nobody swaps for so long."""

    seconds: float


Beat = Act | Aside | Together | StandOff


@dataclass(frozen=True, slots=True)
class Script:
    deal: Position
    beats: tuple[Beat, ...]


def write_script(players: int, options: Options, style: Style, rng: Random) -> Script:
    """Deal until a game is soon won and has all that the style asks for. Later deals may run longer."""
    each = len(four_alike.start(options, players).players[0].piles)
    for attempt in range(_ATTEMPTS):
        deck = shuffled(1, 0.25 if style.short else 1, rng)
        fours = [tuple(deck[start : start + PILE]) for start in range(0, len(deck), PILE)]
        piles = tuple(tuple(fours[1 + seat * each :][:each]) for seat in range(players))
        deal = four_alike.start(options, players, Layout(fours[0], piles))
        if sum(map(is_four_alike, fours)) <= (3 if style.short else 0):
            most_swaps = 10 + attempt / 20 if style.short else 42 + attempt
            if script := _Game(deal, style, rng).play(most_swaps):
                return script
    raise InputError(f"No game in {_ATTEMPTS} had all the incidents of {style.name}. Ask for fewer.")


def _aims(deal: Position) -> dict[tuple[Seat, int], Rank]:
    """The rank that each pile is to collect. No two want the same, so that every game comes to an end."""
    claims = [
        (sum(card.rank is rank for card in known(pile)), (seat, number), rank)
        for seat, player in enumerate(deal.players)
        for (number, pile), rank in product(enumerate(player.piles), Rank)
    ]
    aims: dict[tuple[Seat, int], Rank] = {}
    for _, pile, rank in sorted(claims, key=lambda claim: -claim[0]):
        if pile not in aims and rank not in aims.values():
            aims[pile] = rank
    return aims


class _Game:
    """One deal. The judge is shown every card."""

    def __init__(self, deal: Position, style: Style, rng: Random) -> None:
        self._deal = self._position = deal
        self._style, self._rng = style, rng
        self._aims = _aims(deal)
        self._beats: list[Beat] = []
        self._clocks = [rng.random() for _ in deal.players]
        self._swaps = 0
        kinds = (Incident.FOUL,) if style.short else (Incident.FOUL, Incident.TOGETHER, *_ASIDES)
        counts = {kind: style.incidents.get(kind, 0) for kind in kinds}
        # No foul can stand in this game.
        counts[Incident.FOUL] += style.incidents.get(Incident.STANDING_FOUL, 0)
        last = 5 if style.short else 24
        self._due = [(rng.randrange(2, last), kind) for kind, times in counts.items() for _ in range(times)]
        self._foul = _FOULS[0] if style.short else rng.choice(_FOULS)
        self._stand_off = rng.randrange(4, last) if deal.options.forced_swap else None

    def play(self, most_swaps: float) -> Script | None:
        while self._position.winner is None and self._swaps <= most_swaps:
            if self._stand_off is not None and self._swaps >= self._stand_off:
                self._stall()
            by = min(range(len(self._clocks)), key=self._clocks.__getitem__)
            if not self._incident(by):
                self._go(by)
        won = self._position.winner is not None
        return Script(self._deal, tuple(self._beats)) if won and not self._due else None

    def _make(self, move: PlayerMove) -> None:
        ruling, self._position = four_alike.judge(self._position, move)
        foul = ruling.code is not Code.OK
        self._beats.append(Act(move, foul))
        self._clocks[move.by] += (_SECONDS[type(move)] + 2.5 * foul) * self._rng.uniform(0.8, 1.2)
        self._swaps += isinstance(move, Swap) and not foul

    def _held(self, by: Seat) -> list[Card]:
        player = self._position.players[by]
        return [] if player.lifted is None else known(player.piles[player.lifted])

    def _open_piles(self, by: Seat) -> list[int]:
        player = self._position.players[by]
        piles = [number for number in range(len(player.piles)) if number not in player.aside]
        return self._rng.sample(piles, len(piles))

    def _useful(self, by: Seat, pile: int) -> list[Card]:
        return [card for card in known(self._position.centre) if card.rank is self._aims[by, pile]]

    def _unwanted(self, by: Seat, pile: int) -> list[Card]:
        """Those that another pile is waiting for come first."""
        cards = [
            c for c in known(self._position.players[by].piles[pile]) if c.rank is not self._aims[by, pile]
        ]
        return sorted(
            self._rng.sample(cards, len(cards)), key=lambda card: card.rank not in self._aims.values()
        )

    def _swap(self, by: Seat, pile: int, among: Sequence[Card]) -> Swap:
        """Take what the pile needs or, failing that, what nobody does."""
        taken = min(
            self._rng.sample(among, len(among)),
            key=lambda card: (card.rank is not self._aims[by, pile], card.rank in self._aims.values()),
        )
        return Swap(by, (self._unwanted(by, pile)[0],), (taken,))

    def _go(self, by: Seat) -> None:
        pile, rng = self._position.players[by].lifted, self._rng
        promising = [n for n in self._open_piles(by) if self._useful(by, n) or not self._unwanted(by, n)]
        last = next((b.move for b in reversed(self._beats) if isinstance(b, Act) and b.move.by == by), None)
        if pile is None:
            forgetful = not self._style.short and rng.random() < 0.15
            self._make(Lift(by, (promising if promising and not forgetful else self._open_piles(by))[0]))
        elif is_four_alike(tuple(self._held(by))):
            self._make(Done(by, tuple(rng.sample(self._held(by), PILE))))
            if not self._position.players[by].left:
                self._make(Call(by))
        elif pile in promising or (not promising and (isinstance(last, Lift) or rng.random() < 0.3)):
            self._make(self._swap(by, pile, known(self._position.centre)))
        else:
            self._make(Drop(by))

    def _stall(self) -> None:
        """The players leaf through their piles until the clock has run out, perhaps twice."""
        clock, self._stand_off = self._position.options.forced_swap, None
        seconds = clock * (2 if clock < 10 and self._rng.random() < 0.5 else 1) + self._rng.uniform(1.5, 3)
        self._beats.append(StandOff(seconds))
        for by in range(len(self._clocks)):
            for _ in range(int(min(seconds, 30) / 4)):
                if self._held(by):
                    self._make(Drop(by))
                self._make(Lift(by, self._open_piles(by)[0]))
        self._clocks = [self._rng.random() for _ in self._clocks]

    def _incident(self, by: Seat) -> bool:
        pile = self._position.players[by].lifted
        if pile is None or not self._unwanted(by, pile):
            return False
        for due in self._due:
            if due[0] <= self._swaps and self._bring_about(due[1], by, pile):
                self._due.remove(due)
                self._due = [(max(swaps, self._swaps + 1), kind) for swaps, kind in self._due]
                return True
        return False

    def _bring_about(self, incident: Incident, by: Seat, pile: int) -> bool:
        if incident is Incident.TOGETHER:
            return self._together(by, pile)
        if incident in _ASIDES:
            self._beats.append(Aside(incident, by))
            self._clocks[by] += 2
            return True
        for foul in self._fouls(by, pile):
            self._make(foul)
            self._foul = self._rng.choice(_FOULS)
            return True
        return False

    def _fouls(self, by: Seat, pile: int) -> Iterator[PlayerMove]:
        unwanted = self._unwanted(by, pile)
        if self._foul == "given":
            yield Swap(by, (unwanted[0],), ())
        elif self._foul == "taken":
            yield Swap(by, (), (self._rng.choice(known(self._position.centre)),))
        elif self._foul == "two-piles":
            yield from (Lift(by, other) for other in self._open_piles(by) if other != pile)
        elif len(unwanted) == 1:
            yield Done(by, tuple(self._rng.sample(self._held(by), PILE)))

    def _together(self, by: Seat, pile: int) -> bool:
        for other, player in enumerate(self._position.players):
            if other != by and player.lifted is not None and self._unwanted(other, player.lifted):
                first = self._swap(by, pile, known(self._position.centre))
                rest = [card for card in known(self._position.centre) if card not in first.taken]
                self._beats.append(Together((by, other)))
                self._make(first)
                self._make(self._swap(other, player.lifted, rest))
                return True
        return False

"""The judging of one move, as all games do it: fouls (G-3, G-10) and holding a card (G-5, G-8)."""

from collections.abc import Callable

from referee.rules.cards import UNSEEN, Card, Cards, Unseen, Zone
from referee.rules.game import Position
from referee.rules.moves import Move
from referee.rules.proof import UnseenRest
from referee.rules.rulings import NO_FACTS, Code, Event, EventKind, Facts, Ruling
from referee.rules.seats import Seat


class Foul(Exception):
    """Ends a hearing. It never leaves this package: `hear` turns it into a ruling."""

    def __init__(self, code: Code, facts: Facts = NO_FACTS) -> None:
        self.code = code
        self.facts = facts


class Hearing:
    """Notes taken while one move is tried. They are thrown away if it is a foul."""

    __slots__ = ("code", "events", "facts", "rest")

    def __init__(self, rest: UnseenRest) -> None:
        self.rest = rest
        self.events: list[Event] = []
        self.code = Code.OK
        self.facts = NO_FACTS

    def announce(self, kind: EventKind, seat: Seat | None = None) -> None:
        self.events.append(Event(kind, seat))

    def foul_unless(self, stands: bool, code: Code, facts: Facts) -> None:
        """Call a foul that may stand. If it does the hearing goes on, and the first foul is the ruling."""
        if not stands:
            raise Foul(code, facts)
        if self.code is Code.OK:
            self.code, self.facts = code, facts

    def take(self, zone: Zone, cards: Cards, owner: Seat | None = None) -> Zone:
        """What is left of a zone once it has supplied the cards."""
        left = list(zone)
        for card in cards:
            del left[self.find(left, card, owner)]
        return tuple(left)

    def show(self, zone: Zone, cards: Cards, owner: Seat) -> Zone:
        """The zone with the cards still in it, now known."""
        return self.take(zone, cards, owner) + cards

    def find(self, zone: list[Card | Unseen], card: Card, owner: Seat | None = None) -> int:
        """The place in a zone of a known copy, or of the unseen card that turns out to be this one."""
        hidden: list[tuple[int, Unseen]] = []
        for place, held in enumerate(zone):
            if isinstance(held, Unseen):
                hidden.append((place, held))
            elif held.rank is card.rank and held.suit is card.suit:
                return place
        if not hidden:
            raise Foul(Code.NOT_HELD, Facts(owner, card))
        if card not in self.rest:
            raise Foul(Code.DUPLICATE_CARD, Facts(owner, card))
        self.rest = self.rest.without(card)
        for place, held in hidden:
            if card.rank not in held.denied:
                return place
        self.announce(EventKind.HINDSIGHT, owner)
        for place, _ in hidden:
            zone[place] = UNSEEN
        return hidden[0][0]


def hear[PositionT: Position, MoveT: Move](
    position: PositionT, move: MoveT, make: Callable[[PositionT, MoveT, Hearing], PositionT]
) -> tuple[Ruling, PositionT]:
    """Rule on a move. `make` gives the position after it, or raises its first foul."""
    hearing = Hearing(position.rest)
    try:
        if position.status.is_final:
            raise Foul(Code.GAME_OVER)
        after = make(position, move, hearing)
    except Foul as foul:
        first = foul if hearing.code is Code.OK else hearing
        return Ruling(first.code, move, first.facts), position
    stands = hearing.code is not Code.OK
    return Ruling(hearing.code, move, hearing.facts, tuple(hearing.events), stands), after

"""Speed's table: where the cards lie, and what follows from that alone."""

from dataclasses import dataclass, replace
from typing import ClassVar

from referee.rules.cards import NO_RANKS, UNSEEN, Card, Rank, Ranks, Unseen, Zone, known, unseen
from referee.rules.errors import MalformedError
from referee.rules.game import check_players
from referee.rules.proof import UnseenRest, count_unseen, possibly_includes
from referee.rules.rulings import Status
from referee.rules.seats import Seat, check_entries, put
from referee.rules.speed.options import Options

PLAYERS = range(2, 3)
HAND = 5

_RING = list(Rank)
NEIGHBOURS: dict[Rank, Ranks] = {
    rank: frozenset({_RING[place - 1], _RING[(place + 1) % len(_RING)]}) for place, rank in enumerate(_RING)
}


def fits(card: Card | Unseen, top: Card | Unseen) -> bool:
    """One rank up or down, round the ace. A card that nobody saw fits, and is fitted by, anything."""
    return isinstance(card, Unseen) or isinstance(top, Unseen) or card.rank in NEIGHBOURS[top.rank]


def ranks_fitting(cards: Zone) -> Ranks:
    """The ranks that fit any of the known cards."""
    return NO_RANKS.union(*[NEIGHBOURS[card.rank] for card in known(cards)])


@dataclass(frozen=True, slots=True)
class Layout:
    """The cards of a deal or resync. The defaults are a fresh deal; an impossible one is malformed."""

    hands: tuple[Zone, ...] = (unseen(HAND),) * 2
    stocks: tuple[Zone, ...] = (unseen(15),) * 2
    piles: tuple[Zone, ...] = ((), ())
    reserve: Zone = (UNSEEN,) * 12

    def __post_init__(self) -> None:
        for key, zones in (("hands", self.hands), ("stocks", self.stocks), ("piles", self.piles)):
            check_entries(key, zones, 2)
        if any(len(hand) > HAND for hand in self.hands):
            raise MalformedError(f"hands: a hand holds at most {HAND} cards")
        if not all(hand or stock for hand, stock in zip(self.hands, self.stocks, strict=True)):
            raise MalformedError("hands: every player must have a card, in the hand or the stock")
        if bool(self.piles[0]) != bool(self.piles[1]):
            raise MalformedError("piles: both must be empty, or neither")
        self.unseen_rest()

    def unseen_rest(self) -> UnseenRest:
        return UnseenRest.beside([*self.hands, *self.stocks, *self.piles, self.reserve])


FRESH_DEAL = Layout()


@dataclass(frozen=True, slots=True)
class Position:
    game: ClassVar[str] = "speed"

    options: Options
    hands: tuple[Zone, ...]
    stocks: tuple[Zone, ...]
    piles: tuple[Zone, ...]
    reserve: Zone
    rest: UnseenRest
    scores: tuple[int, ...]
    beaten: tuple[Seat | None, ...] = (None, None)
    """For each pile, who can still be too late for its top card (SP-6)."""
    status: Status = Status.PLAYING
    winner: Seat | None = None

    @property
    def turn(self) -> None:
        """Speed has no turns."""

    @property
    def started(self) -> bool:
        return bool(self.piles[0])

    @property
    def tops(self) -> tuple[Card | Unseen | None, ...]:
        return tuple(pile[0] if pile else None for pile in self.piles)

    @property
    def left(self) -> tuple[int, ...]:
        return tuple(len(hand) + len(stock) for hand, stock in zip(self.hands, self.stocks, strict=True))

    @property
    def open_cards(self) -> Zone:
        """The tops, or nothing before the start."""
        return self.piles[0][:1] + self.piles[1][:1]

    @property
    def buried(self) -> Zone:
        return self.piles[0][1:] + self.piles[1][1:]

    def must_refill(self, seat: Seat) -> bool:
        return len(self.hands[seat]) < HAND and bool(self.stocks[seat])


def start(options: Options, players: int = 2, layout: Layout | None = None) -> Position:
    """The position before the first move: a fresh deal, unless `layout` says otherwise."""
    check_players(players, PLAYERS)
    return lay_out(options, layout or FRESH_DEAL, scores=(0, 0))


def lay_out(options: Options, layout: Layout, scores: tuple[int, ...]) -> Position:
    hands, stocks = layout.hands, layout.stocks
    for seat in range(2):
        hand, stock = refill(options, hands[seat], stocks[seat])
        hands, stocks = put(hands, seat, hand), put(stocks, seat, stock)
    return with_status(
        Position(options, hands, stocks, layout.piles, layout.reserve, layout.unseen_rest(), scores)
    )


def refill(options: Options, hand: Zone, stock: Zone) -> tuple[Zone, Zone]:
    """A hand and its stock after the automatic refill, if there is one (SP-5)."""
    count = HAND - len(hand) if options.refill == "auto" else 0
    return hand + stock[:count], stock[count:]


def with_status(position: Position) -> Position:
    """A position in mid-round, with the status that its cards prove (SP-7, SP-10)."""
    if not _deadlocked(position):
        status = Status.PLAYING
    elif _flip_may_help(position):
        status = Status.DEADLOCK
    elif position.options.redeal or position.options.match != "single":
        status = Status.ROUND_OVER
    else:
        status = Status.DRAWN
    return position if status is position.status else replace(position, status=status)


def _deadlocked(position: Position) -> bool:
    tops = position.open_cards
    if not tops or count_unseen(tops) or position.must_refill(0) or position.must_refill(1):
        return False
    return not _may_fit(position, tops)


def _flip_may_help(position: Position) -> bool:
    spare = position.reserve + position.buried
    return len(spare) >= 2 and (count_unseen(spare) > 0 or _may_fit(position, spare))


def _may_fit(position: Position, cards: Zone) -> bool:
    return possibly_includes(position.hands[0] + position.hands[1], ranks_fitting(cards), position.rest)

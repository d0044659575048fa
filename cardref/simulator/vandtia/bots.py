"""What a player of Vändtia would do next. The position shows every card, but a bot looks only at its own."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from referee.rules import UNSEEN, Card, Cards, Rank, Seat, Zone
from referee.rules.cards import known, ranks_in
from referee.rules.vandtia import Blind, Chance, Lay, Pickup, Play, Position, Swap
from referee.rules.vandtia.playing import OPENING_ORDER

TableMove = Swap | Lay | Play | Chance | Blind | Pickup


def _worth(card: Card) -> int:
    return OPENING_ORDER.index(card.rank)


def _sets(zone: Zone) -> list[Cards]:
    """The cards of each rank, the cheapest rank first, and within it the last to come."""
    cards = known(zone)[::-1]
    ranks = sorted(ranks_in(zone), key=OPENING_ORDER.index)
    return [tuple(card for card in cards if card.rank is rank) for rank in ranks]


def _others(position: Position, rng: Random) -> list[Seat]:
    seats = [
        seat for seat in range(len(position.players)) if seat != position.turn and seat not in position.out
    ]
    return rng.sample(seats, len(seats))


def swaps(position: Position, by: Seat) -> Iterator[Swap]:
    """The best card of the hand is put by for later."""
    player = position.players[by]
    given, taken = max(known(player.hand), key=_worth), min(known(player.up), key=_worth)
    if _worth(given) > _worth(taken):
        yield Swap(by, (given,), (taken,))


def lay_offs(position: Position, rng: Random) -> Iterator[Lay]:
    for by in _others(position, rng):
        for cards in _sets(position.players[by].hand):
            for to in (by, *_others(position, rng)):
                if cards[0].rank in ranks_in(position.players[to].up):
                    yield Lay(by, cards[:2], to)


def openings(position: Position, rng: Random) -> Iterator[Play]:
    return (Play(by, _sets(position.players[by].hand)[0]) for by in _others(position, rng))


def insertions(position: Position, rng: Random) -> Iterator[Play]:
    top = ranks_in(position.pile.cards[:1])
    for by in _others(position, rng):
        yield from (Play(by, cards) for cards in _sets(position.players[by].source) if cards[0].rank in top)


def turns(position: Position, by: Seat, rng: Random) -> Iterator[TableMove]:
    """In order of preference. The judge says which of them are allowed."""
    player = position.players[by]
    if not player.source:
        yield Blind(by, (rng.choice(known(player.down)),))
    fitting = [cards for cards in _sets(player.source) if position.pile.fits(cards[0].rank, position.options)]
    if len(fitting) > 1 and rng.random() < 0.15:
        fitting[:2] = fitting[1::-1]
    for cards in fitting:
        saved = cards[0].rank in (Rank.TWO, Rank.TEN) and rng.random() < 0.7
        if not saved and rng.random() < 0.93:
            yield Play(by, cards)
        yield Play(by, cards[:1])
    chances = [Chance(by, position.stock[:1])] if position.stock else []
    if chances and rng.random() < 0.8:
        card = known(position.stock)[0]
        if not position.pile.fits(card.rank, position.options) and rng.random() < 0.12:
            yield Chance(by, (UNSEEN,))  # a look at it is enough
        yield from chances
    yield Pickup(by)
    yield from chances


def blunders(position: Position, by: Seat, rng: Random, *, stands: bool) -> list[Play]:
    """Plays of which some are fouls, in no order."""
    source = known(position.players[by].source)
    plays = [Play(by, (card,), stands) for card in source]
    plays += [Play(by, cards, stands) for cards in _sets(position.players[by].source) if len(cards) > 1]
    # A 2 or a 10 with another card looks like two legal moves.
    plain = [card for card in source if card.rank not in (Rank.TWO, Rank.TEN)]
    plays += [Play(by, pair) for pair in permutations(plain[:3], 2) if not stands]
    for other in _others(position, rng):
        plays += [Play(other, (card,), stands) for card in known(position.players[other].source)[:3]]
    return rng.sample(plays, len(plays))

"""Works out who swapped what with the centre, though arms cross and hide it, and how sure that is.

Three things are weighed: whose hand was at each card; that a card is mostly laid where, and about when,
another is taken; and that only the player who took a card can give it again. Every foul has to compete
with the legal explanations, of which one is that the other half of a swap was not seen.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from operator import mul
from typing import Final

from referee.table.exchanges import SWAP_S, Exchange
from referee.table.seats import Credit, likeliest
from referee.table.spread import Stay
from referee.watchers.four_alike.handling import Half, Odds
from referee.watchers.four_alike.lapses import Lapses
from referee.watchers.four_alike.pairing import Option, weigh

PUT_RIGHT_S: Final = 7.0
# Costs are in the logarithm of how unlikely something is, beside the plainest of swaps.
_BEGUN: Final = 2.0  # that a player does anything at all just then
_FEINT: Final = 1.0
_PHANTOM: Final = 2.5
_PUT_RIGHT: Final = 4.0
_ALONE: Final = 6.0
_ALONE_UNSEEN: Final = 2.0  # if the centre was out of sight, or the card itself may be nothing
_MISTAKEN: Final = 0.03  # the chance that a card seems to come from another player than took it


@dataclass(frozen=True, slots=True)
class Swapped:
    exchange: Exchange
    by: Credit
    chance: float  # that these halves belong together, or that this one has no other

    @property
    def t(self) -> float:
        return self.exchange.t


class Pairer:
    """Keeps what it has made of the older halves, so that only the recent ones are weighed again."""

    def __init__(self, lapses: Lapses) -> None:
        self.swaps: list[Swapped] = []
        self._lapses = lapses

    def update(
        self,
        hands: dict[Half, Odds],
        owners: dict[str, Odds],
        settled: Collection[Swapped],
        fouls: Collection[Exchange],
        now: float,
    ) -> None:
        """`owners` are those of the cards in finished piles. The `fouls` have been called, and stay."""
        halves = sorted(hands, key=_time)
        numbers = {half: number for number, half in enumerate(halves)}
        known = {_halves(swap.exchange): swap.chance for swap in settled}
        known |= {pair: 1.0 for pair in map(_halves, fouls) if len(pair) == 2}
        known = {pair: chance for pair, chance in known.items() if set(pair) <= hands.keys()}
        fixed = _partners(known)
        called = {half for foul in fouls for half in _halves(foul)}
        odds = self._with_hints(hands, owners)

        def options(number: int, half: Half) -> Iterator[Option]:
            def each_seat(cost: float, partner: int | None, swap: bool = False) -> list[Option]:
                paired = partner is not None and partner < len(halves)
                shares = (
                    list(map(mul, odds[half], odds[halves[partner]], strict=False))
                    if partner and paired
                    else odds[half]
                )
                least, weight = max(shares) / 300, math.exp(-cost)
                return [
                    Option(weight * p, seat, partner, swap)
                    for seat, p in enumerate(shares)
                    if weight and p > least
                ]

            stay = half[0]
            if other := fixed.get(half):
                yield from each_seat(
                    0, numbers[other] if numbers[other] > number else None, other[0].card != stay.card
                )
                return
            later = [other for other in halves[number + 1 :] if other[1] != half[1] and other not in fixed]
            if half in called:
                back = next((numbers[other] for other in later if other[0].card == stay.card), None)
                yield from each_seat(0, None) + (each_seat(-_PUT_RIGHT, back) if back else [])
                return
            since = stay.laying.t if half[1] else stay.missed_at
            plain = (
                stay.laying.whole
                and stay.laying.released
                and self._lapses.watched(_time(half) - 2, since + 2)
            )
            yield from each_seat(_BEGUN + (_ALONE if plain else _ALONE_UNSEEN), None)
            if (waited := max(0, now - since - 0.5)) < PUT_RIGHT_S:  # the other half may be still to come
                yield from each_seat(_BEGUN + 0.7 + _slowness(waited), len(halves) + number, swap=True)
                yield from each_seat(_BEGUN + _PUT_RIGHT, len(halves) + number)
            for other in later:
                if other not in called and _time(other) < since + PUT_RIGHT_S:
                    cost = _cost(stay, other[0]) if half[1] else _cost(other[0], stay)
                    yield from each_seat(cost, numbers[other], other[0].card != stay.card)

        weighed = weigh(
            [*map(_time, halves)],
            [list(options(*each)) for each in enumerate(halves)],
            len(next(iter(hands.values()), ())),
        )
        seats = len(next(iter(hands.values()), ()))
        by = defaultdict[tuple[Half, ...], Odds](lambda: [0.0] * seats)
        for half, chances in zip(halves, weighed, strict=True):
            for option, chance in chances.items():
                pair = (half,) if option.partner is None else (half, *halves[option.partner :][:1])
                by[tuple(sorted(pair, key=lambda each: not each[1]))][option.seat] += chance
        self.swaps = sorted(_likeliest(by, odds, known), key=lambda swap: swap.t)

    def _with_hints(self, hands: dict[Half, Odds], owners: dict[str, Odds]) -> dict[Half, Odds]:
        """Whoever takes a card is also the one who next gives it, or lays it in a finished pile."""
        partners = _partners([_halves(swap.exchange) for swap in self.swaps])
        links: dict[Half, Half] = {}
        latest: dict[str, Stay] = {}
        for stay, given in sorted(hands, key=_time):
            if not given:
                latest[stay.card] = stay
            elif (earlier := latest.pop(stay.card, None)) and self._lapses.watched(
                earlier.laying.last_seen, stay.laying.t
            ):
                links[stay, True], links[earlier, False] = (earlier, False), (stay, True)

        def hint(half: Half) -> Odds | None:
            if link := links.get(half):
                partner = partners.get(link)
                return _both(hands[link], hands.get(partner) if partner and partner != half else None)
            return None if half[1] else owners.get(half[0].card)

        return {
            half: _both(own, told and [(1 - _MISTAKEN) * p + _MISTAKEN / len(own) for p in told])
            for half, own in hands.items()
            for told in [hint(half)]
        }


def _time(half: Half) -> float:
    stay, given = half
    return stay.laying.t if given else stay.laying.last_seen


def _halves(exchange: Exchange) -> tuple[Half, ...]:
    return tuple((stay, given) for stay, given in ((exchange.given, True), (exchange.taken, False)) if stay)


def _partners(pairs: Collection[tuple[Half, ...]]) -> dict[Half, Half]:
    return {one: other for pair in pairs if len(pair) == 2 for one, other in (pair, pair[::-1])}


def _both(one: Odds, other: Odds | None) -> Odds:
    product = list(map(mul, one, other, strict=False)) if other else one
    total = sum(product)
    return [each / total for each in product]


def _slowness(gap: float) -> float:
    return 1.3 * min(gap, 1) + 0.3 * gap + 1.5 * max(0, gap - 2.5)


def _cost(given: Stay, taken: Stay) -> float:
    if given is taken and not (given.laying.released and given.laying.whole):
        return _BEGUN + (_PHANTOM if given.laying.released else _FEINT)
    if given.card == taken.card:
        if given is taken:
            return _BEGUN + _PUT_RIGHT
        away_s = given.laying.t - taken.laying.last_seen
        return math.inf if away_s < 0 else _BEGUN + (_FEINT if away_s < 1 else _PUT_RIGHT)
    late, early = given.laying.t - taken.missed_at, taken.laying.last_seen - given.laying.t
    if (gap := max(late, early, 0)) > SWAP_S + 1:
        return math.inf
    apart = given.apart(taken.centre)
    elsewhere = (apart > 0.45) * (1.2 + 0.2 * apart + 0.8 * (late > 0.5))
    held = (not given.laying.released) + (not taken.laying.released)
    return _BEGUN + _slowness(gap) + 0.4 * max(0, early - 0.5) + elsewhere + 0.8 * held


def _likeliest(
    by: dict[tuple[Half, ...], Odds], odds: dict[Half, Odds], known: dict[tuple[Half, ...], float]
) -> Iterator[Swapped]:
    """The likeliest pairs first, as long as both halves are free."""
    free = dict(odds)
    alone = (((half,), [0.0 * p for p in own]) for half, own in odds.items())
    for pair, seats in (*sorted(by.items(), key=lambda each: -sum(each[1])), *alone):
        if all(half in free for half in pair):
            for half in pair:
                del free[half]
            stays = {given: stay for stay, given in pair}
            if any(stay.laying.released for stay in stays.values()) or len(set(stays.values())) == 2:
                by_whom = likeliest(seats if sum(seats) else odds[pair[0]])
                yield Swapped(
                    Exchange(stays.get(True), stays.get(False)), by_whom, known.get(pair, sum(seats))
                )

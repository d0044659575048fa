"""Works out who swapped what with the centre, though arms cross and hide it.

Three things are weighed: whose arm was at each card; that a card is mostly laid where, and about when,
another is taken; and that only the player who took a card can give it again.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.exchanges import SWAP_S, Exchange
from referee.table.seats import Credit, Seats, likeliest
from referee.table.spread import Stay
from referee.watchers.four_alike.centre import Fan

Odds = list[float]  # by seat
Half = tuple[Stay, bool]  # with whether it was given, or taken
Pair = tuple[Half, Half]

# Costs are in the logarithm of how unlikely something is.
_ALONE: Final = 2.8
_PUT_RIGHT_S: Final = 7.0


@dataclass(frozen=True, slots=True)
class Swapped:
    exchange: Exchange
    by: Credit

    @property
    def t(self) -> float:
        return self.exchange.t


def find_swaps(
    centre: Sequence[Stay], dealt: Sequence[Stay], fans: Sequence[Fan], seats: Seats
) -> list[Swapped]:
    count = seats.count
    arms = {(s, True): seats.whose(s.laying.reach).odds(count) for s in centre if s not in dealt}
    arms |= {(s, False): seats.whose(s.taker).odds(count) for s in centre if s.left is not None}
    owners = {stay.card: fan.whose(seats).odds(count) for fan in fans for stay in fan.stays}
    links: dict[Half, Half] = {}
    for stay in sorted(centre, key=lambda stay: stay.laying.t):
        if earlier := [
            s for s in centre if s.card == stay.card and s.left is not None and s.left < stay.laying.t
        ]:
            links[stay, True], links[earlier[-1], False] = (earlier[-1], False), (stay, True)

    odds, partners = dict(arms), dict[Half, Half]()
    for _ in range(2):
        told = {half: _both(arms[half], odds.get(partners.get(half))) for half in arms}  # type: ignore[arg-type]
        for half in arms:
            hint = told.get(links[half]) if half in links else None if half[1] else owners.get(half[0].card)
            odds[half] = _both(arms[half], hint and [0.95 * p + 0.05 / count for p in hint])
        partners = _pair_up(odds)

    swaps = []
    for (stay, given), own in odds.items():
        partner = partners.get((stay, given))
        if not stay.laying.released and (partner is None or partner[0] is stay):
            continue  # a feint
        if given or partner is None:
            exchange = Exchange(stay, partner and partner[0]) if given else Exchange(None, stay)
            swaps.append(Swapped(exchange, likeliest(_both(own, partner and odds[partner]))))
    return sorted(swaps, key=lambda swap: swap.t)


def _both(one: Odds, other: Odds | None) -> Odds:
    product = [a * b for a, b in zip(one, other, strict=True)] if other else one
    total = sum(product)
    return [each / total for each in product]


def _pair_up(odds: dict[Half, Odds]) -> dict[Half, Half]:
    """The likeliest pairs first; then partners are exchanged as long as that helps."""
    gains = {
        (given, taken): 2 * _ALONE - cost
        for given in odds
        if given[1]
        for taken in odds
        if not taken[1] and abs(given[0].laying.t - taken[0].missed_at) < _PUT_RIGHT_S
        if (cost := _cost(given[0], taken[0], odds[given], odds[taken])) < 2 * _ALONE
    }
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    pairs = _completed(set(), ranked)
    for pair in ranked * 2:
        if pair not in pairs:
            rivals = {other for other in pairs if other[0] == pair[0] or other[1] == pair[1]}
            freed = {half for rival in rivals for half in rival}
            trial = _completed(pairs - rivals | {pair}, [each for each in ranked if freed.intersection(each)])
            if sum(gains[each] for each in trial - pairs) > sum(gains[each] for each in rivals) + 1e-6:
                pairs = trial
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def _completed(pairs: set[Pair], ranked: Sequence[Pair]) -> set[Pair]:
    """With the best of the pairs whose halves are both still free."""
    used = {half for pair in pairs for half in pair}
    for pair in ranked:
        if used.isdisjoint(pair):
            pairs = pairs | {pair}
            used.update(pair)
    return pairs


def _cost(given: Stay, taken: Stay, giver: Odds, taker: Odds) -> float:
    assert taken.left is not None
    if given is taken and not given.laying.released:
        return 1.0
    two_players = -math.log(sum(a * b for a, b in zip(giver, taker, strict=True)))
    if given.card == taken.card:
        return 2.5 + two_players if given is taken or taken.left < given.laying.t else math.inf
    gap = max(taken.left - given.laying.t, given.laying.t - taken.missed_at, 0)
    apart = given.apart(taken.centre)
    return math.inf if gap > SWAP_S else 0.6 * gap + (apart > 0.45) * (0.5 + 0.3 * apart) + two_players

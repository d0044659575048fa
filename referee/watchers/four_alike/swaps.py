"""Works out who swapped what with the centre, though arms cross and hide it.

Three things are weighed: whose arm was at each card; that a card is mostly laid where, and about when,
another is taken; and that only the player who took a card can give it again.
"""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from operator import mul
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
    # For a card that came back: how much likelier that is than any way of reading it as parts of swaps.
    margin: float = 0.0

    @property
    def t(self) -> float:
        return self.exchange.t


def find_swaps(
    centre: Sequence[Stay],
    dealt: Sequence[Stay],
    fans: Sequence[Fan],
    seats: Seats,
    settled: Sequence[Exchange],
) -> list[Swapped]:
    """`settled` are pairs that stay as they are."""
    count = seats.count
    arms = {(s, True): seats.whose(s.laying.reach).odds(count) for s in centre if s not in dealt}
    arms |= {(s, False): seats.whose(s.taker).odds(count) for s in centre if s.left is not None}
    owners = {stay.card: fan.whose(seats).odds(count) for fan in fans for stay in fan.stays}
    links: dict[Half, Half] = {}
    latest: dict[str, Stay] = {}
    for stay in sorted(centre, key=lambda stay: stay.laying.t):
        earlier, latest[stay.card] = latest.get(stay.card), stay
        if earlier and earlier.left is not None and earlier.left < stay.laying.t:
            links[stay, True], links[earlier, False] = (earlier, False), (stay, True)

    pairs = [((each.given, True), (each.taken, False)) for each in settled if each.given and each.taken]
    fixed = _partners([pair for pair in pairs if set(pair) <= arms.keys()])
    odds, partners, candidates = dict(arms), fixed, _candidates([half for half in arms if half not in fixed])
    for _ in range(2):
        told = {half: _both(arms[half], odds.get(partners.get(half))) for half in arms}  # type: ignore[arg-type]
        for half in arms:
            hint = told.get(links[half]) if half in links else None if half[1] else owners.get(half[0].card)
            odds[half] = _both(arms[half], hint and [0.95 * p + 0.05 / count for p in hint])
        gains = _gains(candidates, odds)
        pairs = _pair_up(gains)
        partners = _partners(pairs) | fixed
    margins = {
        pair[0]: sum(gains[each] for each in pairs)
        - sum(gains[each] for each in _pair_up({each: gains[each] for each in gains if each != pair}))
        for pair in pairs
        if pair[0][0].card == pair[1][0].card and pair[0][0].laying.released
    }

    swaps = []
    for (stay, given), own in odds.items():
        partner = partners.get((stay, given))
        if not stay.laying.released and (partner is None or partner[0] is stay):
            continue  # a feint
        if given or partner is None:
            exchange = Exchange(stay, partner and partner[0]) if given else Exchange(None, stay)
            by = likeliest(_both(own, partner and odds[partner]))
            swaps.append(Swapped(exchange, by, margins.get((stay, given), 0)))
    return sorted(swaps, key=lambda swap: swap.t)


def _both(one: Odds, other: Odds | None) -> Odds:
    product = list(map(mul, one, other)) if other else one
    total = sum(product)
    return [each / total for each in product]


def _candidates(halves: Collection[Half]) -> dict[Pair, float]:
    """The halves that could make a pair, and what it costs before asking whose they are."""
    takings = sorted((half for half in halves if not half[1]), key=lambda half: half[0].missed_at)
    times = [stay.missed_at for stay, _ in takings]
    return {
        (given, taken): cost
        for given in halves
        if given[1]
        for t in [given[0].laying.t]
        for taken in takings[bisect(times, t - _PUT_RIGHT_S) : bisect(times, t + _PUT_RIGHT_S)]
        if (cost := _cost(given[0], taken[0])) < 2 * _ALONE
    }


def _partners(pairs: Sequence[Pair]) -> dict[Half, Half]:
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def _gains(candidates: dict[Pair, float], odds: dict[Half, Odds]) -> dict[Pair, float]:
    """By how much each pair is likelier than its halves alone."""
    gains = {}
    for (given, taken), cost in candidates.items():
        feint = given[0] is taken[0] and not given[0].laying.released
        one_player = 1 if feint else sum(map(mul, odds[given], odds[taken]))
        if (gain := 2 * _ALONE - cost + math.log(one_player)) > 0:
            gains[given, taken] = gain
    return gains


def _pair_up(gains: dict[Pair, float]) -> list[Pair]:
    """The likeliest pairs first; then partners are exchanged as long as that helps."""
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    choices = defaultdict[Half, list[Pair]](list)
    for pair in ranked:
        for half in pair:
            choices[half].append(pair)
    paired = {half: pair for pair in _best_free(ranked, set()) for half in pair}
    for pair in ranked * 2:
        if paired.get(pair[0]) is not pair:
            rivals = dict.fromkeys(paired[half] for half in pair if half in paired)
            freed = [half for rival in rivals for half in rival]
            others = [
                other
                for half in freed
                if half not in pair
                for other in choices[half]
                if all(each in freed or each not in paired for each in other)
            ]
            trial = [pair, *_best_free(sorted(others, key=gains.__getitem__, reverse=True), set(pair))]
            if sum(map(gains.__getitem__, trial)) > sum(map(gains.__getitem__, rivals)) + 1e-6:
                for half in freed:
                    del paired[half]
                paired |= {half: each for each in trial for half in each}
    return list(dict.fromkeys(paired.values()))


def _best_free(ranked: Sequence[Pair], used: set[Half]) -> Iterator[Pair]:
    """Each pair in turn whose halves are both still free."""
    for pair in ranked:
        if used.isdisjoint(pair):
            used.update(pair)
            yield pair


def _cost(given: Stay, taken: Stay) -> float:
    assert taken.left is not None
    if given is taken and not given.laying.released:
        return 1.0
    if given.card == taken.card:
        return 2.5 if given is taken or taken.left < given.laying.t else math.inf
    gap = max(taken.left - given.laying.t, given.laying.t - taken.missed_at, 0)
    if gap > SWAP_S:
        return math.inf
    apart = given.apart(taken.centre)
    held = (not given.laying.released) + (not taken.laying.released)
    return 0.6 * gap + (apart > 0.45) * (0.5 + 0.3 * apart) + 0.8 * held

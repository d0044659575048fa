"""Works out who swapped what with the centre."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.table.exchanges import SWAP_S, Exchange, pair_up
from referee.table.seats import Credit, Seats, guess
from referee.table.spread import Stay


@dataclass(frozen=True, slots=True)
class Swapped:
    exchange: Exchange
    by: Credit

    @property
    def t(self) -> float:
        return self.exchange.t


def find_swaps(centre: Sequence[Stay], dealt: Sequence[Stay], seats: Seats) -> list[Swapped]:
    """Each player's gives and takes are paired. Halves that are left over belong together if they can."""
    givers = {stay: seats.whose(stay.laying.reach) for stay in centre if stay not in dealt}
    takers = {stay: seats.whose(stay.taker) for stay in centre if stay.left is not None}

    def credits(exchange: Exchange) -> list[Credit]:
        given, taken = exchange.given, exchange.taken
        return ([givers[given]] if given else []) + ([takers[taken]] if taken else [])

    swaps: list[Swapped] = []
    halves: list[Exchange] = []
    for seat in range(len(seats.bearings)):
        own = (
            [s for s, by in credit.items() if by.seat == seat and by.certain] for credit in (givers, takers)
        )
        for exchange in pair_up(*own):
            if exchange.given and exchange.taken:
                swaps.append(Swapped(exchange, Credit(seat, max(by.clarity for by in credits(exchange)))))
            else:
                halves.append(exchange)
    halves += [Exchange(stay, None) for stay, by in givers.items() if not by.certain]
    halves += [Exchange(None, stay) for stay, by in takers.items() if not by.certain]

    wholes = [Exchange(a.given, b.taken) for a in halves if a.given for b in halves if b.taken]
    for whole in sorted(wholes, key=_cost):
        parts = Exchange(whole.given, None), Exchange(None, whole.taken)
        if _cost(whole) < SWAP_S and all(part in halves for part in parts):
            halves = [half for half in halves if half not in parts]
            by = max(credits(whole), key=lambda by: by.clarity)
            disputed = (
                all(each.certain for each in credits(whole)) and len({c.seat for c in credits(whole)}) > 1
            )
            swaps.append(Swapped(whole, guess(by.seat) if disputed else by))
    return sorted(swaps + [Swapped(half, credits(half)[0]) for half in halves], key=lambda swap: swap.t)


def _cost(whole: Exchange) -> float:
    """Seconds apart, and more for another place: a card is mostly laid where the other was."""
    assert whole.given and whole.taken and whole.taken.left is not None
    return abs(whole.given.laying.t - whole.taken.left) + 0.4 * whole.given.apart(whole.taken.centre)

"""Picks the two piles of Speed among the places on the table."""

from itertools import combinations

from referee.table.place import Place
from referee.table.table import Table
from referee.table.view import View
from referee.watchers.speed.flips import TARDY_S, Piles


def find_piles(table: Table[Place], piles: Piles | None) -> Piles | None:
    """Two places side by side: those most played on or, at first, most central and opened together."""

    def merit(pair: Piles) -> float:
        played = sum(min(sum(laying.whole for laying in place.history), 10) for place in pair)
        played += 3 * (set(pair) == set(piles or ()) and played > 2)  # in play, and not given up lightly
        off_centre = sum(abs(place.centre - table.view.middle) / place.height for place in pair)
        return played - off_centre - min(2, abs(pair[0].history[0].t - pair[1].history[0].t))

    opened = [place for place in table.places if place.history]
    pairs = [pair for pair in combinations(opened, 2) if _could_be_piles(*pair, table.view)]
    if not pairs:
        return None
    one, other = max(pairs, key=merit)
    if piles and {one, other} == set(piles) and len(one.history) + len(other.history) > 4:
        return piles  # a row on the diagonal must not change its order as it creeps
    return (one, other) if table.view.reads_on(other.centre - one.centre) else (other, one)


def _could_be_piles(one: Place, other: Place, view: View) -> bool:
    """Near each other, away from the edges where players hold cards, and both in use."""
    inside = all(view.margin(place.centre) > 0.75 * place.height for place in (one, other))
    starts = one.history[0], other.history[0]
    together = abs(starts[0].t - starts[1].t) < 2 * TARDY_S and any(start.whole for start in starts)
    in_use = min(sum(laying.whole for laying in place.history) for place in (one, other)) > 1
    return inside and (together or in_use) and 0.6 < abs(one.centre - other.centre) / one.height < 3.5

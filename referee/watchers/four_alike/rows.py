"""Finds the players' rows among all that looks like a face-down pile."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from statistics import median
from typing import Final

import numpy as np

from referee.rules.four_alike.position import PILES_DEALT, PLAYERS
from referee.table.berths import Berth, Berths
from referee.table.view import View

# In card heights.
_PITCH: Final = 0.75, 2.0  # from one pile to the next
_ASTRAY: Final = 0.45  # from where even steps would put a pile
_CLEARLY: Final = 0.15
_MOST: Final = 3 * PILES_DEALT  # beyond which it is the cloth's pattern that was taken for backs

Row = list[Berth]  # from its owner's left


def find_rows(berths: Berths, middle: complex, view: View, players: int | None) -> list[Row]:
    """All of them or none. If the players' number is unknown, the gaps between the rows must show it."""
    lain = berths.used
    if not PILES_DEALT <= len(lain) <= _MOST:
        return []
    for count in [players] if players else reversed(PLAYERS):
        lines = sorted(_lines(lain, PILES_DEALT // count, berths.height), key=lambda line: line[0])
        ways = sorted(_apart_from_each_other(lines[: 4 * count], count), key=lambda way: way[0])
        if ways and (len(ways) == 1 or ways[0][0] + _CLEARLY < ways[1][0]):
            rows = ways[0][1]
            # Where the border of a back is what stands out, each pile is found twice.
            twice = [
                berth for berth in lain for row in rows if 0 < apart(row, berth.centre) < 0.8 * berths.height
            ]
            if len(twice) < 3 and (players or _have_gaps(rows)):
                return [row if _runs_right(row, middle, view) else row[::-1] for row in rows]
    return []


def apart(row: Sequence[Berth], point: complex) -> float:
    return min(abs(berth.centre - point) for berth in row)


def _lines(berths: Sequence[Berth], length: int, height: float) -> Iterator[tuple[float, Row]]:
    """Piles at even steps along a line, and how loosely they lie."""
    points = np.array([berth.centre for berth in berths]) / height
    for first, last in combinations(points.tolist(), 2):
        if _PITCH[0] < (pitch := abs(last - first) / (length - 1)) < _PITCH[1]:
            off = np.abs(np.linspace(first, last, length)[:, None] - points)
            nearest, astray = off.argmin(1).tolist(), float(off.min(1).max())
            if astray < _ASTRAY and len(set(nearest)) == length:
                yield pitch + astray, [berths[n] for n in nearest]


def _apart_from_each_other(
    lines: Sequence[tuple[float, Row]], count: int
) -> Iterator[tuple[float, list[Row]]]:
    if not count:
        yield 0, []
        return
    for n, (looseness, row) in enumerate(lines):
        others = [line for line in lines[n + 1 :] if set(row).isdisjoint(line[1])]
        for more, rows in _apart_from_each_other(others, count - 1):
            yield looseness + more, [row, *rows]


def _have_gaps(rows: Sequence[Row]) -> bool:
    inner = [abs(one.centre - other.centre) for row in rows for one, other in pairwise(row)]
    between = min(apart(one, berth.centre) for one, other in combinations(rows, 2) for berth in other)
    return between > max(*inner, 1.2 * median(inner))


def _runs_right(row: Row, middle: complex, view: View) -> bool:
    return (((row[-1].centre - middle) / (row[0].centre - middle)).imag < 0) != view.mirrored

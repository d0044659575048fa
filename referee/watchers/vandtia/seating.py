"""Matches the arms to the rows. A player sits behind a row, but may reach in from well to one side of it."""

import cmath
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import numpy as np

from referee.rules import Seat
from referee.table.arms import Reach
from referee.table.laying import Laying
from referee.table.seats import Homes, Seats
from referee.watchers.vandtia.rows import Row

# In radians: how far apart the directions of two different arms are at least.
_GAP: Final = 0.17
_PLAIN: Final = 0.6


def seat_behind(
    rows: Sequence[Row], plays: Sequence[Laying], own: Sequence[tuple[Reach, Seat]], middle: complex
) -> Seats:
    """`own` are arms that are known to be a seat's, having moved its face-up cards."""
    homes = Homes(tuple(row.behind(middle, 2) for row in rows), rows[0].dealt[0].sighting.height)
    fronts = [(front - middle) / abs(front - middle) for front in homes.fronts]
    reaches = [reach for reach in (*(play.reach for play in plays), *(r for r, _ in own)) if reach]
    groups = _groups([reach for reach in reaches if reach.clarity > _PLAIN], middle, homes)
    group_of = {reach: n for n, (_, members) in enumerate(groups) for reach in members}
    owned = Counter((group_of[reach], seat) for reach, seat in own if reach in group_of)
    came = [Counter(homes.of(reach) for reach in members) for _, members in groups]
    # After an ordinary card of another rank, the next seat plays.
    turns = Counter(
        (group_of[one.reach], group_of[other.reach])
        for one, other in pairwise(plays)
        if one.reach in group_of and other.reach in group_of and other.on is one and not other.taken_back
        if one.card
        and other.card
        and one.card[:-1] not in ("2", "10", other.card[:-1])
        and not one.taken_back
    )

    def merit(group: int, seat: Seat) -> float:
        aside = cmath.phase(groups[group][0] / fronts[seat]) / 0.3
        seats = [*labels[:group], seat, *labels[group + 1 :]]
        following = sum(count for (a, b), count in turns.items() if (seats[a] + 1) % len(rows) == seats[b])
        return 2.5 * owned[group, seat] + 2 * came[group][seat] + 1.5 * following - aside**2 / 2

    labels = [min(range(len(rows)), key=lambda seat: abs(fronts[seat] - bearing)) for bearing, _ in groups]
    margins = [0.0] * len(groups)
    for group in list(range(len(groups))) * 2:
        (second, _), (best, labels[group]) = sorted((merit(group, seat), seat) for seat in range(len(rows)))[
            -2:
        ]
        margins[group] = min(1, 0.1 + (best - second) / 4)
    unheard = [seat for seat in range(len(rows)) if seat not in labels]
    return Seats(
        middle,
        (*(bearing for bearing, _ in groups), *(fronts[seat] for seat in unheard)),
        (*labels, *unheard),
        (*margins, *[0.5] * len(unheard)),
        homes,
    )


def _groups(reaches: list[Reach], middle: complex, homes: Homes) -> list[tuple[complex, list[Reach]]]:
    """Round the direction that most arms came from, then the next, with the arms of each."""
    bearings = {reach: (reach.entry - middle) / abs(reach.entry - middle) for reach in reaches}
    groups = []
    while bearings:
        ways = np.array(list(bearings.values()))
        peak = complex(ways[(np.abs(ways[:40, None] - ways) < _GAP / 2).sum(1).argmax()])
        near = {reach: way for reach, way in bearings.items() if abs(way - peak) < _GAP}
        for members in _parted(near, homes):
            mean = sum(bearings.pop(reach) for reach in members)
            groups.append((mean / abs(mean), members))
    # A stray arm would only blur the border between two seats.
    return [group for group in groups if len(group[1]) > len(reaches) / 40]


def _parted(bearings: dict[Reach, complex], homes: Homes) -> list[list[Reach]]:
    """Neighbours may reach in from nearly one direction. Where their hands set out shows that."""
    votes = Counter(seat for reach in bearings if (seat := homes.of(reach)) is not None)
    seats = [seat for seat, count in votes.most_common(2) if count >= votes.total() / 4]
    if len(seats) < 2:
        return [list(bearings)]
    means = [np.mean([way for reach, way in bearings.items() if homes.of(reach) == seat]) for seat in seats]
    first = [reach for reach, way in bearings.items() if abs(way - means[0]) < abs(way - means[1])]
    return [part for part in (first, [reach for reach in bearings if reach not in first]) if part]

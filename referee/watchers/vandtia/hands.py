"""What the hands' pauses give away: where the stock is, where a card came from, and where a pile went."""

import cmath
from collections.abc import Mapping
from functools import cached_property
from typing import Final

import numpy as np

from referee.rules import Seat
from referee.table.heap import Clearing
from referee.table.laying import Laying
from referee.table.seats import Credit, Seats
from referee.table.stops import Stop, Stops
from referee.watchers.vandtia.layout import Layout
from referee.watchers.vandtia.rows import Row, is_on, places_of

# In card heights.
_AT_STOCK: Final = 0.8
_NEAR_STOCK: Final = 1.15
_AT_ROW: Final = 0.7
_OFF_PILE: Final = 0.85
_BESIDE_PILE: Final = 2.0
_ROUND_THE_PILE: Final = tuple(cmath.rect(1.5, cmath.tau * n / 8) for n in range(8))


def _drawn_at(laying: Laying) -> float:
    """Until when a hand at the stock is that of the previous player, drawing."""
    return laying.on.t + 0.5 if laying.on else 0


class Hands:
    def __init__(self, stops: Stops, seats: Seats, layout: Layout, rows: Mapping[Seat, Row]) -> None:
        self._stops, self._seats, self._view = stops, seats, layout.table.view
        self._rows, self._row_of = places_of(layout.rows, 0.75), rows
        self._pile, self._height = layout.middle, layout.height

    def at_stock(self, seat: Seat, start: float, end: float) -> bool:
        """Whether a player's hand left the stock between two times."""
        return any(self._is_stock(stop) for stop in self._in_the_middle(seat, start, end))

    def came_from_stock(self, seat: Seat, laying: Laying) -> bool:
        """A brief pause is a hand passing, and one soon after the last card is its player drawing.

        One that ends too late for the card to be turned is the fingertips of a hand that pressed it down.
        """
        drawn = _drawn_at(laying)
        stops = (s for s in self._on_the_way(seat, laying) if s.start > drawn and s.end < laying.t - 0.33)
        return any(self._is_stock(stop) and stop.end - stop.start > 0.125 for stop in stops)

    def hovered_at_stock(self, laying: Laying) -> bool:
        """Whether some hand lingered about the stock just when one would have, to turn this card."""
        stops = self._stops.ending(laying.t - 0.75, laying.t - 0.33)
        return self._over(self._stock, laying) > 0.2 and any(
            self._is_near_stock(stop) and stop.end - stop.start > 0.24 and stop.start > _drawn_at(laying)
            for stop in stops
        )

    def drew_after(self, seat: Seat, laying: Laying) -> bool | None:
        """Whether its player went to the stock after laying a card. None if that cannot yet be told."""
        later = [s for s in self._stops.ending(laying.t, laying.t + 2.5) if s.start > laying.t + 0.1]
        delays = [(stop.start - laying.t, stop) for stop in later if self._is_near_stock(stop)]
        own = [(delay, stop) for delay, stop in delays if self._seat(stop) == seat]
        if any(delay < 1.5 and self._is_stock(stop) for delay, stop in own):
            return True
        maybe = any(delay < 1 for delay, _ in delays) or any(delay < 1.8 for delay, _ in own)
        return None if maybe or self._stops.now < laying.t + 2 else False

    def came_from_row(self, seat: Seat, laying: Laying) -> bool:
        """Whether a hand paused on a player's row just before the card came, as it must to take one up."""
        row, stops = self._row_of.get(seat), self._stops.ending(laying.t - 0.9, laying.t - 0.3)
        return row is not None and any(row.apart(stop.tip) < _AT_ROW for stop in stops)

    def came_at(self, seat: Seat, laying: Laying) -> float:
        """When a hand reached the pile with a card, which may be read only when it has gone on to draw."""
        stops = self._stops.ending(laying.t - min(max(laying.hidden_s, 0.4), 1.5), laying.t + 2)
        on_pile = [stop.start for stop in stops if self._is_pile(stop) and self._seat(stop) == seat]
        return min([laying.t, *on_pile])

    def could_be(self, seat: Seat, laying: Laying) -> bool:
        """Whether a card, or another arm just before it, came from nearly a player's direction."""
        reach = laying.reach
        if laying.second_reach and self._seats.off_by(laying.second_reach, seat) < 0.3:
            return True
        within = 0.3 if self._seats.is_settled(reach) else 0.9
        return reach is None or self._seats.off_by(reach, seat) < within

    def paused(self, seat: Seat, laying: Laying) -> bool:
        """Whether the hand stopped anywhere on its way with a card, as it would at a stock not yet found."""
        return bool(self._on_the_way(seat, laying))

    def lingered(self, laying: Laying) -> bool:
        """Whether a hand had just waited beside the pile. The stock may be there, and not yet found."""
        stops = self._stops.ending(laying.t - 0.5, laying.t)
        return any(
            s.end > s.start + 0.25 and abs(s.off) < _BESIDE_PILE and not self._is_pile(s) for s in stops
        )

    def near_stock(self, laying: Laying) -> bool:
        """Whether anybody's hand was at the stock, or where one may lie, shortly before a card came."""
        draws = sum(
            self._is_stock(stop) and self._is_middle(stop) for stop in self._stops.ending(0, laying.t)[:200]
        )
        if draws > 3 and laying.hidden_s < 0.45 and self._over(self._stock, laying) < 0.1:
            return False
        spots = (self._stock, *_ROUND_THE_PILE)
        return any(self._over(off, laying) > 0.25 for off in spots)

    def on_pile(self, start: float, end: float) -> set[Seat]:
        """Whose hands stopped on the pile between two times."""
        return {seat for _, seat in self.touches(start, end)}

    def came_to_pile(self, start: float, end: float) -> set[Seat]:
        """The same, without those that were there already."""
        return {seat for t, seat in self.touches(start, end) if t > start}

    def on_pile_since(self, top: Laying | None, end: float) -> set[Seat]:
        """Whose hands came to the pile after the one that laid its top had left."""
        return self.on_pile(top.t + 0.6 if top else 0, end)

    def touches(self, start: float, end: float) -> list[tuple[float, Seat]]:
        """Whose hands stopped on the pile between two times, and when."""
        stops = (stop for stop in self._stops.ending(start + 0.15, end + 1) if stop.start < end)
        return [(max(stop.start, start), self._seat(stop)) for stop in stops if self._is_pile(stop)]

    def cleared_by_another(self, seat: Seat, clearing: Clearing) -> bool:
        taker = self.taker(clearing)
        return taker.seat != seat and taker.clarity > 0.7

    def taker(self, clearing: Clearing) -> Credit:
        """A lone card is gone so soon that only the hand's pause may tell who took it."""
        by, stopped = self._seats.whose(clearing.taker), self.on_pile(clearing.t - 0.6, clearing.t + 0.1)
        if len(stopped) == 1 and not by.certain:
            return Credit(stopped.pop(), 0.65)
        return Credit(stopped.pop(), 0.5) if len(stopped) == 1 and by.seat not in stopped else by

    def put_aside(self, seat: Seat, clearing: Clearing) -> bool:
        """Whether the hand that cleared the pile paused on the table, off its way home."""
        for stop in self._in_the_middle(seat, clearing.t, clearing.t + 1.2):
            home = (stop.entry - self._pile) / abs(stop.entry - self._pile)
            step = stop.off / home
            if stop.start > clearing.t - 0.4 and (abs(step.imag) > 1 or step.real < -1):
                return True
        return False

    def took_home(self, seat: Seat, clearing: Clearing) -> bool:
        """Whether the hand that cleared the pile went straight back to its player."""
        stops = self._stops.ending(clearing.t - 0.6, clearing.t + 0.3)
        own = [stop for stop in stops if self._is_pile(stop) and self._seat(stop) == seat]
        return bool(own) and own[-1].withdrawn < own[-1].end + 0.45

    @cached_property
    def _stock(self) -> complex:
        """Where it is from the pile. Everybody's hands go there, briefly, after nearly every early play."""
        brief = (stop for stop in self._stops.all[:400] if stop.end - stop.start < 0.7 and abs(stop.off) < 3)
        stops = [stop for stop in brief if self._is_middle(stop)][:40]
        if not stops:
            return 0j
        tips, seats = (
            np.array([stop.off for stop in stops]),
            np.array([self._seat(s) for s in stops]),
        )
        near = np.abs(tips - tips[:, None]) < _AT_STOCK
        shared = sum(np.sqrt((near & (seats == seat)).sum(1)) for seat in set(seats.tolist()))
        return complex(tips[near[np.argmax(shared)]].mean())

    def _on_the_way(self, seat: Seat, laying: Laying) -> list[Stop]:
        came = self.came_at(seat, laying)
        stops = self._in_the_middle(seat, came - 1.2, came + 0.05)
        return [stop for stop in stops if stop.withdrawn > came or stop.end > came - 0.35]

    def _over(self, off: complex, laying: Laying) -> float:
        return laying.approach.at(self._pile + off * self._height, self._height)

    def _is_stock(self, stop: Stop) -> bool:
        return abs(stop.off - self._stock) < _AT_STOCK

    def _is_near_stock(self, stop: Stop) -> bool:
        return abs(stop.off - self._stock) < _NEAR_STOCK and not self._is_pile(stop)

    def _in_the_middle(self, seat: Seat, start: float, end: float) -> list[Stop]:
        stops = self._stops.ending(start, end)
        return [stop for stop in stops if self._is_middle(stop) and self._seat(stop) == seat]

    def _is_pile(self, stop: Stop) -> bool:
        """A hand that is laid flat on it reaches further, and stays longer."""
        return abs(stop.off) < _OFF_PILE * (1.25 if stop.end - stop.start > 0.4 else 1)

    def _is_middle(self, stop: Stop) -> bool:
        if self._is_pile(stop) or abs(stop.off) > 4 or self._view.margin(stop.tip) < self._height:
            return False
        return not is_on(stop.tip, self._rows)

    def _seat(self, stop: Stop) -> Seat:
        return self._seats.whose(stop.reach).seat

"""What the hands' pauses give away: where the stock is, who drew from it, and where a pile was taken."""

from functools import cached_property
from typing import Final

import numpy as np

from referee.rules import Seat
from referee.table.heap import Clearing
from referee.table.laying import Laying
from referee.table.seats import Seats
from referee.table.stops import Stop, Stops
from referee.table.view import View
from referee.watchers.vandtia.rows import Row

# In card heights.
_AT_STOCK: Final = 0.7
_OFF_PILE: Final = 0.85


class Hands:
    def __init__(
        self, stops: Stops, seats: Seats, pile: complex, height: float, rows: list[Row], view: View
    ) -> None:
        self._stops, self._seats, self._rows, self._view = stops, seats, rows, view
        self._pile, self._height = pile, height

    def at_stock(self, seat: Seat, start: float, end: float) -> bool:
        """Whether a player's hand left the stock between two times."""
        stops = self._in_the_middle(seat, start, end)
        return any(abs(stop.tip - self._stock) < _AT_STOCK * self._height for stop in stops)

    def came_from_stock(self, seat: Seat, laying: Laying) -> bool:
        """Whether a hand went from the stock to the pile, and not the other way round to draw."""
        stops = self._stops.ending(laying.t - 1.2, laying.t + 1.5)
        on_pile = [
            s.start
            for s in stops
            if self._is_pile(s) and self._seats.at(s.entry) == seat and s.end > laying.t - 0.5
        ]
        came = min([laying.t, *on_pile])
        return self.at_stock(seat, came - 0.5, came + 0.05)

    def on_pile(self, start: float, end: float) -> set[Seat]:
        """Whose hands stopped on the pile between two times."""
        stops = self._stops.ending(start + 0.15, end + 1)
        return {self._seats.at(stop.entry) for stop in stops if stop.start < end and self._is_pile(stop)}

    def paused(self, seat: Seat, start: float, end: float) -> bool:
        """Whether it left any place beside the pile, which may have been the stock."""
        return bool(self._in_the_middle(seat, start, end))

    def put_aside(self, seat: Seat, clearing: Clearing) -> bool:
        """Whether the hand that cleared the pile paused on the table, off its way home."""
        for stop in self._in_the_middle(seat, clearing.t, clearing.t + 1.2):
            home = (stop.entry - self._pile) / abs(stop.entry - self._pile)
            step = (stop.tip - self._pile) / home / self._height
            if stop.start > clearing.t - 0.4 and (abs(step.imag) > 1 or step.real < -1):
                return True
        return False

    @cached_property
    def _stock(self) -> complex:
        """Hands go there after nearly every early play."""
        tips = np.array([stop.tip for stop in self._stops.all[:400] if self._is_middle(stop)][:40] or [0j])
        near = np.abs(tips - tips[:, None]) < _AT_STOCK * self._height
        return complex(tips[near[near.sum(1).argmax()]].mean())

    def _in_the_middle(self, seat: Seat, start: float, end: float) -> list[Stop]:
        stops = self._stops.ending(start, end)
        return [stop for stop in stops if self._is_middle(stop) and self._seats.at(stop.entry) == seat]

    def _is_pile(self, stop: Stop) -> bool:
        return abs(stop.tip - self._pile) < _OFF_PILE * self._height and stop.end - stop.start > 0.15

    def _is_middle(self, stop: Stop) -> bool:
        off_pile = abs(stop.tip - self._pile) / self._height
        if not (_OFF_PILE < off_pile < 4 and self._view.margin(stop.tip) > self._height):
            return False
        return all(row.apart(stop.tip) > 0.75 for row in self._rows)

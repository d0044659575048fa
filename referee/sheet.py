"""The score sheet that a watcher fills in, move by move. Where people have spoken, their word is entered."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Protocol

from referee.calls import Call, Doubt
from referee.remarks import Remark
from referee.rules import Code, Move, Position, Ruling, Zone

# A call's time may shift a little when it is made again.
SAME_MOMENT_S: Final = 0.15
_BYGONE_S: Final = 8.0
ENDED_S: Final = 1.5  # a video that stops sooner after a card was cut off
ADDED: Final = -1  # the place of a move that people added


@dataclass(frozen=True, slots=True)
class Order:
    """A correction, with its move read. `do` is as in `corrections`."""

    do: str
    t: float
    place: int
    move: Move | None = None


class Rules[P: Position](Protocol):
    def judge(self, position: P, move: Move) -> tuple[Ruling, P]: ...

    def force(self, position: P, move: Move) -> P: ...


class Sheet[P: Position]:
    def __init__(self, position: P, orders: Sequence[Order], rules: Rules[P]) -> None:
        self.position = position
        self.calls: list[Call] = []
        self.remarks: list[Remark] = []
        self.prompt: Remark | None = None  # a remark that still holds
        self.review_at = float("inf")  # when time alone may change a call
        self.whistled: Sequence[Call] = ()  # the fouls on the sheets before this one
        self.now = 0.0
        self.recounted = False  # the number of cards dealt was amended to agree with how the game went
        self.final = False  # the cards have been gathered up, or the video has ended
        self._rules = rules
        self._orders = [order for order in orders if order.do != "add"]
        self._added = sorted((order for order in orders if order.do == "add"), key=lambda order: order.t)

    def copy(self) -> Sheet[P]:
        twin = copy.copy(self)
        twin.calls, twin.remarks, twin._added = list(self.calls), list(self.remarks), list(self._added)
        return twin

    def judge(self, move: Move) -> tuple[Ruling, P]:
        """What the rules would say. Nothing is entered."""
        return self._rules.judge(self.position, move)

    def enter(self, call: Call, position: P) -> None:
        self.calls.append(call)
        self.position = position

    def let_pass(self, move: Move) -> tuple[Ruling, P]:
        """As `judge`, but the move takes effect whatever the rules say."""
        ruling, after = self.judge(standing(move))
        return (ruling, after) if ruling.accepted else (ruling, self._rules.force(self.position, move))

    def doubt_now(
        self, doubt: Doubt | None, codes: Sequence[Code], cards: Zone, times: Sequence[float], place: int = 0
    ) -> Doubt | None:
        """The doubt that stands about a move which the rules refuse, given what has been said of it.

        Once play has been stopped, no mere doubt undoes that. And it is not stopped for what lies far back.
        """
        if self.was_whistled(codes, cards, times, place):
            return None
        return doubt or (Doubt.MISSED if max(times) < self.now - _BYGONE_S else None)

    def was_whistled(
        self, codes: Sequence[Code], cards: Zone, times: Sequence[float], place: int = 0
    ) -> bool:
        return any(call.ruling.code in codes for t in times for call in self._whistled_at(cards, t, place))

    def uphold(self, cards: Zone, t: float, place: int = 0) -> None:
        """Cards that were taken back at the whistle stay a foul, however it looks by now."""
        said = self._whistled_at(cards, t, place)
        self.calls += [replace(call, taken_back=True) for call in said if not call.ruling.stands][:1]

    def _whistled_at(self, cards: Zone, t: float, place: int) -> list[Call]:
        """For these cards. Only the uppermost counts, since another may have been under it all along."""
        then = (call for call in self.whistled if call.place == place and abs(call.t - t) < SAME_MOMENT_S)
        return [call for call in then if set(cards) & set(getattr(call.ruling.move, "cards", ())[-1:])]

    def review_by(self, t: float) -> None:
        self.review_at = min(self.review_at, t)

    def catch_up(self, t: float) -> None:
        """Enter the moves that people added before a time."""
        while self._added and self._added[0].t < t:
            order = self._added.pop(0)
            assert order.move
            self._settle(order.t, ADDED, order.move, self._about(order.t, ADDED), taken_back=False)

    def corrected(self, t: float, place: int, move: Move, taken_back: bool = False) -> bool:
        """Whether people have settled a move that was seen. If so, it is entered as they said."""
        self.catch_up(t)
        if orders := self._about(t, place):
            self._settle(t, place, move, orders, taken_back)
        return bool(orders)

    def disputed(self, t: float, place: int) -> bool:
        """Whether people have struck a move that was seen, or put another in its stead."""
        return any(order.move or order.do == "strike" for order in self._about(t, place))

    def _about(self, t: float, place: int) -> list[Order]:
        return [order for order in self._orders if order.place == place and abs(order.t - t) < SAME_MOMENT_S]

    def _settle(self, t: float, place: int, move: Move, orders: list[Order], taken_back: bool) -> None:
        move = next((order.move for order in reversed(orders) if order.move), move)
        last = orders[-1].do if orders else "confirm"
        if last == "strike":
            return
        ruling, after = self.judge(move)
        if ruling.code is not Code.OK and last in ("overrule", "play-on"):
            ruling, after = self.let_pass(move)
            ruling = Ruling(Code.OK, ruling.move, events=ruling.events) if last == "overrule" else ruling
            ruling = replace(ruling, stands=last == "play-on")
        if taken_back and ruling.accepted:  # the card is in the hand again, whatever was said of it
            ruling, after = replace(ruling, events=()), self.position
        self.enter(Call(t, ruling, taken_back=taken_back, place=place, corrected=True), after)


def standing(move: Move) -> Move:
    """The same move, with the players ignoring any foul in it (G-10)."""
    return replace(move, stands=True) if hasattr(move, "stands") else move  # type: ignore[call-arg]

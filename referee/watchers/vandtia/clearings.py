"""Calls the pile's being taken away: picked up, or put aside after a burn."""

from typing import Final

from referee.calls import Call, Doubt
from referee.remarks import Remark, Topic
from referee.rules import UNSEEN, Seat, Status
from referee.rules.vandtia import Chance, Pickup, Position
from referee.table.heap import Clearing
from referee.table.seats import guess
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import PLAIN, Run, landed
from referee.watchers.vandtia.unseen import enter_twin

_SWEEP_WITHIN_S: Final = 6.0
# By then the hand has put the pile down, if it is going to.
_CARRIED_S: Final = 1.3


def _is_burnt(position: Position) -> bool:
    return not position.pile.cards


class Clearings:
    def __init__(self, book: Book, hands: Hands, now: float) -> None:
        self._book, self._hands, self._now = book, hands, now
        self._put_aside = False  # burnt piles have been seen to go to a place on the table
        self._carried_home: dict[object, Seat] = {}  # burnt cards that were not

    def call(self, clearing: Clearing) -> None:
        book, position, taker = self._book, self._book.position, self._hands.taker(clearing)
        burnt, book.burnt = book.burnt, None
        aside, carried = self._hands.put_aside(taker.seat, clearing), self._now > clearing.t + _CARRIED_S
        if not carried:
            book.sheet.review_by(clearing.t + _CARRIED_S + 0.01)
        if burnt:
            # Anybody may put it aside, also beside them and out of the picture.
            as_pickup = taker.clarity > PLAIN and taker.seat == position.next_after(burnt.by.seat)
            if (
                carried
                and as_pickup
                and self._put_aside
                and not aside
                and self._hands.took_home(taker.seat, clearing)
            ):
                book.remark(clearing.t, Topic.TOOK_BURNT, taker.seat)
            elif not aside and taker.certain:
                self._carried_home.update(dict.fromkeys(position.burned, taker.seat))
            self._put_aside |= aside
            if not aside and taker.seat != burnt.by.seat:  # it may have been taken for a pick-up
                book.turns |= {
                    position.next_after(seat) for seat in (taker.seat, position.next_after(burnt.by.seat))
                }
        if not position.pile.cards or position.turn is None:
            return
        if taker.seat != position.turn and enter_twin(book, self._hands, clearing.t - 0.8, _is_burnt):
            return
        last = next((call.ruling.move for call in reversed(book.sheet.calls) if call.ruling.accepted), None)
        last_player = getattr(last, "by", None)
        if taker.certain and taker.seat != position.turn and taker.seat == last_player:
            # Either a card that made four alike was missed, or the players have miscounted.
            plain = taker.clarity > PLAIN and clearing.sure and book.sure_of_turn and book.sure_of_pile
            if plain and position.decks == 1 and not mending.nearly_burns(position):
                book.remark(clearing.t, Topic.SWEPT_UNBURNT)
            book.sheet.position = mending.swept(position, taker.seat)
            book.sure_of_pile, book.lying = True, []
            book.lose_turn()
        else:
            self._pickup(clearing, last_player)

    def _pickup(self, clearing: Clearing, last_player: Seat | None) -> None:
        book, position, taker = self._book, self._book.position, self._hands.taker(clearing)
        assert position.turn is not None
        by = (
            taker
            if taker.clarity > PLAIN or (taker.certain and not book.sure_of_turn)
            else guess(position.turn)
        )
        chance = position.options.chance if position.stock else "off"
        looked = self._hands.at_stock(by.seat, clearing.t - 2, clearing.t - 0.5)
        move = (
            Chance(by.seat, (UNSEEN,))
            if chance == "required" or (looked and chance != "off")
            else Pickup(by.seat)
        )
        if not book.corrected(clearing.t, move):
            ruling, after = book.sheet.let_pass(move)
            known = by.certain or by.seat == taker.seat
            call = Call(clearing.t, ruling, None if ruling.accepted else Doubt.MISSED, known)
            # Whoever picks up their own card may be taking back a foul that was not seen.
            plain = known and clearing.sure and book.sure_of_pile and by.seat != last_player
            visited = self._hands.on_pile_since(book.top, clearing.t - 0.8)
            book.enter(call, after, None, clarity=PLAIN * plain)
            # A card that was not read may have passed the turn on, or have burnt the pile.
            if clearing.top.obscured or visited:
                book.lose_turn()
            elif position.decks > 1:
                book.turns |= {by.seat}

    def played_on(self, run: Run) -> None:
        """If a burnt card comes back, or the burnt pile is still there, the players do not agree."""
        book = self._book
        if (
            run.top.whole
            and book.position.decks == 1
            and run.cards
            and self._carried_home.get(run.cards[-1]) == run.by.seat
        ):
            book.remark(run.t, Topic.TOOK_BURNT, run.by.seat)
            self._carried_home.clear()
        if book.burnt and run.cards and not run.taken_back:
            if book.burnt.top.last_seen > landed(run.layings[0]) - 0.6:
                book.remark(run.t, Topic.NOT_SWEPT)
                book.lose_count()
            book.burnt = None
            book.lose_turn()

    def remind(self) -> None:
        burnt, sheet = self._book.burnt, self._book.sheet
        if burnt and sheet.position.status is Status.PLAYING:
            due = burnt.t + _SWEEP_WITHIN_S
            if self._now < due:
                sheet.review_by(due)
            elif burnt.top.last_seen > due - 0.5:
                sheet.prompt = Remark(due, Topic.NOT_SWEPT)

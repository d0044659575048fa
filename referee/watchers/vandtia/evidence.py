"""Whether a move at the pile that the rules refuse is surely a foul."""

from typing import Final

from referee.calls import Doubt
from referee.rules import Code, Rank, Ruling
from referee.rules.cards import known, ranks_in
from referee.rules.vandtia import Blind
from referee.table.heap import Clearing
from referee.table.laying import card_of
from referee.table.seats import Credit, Seats
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import PLAIN, Run

# How clear an arm must be to have the whistle blown for playing out of turn.
_BEYOND_DOUBT: Final = 0.7
_BY_COUNTING: Final = (Code.BANNED_FINISH, Code.WRONG_OPENER, Code.WRONG_SOURCE)


def went_with_pile(code: Code, run: Run, by: Credit, clearing: Clearing, seats: Seats, book: Book) -> bool:
    """A card that is taken back from a bare table, or picked up with the whole pile, leaves a clearing."""
    taker = seats.whose(clearing.taker)
    if run.layings[0].on:
        # With no face-up cards left, it may have been a blind card, which is picked up with the pile.
        seen = run.from_row is not None or bool(book.position.players[by.seat].up)
        return code is Code.TOO_LOW and taker.seat == by.seat and book.counts() and book.stock_gone and seen
    if (run.cards[0].rank is Rank.TEN or len(run.cards) > 3) and code is not Code.MIXED_RANKS:
        return False  # it was swept away as burnt
    if taker.seat == by.seat and min(taker.clarity, by.clarity) > PLAIN and clearing.t < run.t + 4:
        return True  # nobody picks up their own card
    plain = by.clarity >= PLAIN and book.sure_of_turn
    return (taker.seat == by.seat or not taker.certain) and (plain or code is not Code.OUT_OF_TURN)


def doubt_of(
    ruling: Ruling, run: Run, by: Credit, taken_back: bool, book: Book, hands: Hands
) -> Doubt | None:
    code = ruling.code
    if book.joining:
        return Doubt.JOINED
    if not run.top.well_read or run.top.reach is None:
        return Doubt.MISREAD
    if taken_back and not any(each.whole or each.free_s > 0.7 for each in run.layings):
        return Doubt.MISREAD  # a corner that came and went
    if book.lying and run.t - book.lying[-1].t < 0.1:
        return Doubt.MISSED  # the two showed at once, so their order is a guess
    if code is Code.MIXED_RANKS:
        return None if taken_back and all(each.confidence > 0.9 for each in run.layings) else Doubt.MISREAD
    if code in _BY_COUNTING:
        counted = (
            code is Code.BANNED_FINISH and book.counts(by.seat) and by.clarity >= PLAIN and book.in_stride
        )
        return None if taken_back or (counted and book.position.decks == 1) else Doubt.MISSED
    if code not in (Code.TOO_LOW, Code.OUT_OF_TURN):
        return Doubt.MISREAD if code in (Code.NOT_HELD, Code.DUPLICATE_CARD) else Doubt.MISSED
    if taken_back:  # the players agree
        return None
    if not (run.top.whole and book.in_stride and _follows_directly(run, by, book, hands)):
        return Doubt.MISSED
    if code is Code.TOO_LOW:
        return _doubt_of_low_card(run, by, book, hands)
    turn = book.position.turn
    # With two decks, the card of the player in turn may lie unnoticed on its twin.
    if turn is None or book.position.decks > 1:
        return Doubt.PLAYER
    may_be_out = book.position.options.play_on and not book.position.players[turn].up
    if may_be_out or (isinstance(ruling.move, Blind) and not book.counts()):
        return Doubt.PLAYER
    # The same hand again at once may be laying mixed ranks; after a pick-up, the pile may have burnt instead.
    lately = [call for call in book.sheet.calls[-2:] if getattr(call.ruling.move, "by", None) == by.seat]
    if lately and (run.t - lately[-1].t < 1.2 or (not book.lying and lately[-1] is book.sheet.calls[-1])):
        return Doubt.PLAYER
    # Nobody tries the stock out of turn, and reaching for it bends an arm towards the neighbour.
    mistakable = hands.could_be(turn, run.top) or hands.came_from_stock(by.seat, run.top)
    return None if book.sure_of_turn and by.clarity > _BEYOND_DOUBT and not mistakable else Doubt.PLAYER


def _follows_directly(run: Run, by: Credit, book: Book, hands: Hands) -> bool:
    """Whether nothing can have been laid between the top that the position has and this run."""
    first, top = run.layings[0], book.lying[-1] if book.lying else None
    if run.may_hide_one or first.on is not top:
        return False
    if top is None:
        return True
    # A card may be unreadable, and yet leave the top's corners showing; with two decks, it may be its twin.
    visitors = hands.on_pile(top.t + 0.6, first.t - 0.4) - {by.seat} or hands.on_pile(
        top.t + 0.9, first.t - 0.9
    )
    return top.whole and top.well_read and not (top.found or top.stray_corners or visitors)


def _doubt_of_low_card(run: Run, by: Credit, book: Book, hands: Hands) -> Doubt | None:
    position, card = book.position, run.cards[0]
    own, see_through = position.players[by.seat], position.options.transparent_rank
    deciding = [laying for laying in book.lying if see_through not in ranks_in((card_of(laying),))]
    if not (deciding and deciding[-1].well_read):
        return Doubt.MISREAD
    alike = sum(other.rank is card.rank for other in known(position.pile.cards))
    maybe_fourth = alike >= 2 and not (book.sure_of_pile and position.decks == 1)
    if len(run.cards) > 1 or run.from_row is not None:
        return Doubt.MISSED if maybe_fourth else None
    maybe_blind = not (own.up and position.decks == 1) and (
        position.decks > 1 or not (card in own.hand or book.counts(by.seat))
    )
    maybe_chance = not book.stock_gone and hands.paused(by.seat, run.top)
    return Doubt.MISSED if maybe_fourth or maybe_blind or maybe_chance else None

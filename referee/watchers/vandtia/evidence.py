"""Whether a move at the pile that the rules refuse is surely a foul."""

from typing import Final

from referee.calls import Doubt
from referee.rules import Card, Code, Rank, Ruling
from referee.rules.cards import known, ranks_in
from referee.rules.vandtia import Blind
from referee.table.heap import Clearing
from referee.table.laying import AT_ONCE_S, card_of
from referee.table.seats import Credit
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import PLAIN, Run

_BY_COUNTING: Final = (Code.BANNED_FINISH, Code.WRONG_OPENER, Code.WRONG_SOURCE)
_PROMPT_S: Final = 2.0


def went_with_pile(
    code: Code, run: Run, by: Credit, clearing: Clearing, then: Credit | None, hands: Hands, book: Book
) -> bool:
    """A card that is taken back from a bare table, or picked up with the whole pile, leaves a clearing.

    `then` is who played next.
    """
    taker = hands.taker(clearing)
    if not book.lies_alone(run):
        # With no face-up cards left, it may have been a blind card, which is picked up with the pile.
        seen = run.from_row is not None or book.face_up.shows(by.seat, run.t)
        seen &= book.position.decks == 1 or not _may_burn(run.cards[0], book)
        return code is Code.TOO_LOW and taker.seat == by.seat and book.counts() and book.stock_gone and seen
    own = taker.seat == by.seat and min(taker.clarity, by.clarity) > PLAIN and clearing.t < run.t + 4
    if code is Code.BANNED_FINISH and book.flawless and (own or then is not None):
        return True  # had it been let stand, the game would be over
    if (run.cards[0].rank is Rank.TEN or len(run.cards) > 3) and code is not Code.MIXED_RANKS:
        # It was swept away as burnt, unless its player, who has cards left, did not then go on.
        passed = then is not None and then.clarity > PLAIN and then.seat in book.turns - {by.seat}
        passed &= code is Code.OUT_OF_TURN and run.decks == 1
        return own and passed and book.face_up.shows(by.seat, clearing.t)
    if own and run.cards[0].rank is not Rank.TWO:
        return True  # nobody picks up their own card, unless it has given them another turn
    plain = (by.clarity >= PLAIN and book.sure_of_turn) or _resumed(by, then, clearing, book)
    return (taker.seat == by.seat or not taker.certain) and (plain or code is not Code.OUT_OF_TURN)


def _resumed(by: Credit, then: Credit | None, clearing: Clearing, book: Book) -> bool:
    """Whether play went on with the player on turn, which no burn or pick-up of this card would lead to."""
    position = book.position
    neighbour = position.next_after(by.seat)
    if then is None or then.clarity <= PLAIN or not by.certain or position.decks > 1:
        return False
    # The neighbour would play on it, if it lay there still.
    if then.seat == neighbour and not clearing.sure:
        return False
    return then.seat == position.turn and then.seat != position.next_after(neighbour)


def doubt_of(
    ruling: Ruling, run: Run, by: Credit, taken_back: bool, covered_by: Run | None, book: Book, hands: Hands
) -> Doubt | None:
    code = ruling.code
    if book.joining:
        return Doubt.JOINED
    if not run.top.well_read or not (run.top.reach or (run.taken_back and run.top.whole)):
        return Doubt.MISREAD
    if taken_back and not any(each.whole or each.free_s > 0.7 for each in run.layings):
        return Doubt.MISREAD  # a corner that came and went
    if run.top.is_twin and book.lying and run.layings[0].t < book.lying[-1].t + 0.6:
        return Doubt.MISREAD  # an old card, pushed by the last one
    if run.layings[0].found:
        return Doubt.MISSED  # the pile was long out of sight
    if book.lying and run.t - book.lying[-1].t < 0.1:
        return Doubt.MISSED  # the two showed at once, so their order is a guess
    if code is Code.MIXED_RANKS:
        agreed = taken_back and all(each.confidence > 0.9 for each in run.layings)
        # Four alike burn the pile, and their player goes on.
        seen = (
            run.plainly_mixed and book.in_stride and book.sure_of_pile and not _may_burn(run.cards[0], book)
        )
        # Cards that came one by one may be two neighbours', unless it is known whose turn it was.
        seen &= book.sure_of_turn or run.t < run.layings[0].t + AT_ONCE_S
        return None if agreed or seen else Doubt.MISREAD
    # It is taken for a blind card only by the count; and one that is barred goes home with its player.
    if isinstance(ruling.move, Blind) and (
        code is Code.WRONG_SOURCE or not (run.taken_back or book.counts())
    ):
        return Doubt.MISSED
    if code in _BY_COUNTING:
        counted = code is Code.BANNED_FINISH and by.clarity >= PLAIN and book.flawless
        # With two decks, a card that is covered by the twin of the one below seems to be taken back.
        agreed = taken_back and (run.decks == 1 or book.counts(by.seat))
        return None if agreed or counted else Doubt.MISSED
    if code not in (Code.TOO_LOW, Code.OUT_OF_TURN):
        return Doubt.MISREAD if code in (Code.NOT_HELD, Code.DUPLICATE_CARD) else Doubt.MISSED
    if taken_back:  # the players agree, unless it was a feint in turn, by a hand that did not show
        feint = code is Code.OUT_OF_TURN and run.top.handless and by.seat in book.turns
        return Doubt.PLAYER if feint else None
    # Whoever lays a card out of turn does so whichever card it is.
    laid = (run.top.whole and not run.suspect) or (code is Code.OUT_OF_TURN and run.plain_corner)
    steady = book.in_stride or (book.sure_of_top and (code is Code.TOO_LOW or book.sure_of_turn))
    if not (laid and steady and _follows_directly(run, by, book, hands)):
        return Doubt.MISSED
    if code is Code.TOO_LOW:
        return _doubt_of_low_card(run, by, covered_by, book, hands)
    turn = book.position.turn
    # Equal cards may be two players'. And what looks out of turn only later on rests on a new guess.
    if turn is None or len(run.cards) > 1 or book.sheet.now > run.t + _PROMPT_S:
        return Doubt.PLAYER
    may_be_out = book.position.options.play_on and not (book.flawless or book.face_up.shows(turn, run.t))
    if may_be_out:
        return Doubt.PLAYER
    if run.layings[0].after_other_card and by.seat in map(book.position.next_after, book.turns):
        return Doubt.MISSED  # one card that was not read would put it in turn
    # The same hand again at once may be laying mixed ranks.
    lately = [call for call in book.sheet.calls[-2:] if getattr(call.ruling.move, "by", None) == by.seat]
    if lately and run.t - lately[-1].t < 1.2:
        return Doubt.PLAYER
    # Nobody tries the stock out of turn, and reaching for it bends an arm towards the neighbour.
    mistakable = hands.came_from_stock(by.seat, run.top) or any(
        hands.could_be(seat, run.top) or seat in hands.on_pile(run.t - 0.5, run.t) for seat in book.turns
    )
    # With two decks, too many cards pass for their twins to go by anything but a turn that is known.
    excluded = by.seat not in book.turns and (book.position.decks == 1 or book.sure_of_turn)
    return None if excluded and by.clarity >= PLAIN and not mistakable else Doubt.PLAYER


def _follows_directly(run: Run, by: Credit, book: Book, hands: Hands) -> bool:
    """Whether nothing can have been laid between the top that the position has and this run."""
    first, top = run.layings[0], book.top
    # The lower cards of a fan may have shown after its top.
    below = next((each for each in first.below if not top or each is top or each.rank != top.rank), None)
    if run.may_hide_one or below is not top:
        return False
    if top is None:
        return True
    # A card may be unreadable, and yet leave the top's corners showing; with two decks, it may be its twin.
    visitors = hands.on_pile_since(top, first.t - 0.4) - {by.seat} or hands.on_pile(
        top.t + 0.9, first.t - 0.9
    )
    return top.whole and top.well_read and not (top.found or visitors)


def _may_burn(card: Card, book: Book) -> bool:
    """Whether it would be the fourth of its rank in the pile, if one had been missed."""
    return sum(other.rank is card.rank for other in known(book.position.pile.cards)) >= 2


def _doubt_of_low_card(
    run: Run, by: Credit, covered_by: Run | None, book: Book, hands: Hands
) -> Doubt | None:
    position, card = book.position, run.cards[0]
    own, see_through = position.players[by.seat], position.options.transparent_rank
    deciding = [laying for laying in book.lying if see_through not in ranks_in((card_of(laying),))]
    if not (deciding and deciding[-1].well_read):
        return Doubt.MISREAD
    if position.options.reset_on_out and not book.flawless:
        in_play = (seat for seat in range(len(position.players)) if seat not in position.out)
        if not all(book.face_up.shows(seat, run.t) for seat in in_play):
            return Doubt.MISSED  # somebody may have just gone out, which resets the pile
    fanned = any(each.slipped_under and each.rank == run.top.rank for each in book.lying)  # one may not show
    maybe_fourth = _may_burn(card, book) and (fanned or not book.sure_of_pile or position.decks > 1)
    if len(run.cards) > 1 or run.from_row is not None:
        return Doubt.MISSED if maybe_fourth else None
    in_hand = position.decks == 1 and (card in own.hand or (bool(own.hand) and book.counts(by.seat)))
    in_hand &= not hands.came_from_row(by.seat, run.top)
    maybe_blind = not (in_hand or book.face_up.shows(by.seat, run.t))
    # A chance card that does not fit is picked up with the pile, so none of that would show any longer.
    last_seen = max(each.last_seen for each in (run.top, *run.top.below))
    played_on = covered_by is not None and last_seen > covered_by.t + 0.2
    maybe_chance = not (book.stock_gone or played_on) and hands.paused(by.seat, run.top)
    return Doubt.MISSED if maybe_fourth or maybe_blind or maybe_chance else None

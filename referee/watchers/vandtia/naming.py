"""Says whose move a run of cards is, and what kind."""

from referee.rules import UNSEEN, Move, Seat
from referee.rules.cards import ranks_in
from referee.rules.vandtia import Blind, Chance, Play, Player, Position
from referee.rules.vandtia.options import HAND
from referee.table.heap import Clearing
from referee.table.laying import Laying
from referee.table.seats import Credit, guess
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import PLAIN, Run


def misfits(run: Run, position: Position) -> bool:
    """Whether it is one card that does not fit, as a chance or a blind card may be."""
    return len(run.cards) == 1 and not position.pile.fits(run.cards[0].rank, position.options)


def whose_run(run: Run, following: Run | Clearing | None, book: Book) -> Credit:
    """The player whose arm brought the cards, unless that is unclear and the cards or the turn say more."""
    by, position, turn = run.by, book.position, book.position.turn
    if run.from_row is not None:
        return Credit(run.from_row, 1)
    holders = [seat for seat, own in enumerate(position.players) if set(run.cards) & set(own.hand)]
    if by.certain and by.seat in holders:
        return Credit(by.seat, 1)
    if len(holders) == 1 and book.counts() and by.clarity < 0.7 and position.decks == 1:
        return Credit(holders[0], 1 if holders[0] == turn else 0.5)
    if turn is None:
        return by
    tried = isinstance(following, Clearing) and misfits(run, position) and book.sure_of_turn
    equal = bool(ranks_in(run.cards) & ranks_in(position.pile.cards[:1]))
    if turn in (by.seat, *run.rivals) or (tried and by.clarity < 0.8):
        # An equal card may as well be the last player's.
        open_to_others = equal or (by.seat != turn and run.may_hide_one)
        expected = PLAIN * book.sure_of_turn * (0.8 if open_to_others else 1)
        return Credit(turn, max(by.clarity * (by.seat == turn), expected))
    inserts = position.options.insert and equal
    believed = by.clarity > 0.45 or run.taken_back or inserts or (by.certain and not book.sure_of_turn)
    return by if believed and by.seat not in position.out else guess(turn)


def is_blind(run: Run, by: Seat, book: Book, hands: Hands) -> bool:
    """Whether one card was taken up from a row with none face up, whatever the count says."""
    if len(run.cards) > 1 or run.from_row is not None or run.taken_back or book.stock_is_thick:
        return False
    face_up = run.cards[0] in book.position.players[by].up or book.face_up.shows(by, run.t)
    return not (face_up or book.flawless) and hands.came_from_row(by, run.top)


def name_run(run: Run, by: Seat, following: Run | Clearing | None, book: Book, hands: Hands) -> Move:
    """A card is a play, unless it came from the stock or from under the face-up cards."""
    position, cards = book.position, run.cards
    own, play = position.players[by], Play(by, cards)
    if len(cards) > 1 or run.from_row is not None or (cards[0] in own.hand + own.up and position.decks == 1):
        return play
    if not (own.up or position.stock) and own.down and not {UNSEEN, cards[0]} & set(own.hand):
        return Blind(by, cards)
    in_turn = position.turn == by or not book.sure_of_turn
    if not (in_turn and position.pile.cards) or run.taken_back or position.options.chance == "off":
        return play
    if not misfits(run, position):
        chance = Chance(by, cards)
        return (
            chance if _was_turned(run.top, by, own, hands) and book.sheet.judge(chance)[0].accepted else play
        )
    paused = not isinstance(following, Run) and hands.paused(by, run.top)
    tried = paused or (isinstance(following, Clearing) and not hands.cleared_by_another(by, following))
    return Chance(by, cards) if tried and (position.stock or not (book.stock_gone or book.counts())) else play


def _was_turned(laying: Laying, by: Seat, own: Player, hands: Hands) -> bool:
    """Whether a card that fits came from the stock. After one from the hand, its player draws."""
    drew = hands.drew_after(by, laying)
    if hands.came_from_stock(by, laying):
        return not drew
    return drew is False and len(own.hand) <= HAND and hands.hovered_at_stock(laying)

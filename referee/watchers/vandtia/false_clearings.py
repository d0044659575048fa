"""A pile that seemed to be carried off, though the next cards show that it lay there all along."""

from referee.rules.vandtia import Play
from referee.table.heap import Clearing
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import PLAIN, Run


def was_put_back(clearing: Clearing, then: Run, book: Book, hands: Hands) -> bool:
    """Whether it was only lifted. Whoever picks it up may play its top again, but not at once."""
    if not (book.top and then.top.card == book.top.card):
        return False
    taker, reach = hands.taker(clearing), then.top.reach
    brought = reach is not None and reach.home is not None and then.by.clarity > PLAIN
    if then.decks > 1 and brought and taker.certain and taker.seat != then.by.seat:
        return False  # its twin, from another hand
    return not clearing.sure or then.t < clearing.t + 1.5


def was_only_hidden(clearing: Clearing, then: Run, book: Book, hands: Hands) -> bool:
    """Whether the player who seemed to pick it up plays on it instead."""
    position, by, taker = book.position, then.by, hands.taker(clearing)
    if not (then.cards and position.pile.cards):
        return False
    if by.seat != position.turn or by.clarity <= PLAIN or (taker.certain and taker.seat != by.seat):
        return False
    soon = then.layings[0].t < clearing.t + (0.8 if clearing.sure else 1.2)
    return soon and book.sheet.judge(Play(by.seat, then.cards))[0].accepted

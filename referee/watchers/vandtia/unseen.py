"""Moves at the pile that were not seen, and of which only what follows tells."""

from collections.abc import Callable

from referee.calls import Call, Doubt
from referee.rules import Card
from referee.rules.vandtia import Pickup, Play, Position
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands
from referee.watchers.vandtia.runs import Run


def enter_twin(book: Book, hands: Hands, until: float, explains: Callable[[Position], bool]) -> bool:
    """Enter the top's twin, lying squarely on it, if a hand came to the pile and that explains things."""
    position, top = book.position, book.position.pile.top
    if not (book.lying and isinstance(top, Card)) or position.pile.cards.count(top) >= position.decks:
        return False
    for t, seat in hands.touches(book.lying[-1].t + 0.4, until):
        ruling, after = book.sheet.judge(Play(seat, (top,)))
        if ruling.accepted and explains(after):
            if not book.corrected(t, ruling.move):
                book.enter(Call(t, ruling, Doubt.UNREAD), after, None, clarity=0)
            return True
    return False


def follows_unseen_pickup(run: Run, book: Book) -> bool:
    """Whether these cards are too low, and the next player's, after the whole pile has gone from sight."""
    position, first = book.position, run.layings[0]
    if position.turn is None or not (book.lying and run.cards) or run.taken_back:
        return False
    hidden = first.found or first.hidden_s > 1 or (first.on is not None and first.on.card is None)
    gone = all(each.last_seen < first.t - 0.5 for each in book.lying)
    too_low = not position.pile.fits(run.cards[0].rank, position.options)
    return (
        hidden and gone and too_low and run.by.certain and run.by.seat == position.next_after(position.turn)
    )


def enter_pickup(book: Book, before: Run) -> None:
    assert book.position.turn is not None
    t = min(max(each.last_seen for each in book.lying) + 0.3, before.layings[0].t - 0.3)
    if not book.corrected(t, move := Pickup(book.position.turn)):
        ruling, after = book.sheet.let_pass(move)
        book.enter(Call(t, ruling, Doubt.MISSED, player_known=False), after, None, clarity=0)

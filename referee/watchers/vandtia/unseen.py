"""With two decks, a card may lie squarely on its twin. Then only the hand, and what follows, tell of it."""

from collections.abc import Callable

from referee.calls import Call, Doubt
from referee.rules import Card
from referee.rules.vandtia import Play, Position
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.hands import Hands


def enter_twin(book: Book, hands: Hands, until: float, explains: Callable[[Position], bool]) -> bool:
    """Enter the top's twin, if a hand that came to the pile may have laid it, and that explains things."""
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

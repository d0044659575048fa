"""Whether a player has gone out, when the count of their cards and the players do not agree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from referee.rules import Code, Event, EventKind, Move, Seat
from referee.rules.vandtia import Blind, Play
from referee.sheet import ENDED_S
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.runs import PLAIN, Run

_SHORT: Final = 2
_ROUNDS: Final = 4  # within which a player who has cards will have laid one


def goes_out_too_soon(move: Move, last: Run, seat: Seat, runs: Sequence[Run], book: Book) -> bool:
    """Whether these are a player's last cards by the count, and yet the game goes on with that player."""
    if book.position.left[seat] > len(last.cards) or last.taken_back:
        return False
    code = book.sheet.judge(move)[0].code
    if book.sheet.was_whistled([code], last.cards, last.times) or (
        code is Code.BANNED_FINISH and book.flawless
    ):
        return False
    if seat not in book.sheet.let_pass(move)[1].out:
        return False
    later = [run.by for run in runs if run.t > last.t and run.top.whole and run.by.certain]
    later = later[: _ROUNDS * len(book.position.players)]
    own = [by for by in later if by.seat == seat]
    if len(own) in (0, len(later)):
        return False
    # If the others play on for places, one of their arms may be taken for this player's.
    return sum(by.clarity > PLAIN for by in own) > book.flawless


def end_by_last_card(book: Book) -> None:
    """If the game ends a card or two short, by a count that was lost, whoever played last has gone out."""
    sheet, last = book.sheet, book.sheet.calls[-1] if book.sheet.calls else None
    if not (last and sheet.final and book.position.winner is None and sheet.now > last.t + ENDED_S):
        return
    move = last.ruling.move
    if not isinstance(move, Play | Blind) or last.corrected or not last.ruling.accepted:
        return
    short = book.position.left[move.by] <= _SHORT and not book.face_up.shows(move.by, sheet.now)
    if short and any(call.doubt for call in sheet.calls) and not book.position.options.play_on:
        sheet.position = mending.won(book.position, move.by)
        events = (*last.ruling.events, Event(EventKind.WIN, move.by))
        sheet.calls[-1] = replace(last, ruling=replace(last.ruling, events=events))

"""Calls a game of Vändtia, and again with another count if the players do not agree with the first."""

from dataclasses import replace
from typing import Final

from referee.remarks import Remark, Topic
from referee.rules import (
    UNSEEN,
    Event,
    EventKind,
    Status,
)
from referee.rules.seats import put
from referee.rules.vandtia import Blind, Play, Position
from referee.sheet import ENDED_S, Sheet
from referee.watchers.vandtia import mending
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.calling import Account, Caller

_RECOUNTS: Final = 4
_SHORT: Final = 2


def call_game(sheet: Sheet[Position], account: Account, now: float) -> Sheet[Position]:
    """If the winner by counting goes on playing, a card was counted that they never played."""
    for _ in range(_RECOUNTS):
        book = Book(sheet.copy(), account.joined, account.face_up)
        players, winner = Caller(book, account, now).still_playing, book.position.winner
        if winner is None or winner not in players or len(players) < 2 or book.counts(winner):
            break
        own = sheet.position.players[winner]
        more = put(sheet.position.players, winner, replace(own, down=(*own.down, UNSEEN)))
        sheet.position = replace(sheet.position, players=more)
    _end_by_last_card(book)
    if book.position.status is Status.WON and len(book.position.players) - len(book.position.out) > 1:
        book.sheet.prompt = Remark(book.sheet.calls[-1].t, Topic.FOR_PLACES)
    return book.sheet


def _end_by_last_card(book: Book) -> None:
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

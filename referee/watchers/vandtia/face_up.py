"""Calls what happens in the rows of face-up cards: swaps and lay-offs."""

from dataclasses import dataclass, replace

from referee.calls import Call, Doubt
from referee.rules import Code, Seat, parse_card, vandtia
from referee.table.exchanges import pair_up
from referee.table.seats import Seats
from referee.table.spread import Stay
from referee.watchers.vandtia.book import Book
from referee.watchers.vandtia.rows import ON_PLACE, FaceUp, Row


@dataclass(frozen=True, slots=True)
class RowAct:
    t: float
    owner: Seat
    move: vandtia.Swap | vandtia.Lay
    stay: Stay  # of the card that was put down
    sure: bool


def row_acts(rows: dict[Seat, Row], face_up: FaceUp, seats: Seats, opened: float) -> list[RowAct]:
    acts: list[RowAct] = []
    for owner, row in rows.items():
        # A player's resting hand may seem to hold a card of their row for as long as it lies there.
        own = [stay for stay in face_up.stays[owner] if stay.laying.released or stay.laying.rested_s > 1.3]
        # A card that changes its name with no hand at it was misread until then.
        own = [stay for stay in own if stay.laying.well_read or stay in row.dealt or not stay.replaced]
        given = [stay for stay in own if stay not in row.dealt and not any(_is_again(stay, s) for s in own)]
        taken = [stay for stay in own if stay.left and not any(_lies_on(each, stay) for each in given)]
        for exchange in pair_up(given, taken):
            if (stay := exchange.given) is None:
                continue  # it was played
            cards, by = (parse_card(stay.card),), seats.whose(stay.laying.reach)
            alike = (
                exchange.taken
                and exchange.taken.card != stay.card
                and exchange.taken.card[:-1] == stay.card[:-1]
            )
            if exchange.taken and not alike and (exchange.t < opened or by.seat == owner or not by.certain):
                if exchange.taken.card != stay.card:
                    swap = vandtia.Swap(owner, cards, (parse_card(exchange.taken.card),))
                    sure = exchange.t < opened or (by.seat == owner and exchange.taken.laying.whole)
                    acts.append(RowAct(exchange.t, owner, swap, stay, sure))
            elif exchange.taken or any(_lies_on(stay, below, any_rank=stay.laying.whole) for below in own):
                acts.append(RowAct(exchange.t, owner, vandtia.Lay(by.seat, cards, owner), stay, by.certain))
    return _merged(sorted(acts, key=lambda act: act.t))


def _is_again(stay: Stay, earlier: Stay) -> bool:
    """A card that shows just where it lay had only been hidden."""
    return (
        earlier.card == stay.card
        and earlier.laying.t < stay.laying.t
        and earlier.laying.lies_as(stay.first, 0.2)
    )


def _lies_on(top: Stay, below: Stay, any_rank: bool = False) -> bool:
    """An equal card may hide the one below. Another kind lies on it only if that still shows."""
    if (top.card == below.card and below.left) or below.laying.t >= top.laying.t:
        return False
    if top.apart(below.centre) > ON_PLACE or (below.seen_bare and below.laying.last_seen < top.laying.t):
        return False
    equal = top.card[:-1] == below.card[:-1] and below.laying.last_seen > top.laying.t - 2
    return equal or (any_rank and below.laying.last_seen > top.laying.t + 0.5)


def _merged(acts: list[RowAct]) -> list[RowAct]:
    """Cards that are laid off together are one move."""
    merged: list[RowAct] = []
    for act in acts:
        last = merged[-1] if merged else None
        if (
            last
            and isinstance(last.move, vandtia.Lay)
            and isinstance(act.move, vandtia.Lay)
            and (last.owner, last.stay.card[:-1]) == (act.owner, act.stay.card[:-1])
            and (act.t - last.t < 0.3 or (act.t - last.t < 2.2 and act.move.by == last.move.by))
        ):
            lay = vandtia.Lay(last.move.by, last.move.cards + act.move.cards, act.owner)
            merged[-1] = RowAct(act.t, act.owner, lay, act.stay, last.sure)
        else:
            merged.append(act)
    return merged


def call_row(act: RowAct, book: Book) -> None:
    sheet, move, place, laying = book.sheet, act.move, 1 + act.owner, act.stay.laying
    opened = book.position.turn is not None
    if isinstance(move, vandtia.Swap):
        back = vandtia.Swap(move.by, move.taken, move.cards)
        if undone := [n for n, call in enumerate(sheet.calls) if call.ruling.move == back and call.lying]:
            sheet.calls[undone[-1]] = replace(sheet.calls[undone[-1]], taken_back=True)
            return
        if opened and not book.position.stock:
            return  # a blind card, turned where it lay
    put_back = book.position.decks == 1 and all(
        card in book.position.players[act.owner].up for card in move.cards
    )
    if put_back or sheet.corrected(act.t, place, move):
        return
    ruling, after = sheet.judge(move)
    taken_back = act.stay.left is not None and act.stay.left < act.t + 6
    # After the opening, that must be beyond doubt. Before it, a swap may look like a bad lay-off.
    plain = ruling.code in (Code.OPTION_OFF, Code.WRONG_PHASE) and len(book.lying) > 1 and book.in_stride
    plain |= ruling.code in (Code.NO_MATCH, Code.MUST_STACK) and not opened and book.counts() and taken_back
    plain &= taken_back or book.position.decks == 1  # or the card below may seem to show, in its twin
    plain &= laying.last_seen > laying.t + 1  # a card may be held over a row on its way to the pile
    plain &= act.sure and laying.reach is not None and laying.whole and laying.well_read and not book.joining
    if plain and not taken_back and isinstance(move, vandtia.Lay):
        # An arm over a row may pass for its owner's.
        seats = range(len(book.position.players))
        plain = not any(sheet.judge(replace(move, by=seat))[0].accepted for seat in seats)
    if ruling.accepted:
        sheet.enter(Call(act.t, ruling, player_known=act.sure, place=place), after)
    elif not sheet.doubt_now(None if plain else Doubt.MISREAD, [ruling.code], move.cards, [act.t], place):
        sheet.enter(Call(act.t, ruling, taken_back=taken_back, place=place), after)
    elif laying.whole and not taken_back:
        sheet.enter(Call(act.t, ruling, Doubt.MISREAD, act.sure, place=place), sheet.let_pass(move)[1])
        book.lose_count()

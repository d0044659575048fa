"""Whose turn it may really be, if some of the last moves were not quite as they were entered."""

from itertools import islice
from typing import Final

from referee.calls import Call
from referee.rules import EventKind, Seat
from referee.rules.cards import ranks_in
from referee.rules.vandtia import Position
from referee.watchers.vandtia.runs import PLAIN, Run

Candidates = frozenset[Seat]

_SURE: Final = 0.72  # the clarity of an arm that is hardly ever the wrong one


def everybody(position: Position) -> Candidates:
    return frozenset(range(len(position.players)))


def may_be_next(
    call: Call, run: Run | None, before: Position, after: Position, were: Candidates, clarity: float
) -> Candidates:
    """Those who may be on turn after a move. They `were` before it; `clarity` is that of whose it was."""
    seat, anybody = getattr(call.ruling.move, "by", None), everybody(after)
    if call.doubt or seat is None or after.turn is None or (run and run.agreement < PLAIN):
        return anybody
    plain = clarity > PLAIN or (len(were) == 1 and clarity == PLAIN)
    if run is None:
        return frozenset([after.turn]) if plain else anybody
    if not plain and run.may_hide_one:
        return anybody
    movers, turns = {seat} if plain else {seat, run.by.seat, *run.rivals, *were}, {after.turn}
    inserted = any(event.kind is EventKind.INSERT for event in call.ruling.events)
    equal = bool(ranks_in(run.cards) & ranks_in(before.pile.cards[:1]))
    equal |= any(each.rank == run.top.rank for each in islice(run.layings[0].below, 1))  # entered or not
    count = len(anybody)
    if inserted and count > 4:  # at a crowded table, it may have been the neighbour's turn
        movers |= were & {(seat + 1) % count, (seat - 1) % count}
    if inserted or (equal and after.options.insert):
        if movers != were or count > 4:  # an insertion leaves the turn where it was
            turns |= were if after.pile.cards else anybody
        movers &= were
    if run.suspect and not inserted:  # it may have been no move at all
        turns |= were
    # The card, or the last of several, may have been the previous player's, unless the turn rules that out.
    arm = run.top.reach.clarity if run.top.reach else 0
    if (arm < _SURE or run.top.after_gap) and (len(were) > 1 or equal or len(run.layings) > 1):
        turns.add(seat)
    again = not after.pile.cards or after.turn == seat
    for mover in movers - (set() if inserted else {seat}):
        turns |= {after.next_after(mover), *[mover] * again}
    return frozenset(turns)

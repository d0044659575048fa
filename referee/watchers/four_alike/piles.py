"""The private piles. A camera sees which cards go in and out, but not of which pile."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from referee.calls import Call
from referee.rules import UNSEEN, Card, Code, Move, Ruling, Zone, four_alike, unseen
from referee.rules.cards import known
from referee.rules.four_alike import Done, Drop, Lift, Position, Swap
from referee.rules.four_alike.position import PILE, PILES_DEALT
from referee.rules.proof import UnseenRest
from referee.rules.seats import put


@lru_cache(512)  # each review of a game judges the same moves again
def judge(position: Position, move: Move) -> tuple[Ruling, Position]:
    """The player is taken to hold some unfinished pile, of which nothing is known."""
    if not isinstance(move, Swap | Done) or not position.players[move.by].left:
        return four_alike.judge(position, move)  # type: ignore[arg-type]
    if isinstance(move, Swap) and len(move.cards) == len(move.taken) == 1:
        # The centre is in plain view, even if it has not always been.
        others = [card for card in known(position.centre) if card not in move.cards + move.taken]
        position = with_centre(position, [*move.taken, *others][:PILE])
    ruling, after = four_alike.judge(holding(position, move.by), move)
    return ruling, _public(after, after.centre) if ruling.accepted else position


def holding(position: Position, seat: int) -> Position:
    """With some unfinished pile in a player's hand."""
    own = position.players[seat]
    number = min(set(range(len(own.piles))) - own.aside, default=None)
    return replace(position, players=put(position.players, seat, replace(own, lifted=number)))


def force(position: Position, move: Move) -> Position:
    if isinstance(move, four_alike.Call):
        return replace(position, winner=move.by)
    if not isinstance(move, Swap | Done) or not position.players[move.by].left:
        return position
    centre = [UNSEEN if card in move.cards else card for card in position.centre]
    if isinstance(move, Done):
        own = position.players[move.by]
        own = replace(own, aside=own.aside | {min(set(range(len(own.piles))) - own.aside)})
        return _public(replace(position, players=put(position.players, move.by, own)), tuple(centre))
    centre = [UNSEEN if card in move.taken else card for card in centre]
    for card in move.cards:
        if UNSEEN in centre:
            centre[centre.index(UNSEEN)] = card
    return _public(position, tuple(centre))


def with_centre(position: Position, cards: Sequence[Card]) -> Position:
    """Cards that are still there keep their places."""
    new = [card for card in dict.fromkeys(cards) if card not in position.centre]
    centre = tuple(card if card in cards else new.pop() if new else UNSEEN for card in position.centre)
    return _public(position, centre)


def _public(position: Position, centre: Zone) -> Position:
    """With only the centre and the finished piles known."""
    players = tuple(
        replace(
            own,
            lifted=None,
            piles=tuple(
                tuple(UNSEEN if card in centre else card for card in pile) if n in own.aside else unseen(PILE)
                for n, pile in enumerate(own.piles)
            ),
        )
        for own in position.players
    )
    rest = UnseenRest.beside([centre, *(pile for own in players for pile in own.piles)])
    return replace(position, centre=centre, players=players, rest=rest)


def with_lifts(calls: Sequence[Call], seats: int) -> list[Call]:
    """Adds lifts and drops by which the swaps add up to the finished piles, so that it can be judged."""
    slots = [_slots(calls, seat, PILES_DEALT // seats) for seat in range(seats)]
    held: list[int | None] = [None] * seats
    lifted: list[Call] = []
    for n, call in enumerate(calls):
        move = call.ruling.move
        if isinstance(move, Swap | Done) and (pile := slots[move.by].get(n, held[move.by])) is not None:
            if pile != held[move.by]:
                steps = [Drop(move.by)] * (held[move.by] is not None) + [Lift(move.by, pile)]
                lifted += [Call(call.t, Ruling(Code.OK, step)) for step in steps]
            held[move.by] = None if isinstance(move, Done) and call.ruling.accepted else pile
        elif isinstance(move, Lift) and call.ruling.accepted:  # as people ruled
            lifted += [Call(call.t, Ruling(Code.OK, Drop(move.by)))] * (held[move.by] is not None)
            held[move.by] = move.pile
        elif isinstance(move, Lift) and held[move.by] is None:
            held[move.by] = last = PILES_DEALT // seats - 1
            lifted.append(Call(call.t, Ruling(Code.OK, Lift(move.by, last))))
        lifted.append(call)
    return lifted


def _slots(calls: Sequence[Call], seat: int, piles: int) -> dict[int, int]:
    """The pile of each of a player's moves. A card that is taken gets the slot of the one given for it."""
    holder: dict[Card, list[int]] = {}  # each slot is the list of the moves that used it
    finished: list[list[int]] = []
    fouls: dict[int, list[int]] = {}  # with the slot of a card that each one shows
    for n, call in enumerate(calls):
        move = call.ruling.move
        if not isinstance(move, Swap | Done) or move.by != seat:
            continue
        if not call.ruling.accepted:
            fouls[n] = next((holder[card] for card in move.cards if card in holder), [])
        elif isinstance(move, Done):
            finished.append([n, *(use for card in known(move.cards) for use in holder.pop(card, []))])
        elif move.cards and move.taken:
            holder[move.taken[0]] = [*holder.pop(move.cards[0], []), n]
    unfinished = list(holder.values())
    groups = finished + [sum(unfinished[n : n + PILE], []) for n in range(0, len(unfinished), PILE)]  # noqa: RUF017
    piled = {use: min(pile, piles - 1) for pile, uses in enumerate(groups) for use in uses}
    return piled | {n: piled.get(slot[0], piles - 1) if slot else piles - 1 for n, slot in fouls.items()}

"""Speed's rules. Each move tests its fouls in their order of precedence."""

from dataclasses import replace
from typing import assert_never

from referee.rules.cards import Card, Unseen, Zone, known, unseen
from referee.rules.hearing import Foul, Hearing, hear
from referee.rules.moves import Resync, Show
from referee.rules.proof import deny, known_of, surely_includes
from referee.rules.rulings import Code, Detail, EventKind, Facts, Ruling, Status
from referee.rules.seats import Seat, put
from referee.rules.speed.moves import AnyMove, Deal, Draw, Flip, Play, Race
from referee.rules.speed.position import (
    HAND,
    NEIGHBOURS,
    Position,
    fits,
    lay_out,
    ranks_fitting,
    refill,
    with_status,
)


def judge(position: Position, move: AnyMove) -> tuple[Ruling, Position]:
    """The ruling on a move, and the position after it."""
    return hear(position, move, _make)


def _make(position: Position, move: AnyMove, hearing: Hearing) -> Position:
    if position.status is Status.ROUND_OVER and not isinstance(move, Deal):
        raise Foul(Code.GAME_OVER, Facts(detail=Detail.BETWEEN_ROUNDS))
    match move:
        case Play():
            after = _play(position, move, hearing)
        case Race():
            after = _race(position, move, hearing)
        case Flip():
            after = _flip(position, move, hearing)
        case Draw():
            after = _draw(position, move.by)
        case Deal():
            after = _deal(position, move)
        case Show():
            hand = hearing.show(position.hands[move.by], move.cards, move.by)
            after = replace(position, hands=put(position.hands, move.by, hand), rest=hearing.rest)
        case Resync():
            return lay_out(position.options, move.layout, position.scores)
        case _:
            assert_never(move)
    return _settle(after, hearing)


def _play(position: Position, move: Play, hearing: Hearing) -> Position:
    if not position.started:
        raise Foul(Code.WRONG_PHASE)
    if len(move.cards) > 1:
        raise Foul(Code.ONE_AT_A_TIME)
    card, pile = move.cards[0], position.piles[move.pile]
    if isinstance(card, Unseen):
        hand = _take_unread(position.hands[move.by], hearing)
    else:
        hand = hearing.take(position.hands[move.by], (card,), move.by)
    if not fits(card, pile[0]):
        late = position.beaten[move.pile] == move.by and fits(card, pile[1])
        code = Code.TOO_LATE if late else Code.NOT_ADJACENT
        hearing.foul_unless(move.stands, code, _misfit(pile, quicker=1 - move.by if late else None))
    return _lay(position, move.by, hand, card, move.pile, hearing)


def _take_unread(hand: Zone, hearing: Hearing) -> Zone:
    """An unread card may have been any card of the hand, so the known ones are forgotten (SP-13)."""
    if not hand:
        raise Foul(Code.NOT_HELD, Facts(detail=Detail.EMPTY_HAND))
    forgotten = known(hand)
    for card in forgotten:
        hearing.rest = hearing.rest.rejoined_by(card)
    return (*(card for card in hand if isinstance(card, Unseen)), *unseen(len(forgotten)))[1:]


def _misfit(pile: Zone, quicker: Seat | None = None) -> Facts:
    (top,) = known(pile[:1])
    return Facts(quicker, top=top.rank, fitting=NEIGHBOURS[top.rank])


def _lay(
    position: Position, by: Seat, hand: Zone, card: Card | Unseen, pile: int, hearing: Hearing
) -> Position:
    """Put a card on a pile, where `hand` is what its player still holds."""
    hand, stock = refill(position.options, hand, position.stocks[by])
    still_beaten = tuple(None if seat == by else seat for seat in position.beaten)
    return replace(
        position,
        hands=put(position.hands, by, hand),
        stocks=put(position.stocks, by, stock),
        piles=put(position.piles, pile, (card, *position.piles[pile])),
        beaten=put(still_beaten, pile, 1 - by),
        rest=hearing.rest,
    )


def _race(position: Position, move: Race, hearing: Hearing) -> Position:
    if not position.started:
        raise Foul(Code.WRONG_PHASE)
    hands = tuple(hearing.show(position.hands[seat], (card,), seat) for seat, card in enumerate(move.cards))
    shown = replace(position, hands=hands, rest=hearing.rest)
    pile = position.piles[move.pile]
    fitting = [seat for seat, card in enumerate(move.cards) if fits(card, pile[0])]
    if not fitting:
        raise Foul(Code.NOT_ADJACENT, _misfit(pile))
    if len(fitting) == 2:
        hearing.announce(EventKind.REPLAY)
        return shown
    (by,) = fitting
    card = move.cards[by]
    return _lay(shown, by, hearing.take(hands[by], (card,)), card, move.pile, hearing)


def _flip(position: Position, move: Flip, hearing: Hearing) -> Position:
    piles, reserve = position.piles, position.reserve
    if len(reserve) < 2:
        piles, reserve = tuple(pile[:1] for pile in piles), reserve + position.buried
        hearing.announce(EventKind.REBUILD)
    reserve = hearing.take(reserve, move.cards)
    if position.started:
        _check_stuck(position)
    denied = ranks_fitting(position.open_cards)
    return replace(
        position,
        hands=tuple(deny(hand, denied) for hand in position.hands),
        piles=tuple((card, *pile) for card, pile in zip(move.cards, piles, strict=True)),
        reserve=reserve,
        beaten=(None, None),
        rest=hearing.rest,
    )


def _check_stuck(position: Position) -> None:
    """Both hands must be full, and not be proven to hold a card that fits (SP-8)."""
    for seat in range(2):
        if position.must_refill(seat):
            raise Foul(Code.REFILL_FIRST, Facts(seat))
    fitting = ranks_fitting(position.open_cards)
    for seat, hand in enumerate(position.hands):
        if card := known_of(hand, fitting):
            raise Foul(Code.CAN_PLAY, Facts(seat, card, fitting=fitting))
    if surely_includes(position.hands[0] + position.hands[1], fitting, position.rest):
        raise Foul(Code.CAN_PLAY, Facts(fitting=fitting, detail=Detail.BY_COUNTING))


def _draw(position: Position, by: Seat) -> Position:
    hand, stock = position.hands[by], position.stocks[by]
    if position.options.refill == "auto":
        raise Foul(Code.OPTION_OFF)
    if not stock:
        raise Foul(Code.EMPTY_STOCK)
    if len(hand) >= HAND:
        raise Foul(Code.HAND_LIMIT)
    return replace(
        position, hands=put(position.hands, by, hand + stock[:1]), stocks=put(position.stocks, by, stock[1:])
    )


def _deal(position: Position, move: Deal) -> Position:
    if position.status is not Status.ROUND_OVER:
        if not position.options.redeal:
            raise Foul(Code.OPTION_OFF)
        if not position.started:
            raise Foul(Code.WRONG_PHASE)
        _check_stuck(position)
    return lay_out(position.options, move.layout, position.scores)


def _settle(position: Position, hearing: Hearing) -> Position:
    """Announce what an accepted move has led to: a round won, a deadlock or a stalemate."""
    for seat in range(2):
        if not position.hands[seat] and not position.stocks[seat]:
            return _win_round(position, seat, hearing)
    position = with_status(position)
    if position.status is not Status.PLAYING:
        hearing.announce(EventKind.DEADLOCK if position.status is Status.DEADLOCK else EventKind.STALEMATE)
    return position


def _win_round(position: Position, seat: Seat, hearing: Hearing) -> Position:
    options = position.options
    score = position.scores[seat] + (position.left[1 - seat] if options.match == "points" else 1)
    scores = put(position.scores, seat, score)
    if score >= {"single": 1, "best-of-3": 2, "points": options.target}[options.match]:
        hearing.announce(EventKind.WIN, seat)
        return replace(position, scores=scores, status=Status.WON, winner=seat)
    hearing.announce(EventKind.ROUND, seat)
    return replace(position, scores=scores, status=Status.ROUND_OVER)

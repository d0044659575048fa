"""Whether a card that came to a Speed pile was played at all, and whether a misfit is surely a foul."""

from collections.abc import Sequence
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import Card, Unseen, parse_card, speed
from referee.table.laying import UNSEEN_PLAY_S, Laying, card_of
from referee.watchers.speed.flips import Played

# A card that is gone again this soon was never let go.
_SNATCHED_S: Final = 0.25


def is_no_move(laying: Laying, top: Card | Unseen, plays: Sequence[Played]) -> bool:
    if laying.taken_back:  # a card that came off with the one under it is nobody's fault
        return (laying.on is not None and laying.on.taken_back) or laying.free_s < _SNATCHED_S
    if laying.released and laying.whole:
        return False
    following = next((played.laying for played in plays if played.laying.on is laying), None)
    # One card cannot lie between two that fit each other: the next card shows that none was laid.
    if following and following.card and isinstance(top, Card) and speed.fits(card_of(following), top):
        return not following.taken_back
    # Seen only under a hand, a card that does not fit was more likely shown than laid.
    return not (laying.released or speed.fits(card_of(laying), top))


def cards_between(card: Card | Unseen, top: Card | Unseen) -> int:
    """The fewest cards that would lead from the top to this one."""
    if isinstance(card, Unseen) or isinstance(top, Unseen):
        return 0
    apart = abs(card.rank - top.rank)
    return abs(min(apart, 13 - apart) - 1)


def doubt_of_misfit(played: Played, top: Laying | None, on_top: Call | None) -> Doubt | None:
    """Why a card that does not fit may be no foul. Nine on seven is what a missed eight looks like."""
    laying = played.laying
    if top is None or not (laying.well_read and top.well_read) or laying.reach is None:
        return Doubt.MISREAD
    if not laying.whole and (laying.after_gap or laying.reach.clarity < 0.6):
        return Doubt.MISREAD  # an old corner may have come out as the pile was brushed
    if laying.taken_back:  # the players agree, unless the top was only a misread corner
        return (
            None
            if top.whole or top.on is None or not speed.fits(card_of(laying), card_of(top.on))
            else Doubt.MISREAD
        )
    unseen_s = UNSEEN_PLAY_S * cards_between(card_of(laying), card_of(top))
    unexplained = (
        laying.found or top.found or laying.after_gap or laying.on is not top or laying.hidden_s > unseen_s
    )
    if (on_top and on_top.doubt) or not laying.whole:
        return Doubt.MISREAD
    # If the top did not fit either, yet was played on, it may be the top that was misread.
    if on_top and on_top.ruling.stands and cards_between(card_of(laying), card_of(top.on)) == 1:
        return Doubt.MISREAD
    # Of two cards that came under crossed hands, the one that shows last may lie beneath.
    unexplained |= laying.t - top.t < 0.15 or (not top.whole and top.rested_s < 0.3)
    # Under arms that never left the pile, an unreadable card would pass unnoticed.
    unexplained |= not top.released and laying.t - top.t > 2 * UNSEEN_PLAY_S
    strays = (parse_card(name) for name in top.stray_corners | laying.stray_corners)
    unexplained |= any(speed.fits(c, card_of(top)) and speed.fits(card_of(laying), c) for c in strays)
    return Doubt.MISSED if unexplained or played.half_flip else None

"""Whether a card that came to a Speed pile was played at all, and whether a misfit is surely a foul."""

from collections.abc import Sequence

from referee.calls import Call, Doubt
from referee.rules import Card, Unseen, parse_card, speed
from referee.table.laying import AT_ONCE_S, UNSEEN_PLAY_S, Laying, card_of
from referee.watchers.speed.flips import Played


def is_no_move(laying: Laying, top: Card | Unseen, plays: Sequence[Played]) -> bool:
    if laying.taken_back:
        return laying.snatched or laying.came_off_with_another
    if laying.released and laying.whole:
        return False
    following = _following(laying, plays)
    # One card cannot lie between two that fit each other: the next card shows that none was laid.
    if following and following.card and isinstance(top, Card) and speed.fits(card_of(following), top):
        return not following.taken_back
    # Seen only under a hand, a card that does not fit was more likely shown than laid.
    return not (laying.released or speed.fits(card_of(laying), top))


def find_bridge(laying: Laying, top: Card | Unseen) -> Laying | None:
    """A card that was glimpsed on the way from the top to this one. By chance it would seldom fit both."""
    bridges = (g for g in laying.passed_over if speed.fits(card_of(g), top) and _fits(laying, g))
    return next(bridges, None)


def cards_between(card: Card | Unseen, top: Card | Unseen) -> int:
    """The fewest cards that would lead from the top to this one."""
    if isinstance(card, Unseen) or isinstance(top, Unseen):
        return 0
    apart = abs(card.rank - top.rank)
    return abs(min(apart, 13 - apart) - 1)


def doubt_of_misfit(
    played: Played, top: Laying | None, on_top: Call | None, plays: Sequence[Played]
) -> Doubt | None:
    """Why a card that does not fit may be no foul. Nine on seven is what a missed eight looks like."""
    laying = played.laying
    if top is None or not (laying.well_read and top.well_read) or laying.reach is None:
        return Doubt.MISREAD
    lay_and_went = laying.taken_back and laying.free_s > 0.9 and laying.confidence > 0.98
    if not (laying.whole or lay_and_went) and (laying.after_gap or laying.reach.clarity < 0.6):
        return Doubt.MISREAD  # an old corner may have come out as the pile was brushed
    if (following := _following(laying, plays)) and following.t < laying.t + 0.1:
        return Doubt.MISREAD  # of two cards that show at once, the first may have been only uncovered
    brief = laying.free_s < (0.45 if laying.confidence > 0.98 else 0.7)
    if not (laying.whole or lay_and_went) and (following or laying.t < top.t + 0.3 or brief):
        return Doubt.MISREAD  # a corner that came with another card, or came and went
    unclear = laying.after_gap or laying.reach.clarity < 0.5
    if laying.taken_back and laying.free_s < 0.5 and unclear and (laying.aloft_s or not laying.whole):
        return Doubt.MISREAD
    if laying.taken_back:  # the players agree, unless the top was only a misread corner
        seen_coming = top.whole and not top.slipped_under
        outlasted = laying.whole and laying.free_s > 0.5 and top.last_seen > laying.last_seen + 0.1
        return (
            None if seen_coming or outlasted or top.on is None or not _fits(laying, top.on) else Doubt.MISREAD
        )
    if not laying.whole or laying.slipped_under or _may_be_misread(top, on_top, laying):
        return Doubt.MISREAD
    unexplained = played.half_flip or _may_hide_a_card(top, laying) or _may_have_gone(top, laying)
    # An unread card may have come before an earlier foul on this top, and lie there still.
    if cards_between(card_of(laying), card_of(top)) == 1:
        unexplained |= any(each.laying.on is top and each.laying.after_unread for each in plays)
    return Doubt.MISSED if unexplained else None


def _may_have_gone(top: Laying, laying: Laying) -> bool:
    """Whether the top may have been taken back, and the card only uncovered."""
    if top.last_seen > laying.t + 0.1 or laying.t - top.t > 3 or top.on is None:
        return False
    contested = top.second_reach or top.passed_over or top.hidden_s > 0.4 or not top.on.left_lying
    if not (contested or _fits(laying, top.on)):
        return False  # it came alone, and lost no race
    # It would itself have been legal, after as many cards as there was time for.
    unseen = int(top.hidden_s / UNSEEN_PLAY_S) + (not top.on.left_lying) + len(top.passed_over)
    if cards_between(card_of(laying), card_of(top.on)) > unseen:
        return False
    return top.reach is None or top.reach.clarity < 0.6 or laying.came_by_arm_of(top)


def _may_be_misread(top: Laying, call: Call | None, laying: Laying) -> bool:
    """If the top did not fit either, yet was played on, some other card there would have made both legal."""
    if call is None or not (call.doubt or call.ruling.stands):
        return False
    in_between = top.on is None or cards_between(card_of(laying), card_of(top.on)) <= 1
    if call.doubt and not (top.whole and top.left_lying and top.reach):
        return True
    return call.doubt is Doubt.MISREAD or (in_between and call.ruling.stands)


def _may_hide_a_card(top: Laying, laying: Laying) -> bool:
    """Whether the card may lie on another than the one that the position has on top."""
    dismissed, below = [], laying.on
    while below and below is not top:
        dismissed.append(below)
        below = below.on
    if below is None or top.found or any(each.found or each.after_long_gap for each in (laying, *dismissed)):
        return True
    if any(_fits(laying, each) or (each.whole and each.left_lying) for each in dismissed):
        return True
    # A card that lands askew leaves the top's corners showing, but drags it.
    dragged = top.pushed_at is not None and top.pushed_at < laying.t - laying.hidden_s - AT_ONCE_S
    if (laying.after_unread or dragged) and cards_between(card_of(laying), card_of(top)) <= 1:
        return True
    if _may_end_a_run(top, laying):
        return True
    hidden_s = laying.t - dismissed[-1].t + dismissed[-1].hidden_s if dismissed else laying.hidden_s
    if hidden_s > UNSEEN_PLAY_S * cards_between(card_of(laying), card_of(top)):
        return True
    # Of two cards that came under crossed hands, the one that shows last may lie beneath.
    if top.slipped_under or laying.under or laying.t - top.t < 0.15 or (not top.whole and top.rested_s < 0.3):
        return True
    # Under arms that never left the pile, an unreadable card would pass unnoticed.
    if not top.released and laying.t - top.t > 2 * UNSEEN_PLAY_S:
        return True
    strays = (parse_card(name) for name in top.stray_corners | laying.stray_corners)
    return any(speed.fits(c, card_of(top)) and speed.fits(card_of(laying), c) for c in strays)


def _may_end_a_run(top: Laying, laying: Laying) -> bool:
    """Whether it may be the third of a quick run, in which the hand never let the second show."""
    one_between = cards_between(card_of(laying), card_of(top)) == 1
    return laying.came_by_arm_of(top) and one_between and 0.5 < laying.t - top.t < 1.1


def _following(laying: Laying, plays: Sequence[Played]) -> Laying | None:
    return next((played.laying for played in plays if played.laying.on is laying), None)


def _fits(laying: Laying, below: Laying) -> bool:
    return speed.fits(card_of(laying), card_of(below))

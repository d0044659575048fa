"""Take-backs that a pile's own sightings get wrong, but that the rules of Speed give away."""

from typing import Final

from referee.rules import speed
from referee.table.laying import UNSEEN_PLAY_S, Laying, card_of
from referee.table.place import Place
from referee.table.stack import TAKE_BACK_S
from referee.watchers.speed.flips import PAUSE_S, TOGETHER_S, fits_its_pile

RACE_SETTLED_S: Final = 2.6  # by when the loser has taken the card back


def notice_take_back(pile: Place, other: Place) -> None:
    """Asks of the newest card whether the one that it seems to lie on has really been taken away."""
    new = pile.top
    old = new.on if new else None
    if new is None or old is None:
        return
    before = pile.history[-2]
    if _was_covered(before, new):
        pile.stack.put_back_under_top()
        pile.revision += 1
        return
    if before.presumed_gone and before.card == new.card and before.lies_as(new):
        pile.stack.restore(before)
        pile.revision += 1
        return
    if old.card is None or old.on is None:
        return
    if new.t - old.t > TAKE_BACK_S or old.last_seen > min(new.t + 0.2, new.last_seen - 0.01):
        return
    if _won_a_race(new, old, old.on):
        # It shows only now that the loser's card is taken back.
        if new.card == old.on.card:
            glimpse: Laying | None = pile.stack.forget(old.on)
        else:
            glimpse = next((each for each in old.passed_over if each.card == new.card), None)
        new.reach = (glimpse and glimpse.reach) or old.second_reach or old.hider
        new.t, new.hidden_s = glimpse.t if glimpse else max(old.t - 0.15, old.on.t + 0.01), 0
        pile.stack.swap_top_two()
        pile.stack.take_back(1)
        old.presumed_gone = glimpse is None
        pile.revision += 1
    elif not fits_its_pile(old):
        # A foul has gone, though the card under it could not be read again.
        plain_foul = old.hidden_s < UNSEEN_PLAY_S and not old.after_gap and not _after_pause_with(old, other)
        out_of_sight = new.after_gap or new.hidden_s > UNSEEN_PLAY_S
        if plain_foul and out_of_sight and (new.card is None or _follows(new, old.on)):
            pile.stack.pull_out_second(keep_top=new.card is not None)
            pile.revision += 1


def _was_covered(gone: Laying, new: Laying) -> bool:
    """Whether a legal card only seemed to be taken back, as the one that follows it came down."""
    if not (gone.taken_back and gone.on is new.on and gone.card and new.card and new.t < gone.last_seen + 1):
        return False
    return fits_its_pile(gone) and not fits_its_pile(new) and speed.fits(card_of(new), card_of(gone))


def _won_a_race(new: Laying, old: Laying, below: Laying) -> bool:
    """Whether two cards came at once, and the one that seems the later lay under the other."""
    if new.card is None or fits_its_pile(new):
        return False
    if new.card == below.card:
        return below.on is not None
    if not _follows(new, below) or new.t - old.t > RACE_SETTLED_S:
        return False
    if new.reach is None or new.card in (each.card for each in old.passed_over):
        return True
    # The hand that seems to bring it is the loser's, come for their card.
    if old.reach and old.reach.clarity > 0.5 and not new.came_by_arm_of(old):
        return False
    if new.card in old.stray_corners:
        return True
    in_time = new.hidden_s < 1 and old.last_seen < new.t + 0.02 and new.t - old.t > 0.6
    return in_time and fits_its_pile(old) and old.second_reach is not None and not new.after_gap


def _follows(new: Laying, below: Laying) -> bool:
    """Whether it fits the card below the one that it seems to lie on, and only that."""
    return not fits_its_pile(new) and speed.fits(card_of(new), card_of(below))


def _after_pause_with(laying: Laying, other: Place) -> bool:
    """Whether the other pile got a card too, after a pause on both, as in a flip."""
    pairs = ((laying, each) for each in other.history if abs(each.t - laying.t) < TOGETHER_S)
    return any(all(one.on is None or one.t - one.on.t > PAUSE_S for one in pair) for pair in pairs)

"""Take-backs that a pile's own sightings do not show, but that the rules of Speed give away."""

from referee.rules import speed
from referee.table.laying import UNSEEN_PLAY_S, Laying, card_of
from referee.table.place import Place
from referee.table.stack import TAKE_BACK_S
from referee.watchers.speed.flips import PAUSE_S, TOGETHER_S, fits_its_pile


def notice_take_back(pile: Place, other: Place) -> None:
    """Asks of the newest card whether the one that it seems to lie on has really been taken away."""
    new = pile.top
    old = new.on if new else None
    if new is None or old is None or old.card is None or old.on is None:
        return
    if new.t - old.t > TAKE_BACK_S or old.last_seen > new.t + 0.2:
        return
    follows_the_one_before = not fits_its_pile(new) and speed.fits(card_of(new), card_of(old.on))
    if not fits_its_pile(old):
        # A foul has gone, though the card under it could not be read again.
        flipped = _after_pause_with(old, other)
        plain_foul = old.hidden_s < UNSEEN_PLAY_S and not old.after_gap and not flipped
        out_of_sight = new.after_gap or new.hidden_s > UNSEEN_PLAY_S
        if plain_foul and out_of_sight and (new.card is None or follows_the_one_before):
            pile.stack.pull_out_second(keep_top=new.card is not None)
            pile.revision += 1
    elif (
        follows_the_one_before
        and old.second_reach
        and not new.after_gap
        and new.hidden_s < 1
        and old.last_seen < new.t + 0.02
        and 0.6 < new.t - old.t < 2.6
    ):
        # Two arms came at once. The card that won the race shows only now that the loser's is taken back.
        new.reach, new.t, new.hidden_s = old.second_reach, max(old.t - 0.15, old.on.t + 0.01), 0
        pile.stack.uncover_top()
        pile.revision += 1


def _after_pause_with(laying: Laying, other: Place) -> bool:
    """Whether the other pile got a card too, after a pause on both, as in a flip."""
    pairs = ((laying, each) for each in other.history if abs(each.t - laying.t) < TOGETHER_S)
    return any(all(one.on is None or one.t - one.on.t > PAUSE_S for one in pair) for pair in pairs)

"""Who played each card of a game of Speed: the one whose arm brought it, unless that cannot be."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from referee.rules import speed
from referee.table.laying import AT_ONCE_S, Laying, card_of
from referee.table.seats import Credit, Seats, guess
from referee.watchers.speed.flips import Played, fits_its_pile

# One hand can seldom lay two cards sooner than this, least of all on different piles.
_QUICK_S: Final = 0.45


def credit(plays: Sequence[Played], seats: Seats) -> dict[Laying, Credit]:
    credits = {played.laying: _by_arm(played.laying, seats) for played in plays}
    for one, other in combinations(plays, 2):
        first, second = one.laying, other.laying
        if credits[first].seat != credits[second].seat:
            continue
        weaker, quick = (
            min(first, second, key=lambda laying: credits[laying].clarity),
            second.t - first.t < _QUICK_S,
        )
        if quick and one.pile != other.pile and credits[weaker].clarity < 0.3:
            credits[weaker] = credits[weaker].other()
        elif _lost_race(first, second) and second.t - first.t < AT_ONCE_S and first.second_reach:
            # The winner's card showed only as the loser's hand left.
            credits[first] = credits[first].other()
        elif _lost_race(first, second):
            # The winner's arm is still there when the loser's card lands, and is easily taken for its own.
            mistaken = second if credits[first].certain and credits[second].clarity < 0.7 else weaker
            if credits[mistaken].clarity < 0.7 if quick else not credits[mistaken].certain:
                credits[mistaken] = credits[mistaken].other()
    return credits


def _by_arm(laying: Laying, seats: Seats) -> Credit:
    """If the card was read only as the hand left, that is the hand that had been hiding the pile."""
    by, hider = seats.whose(laying.reach), seats.whose(laying.hider)
    return (
        guess(hider.seat)
        if hider.clarity > by.clarity and by.clarity < 0.35 and hider.seat != by.seat
        else by
    )


def _lost_race(first: Laying, second: Laying) -> bool:
    return second.on is first and not fits_its_pile(second) and speed.fits(card_of(second), card_of(first.on))

"""Who played each card of a game of Speed: the one whose arm brought it, unless that cannot be."""

from collections.abc import Sequence
from itertools import combinations

from referee.rules import speed
from referee.table.flips import Played, fits_its_pile
from referee.table.laying import Laying, card_of
from referee.table.seats import Credit, Seats


def credit(plays: Sequence[Played], seats: Seats) -> dict[Laying, Credit]:
    credits = {played.laying: seats.whose(played.laying.reach) for played in plays}
    for first, second in combinations(plays, 2):
        pair = first.laying, second.laying
        weaker = min(pair, key=lambda laying: credits[laying].clarity)
        if credits[pair[0]].seat == credits[pair[1]].seat and credits[weaker].clarity < _two_players(
            first, second
        ):
            credits[weaker] = credits[weaker].other()
    return credits


def _two_players(first: Played, second: Played) -> float:
    """How clear an arm must be to outweigh the signs that these two cards came from different players."""
    apart = second.laying.t - first.laying.t
    if first.pile != second.pile:  # one hand cannot get from pile to pile so soon
        return 0.3 if apart < 0.45 else 0
    lost_race = (
        second.laying.on is first.laying
        and not fits_its_pile(second.laying)
        and speed.fits(card_of(second.laying), card_of(first.laying.on))
    )
    return 0 if not lost_race else 0.7 if apart < 0.45 else 0.2

"""Tells the flips of a game of Speed from its plays."""

from dataclasses import dataclass
from typing import Final

from referee.rules import speed
from referee.table.laying import Laying, card_of
from referee.table.place import Place

# Players pause at least this long before they agree that they are stuck.
PAUSE_S: Final = 1.5
_LONG_PAUSE_S: Final = 2.5
# How far apart the two cards of a flip may land: with no other sign of one, with a hand at the other pile
# too, and with hands at the reserves.
_AT_ONCE_S: Final = 0.28
TOGETHER_S: Final = 1.0
TARDY_S: Final = 2.5
# How much of a reserve a hand covers when it may have, and when it surely has, been there.
_BRUSHED: Final = 0.09
_GRASPED: Final = 0.35
_AT_PILE: Final = 0.2

Piles = tuple[Place, Place]
Laid = tuple[Laying, int]  # with its pile


@dataclass(frozen=True, slots=True)
class Played:
    laying: Laying
    pile: int
    half_flip: bool = False  # it may be one card of a flip, whose other card was not seen


@dataclass(frozen=True, slots=True)
class Flipped:
    layings: tuple[Laying, Laying]
    in_full: bool = True  # false if the cards were found lying, so that play may have begun before


def fits_its_pile(laying: Laying) -> bool:
    return speed.fits(card_of(laying), card_of(laying.on))


def name_acts(laid: list[Laid], piles: Piles, last: float, now: float) -> tuple[list[Played | Flipped], bool]:
    """The acts since the opening at `last`, and whether one of them is still an open question."""
    acts: list[Played | Flipped] = []
    queue, waiting, ragged_until, row = list(laid), False, last, _Row(piles)
    while queue:
        laying, pile = queue.pop(0)
        pause = laying.t - last
        outdone = any(
            on == pile and next_one.whole and next_one.t < laying.t + 0.5 for next_one, on in queue[:2]
        )
        if outdone and pause >= PAUSE_S and not (laying.whole or fits_its_pile(laying)):
            continue  # a misread corner, which must not take the next card's part in a flip
        partner = next((each for each in queue[:2] if each[1] != pile), None)
        if partner and row.is_flip((laying, pile), partner, pause):
            queue.remove(partner)
            acts.append(Flipped((partner[0], laying) if pile else (laying, partner[0]), not laying.found))
            row.has_reserves |= row.both_at_reserves(laying)
            last = partner[0].t
            continue
        half_flip = laying.t < ragged_until
        if pause >= PAUSE_S and not laying.taken_back:
            # The card is perhaps half of a flip until the other pile is seen to have got none.
            plain_play = fits_its_pile(laying) and not row.both_at_reserves(laying)
            grace_s = 0 if plain_play else row.grace_s(laying, pile, pause)
            open_question = not piles[1 - pile].known_since(laying.t + grace_s)
            open_question &= grace_s > 0 or not row.has_reserves
            waiting |= open_question
            if open_question and not queue and now - laying.t < TARDY_S:
                break
            # A pair that was taken for two plays may have been a ragged flip all the same.
            if partner and grace_s > _AT_ONCE_S and partner[0].t - laying.t < TOGETHER_S:
                half_flip, ragged_until = True, partner[0].t + 0.01
            half_flip |= open_question or grace_s == TARDY_S
        acts.append(Played(laying, pile, half_flip))
        last = last if laying.taken_back or laying.card is None else laying.t
    return acts, waiting


class _Row:
    """The piles, and the places beyond them, where most players keep the reserves."""

    def __init__(self, piles: Piles) -> None:
        self._piles = piles
        self.has_reserves = False  # a flip has been seen to come from there

    def grace_s(self, laying: Laying, pile: int, pause: float) -> float:
        """For how long after this card the other card of a flip may come."""
        own, other = self._at_reserve(laying, pile), self._piles[1 - pile]
        if own > _GRASPED or self.both_at_reserves(laying):
            return TARDY_S
        if self.has_reserves and max(own, self._at_reserve(laying, 1 - pile)) < _BRUSHED / 3:
            return 0
        both_reached = laying.landing.at(other.centre, other.height) > _AT_PILE
        return TOGETHER_S if both_reached and pause > _LONG_PAUSE_S else _AT_ONCE_S

    def both_at_reserves(self, laying: Laying) -> bool:
        return all(self._at_reserve(laying, pile) > _BRUSHED for pile in (0, 1))

    def is_flip(self, first: Laid, second: Laid, pause: float) -> bool:
        """Weighs the signs. Two plays can land together too, but they fit, and come from the hands."""
        pair = first[0], second[0]
        # A card under a flat hand may have landed well before it was seen.
        apart = max(0, pair[1].t - min(max(pair[1].hidden_s - 0.25, 0), 0.4) - pair[0].t)
        if apart > TARDY_S or any(laying.taken_back for laying in pair):
            return False
        if all(laying.found for laying in pair):
            return True
        if (pause < PAUSE_S and all(map(fits_its_pile, pair))) or apart >= self.grace_s(*first, pause):
            return False
        reserves = sum(self._at_reserve(laying, pile) > _BRUSHED for laying, pile in (first, second))
        if reserves < 2 and any(laying.card is None for laying in pair) and all(map(fits_its_pile, pair)):
            return False
        at_once = apart < 0.25 and pause >= PAUSE_S and all(each.hidden_s < 0.55 for each in pair)
        signs = (
            2 if pause > _LONG_PAUSE_S else 0.5 if pause >= PAUSE_S else -2,
            (-2.5, 0, 2.5)[reserves],
            (4, 0.5, -2.5)[sum(fits_its_pile(laying) and laying.card is not None for laying in pair)],
            -2.6 if apart > 0.35 else 1 if at_once else 0,
        )
        return (apart <= TOGETHER_S or reserves == 2) and sum(signs) > 0

    def _at_reserve(self, laying: Laying, pile: int) -> float:
        """How much a hand was over a pile's reserve just before a card came."""
        own = self._piles[pile]
        outwards = own.centre - self._piles[1 - pile].centre
        end = outwards / abs(outwards) * 0.55j * own.height  # fingers may touch only one end of it
        spots = (own.centre + outwards * 1.05 + end * way for way in (-1, 0, 1))
        return max(laying.approach.at(spot, own.height) for spot in spots)

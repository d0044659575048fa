"""Tells the flips of a game of Speed from its plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from referee.rules import speed
from referee.table.laying import Laying, card_of
from referee.table.place import Place
from referee.watchers.speed.reserves import Approach

# Players pause at least this long before they agree that they are stuck.
PAUSE_S: Final = 1.5
_LONG_PAUSE_S: Final = 2.5
# How far apart the two cards of a flip may land: with no other sign of one, with a hand at the other pile
# too, and with hands at the reserves.
_AT_ONCE_S: Final = 0.28
TOGETHER_S: Final = 1.0
TARDY_S: Final = 2.5

Piles = tuple[Place, Place]
Approaches = Mapping[Laying, Approach]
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


def name_acts(
    laid: list[Laid], piles: Piles, approaches: Approaches, last: float, now: float
) -> tuple[list[Played | Flipped], bool]:
    """The acts since the opening at `last`, and whether one of them is still an open question."""
    acts: list[Played | Flipped] = []
    queue, waiting, ragged_until, signs = list(laid), False, last, _Signs(approaches)
    while queue:
        laying, pile = queue.pop(0)
        pause = laying.t - last
        outdone = any(on == pile and card.whole and card.t < laying.t + 0.5 for card, on in queue[:2])
        if outdone and pause >= PAUSE_S and not (laying.whole or fits_its_pile(laying)):
            continue  # a misread corner, which must not take the next card's part in a flip
        partner = next((each for each in queue[:2] if each[1] != pile), None)
        if partner and signs.is_flip(laying, partner[0], pause):
            other = _flipped_under(partner[0], laying.t) or partner[0]
            if other is partner[0]:
                queue.remove(partner)
            acts.append(Flipped((other, laying) if pile else (laying, other), not laying.found))
            signs.reserves_in_row |= approaches[laying].by_both_reserves
            last = other.t
            continue
        half_flip = laying.t < ragged_until
        if pause >= PAUSE_S and not laying.taken_back:
            # The card is perhaps half of a flip until the other pile is seen to have got none.
            plain_play = fits_its_pile(laying) and not approaches[laying].by_both_reserves
            grace_s = 0 if plain_play else signs.grace_s(laying, pause)
            open_question = not piles[1 - pile].known_since(laying.t + grace_s)
            open_question &= grace_s > 0 or not signs.reserves_in_row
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


def _flipped_under(late: Laying, t: float) -> Laying | None:
    """The true other card of a flip at `t`, if that only just showed before one that fits it was played."""
    glimpses = (each for each in late.passed_over if abs(each.t - t) < 0.5 and each.t < late.t - 0.5)
    return next((each for each in glimpses if speed.fits(card_of(late), card_of(each))), None)


class _Signs:
    def __init__(self, approaches: Approaches) -> None:
        self._approaches = approaches
        self.reserves_in_row = False  # a flip has been seen to come from there

    def grace_s(self, laying: Laying, pause: float) -> float:
        """For how long after this card the other card of a flip may come."""
        approach = self._approaches[laying]
        if approach.from_reserve:
            return TARDY_S
        likely = pause > _LONG_PAUSE_S and approach.at_both_piles and not self._is_from_hand(laying)
        return TOGETHER_S if likely or approach.shaken else _AT_ONCE_S

    def _is_from_hand(self, laying: Laying) -> bool:
        return self.reserves_in_row and self._approaches[laying].clear_of_reserves

    def is_flip(self, first: Laying, second: Laying, pause: float) -> bool:
        """Two plays can land together too, but they fit, and come from the hands."""
        pair = first, second
        # A card under a flat hand may have landed well before it was seen.
        apart = max(0, second.t - min(max(second.hidden_s - 0.25, 0), 0.4) - first.t)
        taken_back = (first.taken_back or second.taken_back) and not self._approaches[first].by_both_reserves
        if apart > TARDY_S or taken_back:
            return False
        if first.found and second.found:
            return True
        both_fit = all(map(fits_its_pile, pair))
        if (pause < PAUSE_S and both_fit) or apart >= self.grace_s(first, pause):
            return False
        reserves = sum(self._approaches[laying].by_reserve for laying in pair)
        if reserves < 2 and both_fit and None in (first.card, second.card):
            return False
        shaken = self._approaches[first].shaken
        at_once = apart < 0.25 and pause >= PAUSE_S and all(each.hidden_s < 0.55 for each in pair)
        weights = (
            2 if pause > _LONG_PAUSE_S else 0.5 if pause >= PAUSE_S else -2,
            -5.5 if self._is_from_hand(first) else (-2.5 * (not shaken), 0, 2.5)[reserves],
            (4, 0.5, -2.5)[sum(fits_its_pile(laying) and laying.card is not None for laying in pair)],
            -2.6 if apart > 0.35 else 1 if at_once else 0,
        )
        return (apart <= TOGETHER_S or reserves == 2) and sum(weights) > 0

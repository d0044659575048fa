"""Tells the flips of a game of Speed from its plays."""

from dataclasses import dataclass
from typing import Final

from referee.rules import speed
from referee.table.laying import Laying, card_of
from referee.table.place import Place

# Players pause at least this long before they agree that they are stuck.
PAUSE_S: Final = 1.5
# The two cards of a flip land this close together, or, if both came from the reserves, the second.
TOGETHER_S: Final = 1.0
TARDY_S: Final = 2.5
# How much of a card a hand covers when it may have, and when it surely has, been there.
_BRUSHED: Final = 0.27
_GRASPED: Final = 0.5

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
    queue, waiting, ragged_until = list(laid), False, last
    while queue:
        laying, pile = queue.pop(0)
        pause = laying.t - last
        partner = next((each for each in queue[:2] if each[1] != pile), None)
        if partner and _is_flip((laying, pile), partner, pause, piles):
            queue.remove(partner)
            acts.append(Flipped((partner[0], laying) if pile else (laying, partner[0]), not laying.found))
            last = partner[0].t
            continue
        # After a pause, a card is perhaps half of a flip until the other pile is seen to have got none.
        paused, fits = pause >= PAUSE_S and not laying.taken_back, fits_its_pile(laying)
        own, other = (_at_reserve(laying, each, piles) for each in (pile, 1 - pile))
        from_reserve = min(own, other) > _GRASPED if fits else own > _GRASPED or min(own, other) > _BRUSHED
        both_reached = laying.landing.at(piles[1 - pile].centre, piles[1 - pile].height) > _BRUSHED
        grace_s = TARDY_S if from_reserve else 0 if fits else TOGETHER_S * (1.5 if both_reached else 0.5)
        open_question = paused and not piles[1 - pile].known_since(laying.t + grace_s)
        waiting |= open_question
        if open_question and not queue and now - laying.t < TARDY_S:
            break
        # A pair that was taken for two plays may have been a ragged flip all the same.
        ragged = laying.t < ragged_until
        if paused and partner and partner[0].t - laying.t < TOGETHER_S and own + other > 2 * _BRUSHED:
            ragged, ragged_until = True, partner[0].t + 0.01
        acts.append(Played(laying, pile, (paused and from_reserve) or open_question or ragged))
        last = last if laying.taken_back or laying.card is None else laying.t
    return acts, waiting


def _at_reserve(laying: Laying, pile: int, piles: Piles) -> float:
    """How much a hand was over a pile's reserve, the next place outwards, just before a card came."""
    own = piles[pile]
    outwards = own.centre - piles[1 - pile].centre
    end = outwards / abs(outwards) * 0.55j * own.height  # fingers may touch only one end of it
    return max(laying.approach.at(own.centre + outwards * 1.05 + end * way, own.height) for way in (-1, 0, 1))


def _is_flip(first: Laid, second: Laid, pause: float, piles: Piles) -> bool:
    """Weighs the signs. Two plays can land together too, but they fit, and come from the hands."""
    pair = first[0], second[0]
    # A card under a flat hand landed well before it was seen.
    landed = [laying.t - min(max(laying.hidden_s - 0.25, 0), 0.4) for laying in pair]
    apart = abs(landed[1] - landed[0])
    if apart > TARDY_S or any(laying.taken_back for laying in pair):
        return False
    if all(laying.found for laying in pair):
        return True
    reserves = sum(_at_reserve(laying, pile, piles) > _BRUSHED for laying, pile in (first, second))
    if reserves < 2 and any(laying.card is None for laying in pair) and all(map(fits_its_pile, pair)):
        return False
    signs = (
        2 if pause > 2.5 else 0.5 if pause >= PAUSE_S else -2,
        (-1.5, 0, 2.5)[reserves],
        (4, 0.5, -2.5)[sum(fits_its_pile(laying) and laying.card is not None for laying in pair)],
        -2.6 if apart > 0.35 else 1 if apart < 0.25 and pause >= PAUSE_S else 0,
    )
    return (apart <= TOGETHER_S or reserves == 2) and sum(signs) > 0

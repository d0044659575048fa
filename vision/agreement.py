"""Lets the indices in a photo settle each other's doubts."""

from typing import Final

import numpy as np

from vision.arrays import Floats, Mask

# How many times likelier a name is when another corner of the card has it...
_SAME_CARD: Final = 30
# ...and how likely when another card has it, unless sure readings show that there are several decks.
_TWICE: Final = 1 / 30
_SURE: Final = 0.95
# Each card that is settled may settle another.
_ROUNDS: Final = 4
_NO_PAIRS: Final = np.zeros((0, 2), int)


def agreed(cards: Floats, ends: Floats, on_right: Floats, opposite: Floats = _NO_PAIRS) -> Floats:
    """Each index's scores for the 52 cards, shared out anew. The chance that it is no index stays.

    `opposite` has the numbers of pairs that are known to be on one card.
    """
    partners, strangers = _relations(ends, on_right > 0.5)
    for one, other in (opposite.T, opposite.T[::-1]):
        partners[one, other], strangers[one, other] = True, False
    votes = _shared_out(cards, 1 + (_SAME_CARD - 1) * (partners @ cards).clip(max=1))
    names, sure = votes.argmax(1), votes.max(1) > _SURE
    twins = (strangers & (names == names[:, None]) & sure).any(1) & sure
    twice, settled = max(_TWICE, twins.sum() / max(1, sure.sum())), votes
    for _ in range(_ROUNDS):
        elsewhere = np.array([settled[others].max(0, initial=0) for others in strangers])
        settled = _shared_out(votes, 1 - (1 - twice) * elsewhere)
    return settled


def _shared_out(cards: Floats, weights: Floats) -> Floats:
    weighted = cards * weights
    shared: Floats = weighted * cards.sum(1, keepdims=True) / (weighted.sum(1, keepdims=True) + 1e-9)
    return shared


def _relations(ends: Floats, on_right: Mask) -> tuple[Mask, Mask]:
    """Which pairs lie as the corners of one card do, and which cannot be on one card."""
    tops, bottoms = (ends @ (1, 1j)).T
    middles, downs = (tops + bottoms) / 2, bottoms - tops
    # From each index to each other, in its own lengths: down its card, and across it.
    offsets = (middles - middles[:, None]) / downs[:, None]
    along, across = offsets.real, offsets.imag * np.where(on_right, 1, -1)[:, None]
    turns = downs / downs[:, None]
    upside_down, upright = np.abs(turns + 1) < 0.45, np.abs(turns - 1) < 0.35
    diagonal = upside_down & (along > 0.7) & (np.abs(across / np.maximum(along + 0.3, 1) - 0.7) < 0.4)
    below = upside_down & (along > 1) & (np.abs(across) < 0.2 * along)
    beside = upright & (across > 1) & (np.abs(along) < 0.2 * across)
    near = np.abs(offsets) < 9
    partners = near & np.where(on_right == on_right[:, None], diagonal, below | beside)
    partners &= partners.T
    # Perspective skews a card, so a corner that is no clear partner need not be a stranger.
    maybe = (near & (turns.real < 0) & (along > 0)) | (near & beside) | (np.abs(offsets) < 0.5)
    return partners, ~(maybe | maybe.T)

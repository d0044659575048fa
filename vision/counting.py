"""Lets the large pips of whole cards correct and complete what their indices say."""

from typing import Final

import numpy as np

from vision.arrays import Floats, Picture
from vision.counter import Counter, Faces, opposite_corners
from vision.lettering import CARDS, RANKS, each_card

_MOST_FACES: Final = 50
_MISREAD: Final = 0.0005  # the chance of every other name, however sure an index is
_ILLEGIBLE: Final = 0.03  # the chance that what the reader refuses is an index all the same
_ONE_CARD: Final = 5  # the odds that two indices which lie so are one card's
_WHOLE: Final = 0.6
# How much of the doubt whether an index is one at all is lifted by a card behind it.
_VOUCHED: Final = 0.9


def counted(
    counter: Counter, photo: Picture, ends: Floats, ranks: Floats, suits: Floats, own_suits: Floats
) -> tuple[Floats, Floats]:
    """Each index's scores for the 52 cards, and the numbers of the pairs that are opposite corners.

    `own_suits` were read without the surroundings, which the counter sees again.
    """
    cards, legible = each_card(ranks, suits), ranks.sum(1, keepdims=True).clip(max=1)
    likely = each_card(ranks + (1 - legible) / len(RANKS) + _MISREAD, (suits + own_suits) / 2 + _MISREAD)
    likely /= likely.sum(1, keepdims=True)
    pairs = opposite_corners(ends)
    alike = likely[pairs].prod(1) * (legible + _ILLEGIBLE)[pairs].prod(1)
    best = np.argsort(-alike.sum(1))[:_MOST_FACES]
    if not len(best):
        return cards, pairs
    pairs, faces = pairs[best], counter.read(photo, ends[pairs[best]])
    as_one = (alike[best] * faces.cards).sum(1) * len(CARDS) ** 2 * faces.whole * _ONE_CARD
    # In a fan, what lies between the corners of two cards is often the face of one of them.
    as_two = (1 + len(CARDS) * (likely[pairs].sum(1) * faces.cards).sum(1)) * (1.01 - faces.whole)
    groups = _by_card(pairs, ends, np.where(faces.whole > _WHOLE, as_one / as_two, 0))
    for group in groups:
        corners, first = pairs[group].ravel(), group[0]
        settled = _settled(likely[corners], legible[corners], faces, group)
        cards[corners] += (settled - cards[corners]) * as_one[first] / (as_one[first] + as_two[first])
    return cards, pairs[[n for group in groups for n in group]]


def _settled(likely: Floats, legible: Floats, faces: Faces, group: list[int]) -> Floats:
    """The corners have one print and one light, so together they get one vote, and the pips another."""
    scores = np.exp(np.average(np.log(likely), 0, legible[:, 0] + 0.1)) * faces.cards[group].mean(0)
    vouched = _VOUCHED * faces.whole[group[0]] * faces.detail[group[0]]
    settled: Floats = scores / scores.sum() * (legible + (1 - legible) * vouched)
    return settled


def _by_card(pairs: Floats, ends: Floats, odds: Floats) -> list[list[int]]:
    """For each card, the number of its likeliest pair, and of its other diagonal if it has four indices."""
    tops, bottoms = (ends @ (1, 1j)).T
    one, other = ((tops + bottoms) / 2)[pairs].T
    centres, spans = (one + other) / 2, np.abs(other - one)
    leans = ((other - one) / (bottoms - tops)[pairs[:, 0]]).imag
    groups: list[list[int]] = []
    taken: set[int] = set()
    for n in np.argsort(-odds)[: (odds > 1).sum()].tolist():
        if not taken.isdisjoint(pairs[n]):
            continue
        home = next((g for g in groups if abs(centres[g[0]] - centres[n]) < 0.12 * spans[n]), None)
        if home is None:
            groups.append([n])
        elif len(home) == 1 and leans[home[0]] * leans[n] < 0 and abs(spans[home[0]] / spans[n] - 1) < 0.25:
            home.append(n)
        else:  # a card's pips and ornament are in opposite pairs too
            continue
        taken.update(pairs[n])
    return groups

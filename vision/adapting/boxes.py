"""Names indices by the boxes of a data set, which may each mark one index or a whole card."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from vision.adapting.survey import Survey
from vision.arrays import Floats, Mask
from vision.labelled.examples import Label
from vision.labelled.names import ANY_SUIT
from vision.lettering import RANKS, SUITS


def named_by_boxes(found: Survey, labels: Sequence[Label]) -> dict[int, str]:
    """The card of each find that surely belongs to one. A wrong name does more harm than none."""
    beliefs = [_belief(found, label.card) for label in labels]
    # In a fan, a card's box also holds its neighbours' indices.
    recognised = np.max([np.zeros(len(found.scores)), *beliefs], 0) > 0.5
    claims = defaultdict(set)
    for label, belief in zip(labels, beliefs, strict=True):
        corners = label.corners(found.photo)
        filling, within = _places(found, corners)
        if filling.any():
            mine = [int(np.argmax(np.where(filling, found.scores + belief, -1)))]
        else:
            strange = within & _in_corner(found, corners) & ~recognised
            mine = _on_card(found, within & (belief > 0.5), strange)
        for find in mine:
            claims[find].add(label.card)
    names = {find: _with_suit(found, find, *cards) for find, cards in claims.items() if len(cards) == 1}
    return {find: card for find, card in names.items() if card}


def _belief(found: Survey, card: str) -> Floats:
    suits = found.cards[:, RANKS.index(card[:-1])]
    belief: Floats = suits.sum(1) if card[-1] == ANY_SUIT else suits[:, SUITS.index(card[-1])]
    return belief


def _places(found: Survey, corners: Floats) -> tuple[Mask, Mask]:
    """The finds that fill the box, and those that are of a size and in a place to be on a card that does."""
    size, offsets = corners[1] - corners[0], np.abs(found.readings.ends.mean(1) - corners.mean(0))
    lengths = np.abs(found.downs) / max(size.max(), 1)
    filling = (offsets < size * 0.25).all(1) & (lengths > 0.5) & (lengths < 1.5)
    return filling, (offsets < size * 0.5).all(1) & (lengths > 0.07) & (lengths < 0.45)


def _in_corner(found: Survey, corners: Floats) -> Mask:
    """Far out, and with the middle of the box below it and to one side."""
    inwards = corners.mean(0) @ (1, 1j) - found.middles
    turn = np.abs(np.angle(inwards / found.downs))
    in_corner: Mask = (np.abs(inwards) > 0.28 * np.ptp(corners, axis=0).max()) & (turn > 0.35) & (turn < 0.95)
    return in_corner


def _on_card(found: Survey, agreeing: Mask, strange: Mask) -> list[int]:
    """The finds that read as labelled, and unread ones that are more like another corner than like a pip."""
    mine: list[int] = np.flatnonzero(agreeing).tolist()
    likely = np.flatnonzero(strange & (found.scores > (0.65 if mine else 0.4)))
    for find in likely[np.argsort(-found.scores[likely])].tolist():
        lengths = np.abs(found.downs[mine])
        apart = np.abs(found.middles[mine] - found.middles[find]) > 1.3 * lengths
        if (apart & (np.abs(abs(found.downs[find]) / lengths - 1) < 0.25)).all():
            mine.append(find)
    return mine


def _with_suit(found: Survey, find: int, card: str) -> str | None:
    """A label that has only a rank gets the suit that the detector sees, if it is sure."""
    suits = found.readings.suits[find]
    if card[-1] != ANY_SUIT:
        return card
    return card[:-1] + SUITS[int(suits.argmax())] if suits.max() > 0.9 else None

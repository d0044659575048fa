"""What is printed in a card's corner, and which rank it means in each country's decks."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from vision.arrays import Floats

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("S", "H", "D", "C")
CARDS: Final = tuple(rank + suit for rank in RANKS for suit in SUITS)
JOKER: Final = "JOKER"
JOKER_HINT: Final = "There is a joker on the table. Take the jokers out of the deck."

# The reader's classes, in the order of its outputs.
GLYPHS: Final = (*RANKS, "E", "Es", "1", "Kn", "B", "V", "D", "R", "H", "11", "12", "13", JOKER)


def each_card(ranks: Floats, suits: Floats) -> Floats:
    """Rows of scores for the ranks and for the suits, as rows of scores for CARDS."""
    return (ranks[:, :, None] * suits[:, None]).reshape(-1, len(CARDS))


def _lettering(ace: str, jack: str, queen: str, king: str) -> tuple[str, ...]:
    return (ace, *RANKS[1:10], jack, queen, king)


# The glyph of each rank, ace to king.
LETTERINGS: Final[Mapping[str, tuple[str, ...]]] = {
    "english": RANKS,
    "swedish": _lettering("E", "Kn", "D", "K"),
    "norwegian": _lettering("A", "Kn", "D", "K"),
    "danish": _lettering("Es", "B", "D", "K"),
    "finnish": _lettering("1", "11", "12", "13"),
    "german": _lettering("A", "B", "D", "K"),
    "french": _lettering("1", "V", "D", "R"),
    "dutch": _lettering("A", "B", "V", "H"),
}

_COLUMNS: Final = np.array([[GLYPHS.index(glyph) for glyph in glyphs] for glyphs in LETTERINGS.values()])
# V is a jack in France and a queen in the Netherlands. Until another letter tells, France is likelier, though
# not by so much that anybody could be accused on it.
_PRIOR: Final = np.log([{"english": 1.0, "dutch": 0.04}.get(name, 0.1) for name in LETTERINGS])
# A photo accuses nobody, and no later card will tell.
_ONE_LOOK: Final = np.log([0.25 if name == "dutch" else 1 for name in LETTERINGS])
# How likely a letter from another country is, all the same: a misreading, or a second deck.
_STRAY: Final = 0.03
# The weight of such a letter against one of the deck's own, when the reader wavers between them.
_FOREIGN: Final = 0.1


class Lettering:
    """Turns glyph scores into rank scores, and learns which country's deck it is from the cards seen."""

    def __init__(self, name: str | None = None, one_look: bool = False) -> None:
        self._fixed = name is not None
        self._evidence = (
            _PRIOR + _ONE_LOOK * one_look
            if name is None
            else np.where([n == name for n in LETTERINGS], 0, -50.0)
        )
        self._meaning = self._weigh()

    def learn(self, glyphs: Floats) -> None:
        """Count indices, one row of glyph scores each, as evidence."""
        if self._fixed or not len(glyphs):
            return
        self._evidence += np.log(glyphs[:, _COLUMNS].sum(2) + _STRAY).sum(0)
        # A floor lets a change of deck win through.
        self._evidence = np.maximum(self._evidence - self._evidence.max(), -20)
        self._meaning = self._weigh()

    def ranks(self, glyphs: Floats) -> Floats:
        """Rank scores. They add up to what the glyph scores do: the rest is a joker, or no index."""
        ranks: Floats = glyphs @ self._meaning
        total = glyphs[..., :-1].sum(-1, keepdims=True) / (ranks.sum(-1, keepdims=True) + 1e-9)
        # The lettering may break a tie between two glyphs, but it cannot make much of a faint reading.
        ranks *= np.minimum(total, 1 / _FOREIGN)
        return ranks

    def _weigh(self) -> Floats:
        belief = np.exp(self._evidence - self._evidence.max())
        meaning = np.zeros((len(GLYPHS), len(RANKS)))
        for columns, share in zip(_COLUMNS, belief / belief.sum(), strict=True):
            meaning[columns, np.arange(len(RANKS))] += share
        expected = meaning.sum(1, keepdims=True) + 1e-30
        weighed: Floats = (meaning / expected * np.clip(expected * 3, _FOREIGN, 1)).astype(np.float32)
        return weighed

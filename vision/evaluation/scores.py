"""Scores a photo by comparing the set of cards found with the set that it shows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from vision.labelled.names import ANY_SUIT, rank_only
from vision.lettering import CARDS, RANKS

_ORDER = (*CARDS, *(rank + ANY_SUIT for rank in RANKS))


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    extra: int = 0
    missed: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.right + other.right, self.extra + other.extra, self.missed + other.missed)

    @property
    def precision(self) -> float | None:
        return self.right / (self.right + self.extra) if self.right + self.extra else None

    @property
    def recall(self) -> float | None:
        return self.right / (self.right + self.missed) if self.right + self.missed else None

    def figures(self) -> dict[str, float | None]:
        counts = {"right": self.right, "extra": self.extra, "missed": self.missed}
        return {**counts, "precision": self.precision, "recall": self.recall}


def as_labelled(card: str, truth: Collection[str]) -> str:
    """A found card in the terms of the truth, which may know only ranks."""
    ranks_only = bool(truth) and all(each.endswith(ANY_SUIT) for each in truth)
    return rank_only(card) if card not in truth and (ranks_only or rank_only(card) in truth) else card


@dataclass(frozen=True, slots=True)
class Outcome:
    """Of one photo."""

    right: tuple[str, ...]
    extra: tuple[str, ...]
    missed: tuple[str, ...]

    @classmethod
    def of(cls, found: Iterable[str], truth: frozenset[str]) -> Outcome:
        names = frozenset(as_labelled(card, truth) for card in found)
        parts = names & truth, names - truth, truth - names
        return cls(*(tuple(sorted(part, key=_ORDER.index)) for part in parts))

    @property
    def tally(self) -> Tally:
        return Tally(len(self.right), len(self.extra), len(self.missed))


def total(outcomes: Iterable[Outcome]) -> Tally:
    return sum((outcome.tally for outcome in outcomes), Tally())


def by_card(outcomes: Iterable[Outcome]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for each in outcomes:
        for card in (*each.right, *each.extra, *each.missed):
            tallies[card] += Tally(int(card in each.right), int(card in each.extra), int(card in each.missed))
    return {card: tallies[card] for card in _ORDER if card in tallies}

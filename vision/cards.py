"""Puts indices together into physical cards."""

import cmath
from collections import deque
from collections.abc import Iterable
from statistics import median

from vision.sightings import Index, Sighting

# From an index to the middle of its card, in index lengths: along the card, and (imaginary) across it.
_USUAL_OFFSET = complex(1.9, 1.5)
_MEASURES_KEPT = 40


def _offset(index: Index, point: complex) -> complex:
    """Where a point is as seen from an index: downwards, and to the right."""
    return ((point - index.middle) / index.down).conjugate()


def _turn(one: Index, other: Index) -> float:
    return abs(cmath.phase(one.down / other.down))


def _diagonal(one: Index, other: Index) -> bool:
    offset = _offset(one, other.middle)
    return _turn(one, other) > 2.4 and 0.7 < offset.real < 8 and 0.9 < abs(offset.imag) < 8


def _same_card(one: Index, other: Index) -> bool:
    """Loose, since perspective skews a card, and the two already have the same name."""
    offset, turn = _offset(one, other.middle), _turn(one, other)
    if turn > 2.2:
        return offset.real > 0 and abs(offset) < 12
    return turn < 0.8 and abs(offset) < 7 and abs(offset.real) < 0.3 + abs(offset.imag)


class Assembler:
    """Learns the deck's proportions from whole cards, so that one corner is enough to place a card."""

    def __init__(self) -> None:
        self._offsets: deque[complex] = deque(maxlen=_MEASURES_KEPT)
        self._lengths: deque[float] = deque(maxlen=_MEASURES_KEPT)
        self._offset = _USUAL_OFFSET
        self._with_two: set[str] = set()
        self._with_more: set[str] = set()

    def cards(self, indices: Iterable[Index]) -> tuple[Sighting, ...]:
        groups: list[list[Index]] = []
        for index in sorted(indices, key=lambda index: -index.confidence):
            homes = [g for g in groups if g[0].card == index.card and any(self._joins(i, index) for i in g)]
            if homes:
                homes[0].append(index)
            else:
                groups.append([index])
        diagonals = [next(((a, b) for a in g for b in g if _diagonal(a, b)), None) for g in groups]
        self._learn(groups, [pair for pair in diagonals if pair])
        return tuple(self._card(group, pair) for group, pair in zip(groups, diagonals, strict=True))

    def to_far_corner(self, index: Index) -> complex | None:
        """The step from an index to the one opposite, once a whole card has shown how far that is."""
        if not self._lengths:
            return None
        offset = self._offset if index.on_right else self._offset.conjugate()
        return 2 * offset * median(self._lengths) * index.down / abs(index.down)

    def _joins(self, one: Index, other: Index) -> bool:
        """Once the deck's proportions are known, a misread corner of the next card is too far off."""
        if not _same_card(one, other):
            return False
        if len(self._offsets) < _MEASURES_KEPT or _turn(one, other) < 0.8:
            return True
        # In pixels, since a deck's indices differ in length.
        offset, usual = _offset(one, other.middle) / 2 * abs(one.down), self._offset * median(self._lengths)
        return min(abs(offset - corner) for corner in (usual, usual.conjugate(), usual.real)) < 0.42 * abs(
            usual
        )

    def _learn(self, groups: list[list[Index]], diagonals: list[tuple[Index, Index]]) -> None:
        self._with_two.update(one.card for one, _ in diagonals)
        self._with_more.update(group[0].card for group in groups if len(group) > 2)
        for one, other in diagonals:
            offset = _offset(one, other.middle) / 2
            self._lengths.append(abs(one.down))
            self._offsets.append(complex(offset.real, abs(offset.imag)))
        if diagonals:
            self._offset = complex(
                median(o.real for o in self._offsets), median(o.imag for o in self._offsets)
            )

    def _card(self, group: list[Index], diagonal: tuple[Index, Index] | None) -> Sighting:
        best = group[0]
        if diagonal:
            one, other = diagonal
            centre, down = (one.middle + other.middle) / 2, (one.down - other.down) / 2
            reach = _offset(one, centre).real
        else:
            centre = sum(self._centre(index, group) for index in group) / len(group)
            down, reach = best.down, self._offset.real
        # Corners that agree are better evidence than either, though they share the light and the print.
        doubt = (1 - best.confidence) * (1 - group[1].confidence * 0.8 if len(group) > 1 else 1)
        four_corners = len(self._with_more) > len(self._with_two) / 2
        whole = diagonal is not None and len(group) >= (3 if four_corners else 2)
        return Sighting(best.card, 1 - doubt, tuple(group), centre, down * (2 * reach + 1.45), whole)

    def _centre(self, index: Index, group: list[Index]) -> complex:
        sideways = [_offset(index, other.middle).imag for other in group if _turn(index, other) < 0.8]
        on_right = min(sideways) < 0 if len(sideways) > 1 else index.on_right
        return index.middle + index.down * (self._offset if on_right else self._offset.conjugate())

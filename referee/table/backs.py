"""Finds piles that lie face down in the thumbnail: card-sized patches, all alike, and unlike the cloth."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from referee.table.smoothing import blur, largest_near, median_near
from vision.arrays import Floats, Mask
from vision.sightings import Observation

_CLOTH_EVERY_S: Final = 1.0
_USUAL: Final = 13  # patches. Many more are a pattern in the cloth.
_LEAST_ALIKE: Final = 6  # patches, before they are taken for backs
# In standard deviations of the bare cloth. Backs that stand out less cannot be told from its pattern.
_STANDS_OUT: Final = 4.5
_PATTERN: Final = 3.5  # and so far does the cloth itself stray
_GRAIN: Final = 0.6  # levels by which even a plain cloth varies
_NEAR: Final = (0, 0.15, -0.15, 0.15j, -0.15j)  # in card heights, as are all lengths here


class Backs:
    """Each cell gets four marks: how the colours there, and the roughness, differ from the cloth's."""

    def __init__(self, height: float) -> None:
        self._height = height
        self._cloth: Floats = np.zeros(0)
        self._cloth_at = self._worth = 0.0
        self._covered: Mask = np.zeros(0, bool)
        # What a back's marks are, once they are `_whiten`ed so that the cloth's vary by 1 in every direction.
        self._back: Floats | None = None
        self._whiten: Floats = np.eye(4, dtype=np.float32)

    @property
    def known(self) -> bool:
        return self._back is not None

    def look(self, seen: Observation, piles: Sequence[complex]) -> None:
        """`piles` are where some are known to have lain."""
        assert seen.colours is not None
        self._scale = seen.colours.shape[1] / seen.size[0]
        rows, columns = seen.colours.shape[:2]
        y, x = (
            np.arange(few) * many // few for few, many in zip((rows, columns), seen.cover.shape, strict=True)
        )
        taken = seen.cover[y][:, x] > 0
        self._entered = taken & ~self._covered if self._covered.shape == taken.shape else taken
        self._covered = taken.copy()
        self._white = np.zeros_like(taken) if seen.paper is None else seen.paper[y][:, x] > 0
        self._blot(taken, [card.centre for card in seen.cards])
        self._still = ~largest_near(seen.colours[..., 3] == 0, self._reach(0.25))
        self._clear = self._still & ~taken
        looks = np.moveaxis(seen.colours, 2, 0).astype(np.float32, order="C")
        grey = looks[:3].sum(0) / 3
        looks[3] = np.abs(grey - blur(grey, 0.9))
        if self._cloth.shape != looks.shape or seen.t - self._cloth_at > _CLOTH_EVERY_S:
            self._blot(taken, piles)
            self._cloth, self._cloth_at = self._cloth_under(looks, ~taken), seen.t
        marks = blur(looks - self._cloth, 0.17 * self._height * self._scale)
        light = np.sort(marks[:, ::4, ::4].reshape(4, -1))
        self._marks = np.moveaxis(marks - light[:, light.shape[1] // 2, None, None], 0, 2)

    def learn(self) -> None:
        """What a back looks like, if enough of them are in sight."""
        if self._clear.mean() < 0.3:
            return
        marks = self._marks[self._clear]
        # A cloth's pattern is often only one of light and dark, so the greyest part of it is tried too.
        hues = marks[:, :3].std(1)
        for cloth in (marks, marks[hues <= np.quantile(hues, 0.4)]):
            self._try(_whitening(marks, cloth))

    def _try(self, whiten: Floats) -> None:
        white = self._marks @ whiten.T
        patches = white[self._peaks(np.linalg.norm(white, axis=2), _STANDS_OUT * 0.6)]
        sizes = np.linalg.norm(patches, axis=1)
        alike = np.linalg.norm(patches[:, None] - patches, axis=2) < 0.45 * sizes[:, None]
        counts = alike.sum(1)
        worth = np.sqrt(sizes) * np.minimum(counts, _USUAL**2 / counts) ** 2 * (counts >= _LEAST_ALIKE)
        if worth.any() and worth.max() > self._worth:
            back = np.median(patches[alike[worth.argmax()]], 0)
            if np.linalg.norm(back) > _STANDS_OUT:
                self._back, self._whiten, self._worth = back, whiten, float(worth.max())

    def piles(self) -> list[complex]:
        """Where backs lie still, with no arm on them."""
        if self._back is None:
            return []
        likeness = self._marks @ self._towards()
        rows, columns = cells = self._peaks(likeness, 0.55)
        astray = self._in_backs(self._marks[cells] @ self._whiten.T - likeness[cells][:, None] * self._back)
        points: list[complex] = (
            (columns + 0.5 + 1j * (rows + 0.5))[astray < self._or_grain(0.5)] / self._scale
        ).tolist()
        return points

    def cards(self) -> tuple[Floats, Mask]:
        """The middle of each cell, and whether it looks like a back or a face, lying or not."""
        assert self._back is not None
        likeness, rows, columns = self._marks @ self._towards(), *np.indices(self._clear.shape)
        backs = likeness > 0.6
        astray = self._in_backs(self._marks[backs] @ self._whiten.T - likeness[backs][:, None] * self._back)
        backs[backs] = astray < self._or_grain(0.6)
        return (columns + 0.5 + 1j * (rows + 0.5)) / self._scale, backs | self._white

    def is_stirred(self, point: complex) -> bool:
        """Whether something moves there. A hand that comes to rest stops being cover, but that is no move."""
        return not self._near(self._still, point, 0).all() or bool(
            self._near(self._entered, point, 0.5).any()
        )

    def is_held(self, point: complex) -> bool:
        return bool(self._near(self._covered, point, 0.5).mean() > 0.3)

    def is_bare(self, point: complex) -> bool:
        """Whether a spot is in sight, and looks much more like the cloth than like a back."""
        rows, columns = self._clear.shape
        cells = [self._cell(point + off * self._height)[::-1] for off in _NEAR]
        if not all(0 <= y < rows and 0 <= x < columns and self._clear[y, x] for y, x in cells):
            return False
        marks = np.array([self._marks[cell] for cell in cells])
        unlike = self._in_backs(marks @ self._whiten.T).max() < self._or_grain(0.7)
        return bool(unlike and (marks @ self._towards()).max() < 0.45)

    def _towards(self) -> Floats:
        """Marks times this are 0 for the cloth and 1 for a back."""
        assert self._back is not None
        towards: Floats = self._whiten.T @ self._back / (self._back @ self._back)
        return towards

    def _or_grain(self, share: float) -> float:
        """A share of a back's marks, or what the cloth's own pattern comes to if that is more."""
        assert self._back is not None
        return max(share, _PATTERN / float(np.linalg.norm(self._back)))

    def _near(self, grid: Mask, point: complex, length: float) -> Mask:
        (x, y), reach = self._cell(point), self._reach(length)
        rows, columns = grid.shape
        y, x = min(max(y, 0), rows - 1), min(max(x, 0), columns - 1)
        return grid[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]

    def _cloth_under(self, looks: Floats, bare: Mask) -> Floats:
        """The light is uneven, so it is the median near by. Where cards and arms crowd, they do not count."""
        if not bare.any():
            return looks
        before = self._cloth if self._cloth.shape == looks.shape else np.zeros_like(looks)
        relit = before + np.median((looks - before)[:, bare], 1)[:, None, None]
        return median_near(np.where(bare, looks, relit), self._reach(1.75))

    def _in_backs(self, marks: Floats) -> Floats:
        """The size of whitened marks, as a share of a back's."""
        assert self._back is not None
        sizes: Floats = np.sqrt((marks * marks).sum(1) / (self._back @ self._back))
        return sizes

    def _peaks(self, values: Floats, least: float) -> tuple[Floats, ...]:
        return np.nonzero(
            (values >= largest_near(values, self._reach(0.45))) & (values > least) & self._clear
        )

    def _blot(self, grid: Mask, cards: Sequence[complex]) -> None:
        reach = self._reach(0.55)
        for x, y in map(self._cell, cards):
            grid[max(y - reach, 0) : max(y + reach + 1, 0), max(x - reach, 0) : max(x + reach + 1, 0)] = True

    def _cell(self, point: complex) -> tuple[int, int]:
        return int(point.real * self._scale // 1), int(point.imag * self._scale // 1)

    def _reach(self, length: float) -> int:
        return int(length * self._height * self._scale)


def _whitening(marks: Floats, cloth: Floats) -> Floats:
    """What makes the cloth's marks vary by 1 in every direction, from a first guess at which they are."""
    for step in range(5):
        spread, axes = np.linalg.eigh(cloth.T @ cloth / len(cloth) + np.eye(4) * _GRAIN**2)
        whiten: Floats = (axes / np.sqrt(spread)).T.astype(np.float32)
        odd = np.linalg.norm(marks @ whiten.T, axis=1)
        # The piles may fill half of a close picture, so the plainest part is trusted first.
        plain, most = np.quantile(odd, (0.25, 0.65))
        cloth = marks[odd <= (plain if step < 2 else min(most, 3))]
    return whiten

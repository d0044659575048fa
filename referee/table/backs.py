"""Finds piles that lie face down in the thumbnail: card-sized patches, all alike, and unlike the cloth."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from referee.table.smoothing import blur, largest_near, median_near
from vision.arrays import Floats, Mask
from vision.sightings import Observation

_CLOTH_EVERY_S: Final = 1.0
_LEAST_ALIKE: Final = 6  # patches, before they are taken for backs
# In standard deviations of the bare cloth. Backs that stand out less cannot be told from its pattern.
_STANDS_OUT: Final = 6.5
_GRAIN: Final = 1.5  # levels by which even a plain cloth varies
_NEAR: Final = (0, 0.15, -0.15, 0.15j, -0.15j)  # in card heights, as are all lengths here


class Backs:
    """Each cell gets four marks: how the colours there, and the roughness, differ from the cloth's."""

    def __init__(self, height: float) -> None:
        self._height = height
        self._cloth: Floats = np.zeros(0)
        self._cloth_at = 0.0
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
        marks = cloth = self._marks[self._clear]
        for step in range(5):
            spread, axes = np.linalg.eigh(cloth.T @ cloth / len(cloth) + np.eye(4) * _GRAIN**2)
            whiten = (axes / np.sqrt(spread)).T.astype(np.float32)
            odd = np.linalg.norm(marks @ whiten.T, axis=1)
            # The piles may fill half of a close picture, so the plainest part is trusted first.
            plain, most = np.quantile(odd, (0.25, 0.65))
            cloth = marks[odd <= (plain if step < 2 else min(most, 3))]
        white = self._marks @ whiten.T
        patches = white[self._peaks(np.linalg.norm(white, axis=2), _STANDS_OUT * 0.6)]
        sizes = np.linalg.norm(patches, axis=1)
        alike = np.linalg.norm(patches[:, None] - patches, axis=2) < 0.45 * sizes[:, None]
        worth = sizes * np.minimum(alike.sum(1), 2 * _LEAST_ALIKE) * (alike.sum(1) >= _LEAST_ALIKE)
        if worth.any():
            back = np.median(patches[alike[worth.argmax()]], 0)
            if np.linalg.norm(back) > _STANDS_OUT:
                self._back, self._whiten = back, whiten

    def piles(self) -> list[complex]:
        """Where backs lie still, with no arm on them."""
        if self._back is None:
            return []
        likeness = self._marks @ (self._whiten.T @ self._back / (self._back @ self._back))
        rows, columns = cells = self._peaks(likeness, 0.55)
        astray = self._in_backs(self._marks[cells] @ self._whiten.T - likeness[cells][:, None] * self._back)
        points: list[complex] = ((columns + 0.5 + 1j * (rows + 0.5))[astray < 0.5] / self._scale).tolist()
        return points

    def is_still(self, point: complex) -> bool:
        x, y = self._cell(point)
        return bool(self._still[max(y, 0) : y + 1, max(x, 0) : x + 1].all())

    def is_bare(self, point: complex) -> bool:
        """Whether a spot is in sight, and looks much more like the cloth than like a back."""
        rows, columns = self._clear.shape
        cells = [self._cell(point + off * self._height)[::-1] for off in _NEAR]
        if not all(0 <= y < rows and 0 <= x < columns and self._clear[y, x] for y, x in cells):
            return False
        return bool(
            self._in_backs(np.array([self._marks[cell] for cell in cells]) @ self._whiten.T).max() < 0.45
        )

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

"""Finds piles that lie face down in the thumbnail: card-sized patches, all alike, and unlike the cloth."""

from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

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
        self._cloth: Mask | None = None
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
        taken = cv2.resize(seen.cover, seen.colours.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        self._blot(taken, [card.centre for card in seen.cards])
        self._still = cv2.erode(seen.colours[..., 3], self._square(0.5)) > 0
        self._clear = self._still & (taken == 0)
        looks, grey = seen.colours.copy(), cv2.cvtColor(seen.colours, cv2.COLOR_BGRA2GRAY)
        looks[..., 3] = cv2.absdiff(grey, cv2.blur(grey, (3, 3)))
        if (
            self._cloth is None
            or self._cloth.shape != looks.shape
            or seen.t - self._cloth_at > _CLOTH_EVERY_S
        ):
            self._blot(taken, piles)
            self._cloth, self._cloth_at = self._cloth_under(looks, taken == 0), seen.t
        marks = cv2.subtract(looks, self._cloth, dtype=cv2.CV_32F)
        marks = cv2.GaussianBlur(marks, (0, 0), 0.17 * self._height * self._scale)
        light = np.sort(marks[::4, ::4].reshape(-1, 4), 0)
        self._marks = cv2.subtract(marks, light[len(light) // 2].astype(float))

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
        white = cv2.transform(self._marks, whiten)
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

    def _cloth_under(self, looks: Mask, bare: Mask) -> Mask:
        """The light is uneven, so it is the median near by. Where cards and arms crowd, they do not count."""
        if not bare.any():
            return looks
        before = looks * 0 if self._cloth is None or self._cloth.shape != looks.shape else self._cloth
        relit = cv2.add(before, tuple(np.median(looks[bare].astype(np.int16) - before[bare], 0).tolist()))
        cv2.copyTo(looks, bare.view(np.uint8), relit)
        return cv2.medianBlur(relit, min(255, len(self._square(3.5))))

    def _in_backs(self, marks: Floats) -> Floats:
        """The size of whitened marks, as a share of a back's."""
        assert self._back is not None
        sizes: Floats = np.sqrt((marks * marks).sum(1) / (self._back @ self._back))
        return sizes

    def _peaks(self, values: Floats, least: float) -> tuple[Floats, ...]:
        return np.nonzero((values >= cv2.dilate(values, self._square(0.9))) & (values > least) & self._clear)

    def _blot(self, grid: Mask, cards: Sequence[complex]) -> None:
        for centre in cards:
            cv2.circle(grid, self._cell(centre), round(0.55 * self._height * self._scale), 1, cv2.FILLED)

    def _cell(self, point: complex) -> tuple[int, int]:
        return int(point.real * self._scale // 1), int(point.imag * self._scale // 1)

    def _square(self, side: float) -> Mask:
        return np.ones((int(side * self._height * self._scale) | 1,) * 2, np.uint8)

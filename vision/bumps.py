"""Notices that the camera was knocked, and by how much."""

from typing import Final

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.motion import Motion

_LANDMARKS: Final = 80
_RENEW_S: Final = 1.0


class Bumps:
    """Keeps landmarks all over the picture. Arms move a few of them; a knock moves most, and all alike."""

    def __init__(self) -> None:
        self._view: Picture | None = None
        self._points: Floats = np.zeros((0, 2), np.float32)
        self._cells = np.zeros(0, np.intp)  # those that the landmarks are in
        self._taken_at = self._steady_at = 0.0

    def update(self, motion: Motion, t: float) -> Floats | None:
        """The 2 x 3 matrix, in pixels, by which the picture has just moved."""
        bump = None
        stirred = np.count_nonzero(motion.changed_at.take(self._cells) > self._steady_at)
        if self._view is not None and len(self._points) >= 8 and stirred > 0.4 * len(self._points):
            bump = self._measure(self._view, motion, t)
        if self._view is None or bump is not None or t - self._taken_at > _RENEW_S:
            self._view, self._taken_at, self._steady_at = _view(motion), t, t
            corners = cv2.goodFeaturesToTrack(self._view, _LANDMARKS, 0.005, max(self._view.shape) / 20)
            self._points = self._points[:0] if corners is None else corners.reshape(-1, 2)
            x, y = (self._points.astype(np.intp) // 2).T
            self._cells = y * motion.grid[0] + x
        return bump

    def _measure(self, before: Picture, motion: Motion, t: float) -> Floats | None:
        now, guess = _view(motion), self._points.copy()
        moved, found, _ = cv2.calcOpticalFlowPyrLK(before, now, self._points, guess, winSize=(11, 11))
        here, there = self._points[found.ravel() == 1], moved.reshape(-1, 2)[found.ravel() == 1]
        if len(here) < 8:
            return None
        if np.median(np.linalg.norm(there - here, axis=1)) < 0.4:
            self._steady_at = t  # whatever stirred them until now was no knock
            return None
        bump, agree = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=0.8)
        if bump is None or agree.sum() < max(8, 0.45 * len(self._points)):
            return None
        if np.abs(here @ bump[:, :2].T + bump[:, 2] - here).max() < 0.5:
            return None  # the landmarks that agree are those that stayed
        # On a plain table most landmarks may be on one arm. A knock explains the whole picture better.
        followed = cv2.warpAffine(
            before, bump, before.shape[::-1], now.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
        if np.count_nonzero(cv2.absdiff(followed, now) > 8) > 0.85 * np.count_nonzero(
            cv2.absdiff(before, now) > 8
        ):
            return None
        return np.column_stack([bump[:, :2], bump[:, 2] * motion.cell / 2])


def _view(motion: Motion) -> Picture:
    """Grey, with two pixels to a cell."""
    return cv2.resize(motion.fine, (motion.grid[0] * 2, motion.grid[1] * 2))

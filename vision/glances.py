"""All that can be told of a frame without looking for cards. It needs nothing from the detector."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Mask
from vision.bumps import Bumps
from vision.cover import Cover
from vision.frames import Frame
from vision.motion import Motion


@dataclass(frozen=True, slots=True)
class Glance:
    frame: Frame
    motion: Motion
    cover: Mask
    held: Mask
    bump: Floats | None


class Glances:
    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None

    def take(self, frame: Frame) -> Glance:
        if frame.size != self._size:
            self._size, self._motion, self._bumps = frame.size, Motion(frame), Bumps()
            self._cover = Cover(self._motion)
        motion = self._motion = self._motion.after(frame)
        bump = self._bumps.update(motion, frame.t)
        if bump is not None:
            self._cover.follow(np.column_stack([bump[:, :2], bump[:, 2] / motion.cell]), motion)
        cover = self._cover.update(motion, frame.t)
        return Glance(frame, motion, cover, self._cover.held, bump)

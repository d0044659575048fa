"""A phone as the camera: its page sends JPEGs, each with the time when it was taken."""

import io
import math
import secrets
import threading
from collections import deque
from typing import Final

import cv2
import numpy as np
from PIL import Image

from cardref.capture.sources import Frames, Source
from vision.errors import VisionError
from vision.frames import Frame

_SIDES: Final = range(16, 4097)


class Phone(Source):
    """One visit of the phone's page."""

    kind = "phone"
    name = "phone"
    noisy = True

    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self._frames: deque[Frame] = deque(maxlen=4)
        self._arrived = threading.Condition()
        self._newest = -math.inf

    def receive(self, jpeg: bytes, t: float) -> None:
        """A picture that another has overtaken is dropped."""
        frame = _decoded(jpeg, t)
        with self._arrived:
            if t > self._newest:
                self._newest = t
                self._frames.append(frame)
                self._arrived.notify()

    def frames(self, stopped: threading.Event) -> Frames:
        while not stopped.is_set():
            with self._arrived:
                if not self._arrived.wait_for(lambda: self._frames, timeout=0.2):
                    continue
                frame = self._frames.popleft()
            yield frame


def _decoded(jpeg: bytes, t: float) -> Frame:
    refusal = VisionError(f"A picture must be a JPEG of {_SIDES[0]} to {_SIDES[-1]} px a side.")
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if image.width not in _SIDES or image.height not in _SIDES:
                raise refusal
            picture = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except OSError, Image.DecompressionBombError:
        raise refusal from None
    return Frame.of(t, cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))

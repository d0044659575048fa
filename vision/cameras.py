"""Frames from a USB or built-in camera."""

import time
from collections.abc import Iterator

import cv2

from vision.errors import VisionError
from vision.frames import Frame


class Camera:
    def __init__(self, number: int) -> None:
        self.name = f"camera {number}"
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        self._capture = cv2.VideoCapture(number)
        if not self._capture.isOpened():
            raise VisionError(
                f"Cannot open {self.name}. Check that it is plugged in and that no other program is using "
                "it, or try `cardref demo`."
            )
        # Uncompressed, most USB cameras manage only a few frames a second at this size.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)

    def __iter__(self) -> Iterator[Frame]:
        """Cameras give no timestamps that can be trusted, so a frame's time is when it arrived."""
        start = time.monotonic()
        try:
            while True:
                arrived, picture = self._capture.read()
                if not arrived:
                    raise VisionError(f"No picture from {self.name}. Check its cable.")
                yield Frame.of(time.monotonic() - start, picture)
        finally:
            self._capture.release()

"""Frames from a USB or built-in camera."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import cv2
from cv2_enumerate_cameras import enumerate_cameras, supported_backends

from vision.errors import VisionError
from vision.frames import Frame

# V4L2, AVFoundation, or on Windows DirectShow: Media Foundation can take ten seconds to open a camera.
_BACKEND: Final[int] = supported_backends[-1]


@dataclass(frozen=True, slots=True)
class Device:
    number: int  # OpenCV's, which changes as cameras come and go
    model: str
    path: str
    name: str  # the model, numbered if there are several


def devices() -> list[Device]:
    """The cameras that are plugged in now. None is switched on to find out."""
    found, models = [], Counter[str]()
    for info in sorted(enumerate_cameras(_BACKEND), key=lambda info: info.index):
        model = info.name or f"camera {info.index}"
        models[model] += 1
        name = model if models[model] == 1 else f"{model} ({models[model]})"
        found.append(Device(info.index, model, info.path or "", name))
    return found


class Camera:
    """Opens at once. It can be played once."""

    def __init__(self, device: Device) -> None:
        self.name = device.name
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        self._capture = cv2.VideoCapture(device.number, _BACKEND)
        if not self._capture.isOpened():
            raise VisionError(
                f"Cannot open {self.name}. Check that no other program is using it, and that this one is "
                "allowed to."
            )
        # Uncompressed, most USB cameras manage only a few frames a second at this size. V4L2 wants to
        # be told before the size, and DirectShow forgets unless it is told after.
        compressed = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
        size = (cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)
        for setting, value in (compressed, *size, compressed):
            self._capture.set(setting, value)

    def __iter__(self) -> Iterator[Frame]:
        """Cameras give no timestamps that can be trusted, so a frame's time is when it arrived."""
        start = time.perf_counter()
        try:
            while True:
                arrived, picture = self._capture.read()
                if not arrived:
                    raise VisionError(f"No picture from {self.name}. Check its cable.")
                yield Frame.of(time.perf_counter() - start, picture)
        finally:
            self._capture.release()

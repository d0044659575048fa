"""Which detector is in use, and whether a new one can be trained."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from cardref.errors import InputError

if TYPE_CHECKING:
    from vision.detector import Detector


@dataclass(slots=True)
class Detectors:
    data: Path
    model: Path | None = None  # one that was asked for by name
    letters: str | None = None

    @property
    def own(self) -> Path:
        """Where a detector that is to replace the shipped one is kept."""
        return self.data / "model"

    @property
    def in_use(self) -> Path:
        from vision.networks import SHIPPED

        return self.model or (self.own if self.own.is_dir() else SHIPPED)

    def open(self) -> Detector:
        """A new one each time, since a detector is for one thread."""
        import cv2

        from vision.detector import Detector
        from vision.lettering import LETTERINGS

        if self.letters is not None and self.letters.lower() not in LETTERINGS:
            raise InputError(f"--letters must be one of {', '.join(LETTERINGS)}; not {self.letters}.")
        # Its pictures are too small to share between threads, and idle ones spin.
        cv2.setNumThreads(1)
        return Detector(self.in_use, self.letters and self.letters.lower())


def can_train() -> bool:
    return all(find_spec(name) for name in ("torch", "ultralytics", "onnx"))


def need_torch() -> None:
    if not can_train():
        raise InputError(
            'Training needs more packages: run `pip install ".[train]"` in the project\'s folder.'
        )

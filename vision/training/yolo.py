"""The parts of ultralytics that are used, imported without its change to Pillow."""

from PIL import Image

# Its own Image.open tries to install a HEIC plugin for any file that is no photo, and fails obscurely.
_open = Image.open
from ultralytics.nn.modules import Conv  # noqa: E402
from ultralytics.nn.tasks import PoseModel  # noqa: E402
from ultralytics.utils.loss import v8PoseLoss  # noqa: E402

Image.open = _open

__all__ = ["Conv", "PoseModel", "v8PoseLoss"]

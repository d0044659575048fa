"""Opens photos."""

import warnings
from pathlib import Path
from typing import Final

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from vision.arrays import Picture
from vision.errors import VisionError

_MOST_PIXELS: Final = 120_000_000
_SUFFIXES: Final = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff")
# Not all that Pillow knows: it would hand PostScript to Ghostscript, and take MPEG video for a picture.
_FORMATS: Final = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF", "PPM", "JPEG2000")
register_heif_opener()


def load_photo(path: Path) -> Picture | None:
    """The photo in BGR, the way up that its EXIF says. None if the file is no photo: it may be a video."""
    too_large = VisionError(f"{path} has over {_MOST_PIXELS // 1_000_000} megapixels, which is the limit.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return cv2.cvtColor(np.asarray(_opaque(image)), cv2.COLOR_RGB2BGR)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # as its decoders raise
        cause = str(getattr(error, "strerror", None) or error).strip()
        raise VisionError(f"Cannot read {path}: {cause}.") from None


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, as scanners make it, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:  # on white, since a drawn card's paper may be the transparent part
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def photos_in(folder: Path) -> list[Path]:
    """The photos in a folder and those within it, without the hidden files that Macs leave."""
    found = sorted(p for p in folder.rglob("[!.]*") if p.suffix.lower() in _SUFFIXES and p.is_file())
    if not found:
        raise VisionError(f"There are no photos in {folder}.")
    return found

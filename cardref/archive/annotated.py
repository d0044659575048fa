"""A match's video, with the cards marked and each verdict written under the picture."""

from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from textwrap import wrap
from typing import Final

import av
import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from cardref.archive.archive import Archive
from cardref.archive.h264 import Encoder
from cardref.archive.sightings import with_sightings
from cardref.archive.store import ArchiveError
from cardref.marks import mark
from cardref.terminal import printable
from vision.arrays import Picture
from vision.frames import Frame
from vision.sightings import Observation

_COLUMNS: Final = 76
_LABELS: Final = {"foul": "FOUL  ", "too-late": "TOO LATE  ", "unsure": "UNSURE  "}
_COLOURS: Final = {"foul": (30, 30, 170), "too-late": (0, 90, 140), "unsure": (0, 90, 140)}  # BGR


def write_annotated(
    archive: Archive,
    match_id: str,
    path: Path,
    revision: int | None = None,
    progress: Callable[[float, float], object] = lambda seconds, duration: None,
) -> None:
    """As one MP4, from all the parts. The file must not exist, and is removed if the work is cut short."""
    footage, lines = archive.footage(match_id), archive.revision(match_id, revision).lines
    if not (parts := footage.parts()):
        raise ArchiveError(f"No video of match {match_id} is kept.")
    lines, encoder, size = sorted(lines, key=lambda line: line.t), None, None
    log = archive.log(match_id) if archive.summary(match_id).has_log else ()
    try:
        with ThreadPoolExecutor(1, "encoder") as thread:
            encoding: Future[object] = thread.submit(object)
            for frame, seen in with_sightings(footage.frames(), log):
                size = size or frame.size
                called = lines[: bisect_right(lines, frame.t, key=lambda line: line.t)]
                caption = _caption(size[0], *((called[-1].verdict, called[-1].text) if called else ("", "")))
                picture = Frame.of(frame.t, np.vstack([_marked(frame, seen, size), caption]))
                encoder = encoder or Encoder(picture.size, round(frame.t * 1000), path)
                encoding.result()  # the frame before was encoded while this one was drawn
                encoding = thread.submit(encoder.encode, round(frame.t * 1000), picture)
                progress(frame.t, parts[-1].end)
            encoding.result()
        if encoder:
            encoder.close()
    except BaseException as error:
        if encoder:
            encoder.abandon()
            path.unlink()
        if isinstance(error, OSError | av.FFmpegError):
            raise ArchiveError(f"Cannot write {path}: {error.strerror}.") from None
        raise


def _marked(frame: Frame, seen: Observation | None, size: tuple[int, int]) -> Picture:
    zoom = min(size[0] / frame.size[0], size[1] / frame.size[1])
    width, height = (max(2, round(side * zoom) & ~1) for side in frame.size)
    picture = frame.resized(width, height)
    if seen:
        picture = cv2.flip(picture, 1) if seen.mirrored else picture
        mark(picture, [card for card in seen.cards if card.whole], width / seen.size[0], seen.mirrored)
    if (width, height) == size:
        return picture
    return cv2.copyMakeBorder(picture, 0, size[1] - height, 0, size[0] - width, cv2.BORDER_CONSTANT)


@lru_cache(1)
def _caption(width: int, verdict: str, text: str) -> Picture:
    em = max(6, round(width / _COLUMNS / 0.64))
    font = ImageFont.truetype(str(files("cardref_datasets") / "fonts" / "DejaVuSansMono.ttf"), em)
    strip = Image.new("RGB", (width, 4 * em), _COLOURS.get(verdict, (30, 30, 30)))
    rows = wrap(_LABELS.get(verdict, "") + printable(text), _COLUMNS, max_lines=3)
    ImageDraw.Draw(strip).text((em / 2, em / 4), "\n".join(rows), "white", font, spacing=em / 4)
    return np.asarray(strip)

"""Brings FFmpeg's frames to the one form that a Frame has: upright, 8-bit, studio-range SDR."""

from functools import cache
from typing import Final

import av
import cv2
import numpy as np
from av.sidedata.sidedata import Type
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from vision.arrays import Floats, Picture
from vision.frames import Frame

_PQ: Final = 16
_HLG: Final = 18
_TURNS: Final = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
_PAPER_NITS: Final = 203  # where HDR puts white paper
_GAMUT_2020_TO_709: Final = np.array(
    [(1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)]
)


class Converter:
    """For the frames of one video. A plain yuv420p frame is not even copied."""

    def __init__(self, pixel_aspect: float = 1) -> None:
        self._pixel_aspect = pixel_aspect
        self._reformatter = VideoReformatter()
        self._flipped: bool | None = None

    def frame(self, t: float, decoded: av.VideoFrame) -> Frame:
        full_range = decoded.color_range == ColorRange.JPEG
        planar = self._reformatter.reformat(
            decoded,
            max(2, round(decoded.width * self._pixel_aspect) & ~1),
            max(2, decoded.height & ~1),
            "yuv420p",
            dst_colorspace=Colorspace.ITU601 if decoded.format.is_rgb or decoded.format.has_palette else None,
            src_color_range=ColorRange.JPEG if full_range else ColorRange.MPEG,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )
        planes: list[Picture] = [
            np.asarray(p, np.uint8).reshape(-1, p.line_size)[: p.height, : p.width] for p in planar.planes
        ]
        if decoded.color_trc in (_PQ, _HLG):
            planes = _tone_mapped(planes, decoded.color_trc)
        if self._flipped is None:
            self._flipped = _is_flipped(decoded)
        if self._flipped:
            planes = [cv2.flip(plane, 0) for plane in planes]
        if turns := round(decoded.rotation / 90) % 4:
            planes = [cv2.rotate(plane, _TURNS[turns]) for plane in planes]
        return Frame(t, planes[0], (planes[1], planes[2]))


def _is_flipped(decoded: av.VideoFrame) -> bool:
    """Whether it is to be shown in a mirror. `rotation` takes that for a turn, and leaves it upside down."""
    if (matrix := decoded.side_data.get(Type.DISPLAYMATRIX)) is None:
        return False
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
    return bool(a * d < b * c)


def _tone_mapped(planes: list[Picture], transfer: int) -> list[Picture]:
    """Taken as it is, HDR is so pale that red ink is brown. Colour is mapped at the chroma's own size."""
    luma, u, v = planes
    luma_curve, curve, to_rgb, to_yuv = _tone_map(transfer)
    rgb = cv2.transform(cv2.merge([cv2.resize(luma, u.shape[::-1]), u, v]), to_rgb)
    return [cv2.LUT(luma, luma_curve), *cv2.split(cv2.transform(cv2.LUT(rgb, curve), to_yuv))[1:]]


@cache
def _tone_map(transfer: int) -> tuple[Picture, Picture, Floats, Floats]:
    levels = np.arange(256)
    luma_curve = 16 + 219 * _to_sdr(((levels - 16) / 219).clip(0, 1), transfer)
    curve = 255 * _to_sdr(levels / 255, transfer)
    offset = np.array([16, 128, 128])
    to_rgb = np.linalg.inv(_rgb_to_yuv(0.2627, 0.0593))
    # The gamut is widened after the gamma, not before: close enough, and it all stays in 8 bits.
    to_yuv = _rgb_to_yuv(0.299, 0.114) @ _GAMUT_2020_TO_709
    return (
        luma_curve.round().astype(np.uint8),
        curve.round().astype(np.uint8),
        np.column_stack([to_rgb, -to_rgb @ offset]),
        np.column_stack([to_yuv, offset]),
    )


def _rgb_to_yuv(red: float, blue: float) -> Floats:
    luma = np.array([red, 1 - red - blue, blue])
    u, v = (np.eye(3)[2] - luma) / (2 - 2 * blue), (np.eye(3)[0] - luma) / (2 - 2 * red)
    return np.array([luma * 219 / 255, u * 224 / 255, v * 224 / 255])


def _to_sdr(signal: Floats, transfer: int) -> Floats:
    """BT.2100's curves to light, a shoulder for what is brighter than paper, and a display's gamma."""
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * ((root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    light = nits / _PAPER_NITS
    light = np.where(light < 0.6, light, 1 - 0.16 / (light - 0.2).clip(0.4))
    sdr: Floats = light ** (1 / 2.4)
    return sdr

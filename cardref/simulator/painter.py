"""Paints the stage. The table and the cards at rest on it are kept from frame to frame."""

from collections.abc import Sequence
from itertools import takewhile

import cv2
import numpy as np

from cardref.simulator.camera import Camera, View, project, to_pixels
from cardref.simulator.motion import Pose, Track
from cardref.simulator.props import Table
from cardref.simulator.stage import Figure, Stage
from vision.arrays import Floats, Mask, Picture

Region = tuple[slice, slice]
_EDGE_SHADOW = 0.4
_CAST_SHADOW = 0.33
# Whatever is blurred can be drawn coarsely, at a fraction of the cost.
_SHADOW_STEP, _SMEAR_STEP = 8, 2


class Painter:
    def __init__(self, stage: Stage, table: Table, camera: Camera, shutter: float, sun: complex) -> None:
        """`sun` is how far a lifted thing's shadow falls from it."""
        self._stage, self._table, self._camera = stage, table, camera
        self._shutter, self._sun = shutter, sun
        self._view: View | None = None
        self._sheets: dict[int, tuple[Picture, Mask]] = {}  # blank between uses, by step
        self._homography = camera.home.homography
        self._lying: list[Figure] = []
        self._card_reach = 1.05 * camera.home.card_px  # from its middle, with perspective and shadow
        width, height = camera.home.size
        self._bare, self._still, self._scene = (np.zeros((height, width, 3), np.uint8) for _ in range(3))

    def paint(self, t: float) -> Picture:
        """The scene under even light. The next call paints over it."""
        stage, view = self._stage, self._camera.view(t)
        layers = stage.layers(t)
        at_rest = list(takewhile(lambda piece: not piece.track.moving(t), layers[None]))
        self._keep_still(view, [stage.card(piece, t) for piece in at_rest])
        np.copyto(self._scene, self._still)
        layers[None] = layers[None][len(at_rest) :]
        for hand, pieces in layers.items():
            figures = [(stage.card(piece, t), piece.track) for piece in pieces]
            figures = [pair for pair in figures if self._reaches(pair[0].pose.at, 0, complex(*view.size))]
            if hand is not None:
                figures += [(part, hand.track) for part in stage.arm(hand, t, self._homography, view.size)]
                self._cast_shadow([figure for figure, _ in figures])
            for figure, track in figures:
                self._lay(figure, self._smear(track, t))
        shake = view.shift - self._camera.view(t - self._shutter).shift
        return cv2.blur(self._scene, _kernel(shake)) if shake else self._scene

    def _keep_still(self, view: View, lying: list[Figure]) -> None:
        moved = view != self._view
        if moved:
            self._view, self._homography, self._bare = view, view.homography, self._table.picture(view)
            for sprite, spot, angle in self._table.clutter:
                self._draw(self._bare, Figure.flat(sprite, Pose(spot, angle, lift=3)))
            np.copyto(self._still, self._bare)
            self._lying = []
        staying = set(lying)
        before = [figure for figure in self._lying if figure in staying]
        kept = [
            old for old, _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, lying, strict=False))
        ]
        if gone := set(self._lying) - set(kept):
            self._repaint([figure.pose.at for figure in gone], kept)
        for figure in lying[len(kept) :]:
            self._draw(self._still, figure)
        self._lying = lying

    def _repaint(self, places: Sequence[complex], lying: Sequence[Figure]) -> None:
        """Paint the table afresh where cards have left it. The scene serves as a scratch sheet."""
        pixels = to_pixels(self._homography, np.array(places))
        corners = np.array([(pixels.real.min(), pixels.imag.min()), (pixels.real.max(), pixels.imag.max())])
        low, high = corners[0] - self._card_reach, corners[1] + self._card_reach
        left, top, right, bottom = np.maximum([*low, *high], 0).astype(int).tolist()
        region = slice(top, bottom), slice(left, right)
        self._scene[region] = self._bare[region]
        for figure in lying:
            if self._reaches(figure.pose.at, complex(*low), complex(*high)):
                self._draw(self._scene, figure)
        self._still[region] = self._scene[region]

    def _reaches(self, at: complex, low: complex, high: complex) -> bool:
        """Whether a card with its middle here can touch a box in the picture."""
        pixel, reach = to_pixels(self._homography, at), self._card_reach
        return bool(
            low.real - reach < pixel.real < high.real + reach
            and low.imag - reach < pixel.imag < high.imag + reach
        )

    def _draw(self, canvas: Picture, figure: Figure) -> None:
        figure.sprite.draw(canvas, *figure.placed(self._homography), shadow=_EDGE_SHADOW)

    def _smear(self, track: Track, t: float) -> complex:
        """How many pixels a thing travels while the shutter is open."""
        if not track.moving(t):
            return 0
        travel = track.pose(t).at - track.pose(t - self._shutter).at
        return complex(*project(self._homography, 0)[1] @ (travel.real, travel.imag))

    def _lay(self, figure: Figure, smear: complex) -> None:
        if abs(smear) < 2 * _SMEAR_STEP:
            self._draw(self._scene, figure)
        elif coarse := self._coarse([figure], _SMEAR_STEP, _kernel(smear / _SMEAR_STEP)):
            region, colour, opacity = coarse
            under = self._darken(region, opacity, _SMEAR_STEP)
            cv2.add(under, _enlarged(colour, _SMEAR_STEP, under), dst=under)

    def _cast_shadow(self, figures: Sequence[Figure]) -> None:
        fallen = [
            figure._replace(
                pose=figure.pose._replace(at=figure.pose.at + self._sun * (0.3 + figure.pose.lift))
            )
            for figure in figures
        ]
        if coarse := self._coarse(fallen, _SHADOW_STEP, (3, 3)):
            region, _, opacity = coarse
            self._darken(region, cv2.convertScaleAbs(opacity, alpha=_CAST_SHADOW), _SHADOW_STEP)

    def _coarse(
        self, figures: Sequence[Figure], step: int, kernel: tuple[int, int]
    ) -> tuple[Region, Picture, Mask] | None:
        """The figures alone, shrunk and blurred: their region, premultiplied colour and opacity."""
        rows, columns = (-(-side // step) for side in self._scene.shape[:2])
        if step not in self._sheets:
            self._sheets[step] = np.zeros((rows, columns, 3), np.uint8), np.zeros((rows, columns), np.uint8)
        colour, opacity = self._sheets[step]
        for figure in figures:
            linear, offset = figure.placed(self._homography)
            if drawn := figure.sprite.draw(colour, linear / step, _shrunk(offset, step)):
                opacity[drawn[0]] = cv2.max(opacity[drawn[0]], drawn[1])
        x, y, width, height = cv2.boundingRect(opacity)
        if not width:
            return None
        across, down = (side // 2 + 1 for side in kernel)
        region = slice(max(0, y - down), y + height + down), slice(max(0, x - across), x + width + across)
        blurred = region, cv2.blur(colour[region], kernel), cv2.blur(opacity[region], kernel)
        colour[region], opacity[region] = 0, 0
        return blurred

    def _darken(self, region: Region, opacity: Mask, step: int) -> Picture:
        """Hide the scene by a coarse mask. Returns the part of the scene concerned."""
        rows, columns = (slice(span.start * step, span.stop * step) for span in region)
        under = self._scene[rows, columns]
        clear = cv2.cvtColor(_enlarged(~opacity, step, under), cv2.COLOR_GRAY2BGR)
        return cv2.multiply(under, clear, dst=under, scale=1 / 255)


def _shrunk(pixel: Floats, step: int) -> Floats:
    shrunk: Floats = (pixel + 0.5) / step - 0.5
    return shrunk


def _enlarged(coarse: Picture, step: int, like: Picture) -> Picture:
    return cv2.resize(coarse, None, fx=step, fy=step)[: like.shape[0], : like.shape[1]]


def _kernel(smear: complex) -> tuple[int, int]:
    """A box stands in for a slanting streak, and costs the same at any length."""
    # Odd sides keep it centred, and avoid a box of two pixels, with which OpenCV 5 wraps white to black.
    return int(abs(smear.real)) | 1, int(abs(smear.imag)) | 1

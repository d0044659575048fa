"""One picture of a video. It stays in YUV, since only small crops are ever needed in colour."""

from dataclasses import dataclass

import cv2

from vision.arrays import Picture

Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True, slots=True)
class Frame:
    t: float
    luma: Picture
    chroma: tuple[Picture, Picture]  # half as wide and as high

    @classmethod
    def of(cls, t: float, picture: Picture) -> Frame:
        height, width = picture.shape[0] & ~1, picture.shape[1] & ~1
        planes = cv2.cvtColor(picture[:height, :width], cv2.COLOR_BGR2YUV_I420)
        u, v = planes[height:].reshape(2, height // 2, width // 2)
        return cls(t, planes[:height], (u, v))

    @property
    def size(self) -> tuple[int, int]:
        return self.luma.shape[1], self.luma.shape[0]

    def crop(self, box: Box) -> tuple[Picture, tuple[int, int]]:
        """About this part of the picture, in BGR, and where its top left corner is."""
        width, height = self.size
        left, top = min(max(box[0], 0), width - 2) // 2, min(max(box[1], 0), height - 2) // 2
        right, bottom = max(box[2] // 2, left) + 1, max(box[3] // 2, top) + 1
        luma = self.luma[2 * top : 2 * bottom, 2 * left : 2 * right]
        return _bgr(luma, [plane[top:bottom, left:right] for plane in self.chroma]), (2 * left, 2 * top)

    def resized(self, width: int, height: int) -> Picture:
        """The whole picture in BGR, at an even size."""
        chroma = [cv2.resize(plane, (width // 2, height // 2)) for plane in self.chroma]
        return _bgr(cv2.resize(self.luma, (width, height)), chroma)


def _bgr(luma: Picture, chroma: list[Picture]) -> Picture:
    return cv2.cvtColorTwoPlane(luma, cv2.merge(chroma), cv2.COLOR_YUV2BGR_NV12)

"""Ranks as card makers draw them, and few fonts do: narrow, in one even stroke, often with slab serifs."""

from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Mask

Stroke = list[tuple[float, float]]  # in a unit square, y downwards
_HEIGHT = 128


def engrave(rank: str, rng: Random) -> Mask:
    """One of the thirteen English ranks, in proportions of its own."""
    pen = _Pen(rng)
    strokes = pen.court(rank) if rank.isalpha() else pen.number(rank)
    width = _HEIGHT * rng.uniform(0.36, 0.68) * {"10": 1.3, "A": 1.15, "K": 1.15, "J": 0.9}.get(rank, 1)
    sheet = np.zeros((_HEIGHT + 70, int(width * 1.3) + 60), np.uint8)
    lines: list[Floats] = [
        (np.array(stroke) * (width, _HEIGHT) + 30).round().astype(int) for stroke in strokes
    ]
    cv2.polylines(
        sheet, lines, False, 255, round(min(rng.uniform(7, 20), width / (5 if rank == "10" else 3.6)))
    )
    return sheet


class _Pen:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._roundness = rng.uniform(0.6, 1)
        self._serifs = rng.random() < 0.65

    def _arc(self, x: float, y: float, across: float, down: float, start: float, end: float) -> Stroke:
        """Part of a squarish oval, in degrees clockwise from the right."""
        angles = np.radians(np.linspace(start, end, 40))
        unit = np.stack([np.cos(angles), np.sin(angles)], 1)
        points = np.sign(unit) * np.abs(unit) ** self._roundness * (across, down) + (x, y)
        return [(a, b) for a, b in points.tolist()]

    def _slabs(self, half: float, *middles: tuple[float, float]) -> list[Stroke]:
        return [[(x - half, y), (x + half, y)] for x, y in middles] if self._serifs else []

    def number(self, rank: str) -> list[Stroke]:
        between, arc = self._rng.uniform, self._arc
        spur, waist = between(0.08, 0.17) * self._serifs, between(0.34, 0.46)
        bowl = 0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2
        tail = between(135, 178)
        match rank:
            case "2":
                head = arc(0.5, 0.26, 0.47, 0.26, between(165, 200), between(375, 400))
                return [[*head, (between(0.15, 0.35), 0.75), (0, 1), (1, 1), (1, 1 - spur)]]
            case "3" if self._rng.random() < 0.7:
                return [
                    [(0.05, spur), (0.05, 0), (0.93, 0), (between(0.3, 0.45), waist), *arc(*bowl, -90, tail)]
                ]
            case "3":
                return [arc(0.48, waist / 2, 0.44, waist / 2, 360 - tail, 455), arc(*bowl, -95, tail)]
            case "4":
                stem, bar = between(0.68, 0.82), between(0.64, 0.78)
                return [[(stem, 1), (stem, 0), (-0.05, bar), (1.05, bar)], *self._slabs(0.22, (stem, 1))]
            case "5":
                return [[(0.9, 0), (between(0.08, 0.2), 0), *arc(*bowl, between(-150, -135), tail)]]
            case "6" | "9":
                hooked = [(0, bowl[1]), *arc(0.5, 0.36, 0.5, 0.36, 180, between(295, 335))]
                swept = arc(0.78, bowl[1], 0.78, bowl[1], 180, between(255, 272))
                six = [arc(*bowl, 0, 360), self._rng.choice([hooked, swept])]
                return six if rank == "6" else [[(1 - x, 1 - y) for x, y in stroke] for stroke in six]
            case "7":
                foot = between(0.25, 0.45)
                return [[(0, spur), (0, 0), (1, 0), ((1 + foot) / 2 - between(0, 0.13), 0.5), (foot, 1)]]
            case "8":
                upper = waist / 2 + 0.02
                return [
                    arc(0.5, upper, between(0.38, 0.47), upper, 0, 360),
                    arc(0.5, 0.5 + upper, 0.5, 0.5 - upper, 0, 360),
                ]
        half = between(0.27, 0.35)
        return [[(0, 0), (0, 1)], self._loop(1 - half, half, 1)]

    def court(self, rank: str) -> list[Stroke]:
        between = self._rng.uniform
        match rank:
            case "A":
                bar = between(0.6, 0.76)
                legs: Stroke = [(0.1, 1), (0.5, 0), (0.9, 1)]
                crossbar = [(0.5 - 0.4 * bar, bar), (0.5 + 0.4 * bar, bar)]
                return [legs, crossbar, *self._slabs(0.15, (0.1, 1), (0.9, 1))]
            case "J" if self._rng.random() < 0.4:  # hardly more than a stroke
                reach = between(0.25, 0.55)
                return [[(0.78, 0), *self._arc(0.78 - reach, 0.85, reach, 0.15, 0, 100)]]
            case "J":
                hook = self._arc(0.4, 0.76, 0.38, 0.24, 0, between(150, 195))
                return [[(0.78, 0), *hook], *self._slabs(between(0.2, 0.35), (0.78, 0))]
            case "K":
                joint = between(0.5, 0.68)
                arms = [[(0.85, 0), (0.15, joint)], [(0.4, joint * 0.64), (0.88, 1)]]
                feet = self._slabs(0.16, (0.15, 0), (0.15, 1), (0.85, 0), (0.88, 1))
                return [[(0.15, 0), (0.15, 1)], *arms, *feet]
        top, tip = between(0.62, 0.78), between(0.95, 1.08)
        wave = [
            (between(-0.12, 0.15), top + 0.04),
            (0.25, top),
            (0.5, top + 0.06),
            (0.82, tip),
            (1.08, tip - 0.03),
        ]
        dash = [(between(0.4, 0.6), top), (between(0.9, 1.1), tip)]
        # Right across the loop, which then has two holes, like an 8.
        arch = self._arc(
            between(0.25, 0.45), 1, between(0.65, 0.85), between(0.26, 0.42), between(215, 245), 360
        )
        return [
            self._loop(0.5, between(0.34, 0.44), between(0.9, 1)),
            self._rng.choice([wave, arch, arch, dash]),
        ]

    def _loop(self, x: float, half: float, height: float) -> Stroke:
        """A nought with straight sides."""
        cap = self._rng.uniform(0.16, 0.4)
        top = self._arc(x, cap, half, cap, 180, 360)
        return [*top, *self._arc(x, height - cap, half, cap, 0, 180), top[0]]

"""The picture's shape, and the orders that people read into it."""

import cmath
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class View:
    size: tuple[int, int] = (1, 1)
    mirrored: bool = False

    @property
    def middle(self) -> complex:
        return complex(*self.size) / 2

    def margin(self, point: complex) -> float:
        """How far inside the picture a point is."""
        return min(point.real, point.imag, self.size[0] - point.real, self.size[1] - point.imag)

    def to_edge(self, start: complex, direction: complex) -> complex:
        """Where a line leaves the picture."""
        axes = (start.real, direction.real, self.size[0]), (start.imag, direction.imag, self.size[1])
        steps = [((side if way > 0 else 0) - at) / way for at, way, side in axes if way]
        return start + direction * min(steps, default=0)

    def reads_on(self, step: complex) -> bool:
        """Whether a step along a row goes from left to right, or else downwards."""
        return (step.real > 0) != self.mirrored if abs(step.real) >= abs(step.imag) else step.imag > 0

    def clockwise(self, middle: complex, bearing: complex) -> float:
        """How far round from the right end of the bottom edge a direction is, which orders the seats."""
        corner, way = (complex(0, self.size[1]), -1) if self.mirrored else (complex(*self.size), 1)
        return way * cmath.phase(bearing / (corner - middle)) % cmath.tau

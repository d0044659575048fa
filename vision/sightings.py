"""The plain values that vision hands on. Positions are in pixels, and times are the source's seconds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from vision.arrays import Floats, Mask

COVERED: Final = 1
WHITE: Final = 2


@dataclass(frozen=True, slots=True)
class Index:
    """One corner of a card. Points are complex numbers, x + yj, so that turning is multiplying."""

    card: str
    confidence: float
    middle: complex
    down: complex  # from the top of the rank to the bottom of the suit
    on_right: bool = False
    still_since: float = 0.0


@dataclass(frozen=True, slots=True)
class Sighting:
    """One physical card, and those of its indices that show."""

    card: str
    confidence: float
    indices: tuple[Index, ...]
    centre: complex
    down: complex  # along the card, and as long as it
    # So many of its corners show that there is probably nothing on top of it.
    whole: bool

    @property
    def height(self) -> float:
        return abs(self.down)

    @property
    def still_since(self) -> float:
        return min(index.still_since for index in self.indices)

    @property
    def outline(self) -> tuple[complex, ...]:
        """The corners, those hidden too, if the card has the usual proportions."""
        return tuple(self.centre + self.down * complex(y, x) for x, y in _CORNERS)


_CORNERS = ((0.35, -0.5), (-0.35, -0.5), (-0.35, 0.5), (0.35, 0.5))


@dataclass(frozen=True, slots=True)
class Arm:
    entry: complex  # where it comes into the picture
    tip: complex  # the far end of the hand, or of the card that it carries


@dataclass(frozen=True, slots=True)
class Observation:
    """What one frame shows."""

    t: float
    size: tuple[int, int]  # width, height
    cards: tuple[Sighting, ...]
    # A coarse grid over the picture. COVERED is an arm, or anything that has not yet come to rest, and
    # WHITE is the part of that which is as white as a card.
    cover: Mask
    # If the camera was knocked: the 2 x 3 matrix that takes a point on the table to its new place.
    bump: Floats | None = None
    # As many webcams have it. Positions are still those in the picture as it came.
    mirrored: bool = False
    joker: bool = False  # one is lying in view, though no game here uses them
    arms: Sequence[Arm] = ()
    # On the same grid: nonzero where it is as white as a card. It tells bare table from a card that cannot
    # be read. None until a card has shown how white that is.
    paper: Mask | None = None
    # On a grid half as fine, renewed several times a second: the blue, green and red that each cell had when
    # it was last still, in steps of about one per cent. A fourth value is nonzero if it is still now.
    colours: Mask | None = None

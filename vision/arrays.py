"""Names for the arrays that pass between modules. OpenCV's own annotations do not keep the element type."""

from typing import Any

from numpy.typing import NDArray

type Picture = NDArray[Any]  # uint8, rows by columns: BGR unless said otherwise
type Mask = NDArray[Any]  # uint8 or bool, rows by columns
type Floats = NDArray[Any]

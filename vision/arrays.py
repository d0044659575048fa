"""Names for the arrays that pass between modules. OpenCV's own annotations do not keep the element type."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Picture: TypeAlias = NDArray[Any]  # uint8, rows by columns: BGR unless said otherwise
Mask: TypeAlias = NDArray[Any]  # uint8 or bool, rows by columns
Floats: TypeAlias = NDArray[Any]

import numpy as np
from numpy.typing import NDArray

from periapse import _engine
from periapse._arguments import Path, encoded


class Picture:
    """A map, plot or report. A notebook shows it as it is."""

    def __init__(self, handle: _engine.Picture) -> None:
        self._handle = handle

    def svg(self) -> str:
        return self._handle.svg()

    def png(self) -> bytes:
        return self._handle.png()

    def pixels(self) -> NDArray[np.uint8]:
        """Return its red, green and blue, in an array of the shape (height, width, 3)."""
        return self._handle.pixels()

    def save(self, path: Path, *, force: bool = False) -> None:
        """Write it as SVG or PNG, by the extension. `force` replaces any file."""
        self._handle.save(encoded(path), force)

    _repr_svg_ = svg
    _repr_png_ = png

"""A result that a notebook shows as its picture."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Drawn:
    def plot(self, ax: "Axes | None" = None) -> "Axes":
        raise NotImplementedError

    def _repr_png_(self) -> bytes:
        from crokistats.plots.figures import notebook_png

        return notebook_png(self.plot)

"""How much work a layout is."""

from dataclasses import dataclass

from minewise.engine import Layout
from minewise.figures.terrain import Terrain
from minewise.figures.zini import zini


@dataclass(frozen=True)
class BoardFigures:
    bbbv: int
    """3BV: the fewest left clicks that clear the board."""
    openings: int
    islands: int
    zini: int
    """A greedy estimate of the fewest clicks with flags and chords."""


def board_figures(layout: Layout) -> BoardFigures:
    # Other programs break ZiNi's ties column by column. Turning the board changes nothing else.
    columns = b"".join(layout.mask[column :: layout.width] for column in range(layout.width))
    terrain = Terrain(Layout(layout.height, layout.width, columns))
    return BoardFigures(terrain.bbbv, len(terrain.openings), terrain.islands, zini(terrain))

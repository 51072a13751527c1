"""Fair boards: a forced guess never kills."""

from minewise.engine import Cell, Position
from minewise.engine.chance import Chance
from minewise.solver.analysis import analyze, loaded_core, symbols_of
from minewise.solver.workshop import give_back


def redraw(position: Position, cell: Cell, seed: int) -> bytes | None:
    """The mask of a layout that fits the position and has no mine at `cell`, drawn uniformly.

    None if the guess was not forced, or the cell is certainly a mine. A cell that was safe anyway
    needs no redraw: its layout is already uniform among those that spare it.
    """
    analysis = analyze(position)
    if not analysis.exact or analysis.safe or cell in analysis.mines:
        return None
    symbols = bytearray(symbols_of(position))
    symbols[cell[0] * position.width + cell[1]] = ord("S")
    core = loaded_core(position, bytes(symbols))
    try:
        if not (core.solve(True) and core.exact):
            return None
        # Each guess of a game is made with fewer cells hidden, and so gets its own stream.
        return core.draw(Chance(Chance(seed).word() + len(position.hidden)))
    finally:
        give_back(core)

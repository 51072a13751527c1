"""Lends out cores. A core is only scratch space: no result passes from one use to the next."""

from minewise.solver.clues import padded_size
from minewise.solver.core import Core

_USUAL_ROOM = padded_size(100, 100)
_idle: list[Core] = []


def borrow(width: int, height: int) -> Core:
    """A core that no other thread has."""
    room = padded_size(width, height)
    if room > _USUAL_ROOM:
        return Core(room)
    try:
        return _idle.pop()
    except IndexError:
        return Core(_USUAL_ROOM)


def give_back(core: Core) -> None:
    if core.room == _USUAL_ROOM and not core.strained:
        _idle.append(core)

"""Games to fill a history with."""

from dataclasses import replace

from minewise import formats
from minewise.engine import Pointer
from tests.support.played import COIN, WALL, played

WON = COIN, "o00 o13"
UNLUCKY = COIN, "o00 o03"
MISTAKEN = WALL, "o00 o20"
IN_PLAY = COIN, "o00"
LINK = "b=42&m=20"  # The board COIN.


def keep(store, game, *, ms=1000, dates=None, **changes):
    """The id of a game that is stored as if its board had been dealt here."""
    picture, moves = game
    sitting = played(picture, moves, times=[0] + [ms] * moves.count(" "))
    record = replace(sitting.record, known_layout=False, **changes)
    store.add_game(record, sitting.result and replace(sitting.result, marks=()), dates)
    return record.id


def recording(game=WON, ms=1000, format="evf", player="Ada"):
    return formats.write(played(*game, times=[0, ms]).record, format, player=player)


def path_of(count):
    return [Pointer(10 * step, "mv", step % 64, -step) for step in range(count)]

"""The full-screen terminal game."""

from contextlib import closing

from minewise.engine import Setup
from minewise.session import Seat, Sitting
from minewise.store import Store
from minewise.tui.app import MinewiseApp

_LAST_GAME = "tui_game"


def play(asked: Sitting | None, lang: str, *, ascii_only: bool) -> None:
    """Play until the player quits. `asked` is the game that the options describe, if any."""
    store = Store()
    with closing(_take_seat(asked, store)) as seat:

        def remember() -> None:
            seat.save()
            store.change_settings({_LAST_GAME: seat.sitting.record.id})

        remember()
        app = MinewiseApp(seat, remember, lang, ascii_only=ascii_only)
        if problem := app.run():
            raise problem


def _take_seat(asked: Sitting | None, store: Store) -> Seat:
    """The unfinished game, unless the options ask for another kind or for a particular board."""
    last_id = store.settings().get(_LAST_GAME)
    if last_id is None:
        return Seat(asked or Sitting.new(Setup.choose()), store)
    seat = Seat.resuming(last_id, store)
    setup = seat.sitting.record.setup
    other_wanted = asked and (asked.record.known_layout or asked.record.setup != setup)
    if other_wanted or seat.sitting.game.over:
        seat.start(asked or Sitting.new(setup))
    elif seat.sitting.paused:
        with seat.change() as sitting:
            sitting.resume()
    return seat

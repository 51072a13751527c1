"""The full-screen terminal game."""

from collections.abc import Callable
from contextlib import closing

from minewise.engine import Setup
from minewise.session import Seat, Sitting
from minewise.store import Store
from minewise.tui.app import MinewiseApp

_LAST_GAME = "tui_game"
_LAST_CHOICE = "tui_setup"


def play(
    asked: Sitting | None,
    allow: Callable[[Setup], bool],
    lang: str,
    *,
    daily: str | None,
    ascii_only: bool,
) -> None:
    """Play until the player quits.

    `asked` is the game that the options describe, if any. An unfinished game is resumed in its
    place if the options `allow` that game's setup. `daily` names a level, whose board of the day
    comes before either.
    """
    store = Store()
    settings = store.settings()
    chosen = Setup.choose(*settings.get(_LAST_CHOICE, ()))
    seat = Seat.resuming(settings[_LAST_GAME], store) if _LAST_GAME in settings else None
    if seat is None or seat.sitting.game.over or not allow(seat.sitting.record.setup):
        seat = Seat(asked or Sitting.new(chosen), store)
        chosen = seat.sitting.record.setup

    def remember(choice: Setup) -> None:
        seat.save()
        written = [str(choice.size), choice.rules.name, choice.boards, choice.difficulty]
        store.change_settings({_LAST_GAME: seat.sitting.record.id, _LAST_CHOICE: written})

    with closing(seat):
        if daily:
            seat.start_daily(daily)
        remember(chosen)
        with seat.change() as sitting:
            sitting.resume()
        if problem := MinewiseApp(seat, chosen, remember, lang, ascii_only=ascii_only).run():
            raise problem

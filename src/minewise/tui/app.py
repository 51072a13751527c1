"""The game's screen, and what each key does."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, Vertical
from textual.widgets import Static

from minewise import messages
from minewise.engine import Action, Cell, Setup, Size
from minewise.errors import MinewiseError
from minewise.session import Seat, Sitting
from minewise.session.wording import (
    advice_text,
    closing_text,
    level_text,
    result_text,
    tally_text,
)
from minewise.tui import pages
from minewise.tui.board import Board, Gesture
from minewise.tui.menus import Menu, Page, Question
from minewise.tui.signs import DISPLAY, FACE, FACES, Signs

_MOST_SECONDS = 999
_NARROWEST_PANEL = 19
_LINES_AROUND_BOARD = 5


class MinewiseApp(App[MinewiseError]):
    """Returns the error that stopped it, to be reported once the terminal is back to normal."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up,k", "step(-1, 0)"),
        ("down,j", "step(1, 0)"),
        ("left,h", "step(0, -1)"),
        ("right,l", "step(0, 1)"),
        ("pageup", "step(-10, 0)"),
        ("pagedown", "step(10, 0)"),
        ("home", "step(0, -100)"),
        ("end", "step(0, 100)"),
        ("space,enter", "play('enter')"),
        ("f,F", "play('flag')"),
        ("c,C", "play('chord')"),
        ("n,N,f2", "new"),
        ("a,A", "again"),
        ("u,U", "take_back"),
        ("s,S", "level"),
        ("r,R", "rules"),
        ("p,P", "pause"),
        ("b,B", "best_times"),
        ("question_mark,f1", "help"),
        ("q,Q", "quit"),
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "step_out", priority=True),
    ]

    def __init__(
        self, seat: Seat, on_new_game: Callable[[], None], lang: str, *, ascii_only: bool
    ) -> None:
        super().__init__(ansi_color=True)  # Around the board, the terminal's own colours.
        self.theme = "ansi-dark"
        self._seat, self._on_new_game, self._lang = seat, on_new_game, lang
        self._signs = Signs(ascii_only)
        self._board = Board(self._signs)
        names = ("heading", "counter", "face", "clock", "words", "keys")
        self._parts = {name: Static(id=name, markup=False) for name in names}
        self._panel = Horizontal(*(self._parts[name] for name in names[1:4]), id="panel")
        self._best = ""
        self._worried = False

    def compose(self) -> ComposeResult:
        with Vertical(id="table"):
            yield self._parts["heading"]
            yield Center(self._panel)
            yield Center(self._board)
            yield self._parts["words"]
        yield self._parts["keys"]

    def on_mount(self) -> None:
        if os.name == "posix":  # Leave by the ordinary way, which restores the terminal.
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        self.set_interval(0.1, self._show_panel)
        self._show_new_game()

    # Input

    def action_step(self, down: int, right: int) -> None:
        row, column = self._board.cursor
        self._board.move_cursor(row + down, column + right)

    def action_play(self, gesture: Gesture) -> None:
        self._board.move_cursor(*self._board.cursor)  # The wheel may have scrolled it away.
        self._play(gesture, self._board.cursor)

    def on_board_played(self, event: Board.Played) -> None:
        self._play(event.gesture, event.cell)

    def on_board_pressed(self, event: Board.Pressed) -> None:
        self._worried = event.down
        self._show_panel()

    def on_app_blur(self) -> None:
        self._board.drop_press()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._parts["face"]:
            self.action_new()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit)

    def action_new(self) -> None:
        self._start(Sitting.new(self._setup))

    def action_again(self) -> None:
        game = self._seat.sitting.game
        if game.over and game.layout:
            self._start(Sitting.on_layout(game.layout, game.rules))

    def action_take_back(self) -> None:
        with self._changing() as sitting:
            if sitting.game.status == "lost":
                sitting.take_back()

    def action_pause(self) -> None:
        with self._changing() as sitting:
            if sitting.paused:
                sitting.resume()
            else:
                sitting.pause()

    def action_step_out(self) -> None:
        with self._changing() as sitting:
            sitting.pause()
        self.action_suspend_process()

    def action_level(self) -> None:
        def chosen(setup: Setup | str | None) -> None:
            if isinstance(setup, str):
                self._ask_size()
            elif setup:
                self._start(Sitting.new(setup))

        choices = pages.levels(self._setup, self._lang)
        self.push_screen(Menu(self._text("game.level"), choices, self._setup, self._lang), chosen)

    def action_rules(self) -> None:
        def chosen(setup: Setup | None) -> None:
            if setup and setup != self._setup:
                self._start(Sitting.new(setup))

        choices = pages.rule_sets(self._setup, self._lang)
        title = self._text("game.rule-set")
        self.push_screen(Menu(title, choices, self._setup, self._lang), chosen)

    def action_help(self) -> None:
        content = pages.how_to_play(self._signs, self._lang)
        self.push_screen(Page(self._text("game.how-to-play"), content, self._lang))

    def action_best_times(self) -> None:
        content = pages.best_times(self._seat.open_store().store.bests(), self._lang)
        self.push_screen(Page(self._text("game.records"), content, self._lang))

    # Changing the game

    @property
    def _setup(self) -> Setup:
        return self._seat.sitting.record.setup

    def _play(self, gesture: Gesture, cell: Cell) -> None:
        with self._changing() as sitting:
            if sitting.paused:  # The board was hidden, so this cannot have been aimed.
                sitting.resume()
                return
            on_number = sitting.game.look(*cell).state == "open" and sitting.game.rules.chords
            action: Action = gesture if gesture != "enter" else "chord" if on_number else "open"
            sitting.play(action, cell)

    @contextmanager
    def _changing(self) -> Iterator[Sitting]:
        with self._seat.change() as sitting:
            yield sitting
        self._show()

    def _ask_size(self) -> None:
        def read(typed: str) -> Sitting:
            size = Size.parse(typed)
            difficulty = self._setup.difficulty if size.mines is None else None
            return Sitting.new(Setup.choose(size, self._setup.rules, difficulty=difficulty))

        def answered(sitting: Sitting | None) -> None:
            if sitting:
                self._start(sitting)

        title = self._text("terminal.ask-size")
        self.push_screen(Question(title, str(self._setup.size), read, self._lang), answered)

    def _start(self, sitting: Sitting) -> None:
        self._seat.start(sitting)
        self._on_new_game()
        self._show_new_game()

    def _handle_exception(self, error: Exception) -> None:
        # A store that fails is the player's problem, not a bug: it gets a line, no traceback.
        if isinstance(error, MinewiseError):
            self.exit(error)
        else:
            super()._handle_exception(error)

    # Output

    def _text(self, key: str, **values: object) -> str:
        return messages.text(key, self._lang, **values)

    def _show_new_game(self) -> None:
        setup, best = self._setup, self._seat.best()
        rules = self._text(f"game.rules.{setup.rules.name}.name")
        self._parts["heading"].update(f"minewise - {level_text(setup, self._lang)} - {rules}")
        self._best = ""
        if best:
            result = result_text(setup, best.elapsed_ms, best.errors, self._lang)
            self._best = self._text("game.best", result=result)
        self._show()
        self._fit()
        self._board.move_cursor(*(self._seat.sitting.start or self._board.cursor))

    def _show(self) -> None:
        sitting = self._seat.sitting
        self._board.show(sitting.game, covered=sitting.paused)
        self._parts["words"].update(Text("\n").join(line for line in self._words() if line))
        self._parts["keys"].update(pages.footer(sitting.game.status, self._lang))
        self._show_panel()

    def _words(self) -> Iterator[Text]:
        sitting, lang = self._seat.sitting, self._lang
        game = sitting.game
        if game.rules.claims:
            yield Text(tally_text(game, lang))
        if game.over:
            colour = "green" if game.status == "won" else "red"
            verdict = (self._text(f"game.end.{game.status}"), f"bold {colour}")
            closing = closing_text(sitting, self._seat.holds_record(), lang)
            yield Text.assemble(verdict, "  ", closing)
        elif sitting.paused:
            yield Text(self._text("terminal.paused"), "bold")
        else:
            yield Text(advice_text(sitting, lang))
        if sitting.marks:
            yield Text(self._text(f"game.marks.{sitting.marks[-1]}"))
        elif not game.over:
            yield Text(self._best)

    def _show_panel(self) -> None:
        sitting = self._seat.sitting
        game = sitting.game
        mood = "worried" if self._worried and not game.over else game.status
        seconds = min(sitting.elapsed_ms // 1000, _MOST_SECONDS)
        for name, shown in (
            ("counter", Text.assemble((f" {game.counter:03} ", DISPLAY))),
            ("face", Text.assemble((f" {FACES[mood]} ", FACE))),
            ("clock", Text.assemble((f" {seconds:03} ", DISPLAY))),
        ):
            if self._parts[name].content != shown:
                self._parts[name].update(shown, layout=False)

    def _fit(self) -> None:
        """Give the board the room that it needs, or else all that there is."""
        game, room = self._seat.sitting.game, self.size
        tallest = max(
            room.height - _LINES_AROUND_BOARD - max(self._parts["keys"].size.height, 1), 2
        )
        width, height = 2 * game.width + 1, game.height
        # A scroll bar takes a line or a column, and so can bring on the other one.
        across = width + (height > tallest) > room.width
        down = height + across > tallest
        width, height = min(width + down, room.width), min(height + across, tallest)
        self._board.styles.width, self._board.styles.height = width, height
        self._panel.styles.width = min(max(width, _NARROWEST_PANEL), room.width)

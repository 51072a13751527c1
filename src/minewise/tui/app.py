"""What each key and click does."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from minewise import messages
from minewise.engine import Action, Cell, Setup, Size
from minewise.errors import MinewiseError
from minewise.session import Seat, Sitting
from minewise.tui import pages
from minewise.tui.board import Board, Gesture
from minewise.tui.menus import Menu, Page, Question
from minewise.tui.signs import Signs
from minewise.tui.view import GameView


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
        self._view = GameView(seat, self._signs, lang)
        self._board = self._view.board

    def compose(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        if os.name == "posix":  # Leave by the ordinary way, which restores the terminal.
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        # Back from Ctrl-Z the screen is blank, and Textual draws only what has changed.
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        with self._stopping_on_error():
            self._view.show_new_game()

    # Input

    def action_step(self, down: int, right: int) -> None:
        row, column = self._board.cursor
        self._board.move_cursor(row + down, column + right)

    def action_play(self, gesture: Gesture) -> None:
        self._board.move_cursor(*self._board.cursor)  # The wheel may have scrolled it away.
        self._play(gesture, self._board.cursor)

    def on_board_played(self, event: Board.Played) -> None:
        self._play(event.gesture, event.cell)

    def on_app_blur(self) -> None:
        self._board.drop_press()

    def on_game_view_face_clicked(self) -> None:
        self.action_new()

    def action_new(self) -> None:
        self._start(Sitting.new(self._setup))

    def action_again(self) -> None:
        game = self._seat.sitting.game
        if game.over and game.layout:
            self._start(Sitting.on_layout(game.layout, game.rules))

    def action_take_back(self) -> None:
        if self._seat.sitting.game.status == "lost":
            self._change(Sitting.take_back)

    def action_pause(self) -> None:
        self._change(Sitting.resume if self._seat.sitting.paused else Sitting.pause)

    def action_step_out(self) -> None:
        self._change(Sitting.pause)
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
        with self._stopping_on_error():
            content = pages.best_times(self._seat.open_store().store.bests(), self._lang)
            self.push_screen(Page(self._text("game.records"), content, self._lang))

    # Changing the game

    @property
    def _setup(self) -> Setup:
        return self._seat.sitting.record.setup

    def _play(self, gesture: Gesture, cell: Cell) -> None:
        if self._seat.sitting.paused:  # The board was hidden, so this cannot have been aimed.
            self._change(Sitting.resume)
            return
        game = self._seat.sitting.game
        on_number = game.look(*cell).state == "open" and game.rules.chords
        action: Action = gesture if gesture != "enter" else "chord" if on_number else "open"
        self._change(lambda sitting: sitting.play(action, cell))

    def _change(self, act: Callable[[Sitting], None]) -> None:
        with self._stopping_on_error():
            with self._seat.change() as sitting:
                act(sitting)
            self._view.show()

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
        with self._stopping_on_error():
            self._seat.start(sitting)
            self._on_new_game()
            self._view.show_new_game()

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        """A store that fails is no bug of ours: it gets one line, and no traceback."""
        try:
            yield
        except MinewiseError as error:
            self.exit(error)

    def _text(self, key: str) -> str:
        return messages.text(key, self._lang)

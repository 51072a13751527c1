"""What puzzles and Rush have in common: one puzzle on show, and the keys and clicks on it."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.screen import ModalScreen
from textual.widgets import Static

from minewise.app.context import Context
from minewise.app.training.views import BoardView
from minewise.engine import Cell
from minewise.messages import text
from minewise.tui import pages
from minewise.tui.board import CURSOR_KEYS, DOUBLE_PRESS_SECONDS, Board, Gesture
from minewise.tui.failing import stopping_on_error
from minewise.tui.menus import Page
from minewise.tui.signs import Signs
from minewise.tui.training.pages import how_to_train
from minewise.tui.training.working import Working

_KEYS = {
    "pick": (" ", "play('enter')"),
    "start": (" ", "play('enter')"),
    "flag": ("f", "play('flag')"),
    "next": ("n", "next"),
    "give-up": ("g", "give_up"),
    "theme": ("t", "theme"),
    "rush": ("r", "rush"),
    "misses": ("m", "next_miss"),
    "restart": ("n", "next"),
    "game": ("Esc", "close"),
    "puzzles": ("Esc", "close"),
    "help": ("?", "help"),
    "quit": ("q", "app.quit"),
}


class TrainingScreen(ModalScreen[None]):
    """A subclass judges the picks, and says what stands above and below the board."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *CURSOR_KEYS,
        ("space,enter", "play('enter')"),
        ("f,F", "play('flag')"),
        ("i,I", "next_slide"),
        ("n,N,f2", "next"),
        ("question_mark,f1", "help"),
        ("escape,z,Z", "close"),
        ("q,Q", "app.quit"),
    ]

    def __init__(self, context: Context, signs: Signs) -> None:
        super().__init__()
        self.context, self.signs = context, signs
        self.working: Working | None = None
        self.said = Text()
        """The line below the board, on the last thing that the player did."""
        self.thread = ThreadPoolExecutor(1)
        """Makes the puzzles to come, while the player thinks."""
        self._board = Board(signs)
        names = ("heading", "standing", "task", "counts", "words", "keys")
        self._parts = {name: Static(id=name, markup=False) for name in names}
        self._parts["keys"].auto_links = False
        self._changed_at = 0.0

    def compose(self) -> ComposeResult:
        *above, words, keys = self._parts.values()
        yield from (*above, Container(self._board, id="easel"), words, keys)

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit)

    def on_unmount(self) -> None:
        self.thread.shutdown(cancel_futures=True)  # The store may be closed next.

    # For a subclass to fill in

    def pick(self, working: Working, cell: Cell) -> None:
        raise NotImplementedError

    def action_next(self) -> None:
        raise NotImplementedError

    def lines(self) -> tuple[str, Text, str]:
        """Return the heading, how the player stands, and the task."""
        raise NotImplementedError

    def keys(self) -> list[str]:
        """Return the names of the keys that matter now. The last are dropped if they do not fit."""
        raise NotImplementedError

    # Input

    def action_step(self, down: int, right: int) -> None:
        if self.working:
            self._board.step(down, right)

    def action_play(self, gesture: Gesture) -> None:
        if self.working and not self.working.is_over:
            self._board.step(0, 0)  # The wheel may have scrolled the cursor away.
            self._play(self.working, gesture, self._board.cursor)
        elif gesture == "enter":
            self.action_next()

    def on_board_played(self, event: Board.Played) -> None:
        event.stop()  # Or the game behind would play it too.
        is_repeat = time.monotonic() - self._changed_at < DOUBLE_PRESS_SECONDS
        if self.working and not self.working.is_over and not is_repeat:
            self._play(self.working, event.gesture, event.cell)

    def ignore_double_click(self) -> None:
        """Keep the second half of a double click from landing on a puzzle that has just come."""
        self._changed_at = time.monotonic()

    def _play(self, working: Working, gesture: Gesture, cell: Cell) -> None:
        if not working.is_hidden(cell):
            return
        if gesture == "flag":
            working.toggle_flag(cell)
        elif gesture == "enter" and working.rows[cell[0]][cell[1]] == "F":
            self.show(notice=self.text("terminal.training.flagged"))
            return
        elif gesture == "enter":
            working.flags.discard(cell)
            with stopping_on_error(self):
                self.pick(working, cell)
        self.show()

    def action_next_slide(self) -> None:
        if self.working:
            self.working.next_slide()
            self.show()

    def action_help(self) -> None:
        content = how_to_train(self.signs, self.context.lang)
        self.app.push_screen(Page(self.text("terminal.keys.puzzles"), content, self.context.lang))

    def action_close(self) -> None:
        if self.is_active:  # Two presses can both arrive before the first has closed it.
            self.dismiss()

    # Drawing

    def text(self, key: str, **values: object) -> str:
        return text(key, self.context.lang, **values)

    def verdict_line(self, is_solved: bool, reason: str = "") -> Text:
        status, colour = ("solved", "green") if is_solved else ("missed", "red")
        word = (self.text(f"terminal.training.{status}"), f"bold {colour}")
        return Text.assemble(word, self.text("hints.gap"), reason)

    def set_puzzle(self, puzzle: BoardView | None) -> None:
        """Show this puzzle untouched, or no board at all."""
        self.working = Working(puzzle) if puzzle else None
        self.show()
        if self.working:
            self._board.move_cursor(*self.working.start)

    def show(self, notice: str = "") -> None:
        """Draw everything as it stands. A `notice` takes the place of what was last said."""
        working, lang = self.working, self.context.lang
        heading, standing, task = self.lines()
        words = [Text(notice) or self.said, Text(working.slide_text(lang) if working else "")]
        names = self.keys()
        keys = {name: _KEYS[name] for name in _KEYS if name in names}
        shown: dict[str, str | Text] = {
            "heading": f"minewise - {heading}",
            "standing": standing,
            "task": task,
            "counts": self._counts(working) if working else "",
            "words": Text("\n").join(filter(None, words)),
            "keys": pages.button_line(keys, names[::-1], lang),
        }
        for name, content in shown.items():
            self._parts[name].update(content)
        self._board.display = working is not None
        if working:
            self._board.show(working.rows, working.marks(self.signs))
            self._fit()

    def show_standing(self) -> None:
        """Draw only the line that has the clock, if it has changed."""
        if (standing := self.lines()[1]) != self._parts["standing"].content:
            self._parts["standing"].update(standing, layout=False)

    def _counts(self, working: Working) -> str:
        puzzle = working.puzzle
        mines = self.text("puzzles.sheet.mines", mines=puzzle.mines, left=working.unmarked_mines)
        if working.is_over:
            return mines
        left = self.text("terminal.training.left", count=puzzle.picks - len(working.found))
        return f"{left}{self.text('hints.gap')}{mines}"

    def _fit(self) -> None:
        if self.working and (room := self.query_one("#easel").size):
            self._board.fit(room)

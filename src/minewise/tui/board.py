"""The board: drawn a line at a time, scrolled when it does not fit, played with the mouse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender
from textual.strip import Strip

from minewise.engine import LOOKS, Cell
from minewise.tui.signs import SUNKEN, Mark, Signs

Gesture = Literal["enter", "flag", "chord"]
"""To "enter" a cell is to open it or, on a number, to chord."""

CURSOR_KEYS: list[BindingType] = [
    ("up,k", "step(-1, 0)"),
    ("down,j", "step(1, 0)"),
    ("left,h", "step(0, -1)"),
    ("right,l", "step(0, 1)"),
    ("pageup", "step(-10, 0)"),
    ("pagedown", "step(10, 0)"),
    ("home", "step(0, -100)"),
    ("end", "step(0, 100)"),
]
DOUBLE_PRESS_SECONDS = 0.25

_LEFT, _MIDDLE, _RIGHT = 1, 2, 3
_CURSOR = Style(color="#000000", bgcolor="#00ffff", bold=True)


class PlainScrollBar(ScrollBarRender):
    """Without the block characters that smooth a bar's ends."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]
    HORIZONTAL_BARS: ClassVar[list[str]] = [" "]


class Board(ScrollView, can_focus=False):
    """A cell is a gap, then its sign. The cursor's brackets go in the gaps."""

    @dataclass
    class Played(Message):
        gesture: Gesture
        cell: Cell

    @dataclass
    class Pressed(Message):
        down: bool

    def __init__(self, signs: Signs) -> None:
        super().__init__()
        self.cursor: Cell = (0, 0)
        self._signs = signs
        self._rows: Sequence[str] = ()
        self._drawn: dict[str, tuple[str, Style]] = {}
        self._covered = False
        self._marks: Mapping[Cell, Mark] = {}
        self._pitch = 2  # Columns for each cell.
        self._held: set[int] = set()
        self._armed: Gesture | None = None

    def show(
        self,
        rows: Sequence[str],
        marks: Mapping[Cell, Mark],
        *,
        covered: bool = False,
        wide: bool = False,
        write_zero: bool = False,
    ) -> None:
        """Draw these rows, each cell of which is a key of `LOOKS`."""
        self._rows, self._marks, self._covered = rows, marks, covered
        self._pitch = 3 if wide else 2
        self._drawn = {
            code: self._signs.of(look, write_zero=write_zero) for code, look in LOOKS.items()
        }
        self.virtual_size = Size(self._pitch * len(rows[0]) + 1, len(rows))
        self.refresh()

    def fit(self, room: Size) -> int:
        """Take the room that the board needs, or else all that there is. Returns its width."""
        width, height = self.virtual_size
        # A scroll bar takes a line or a column, and so can bring on the other one.
        across = width + (height > room.height) > room.width
        down = height + across > room.height
        width, height = min(width + down, room.width), min(height + across, room.height)
        self.styles.width, self.styles.height = width, height
        return width

    def step(self, down: int, right: int) -> None:
        self.move_cursor(self.cursor[0] + down, self.cursor[1] + right)

    def move_cursor(self, row: int, column: int) -> None:
        """It stops at the edge, and stays in view."""
        row = max(0, min(row, len(self._rows) - 1))
        column = max(0, min(column, len(self._rows[0]) - 1))
        self.cursor = (row, column)
        # Its neighbours too: they are what a player reads.
        around = Region(self._pitch * (column - 1), row - 1, 3 * self._pitch + 1, 3)
        self.scroll_to_region(around, animate=False, immediate=True)
        self.refresh()

    def on_resize(self) -> None:
        if self._rows:
            self.call_after_refresh(lambda: self.move_cursor(*self.cursor))

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        row = top + y
        if row >= len(self._rows) or self._covered:
            return Strip.blank(self.size.width, SUNKEN if self._covered else Style())
        segments = []
        for column, code in enumerate(self._rows[row]):
            (sign, style), tag = self._drawn[code], " "
            if mark := self._marks.get((row, column)):
                sign, style, tag = mark.sign or sign, mark.style, mark.tag
                if tag.isalpha() and LOOKS[code].state == "hidden":
                    sign, tag = tag, " "
            segments += [Segment(tag, style), Segment(sign.rjust(self._pitch - 1), style)]
        segments.append(Segment(" ", style))
        if row == self.cursor[0]:
            for gap, bracket in ((2 * self.cursor[1], "["), (2 * self.cursor[1] + 2, "]")):
                # A letter that a hint goes by must stay readable.
                shown = segments[gap].text if segments[gap].text.isalpha() else bracket
                segments[gap] = Segment(shown, _CURSOR)
        right = left + self.size.width
        if self._pitch > 2 and right < self.virtual_size.width:
            right -= right % self._pitch  # Half of a risk would read as a smaller one.
        return Strip(segments).simplify().crop(left, right).extend_cell_length(self.size.width)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self._cell_at(event)
        if cell is None or event.button not in (_LEFT, _MIDDLE, _RIGHT):
            return
        self.capture_mouse()  # To hear of a release outside the board.
        self._held.add(event.button)
        if len(self._held) > 1 or event.button == _MIDDLE:
            self._armed = "chord"
        elif event.button == _LEFT and not event.ctrl:
            self._armed = "enter"
        else:
            self._play("flag", cell)
        self.post_message(self.Pressed(down=True))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        cell = self._cell_at(event)
        if self._armed and cell:
            self._play(self._armed, cell)
        self._armed = None
        self._held.discard(event.button)
        if not self._held:
            self.drop_press()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and not event.button:  # A terminal's own menu swallowed the release.
            self.drop_press()

    def drop_press(self) -> None:
        """Forget any mouse button that is held, so that its release makes no move."""
        self._held.clear()
        self._armed = None
        self.release_mouse()
        self.post_message(self.Pressed(down=False))

    def _play(self, gesture: Gesture, cell: Cell) -> None:
        self.cursor = cell  # Without scrolling: the board must not move under the pointer.
        self.refresh()  # The cursor has moved even if the screen makes no move of this click.
        self.post_message(self.Played(gesture, cell))

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        area = self.scrollable_content_region
        if not area.contains_point(event.screen_offset):
            return None
        x, row = event.screen_offset - area.offset + self.scroll_offset
        if row >= len(self._rows) or x >= self.virtual_size.width:
            return None
        return row, min(x // self._pitch, len(self._rows[0]) - 1)

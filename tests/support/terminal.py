"""minewise on a real pseudo-terminal, watched through a terminal emulator."""

import os
import termios
import time

import pexpect
import pyte

from tests.support.servers import MINEWISE

UP, DOWN, RIGHT, LEFT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"
BUTTONS = {"left": 0, "middle": 1, "right": 2}


class Terminal:
    def __init__(
        self, *arguments, command=MINEWISE, columns=80, rows=24, encoding="utf-8", **variables
    ):
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        for name in ("NO_COLOR", "COLUMNS", "LINES"):
            environment.pop(name, None)
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)
        self.output = ""
        self.process = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, arguments)],
            env=environment | variables,
            dimensions=(rows, columns),
            encoding=encoding,
        )
        self.process.delaybeforesend = None

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, keys):
        self.process.send(keys)
        return self

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline, self.text
            assert self._read() or condition(), self.text
        return self

    def sees(self, *texts):
        """Any key may get a frame of its own, so wait for text that only the last key brings."""
        return self.until(lambda: all(text in self.text for text in texts))

    def place_of(self, text):
        """The screen's `(x, y)`, on a line with no wide characters."""
        self.sees(text)
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def mouse(self, button, x, y, *, down):
        self.type(f"\x1b[<{BUTTONS[button]};{x + 1};{y + 1}{'M' if down else 'm'}")

    def click(self, button, x, y):
        self.mouse(button, x, y, down=True)
        self.mouse(button, x, y, down=False)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self.process.setwinsize(rows, columns)

    def exit_code(self):
        self.until(lambda: not self._read())
        self.process.wait()
        assert "Traceback" not in self.output
        return self.process.exitstatus

    def is_usable(self):
        """Whether typing shows and Enter ends a line, on the ordinary screen with its cursor."""
        wanted = termios.ECHO | termios.ICANON
        switched = [("\x1b[?1049h", "\x1b[?1049l"), ("\x1b[?1000h", "\x1b[?1000l")]
        return (
            termios.tcgetattr(self.process.child_fd)[3] & wanted == wanted
            and not self.screen.cursor.hidden
            and all(self.output.rfind(on) <= self.output.rfind(off) for on, off in switched)
        )

    def _read(self):
        """False once the program has ended."""
        try:
            more = self.process.read_nonblocking(65536, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += more
        self._stream.feed(more)
        return True

"""A real LibreOffice Calc, with its own profile: headless, or in a window on a virtual screen."""

import json
import os
import select
import signal
import struct
import subprocess
import time
import uuid
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from minewise import workbook
from tests.support.programs import require
from tests.workbook.comparing import picture

SCREEN = 1280, 900
PATIENCE_S = 120

_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
<prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
<prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>"""


@contextmanager
def running(command, **options):
    """A process that ends with the block, and takes its children along."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def calc_in(folder, display=None):
    require("LibreOffice")
    pipe, profile = f"minewise-{uuid.uuid4().hex}", folder / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--norestore", "--nologo"]
    command += ["--nodefault", f"--accept=pipe,name={pipe};urp;"]
    env = {**os.environ, "LC_ALL": "C.UTF-8"}
    if display:
        env |= {"DISPLAY": display, "SAL_USE_VCLPLUGIN": "gen"}
    else:
        command.append("--headless")
    mode = "window" if display else "headless"
    bridge = ["/usr/bin/python3", Path(__file__).with_name("bridge.py"), pipe, mode]
    with (
        running(command, env=env),
        running(bridge, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process,
    ):
        yield Calc(process, folder)


class Calc:
    """Has every method of `bridge.Calc` too."""

    def __init__(self, bridge, folder):
        self._bridge, self._folder = bridge, folder

    def __getattr__(self, method):
        return partial(self._call, method)

    def _call(self, method, *arguments):
        print(json.dumps([method, arguments], default=str), file=self._bridge.stdin, flush=True)
        answered = select.select([self._bridge.stdout], [], [], PATIENCE_S)[0]
        assert answered, f"LibreOffice did not answer {method}; a dialog may be open."
        answer = json.loads(self._bridge.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def load(self, kind, **choices):
        """Build a workbook and open it. Returns its path."""
        path = self._folder / f"{uuid.uuid4().hex}.{kind}"
        path.write_bytes(workbook.build(kind, **choices))
        self.open(path)
        return path

    def value(self, name):
        return self.read(name)[0][0]

    def rows(self, name):
        return picture(self.read(name))


@contextmanager
def window_in(folder):
    require("LibreOffice")
    screen = "{}x{}x24".format(*SCREEN)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-fbdir", folder]
    with ExitStack() as stack:
        server = stack.enter_context(running(command, stdout=subprocess.PIPE, text=True))
        display = f":{int(server.stdout.readline())}"
        yield Window(stack.enter_context(calc_in(folder, display)), display, folder)


class Window:
    """The mouse, the keyboard and the pixels."""

    LEFT, RIGHT = 1, 3

    def __init__(self, calc, display, folder):
        self.calc, self.display, self._pixels = calc, display, folder / "Xvfb_screen0"

    def load(self, kind, **choices):
        self.calc.load(kind, **choices)
        self.calc.fill_screen(*SCREEN)

    def send(self, *words):
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env={**os.environ, "DISPLAY": self.display}, check=True)
        self.calc.settle()

    def middle(self, name, row=0, column=0):
        left, top, width, height = self.calc.box(name, row, column)
        return left + width // 2, top + height // 2

    def click(self, point, button=LEFT):
        self.send("mousemove", *point, "click", button)

    def press(self, *keys):
        for key in keys:
            self.send("key", key)

    def colours(self, name, row=0, column=0):
        """The colours on the screen inside a cell, the commonest first."""
        left, top, width, height = self.calc.box(name, row, column)
        dump = self._pixels.read_bytes()  # In the X Window Dump format.
        header = struct.unpack(">20I", dump[:80])
        start, line = header[0] + 12 * header[19], header[12]
        pixels = Counter(
            "#" + dump[(at := start + y * line + x * 4) : at + 3][::-1].hex().upper()
            for y in range(top + 4, top + height - 4)
            for x in range(left + 4, left + width - 4)
        )
        return [colour for colour, _ in pixels.most_common()]


def until(look, expected):
    """Real input and painting take their own time, so look again until they are done."""
    deadline = time.monotonic() + PATIENCE_S
    while (seen := look()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen == expected, seen

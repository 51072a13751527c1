"""Bringing a user's bot to the process that runs it."""

import importlib
import os
import pickle
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from minewise.engine import Cell, Position
from minewise.errors import MinewiseError, quoted

Bot = Callable[[Position], Cell]

_LONGEST_REASON = 300
_NOT_THE_USERS = (
    "<",
    f"{Path(__file__).parents[1]}{os.sep}",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_loading = threading.Lock()


def packed(bot: str | Bot) -> str | bytes:
    if _loading.locked():  # Each worker would import the module, and start workers of its own.
        raise MinewiseError("simulates-on-import")
    if isinstance(bot, str):
        module, _, function = bot.strip().rpartition(":")
        if module and all(part.isidentifier() for part in function.split(".")):
            return bot.strip()
    if not callable(bot):
        raise MinewiseError("not-a-bot", value=quoted(bot))
    # Unlike pickle, it can send a function of a script or a notebook.
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(bot))
    except Exception as error:
        raise MinewiseError("bot-not-sent", reason=described(error)) from error


def load(bot: str | bytes) -> Bot:
    try:
        with _loading:
            found: Bot = pickle.loads(bot) if isinstance(bot, bytes) else _named(bot)
    except BaseException as error:  # A module may even exit as it is imported.
        raise MinewiseError("bot-not-loaded", reason=described(error)) from error
    if not callable(found):
        raise MinewiseError("not-a-bot", value=quoted(bot))
    return found


def _named(name: str) -> Bot:
    module, _, function = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        file = Path(module).expanduser().resolve(strict=True)
        folder, module = file.parent, file.stem
    sys.path.insert(0, str(folder))
    if (folder / f"{module}.py").is_file():
        sys.modules.pop(module, None)  # The user's random.py is meant, not one that we imported.
    found: Bot = attrgetter(function)(importlib.import_module(module))
    return found


def described(error: BaseException) -> str:
    """One printable line: the exception, and the last line of the user's code that led to it."""
    try:
        said = f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        said = type(error).__name__
    said = said[:_LONGEST_REASON]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(_NOT_THE_USERS):
            said += f" ({Path(frame.filename).name}:{frame.lineno})"
            break
    return one_line(said)


def one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)

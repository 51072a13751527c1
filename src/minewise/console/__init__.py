"""Two line-by-line games. They load no full-screen library, and start at once."""

from minewise.console.base import Console
from minewise.console.menu import MenuConsole
from minewise.console.prompt import PromptConsole

STYLES: dict[str, type[Console]] = {"prompt": PromptConsole, "menu": MenuConsole}

__all__ = ["STYLES"]

"""`minewise web`."""

import gc
import sys
import threading
from contextlib import closing, suppress
from typing import Annotated
from urllib.parse import urlencode

import typer

from minewise import messages
from minewise.cli.encodings import printable
from minewise.cli.options import (
    BoardsOption,
    DifficultyOption,
    GameOptions,
    LangOption,
    LayoutOption,
    RulesOption,
    SeedOption,
    SizeOption,
    speaking,
)
from minewise.session import Autosave


def run(
    port: Annotated[
        int,
        typer.Option(min=0, max=65535, metavar="N", help="0, or a busy one, takes a free port."),
    ] = 8463,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
    size: SizeOption = None,
    rules: RulesOption = None,
    boards: BoardsOption = None,
    difficulty: DifficultyOption = None,
    seed: SeedOption = None,
    layout: LayoutOption = None,
    lang: LangOption = None,
) -> None:
    """Serve the game on this computer and open it in the browser."""
    with speaking(lang) as language, suppress(KeyboardInterrupt):
        options = GameOptions(size, rules, boards, difficulty, seed, layout)
        sitting = next(options.sittings()) if options.given else None

        # What loads now lives until the end. Collecting it would slow the start, and later
        # hold up a move for two frames, so it is kept out of the collector's way.
        gc.disable()
        from minewise.store import Store
        from minewise.web.app import create_app
        from minewise.web.server import HOST, listen, make_server

        with closing(Store()) as store, listen(port) as listener:
            games = Autosave(store)
            query = {}
            if sitting:
                games.add(sitting)
                query["game"] = sitting.record.id
            if lang:
                query["lang"] = language
            server = make_server(create_app(games))
            taken = listener.getsockname()[1]
            url = f"http://{HOST}:{taken}/?{urlencode(query)}".removesuffix("?")
            language = printable(language)
            print(messages.text("cli.serving", language, url=url), flush=True)
            if port not in (0, taken):
                print(messages.text("cli.port-busy", language, port=port), file=sys.stderr)
            print(messages.text("cli.how-to-stop", language), file=sys.stderr)
            if not no_browser:
                _open_browser(url)
            server.config.load()
            gc.freeze()
            gc.enable()
            server.run([listener])


def _open_browser(url: str) -> None:
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

"""`minewise export`."""

import os
import sys
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated

import typer

from minewise import saving
from minewise.cli.encodings import printable
from minewise.cli.options import LangOption, speaking
from minewise.cli.saved import opened_store, with_progress
from minewise.errors import MinewiseError
from minewise.messages import text

if TYPE_CHECKING:
    from minewise.store import Store


def run(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            help="A saved game's id, or the start of it; last; or all, for all data.",
        ),
    ],
    out: Annotated[
        str,
        typer.Argument(
            metavar="OUT",
            help="For a game, NAME.evf, .rawvf, .mbf, .link or .txt. "
            "For all, NAME.jsonl.gz, .jsonl or .csv. - is standard output.",
        ),
    ],
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A game's format, if not OUT's. For -, rawvf by default."
        ),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="The name to put in a recording.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
    lang: LangOption = None,
) -> None:
    """Write one game for another program, or all of your data for `import`."""
    with speaking(lang) as language:
        language = printable(language)
        is_all, suffix = game.strip().lower() == "all", PurePath(out).suffix.lower()
        if is_all and (format, player) != (None, None):
            raise MinewiseError("options-for-one-game")
        if out != "-" and not force and os.path.lexists(out):  # Before the work, not after it.
            raise MinewiseError("file-exists", path=repr(out))
        with opened_store(language, figured=is_all and suffix == ".csv") as store:
            if is_all:
                chunks = _everything(store, out, suffix, language)
            else:
                chunks = [_one_game(store, game, out, format, player)]
            if out == "-":
                sys.stdout.buffer.writelines(chunks)
            else:
                saving.write(out, chunks, force=force)
                print(text("history.written", language, path=out))


def _one_game(store: "Store", name: str, out: str, format: str | None, player: str | None) -> bytes:
    from minewise import formats
    from minewise.session.transfer import written

    if format is None:
        format = "rawvf" if out == "-" else formats.format_for(out)
    return written(store, store.history.find(name), format, player)


def _everything(store: "Store", out: str, suffix: str, lang: str) -> Iterable[bytes]:
    from minewise import formats
    from minewise.session.archive import archive_lines, gzipped
    from minewise.session.spreadsheet import csv_chunks
    from minewise.store import Filter

    if suffix == ".csv":
        return csv_chunks(store.history.entries(Filter()))
    if suffix in formats.EXTENSIONS or suffix[1:] in formats.WRITABLE:
        raise MinewiseError("archive-extension", path=repr(out))
    lines = archive_lines(store)
    if out == "-":
        return lines
    lines = with_progress(lines, None, text("history.exporting", lang), transient=True)
    return lines if suffix in (".jsonl", ".json") else gzipped(lines)

"""All of a player's data as one file, written and read a game at a time."""

import codecs
import gzip
import hashlib
import json
import math
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO

from pydantic import ValidationError

from minewise.days import private_id
from minewise.engine import Origin, Record, Result
from minewise.errors import MinewiseError, quoted
from minewise.session.archive_lines import ArchivedGame, Line
from minewise.session.refereed import check_length
from minewise.store import Dates, Store

FORMAT = "minewise-archive"
VERSION = 1
LONGEST_LINE = 50_000_000
"""Bytes. The longest game that can be stored needs less."""

_GZIP = b"\x1f\x8b\x08"
_HEAD_BYTES = 200
_MOST_BLANK_LINES = 100


def archive_lines(store: Store, *, in_play: bool = True) -> Iterator[bytes]:
    """Without `in_play`, it holds only finished games, and so gives no mine away."""
    digest = hashlib.sha256()
    for line in _lines(store, in_play):
        digest.update(line)
        yield line + b"\n"
    yield _written(Line(sha256=digest.hexdigest())) + b"\n"


def gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)
    yield from filter(None, map(packer.compress, chunks))
    yield packer.flush()


def is_archive(file: IO[bytes]) -> bool:
    """By its content. No recording is packed with gzip, so such a file is taken for one."""
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    is_json = head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")
    return head.startswith(_GZIP) or (is_json and FORMAT.encode() in head)


def check_archive(file: IO[bytes], most_bytes: float = math.inf) -> Iterator[None]:
    """Read it all, pausing after each game, so that a damaged file is known before any is used."""
    for entry in _read(file, most_bytes):
        if isinstance(entry, tuple):
            yield None


def restore_archive(store: Store, file: IO[bytes]) -> Iterator[bool]:
    """Of a file that has been checked. Yields, for each game, whether it brought anything new."""
    for entry in _read(file, math.inf):
        if isinstance(entry, tuple):
            yield store.add_game(*entry) or _carry_on(store, *entry)
        else:
            store.change_settings(entry)


def adopt_archive(store: Store, file: IO[bytes], most_bytes: float) -> Iterator[bool]:
    """As `restore_archive`, for a server, which trusts nothing in a file. Its games come in as
    imported or known boards, under ids of their own. No game gains a move; settings stay."""
    for entry in _read(file, most_bytes):
        if isinstance(entry, tuple):
            check_length(entry[0])
    for entry in _read(file, most_bytes):
        if isinstance(entry, tuple):
            yield not _holds(store, entry[0].id) and _adopt(store, *entry)


def _holds(store: Store, game_id: str) -> bool:
    with suppress(MinewiseError), store.game(game_id):
        return True
    return False


def _adopt(store: Store, record: Record, result: Result | None, dates: Dates) -> bool:
    record = replace(record, id=private_id(store.scope.player, record.id))
    if result is None:
        record = replace(record, known_layout=True)
    elif record.origin is None:
        record = replace(record, origin=Origin(FORMAT, str(VERSION), played_at=dates.ended_at))
        result = replace(result, marks=("imported", *result.marks))
    return store.add_game(record, result, dates)


def _lines(store: Store, in_play: bool) -> Iterator[bytes]:
    yield json.dumps({"format": FORMAT, "version": VERSION}).encode()
    settings = store.settings()
    settings = {name: one for name, one in settings.items() if not store.scope.is_sealed(str(one))}
    for game_id in store.game_ids():
        with store.game(game_id) as stored:
            if not (in_play or stored.ended):
                settings = {name: value for name, value in settings.items() if value != game_id}
                continue
            game = ArchivedGame.of(stored.load(with_track=True), stored.dates())
        yield _written(Line(game=game))
    yield _written(Line(settings=settings))


def _written(line: Line) -> bytes:
    return line.model_dump_json(include=line.model_fields_set).encode()


def _carry_on(store: Store, record: Record, result: Result | None, dates: Dates) -> bool:
    """Take what a game has gained elsewhere since it was stored here. Nothing is overwritten."""
    with store.game(record.id, write=True) as stored:
        if len(record.events) <= stored.event_count:
            return False
        ours = stored.load()
        same_board = ours.layout in (None, record.layout) or ours.setup.boards == "fair"
        same_start = ours.setup == record.setup and ours.events == record.events[: len(ours.events)]
        if not (same_board and same_start):
            return False
        stored.save(record, result, dates.ended_at)
        stored.add_track(record.track[len(stored.track()) :])
    return True


def _read(
    file: IO[bytes], most_bytes: float
) -> Iterator[tuple[Record, Result | None, Dates] | dict[str, object]]:
    lines = _numbered_lines(file, most_bytes)
    number, first = next(lines, (1, b""))
    _check_header(first)
    digest = hashlib.sha256(first)
    for number, written in lines:
        try:
            line = Line.model_validate_json(written)
            replayed = line.game.replayed() if line.game else None
        except (ValidationError, MinewiseError) as error:
            raise MinewiseError("archive-damaged", line=number) from error
        if line.sha256 is not None:
            if line.sha256 != digest.hexdigest() or next(lines, None):
                raise MinewiseError("archive-changed")
            return
        digest.update(written)
        yield (*replayed, line.game.dates) if line.game and replayed else dict(line.settings or {})
    raise MinewiseError("archive-cut-off", line=number)


def _check_header(first: bytes) -> None:
    try:
        header = json.loads(first[:_HEAD_BYTES])
    except ValueError:
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise MinewiseError("not-an-archive")
    if header.get("version") != VERSION:
        raise MinewiseError("archive-newer", version=quoted(header.get("version")))


def _numbered_lines(file: IO[bytes], most_bytes: float) -> Iterator[tuple[int, bytes]]:
    """Each without what an editor may have added around it."""
    file.seek(0)
    is_packed = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    unpacked = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    number = size = blanks = 0
    try:
        while line := unpacked.readline(LONGEST_LINE + 1):
            number, size = number + 1, size + len(line)
            if size > most_bytes:
                raise MinewiseError("archive-too-large", most=int(most_bytes))
            bare = line.removeprefix(codecs.BOM_UTF8).strip()
            blanks = 0 if bare else blanks + 1
            if len(line) > LONGEST_LINE or blanks > _MOST_BLANK_LINES:
                raise MinewiseError("archive-damaged", line=number)
            if bare:
                yield number, bare
    except EOFError as error:
        raise MinewiseError("archive-cut-off", line=number + 1) from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise MinewiseError("archive-damaged", line=number + 1) from error

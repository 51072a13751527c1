"""Staying readable on a terminal that is not UTF-8."""

import codecs
import io
import locale
import os
import sys
import unicodedata

_NEAREST = str.maketrans({"×": "x", "¡": "", "¿": ""})


def forgive_encodings() -> None:
    """No character, typed or printed, may stop the program."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # Closed input is empty input.
    codecs.register_error("minewise-nearest", _nearest_ascii)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "minewise-nearest"),
        (sys.stderr, "minewise-nearest"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def printable(lang: str) -> str:
    """Spanish can do without its accents, but English serves better than a row of ????."""
    if lang == "zh" and not "扫雷".encode(sys.stdout.encoding, "ignore"):
        return "en"
    return lang


def is_utf8() -> bool:
    # Under LC_ALL=C Python writes UTF-8 all the same, so the locale is asked as well.
    encodings = [sys.stdout.encoding, *([locale.getencoding()] if os.name == "posix" else [])]
    return all(codecs.lookup(name).name == "utf-8" for name in encodings)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_NEAREST))
    letters = "".join(part for part in parts if not unicodedata.combining(part))
    return letters.encode("ascii", "replace").decode(), error.end

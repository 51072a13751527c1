"""Texts from files, which name no encoding and which anyone can have written."""

import unicodedata

LONGEST_NAME = 200

_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Controls, bidi and invisible marks, line breaks.
_JOINERS = "\u200c\u200d"  # Persian and emoji are spelt with these, and they move nothing.


def guess_text(raw: bytes, *, utf8: bool = True) -> str:
    """Decode by the first of the players' usual encodings that fits."""
    for encoding in ("utf-8", "gb18030", "cp1252")[not utf8 :]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    return raw.decode("latin-1")


def safe_name(text: str) -> str:
    """One short line that cannot steer a terminal or reorder the text around it."""
    return "".join(
        " " if unicodedata.category(char) in _UNSAFE and char not in _JOINERS else char
        for char in text[:LONGEST_NAME]
    ).strip()

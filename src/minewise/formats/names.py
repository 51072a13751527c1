"""Texts from files, which name no encoding and which anyone can have written."""

import re
import unicodedata

LONGEST_NAME = 200

_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Controls, bidi and invisible marks, line breaks.
_JOINERS = "\u200c\u200d"  # Persian and emoji are spelt with these, and they move nothing.
# GB18030 reads an accented letter and the next as one Chinese character, inside a Latin word.
_IN_A_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f](?![^\x00-\x7f])")


def guess_text(raw: bytes, *, utf8: bool = True) -> str:
    """Decode by the first of the players' usual encodings that fits."""
    for encoding in ("utf-8", "gb18030", "cp1252")[not utf8 :]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding != "gb18030" or not any(map(_ends_in_a_letter, _IN_A_WORD.findall(text))):
            return text
    return raw.decode("latin-1")


def _ends_in_a_letter(character: str) -> bool:
    """No common Chinese character does."""
    return character.encode("gb18030")[-1:].isalpha()


def safe_name(text: str) -> str:
    """One short line that cannot steer a terminal or reorder the text around it."""
    return "".join(
        " " if unicodedata.category(char) in _UNSAFE and char not in _JOINERS else char
        for char in text[:LONGEST_NAME]
    ).strip()

"""From the bytes that an editor or a spreadsheet saved to plain text."""

import codecs
import unicodedata

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# What NFKC leaves alone: the stop and comma of a Chinese keyboard, curly quotes, and marks
# that nobody can see.
_TYPED = str.maketrans("。、“”‘’", ".,\"\"''", "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a")


def decode(data: bytes) -> str:
    """Never fails: what cannot be decoded becomes a character that no reader accepts."""
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if b"\0" in data:  # UTF-16 with no mark: the zero is the high half of an ASCII character.
        big_endian = data[0::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", errors="replace")
    for encoding in ("utf-8", "gb18030"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", errors="replace")


def plain(text: str) -> str:
    """Full-width characters made narrow, and invisible ones dropped."""
    # A character at a time: NFKC takes quadratic time over a long run of accents.
    return text if text.isascii() else text.translate({ord(one): _narrow(one) for one in set(text)})


def _narrow(character: str) -> str:
    narrow = unicodedata.normalize("NFKC", character).translate(_TYPED)
    return narrow if len(narrow) <= len("...") else character  # Some stand for a whole phrase.

"""Display names."""

import unicodedata

from minewise.errors import MinewiseError
from minewise.messages import LANGUAGES, text

LONGEST_NAME = 24

_JOINERS = "\u200c\u200d"  # Some scripts and emoji need them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and signs that draw nothing.
_MOST_ACCENTS = 4


def checked_name(typed: str) -> str:
    """Any text that shows as itself. Nothing in it can move a cursor or reorder a line."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > LONGEST_NAME:
        raise MinewiseError("name-too-long", most=LONGEST_NAME)
    accents = 0
    for sign in name:
        kind = unicodedata.category(sign)
        accents = accents + 1 if kind[0] == "M" else 0
        is_unseen = kind in ("Cc", "Cf", "Co", "Cs") and sign not in _JOINERS
        if is_unseen or sign in _BLANKS or accents > _MOST_ACCENTS:
            raise MinewiseError("name-unreadable")
    if name and not any(unicodedata.category(sign)[0] in "LNPS" for sign in name):
        raise MinewiseError("name-unreadable")
    return name


def is_reserved(name: str) -> bool:
    """Whether it is what a player with no name is shown as."""
    return any(folded(name) == folded(text("web.leaders.anonymous", lang)) for lang in LANGUAGES)


def folded(name: str) -> str:
    """What two names must not share: they would be taken for each other."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    unseen = (sign for sign in plain if sign.isspace() or sign in _JOINERS or _is_variant(sign))
    return plain.translate(dict.fromkeys(map(ord, unseen)))


def _is_variant(sign: str) -> bool:
    return sign == "\u034f" or "VARIATION SELECTOR" in unicodedata.name(sign, "")

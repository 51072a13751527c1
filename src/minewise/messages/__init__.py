"""What minewise says, in English, Spanish and Chinese, for every front end.

The key `game.status.won` is the entry `status.won` of `<language>/game.toml`, or of a part of that
area, `game.<part>.toml`. A message that depends on a number has the forms `one` and `other`,
picked by the value named `count`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"en": "English", "es": "Español", "zh": "中文"}

_FOLDER = Path(__file__).parent


def text(key: str, lang: str = "en", /, **values: object) -> str:
    entries = catalogue(key.partition(".")[0], lang)
    if key not in entries:
        singular = values.get("count") == 1 and f"{key}.one" in entries
        key += ".one" if singular else ".other"
    return entries[key].format_map(values)


def exists(key: str) -> bool:
    entries = catalogue(key.partition(".")[0], "en")
    return key in entries or f"{key}.other" in entries


@cache
def catalogue(area: str, lang: str) -> Mapping[str, str]:
    """The messages of one area, by full key."""
    import tomllib  # Most programs that use the library never word a message.

    entries: dict[str, str] = {}
    for path in sorted((_FOLDER / lang).glob(f"{area}.*")):
        entries.update(_flatten(area, tomllib.loads(path.read_text(encoding="utf-8"))))
    return entries


def best_language(tags: Iterable[str]) -> str:
    """The first of our languages among tags like `es-MX` or `zh_CN.UTF-8`; else English."""
    for tag in tags:
        language = re.split(r"[^a-z]", tag.strip().lower(), maxsplit=1)[0]
        if language in LANGUAGES:
            return language
    return "en"


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(f"{prefix}.{name}", entry)
        else:
            yield f"{prefix}.{name}", entry

"""The one exception that bad input raises, and helpers for checks that raise it."""

import operator
from collections.abc import Collection
from typing import Any

from minewise import messages

_LONGEST_QUOTE = 40


class MinewiseError(ValueError):
    """Bad input. `code` names the cause, and `text` words it in any of our languages."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def text(self, lang: str = "en") -> str:
        key = f"errors.{self.code}"
        # A program built on minewise may raise this with a sentence of its own.
        return messages.text(key, lang, **self.values) if messages.exists(key) else self.code

    def __str__(self) -> str:
        return self.text()


def quoted(value: object) -> str:
    """Someone's input, made short and free of control characters so a message can repeat it."""
    text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str | bytes) else value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def whole_number(value: Any, name: str) -> int:
    """Take any integer type, NumPy's included, but no float, text or truth value."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise MinewiseError("not-whole", name=name, value=quoted(value))
    return operator.index(value)


def one_of(value: object, choices: Collection[str], code: str) -> str:
    """Return the choice that `value` names, whatever its letter case or padding."""
    name = value.strip().lower() if isinstance(value, str) else ""
    if name not in choices:
        raise MinewiseError(code, value=quoted(value), choices=", ".join(choices))
    return name

"""A workbook being written: its sheets, names, styles and words."""

import io
from string import Formatter
from typing import Any

import xlsxwriter

from minewise import messages
from minewise.workbook.plan import Plan
from minewise.workbook.styles import DEFAULT_FONT, Style

Sheet = Any  # XlsxWriter has no type hints.
Value = int | float | str


class Book:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._bytes = io.BytesIO()
        options = {"in_memory": True, "default_format_properties": DEFAULT_FONT}
        self.file = xlsxwriter.Workbook(self._bytes, options)
        self.file.set_properties({"title": self.say("workbook.title"), "author": "minewise"})
        self._formats: dict[str, Any] = {}
        self.game_sheet = self.add_sheet("workbook.sheets.game")
        self.control_sheet = self.add_sheet("workbook.sheets.control")

    def add_sheet(self, key: str) -> Sheet:
        sheet = self.file.add_worksheet(self.say(key))
        sheet.hide_gridlines(2)
        sheet.protect()  # With no password: it is there to stop slips, not the curious.
        return sheet

    def format(self, style: Style) -> Any:
        key = repr(style)
        if key not in self._formats:
            self._formats[key] = self.file.add_format(dict(style))
        return self._formats[key]

    def define(self, name: str, sheet: Sheet, address: str) -> None:
        self.file.define_name(name, f"={sheet_prefix(sheet)}{address}")

    def say(self, key: str, **values: object) -> str:
        return messages.text(key, self.plan.lang, **values)

    def expression(self, key: str, **blanks: str) -> str:
        """A message as part of a formula, with an expression in each of its blanks."""
        entries = messages.catalogue(key.partition(".")[0], self.plan.lang)
        if key in entries:
            parts = []
            for words, blank, _, _ in Formatter().parse(entries[key]):
                parts += [literal(words)] if words else []
                parts += [blanks[blank]] if blank else []
            return "&".join(parts)
        other = self.expression(f"{key}.other", **blanks)
        if f"{key}.one" not in entries:
            return other
        return f"IF({blanks['count']}=1,{self.expression(f'{key}.one', **blanks)},{other})"

    def finish(self) -> bytes:
        self.file.close()
        return self._bytes.getvalue()


def literal(text: str) -> str:
    """Text as it is written inside a formula."""
    return '"' + text.replace('"', '""') + '"'


def sheet_prefix(sheet: Sheet) -> str:
    return f"'{sheet.name}'!"

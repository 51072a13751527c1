"""What the menus and pages say."""

from collections.abc import Sequence
from dataclasses import replace

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from minewise.engine import DIFFICULTIES, LOOKS, RULE_SETS, SIZES, Setup
from minewise.engine.rules import mine_percent
from minewise.messages import text
from minewise.session.wording import level_text, result_text
from minewise.store import Best
from minewise.tui.signs import Signs

_FOOTER_KEYS = {
    "open": "terminal.space",
    "flag": "f",
    "new": "n",
    "level": "s",
    "rules": "r",
    "pause": "p",
    "help": "?",
    "quit": "q",
}
_CLOSING_KEYS = {"new": "n", "again": "a", "take-back": "u", "level": "s", "help": "?", "quit": "q"}


def footer(status: str, lang: str) -> Text:
    """The keys that matter now. It wraps between keys, never inside one."""
    keys = dict(_CLOSING_KEYS if status in ("won", "lost") else _FOOTER_KEYS)
    if status == "won":
        del keys["take-back"]
    entries = [
        Text.assemble(
            (text(key, lang) if len(key) > 1 else key, "bold"),
            ":" + text(f"terminal.keys.{name}", lang),
        )
        for name, key in keys.items()
    ]
    roomy = Text("  ").join(entries)
    return roomy if roomy.cell_len <= 80 else Text(" ").join(entries)


def levels(setup: Setup, lang: str) -> list[tuple[str, Setup | str]]:
    choices: list[tuple[str, Setup | str]] = []
    if setup.rules.mines_by == "difficulty":
        sides = replace(setup.size, mines=None)
        for level in DIFFICULTIES:
            label = text("game.difficulty-choice", lang, level=level, percent=mine_percent(level))
            choice = Setup.choose(sides, setup.rules, difficulty=level)
            choices.append((f"{text('game.difficulty', lang)} {label}", choice))
    else:
        for size in SIZES.values():
            choice = Setup.choose(size, setup.rules)
            choices.append((f"{size!s:<9} {level_text(choice, lang)}", choice))
    return [*choices, (text("game.sizes.custom", lang) + "...", "custom")]


def rule_sets(setup: Setup, lang: str) -> list[tuple[str, Setup]]:
    choices = []
    for name, rules in RULE_SETS.items():
        # A size with its mines carries over, except to or from a game of difficulties.
        size = None if "difficulty" in (rules.mines_by, setup.rules.mines_by) else setup.size
        label = (
            f"{text(f'game.rules.{name}.name', lang)}\n    {text(f'game.rules.{name}.line', lang)}"
        )
        choices.append((label, setup if rules == setup.rules else Setup.choose(size, rules)))
    return choices


def how_to_play(signs: Signs, lang: str) -> RenderableType:
    legend = []
    for look in LOOKS.values():
        if look.number is None:
            sign, style = signs.of(look)
            name = text(f"game.cell.{look.state}", lang)
            legend.append(Text.assemble((f" {sign} ", style), " ", name))
    keys = Table.grid(padding=(0, 2))
    for line in text("terminal.help", lang).splitlines():
        key, does = line.split(": ", 1)
        keys.add_row(Text(key, "bold"), Text(does))
    return Group(Text(text("game.goal", lang)), "", keys, "", Columns(legend, padding=(0, 2)))


def best_times(bests: Sequence[Best], lang: str) -> RenderableType:
    if not bests:
        return Text(text("game.no-records", lang))
    table = Table.grid(padding=(0, 3))
    for best in bests:
        table.add_row(
            level_text(best.setup, lang),
            text(f"game.rules.{best.setup.rules.name}.name", lang),
            result_text(best.setup, best.elapsed_ms, best.errors, lang),
        )
    return table

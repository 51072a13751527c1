"""`minewise history` and `minewise stats`."""

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import date, datetime, timedelta
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from minewise.cli.encodings import printable
from minewise.cli.options import (
    BoardsOption,
    DifficultyOption,
    JsonOption,
    LangOption,
    RulesOption,
    SizeOption,
    speaking,
)
from minewise.cli.saved import opened_store
from minewise.errors import MinewiseError, quoted
from minewise.messages import text

if TYPE_CHECKING:
    from minewise.store import Entry

SourceOption = Annotated[
    str | None, typer.Option("--source", metavar="KIND", help="played, imported or practice.")
]

_SCREENFUL = 20


def history(
    size: SizeOption = None,
    rules: RulesOption = None,
    boards: BoardsOption = None,
    difficulty: DifficultyOption = None,
    source: SourceOption = None,
    status: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="won, lost, finished, playing; lost by: mistake, luck."),
    ] = None,
    flagless: Annotated[bool, typer.Option("--flagless", help="Only games with no flag.")] = False,
    since: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day.")] = None,
    until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The last day.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, metavar="N", help="By default 20; in JSON and CSV, all."),
    ] = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """List your games, newest first."""
    from minewise.cli.history_text import print_games
    from minewise.session.reports import choose_filter
    from minewise.session.spreadsheet import csv_chunks

    with speaking(lang) as language:
        if as_json and as_csv:
            raise MinewiseError("json-and-csv")
        span = _day_start(since, days_later=0), _day_start(until, days_later=1)
        chosen = choose_filter(source, size, rules, boards, difficulty, status, flagless, *span)
        with opened_store(printable(language), figured=True) as store:
            if as_json:
                _print_json(islice(store.history.entries(chosen), limit))
            elif as_csv:
                entries = islice(store.history.entries(chosen), limit)
                sys.stdout.buffer.writelines(csv_chunks(entries))
            else:
                print_games(store.history.page(chosen, limit or _SCREENFUL), printable(language))


def stats(
    size: SizeOption = None,
    rules: RulesOption = None,
    boards: BoardsOption = None,
    difficulty: DifficultyOption = None,
    source: SourceOption = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print your win rate, streaks and records."""
    from minewise.cli.history_text import print_summary
    from minewise.session.reports import choose_filter, stats_report

    with speaking(lang) as language:
        chosen = choose_filter(source, size, rules, boards, difficulty)
        with opened_store(printable(language), figured=True) as store:
            summary = store.statistics.summary(chosen)
            has_imports = bool(store.statistics.setups(replace(chosen, source="imported")))
        if as_json:
            print(json.dumps(asdict(stats_report(summary))))
        else:
            print_summary(summary, printable(language))
            if has_imports and source is None:
                print(text("history.imported-apart", printable(language)))


def _print_json(entries: Iterable["Entry"]) -> None:
    """One at a time, so that memory does not grow with the history."""
    from minewise.session.reports import GameReport

    print("[", end="")
    for number, entry in enumerate(entries):
        print(",\n" if number else "", json.dumps(vars(GameReport.of(entry))), sep="", end="")
    print("]")


def _day_start(typed: str | None, days_later: int) -> int | None:
    """Unix milliseconds at a local midnight."""
    if typed is None:
        return None
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError as error:
        raise MinewiseError("not-a-date", value=quoted(typed)) from error
    day = min(max(day, date(1970, 1, 3)), date(2999, 1, 1))  # What every system can convert.
    return 1000 * int(
        datetime.combine(day + timedelta(days_later), datetime.min.time()).timestamp()
    )

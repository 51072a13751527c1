"""What the commands on saved games share: the store, progress bars and tables."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

from minewise.messages import text

if TYPE_CHECKING:
    from minewise.store import Store

Item = TypeVar("Item")

_FEW = 20
_PIPE_WIDTH = 1000


@contextmanager
def opened_store(lang: str, *, figured: bool = False) -> Iterator["Store"]:
    """With `figured`, every finished game has its figures first."""
    from minewise.session.figuring import figuring
    from minewise.store import Store

    with closing(Store()) as store:
        if figured and (waiting := store.history.count_unfigured()):
            work: Iterable[str] = figuring(store)
            if waiting > _FEW:
                work = with_progress(work, waiting, text("history.figuring", lang), transient=True)
            for _ in work:
                pass
        yield store


def with_progress(
    items: Iterable[Item], total: int | None, label: str, *, transient: bool = False
) -> Iterator[Item]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn(label), progress.BarColumn(), progress.MofNCompleteColumn()
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=transient, redirect_stdout=False
    )
    with bar:
        yield from bar.track(items, total)


def print_table(heads: Sequence[str], rows: Sequence[Sequence[str]], figures: range) -> None:
    """The columns in `figures` are set to the right. A column with nothing in it is left out."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    used = [at for at in range(len(heads)) if any(row[at] for row in rows)]
    table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 2))
    for at in used:
        table.add_column(heads[at], justify="right" if at in figures else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(row[at]) for at in used))  # As Text, a name's brackets are no markup.
    console = Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    with console.capture() as captured:
        console.print(table)
    print(*map(str.rstrip, captured.get().splitlines()), sep="\n")

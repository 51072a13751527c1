"""Where the clicks that count differ from a record's moves."""

from collections.abc import Iterator

from minewise.engine import Action, Cell, Playback, Record, Step
from minewise.engine.mouse import clicks_of


def counted_steps(record: Record, playback: Playback) -> Iterator[Step]:
    """The moves, without the right presses on an open cell that only began a chord.

    A file's buttons tell which those are, and its reader has left them out already.
    """
    events = record.events
    for step in playback:
        began_chord = (
            record.origin is None
            and step.action == "flag"
            and playback.game.look(*step.cell).state == "open"
            and any(event.kind == "chord" for event in events[step.event + 1 : step.event + 2])
        )
        if not began_chord:
            yield step


def stray_clicks(record: Record, end_ms: int) -> list[tuple[int, Action]]:
    """The clicks that are no move, made while the clock ran: those off the board, and those
    that only wipe a question mark."""
    strays: list[tuple[int, Action]] = [
        (click.ms, click.action)
        for click in clicks_of(record.track, record.setup.size, record.cell_px)
        if click.cell is None and click.action != "chord" and not click.became_chord
    ]
    noted: set[Cell | None] = set()
    for event in record.events:
        if event.kind == "note" and event.cell in noted:
            noted.remove(event.cell)
            strays.append((event.ms, "flag"))
        elif event.kind == "note":
            noted.add(event.cell)
        elif event.kind == "flag":
            noted.discard(event.cell)
    return sorted(stray for stray in strays if 0 < stray[0] <= end_ms)

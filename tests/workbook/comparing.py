"""Holding a workbook to the engine. A `sheet` is anything with `rows(name)` and `value(name)`."""

from minewise import Layout, messages

# What a cell of `Board` holds for each of the engine's looks, where that is not the look itself.
_SURVEY_CELLS = str.maketrans("C*", "XX")
_MODERN_CELLS = str.maketrans("XW", "*F")


def picture(matrix):
    """A string for each row, with a dot for an empty cell."""
    return tuple(
        "".join(f"{value:g}" if isinstance(value, float) else value or "." for value in row)
        for row in matrix
    )


def layout_in(sheet):
    return Layout.parse("\n".join(sheet.rows("Mines")).replace("0", ".").replace("1", "*"))


def board_of(game):
    if game.rules.name == "modern":
        return tuple(row.translate(_MODERN_CELLS) for row in game.looks)
    rows = zip(game.looks, game.position.rows, strict=True)
    return tuple(
        "".join(
            seen if look == "B" else look.translate(_SURVEY_CELLS)
            for look, seen in zip(*row, strict=True)
        )
        for row in rows
    )


def status_of(game, lang="en"):
    def say(key, **values):
        return messages.text(key, lang, **values)

    cause = say("game.end.mine" if game.rules.name == "modern" else "game.end.wrong-claim")
    ending = {"won": say("game.end.won"), "lost": f"{say('game.end.lost')} · {cause}"}
    if game.rules.name == "modern":
        return ending.get(game.status) or say("workbook.mines-left", mines=game.counter)
    found = say("game.found", found=game.found, mines=game.mines)
    tally = f"{found} · {say('game.errors', count=game.errors)}"
    return f"{ending[game.status]}\n{tally}" if game.over else tally


def assert_same(sheet, game, lang="en"):
    shown = sheet.rows("Looks"), sheet.rows("Board"), sheet.value("Status")
    expected = game.looks, board_of(game), status_of(game, lang)
    assert shown == expected, f"{game.layout!r} after {game.moves}"


def random_moves(game, chance, *, anywhere):
    """Moves to the end of the game, by a player who mostly knows where the mines are.

    With `anywhere` they also land on cells that are showing, and go on after the end.
    """
    cells = [(row, column) for row in range(game.height) for column in range(game.width)]
    slips = chance.choice([0, 0.03, 0.2])
    harmless = "flag" if game.rules.mine_loses else "open"
    while not game.over:
        hidden = [cell for cell in cells if game.look(*cell).state == "hidden"]
        if not hidden:  # Only wrong flags are left.
            return
        cell = chance.choice(cells if anywhere and chance.random() < 0.2 else hidden)
        actions = ["flag", "open"] if game.layout.is_mine(*cell) else ["open", "flag"]
        if chance.random() < slips:
            yield actions[1], cell
        else:
            yield (harmless if chance.random() < 0.1 else actions[0]), cell
    for cell in chance.sample(cells, 2 * anywhere):
        yield chance.choice(["open", "flag"]), cell

"""Boards written as pictures."""

from minewise import Game, Layout


def game_on(picture, rules="modern"):
    """A game on a layout whose rows are separated by spaces."""
    return Game(layout_of(picture), rules)


def layout_of(picture):
    return Layout.parse(picture.replace(" ", "\n"))


def seen(game):
    return " ".join(game.position.rows)


def safe_cells(layout):
    every = ((row, column) for row in range(layout.height) for column in range(layout.width))
    return [cell for cell in every if cell not in layout.mine_cells]

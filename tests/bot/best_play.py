"""Best play by trying everything, with none of the bot's short cuts."""

from collections import defaultdict
from functools import cache

from minewise.engine.grid import block


def wins_by_cell(layouts, cells, width, height):
    """For each cell: the most of `layouts` that can be won by opening it first."""
    around = {cell: frozenset(block(*cell, width, height)) for cell in cells}

    def parts(possible, cell):
        by_number = defaultdict(set)
        for mines in possible:
            if cell not in mines:
                by_number[len(mines & around[cell])].add(mines)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(possible):
        splits = [split for cell in cells if (split := parts(possible, cell)) != [possible]]
        return max(sum(map(wins, split)) for split in splits) if len(possible) > 1 else 1

    return {cell: sum(map(wins, parts(frozenset(layouts), cell))) for cell in cells}

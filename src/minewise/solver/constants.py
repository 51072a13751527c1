"""What the modules of the core share. Each one's .pxd turns those it imports into C values."""

# A cell's state. One hex digit each, so that the sum over a cell's neighbours counts every kind.
BLANK = 0  # Off the board, or open with a number that is not to be used.
HIDDEN = 0x1
MINE = 0x10
SAFE = 0x100  # Proved safe, but its number is not known.
NUMBER = 0x1000

# The work budget: edges of the trellis, and values on its nodes.
MOST_EDGES = 2_000_000
MOST_VALUES = 4_000_000

TINY = 1e-100  # No positive weight falls below this.
SCRATCH = 81  # The trellis's first values belong to no node: they are a 9 by 9 table of weights.

DOT, FLAG, STAR, ZERO = b".F*0"  # In position text.

"""Sizes that the bot's modules share. Each one's .pxd turns those it imports into C values."""

# The endgame search takes no more than this.
MOST_LAYOUTS = 1 << 14
MOST_CELLS = 1024

# What the network reads: numbers for each cell, and for the whole position. The first `TOTALS` of
# those grow with the board.
ROW = 32
SUMMARY = 20
TOTALS = 8
WIDTH = 32  # Of each of its hidden layers.

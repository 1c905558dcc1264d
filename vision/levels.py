"""How much is a little, and how much a lot: the levels by which every step of the reading judges."""

# Probabilities
SURELY, PLAINLY = 0.98, 0.9  # from which something is beyond doubt, and plain to see
SLIGHT = 0.04  # from which it is worth a look
DISCOUNT = 0.01  # on the odds of what the rest of the board speaks against

# The networks' log odds
CLEAR, CERTAIN = 2.0, 4.0  # from which something is there, and surely is
FAINT = -CLEAR  # from which it may be
SURE = 6.0  # beyond all doubt. A grid's scores are capped there, so that no one cell decides its extent
BOARDS_SAY = 0.25  # beside a network that looks closer: the board network sees less of a mark, but more around it

# Shares and counts
TRACE = 0.3  # of a contrast, below which a mark is only a trace beside it
MOST_ROUNDS = 6  # in which a lattice or a bend is refined
FEWEST = 5  # clues, sides or cells, of which a pattern says anything

# Grey levels
BARE = 3  # within which a ground is even
MARK = 9  # from which a difference is a mark on it

# Cells
IN_PLACE = 0.05  # by which a line may stray from its lattice
ASTRAY = 0.15  # from which it belongs to something else
SMALL_INK = 0.18  # the size of a number that the cell network may take for a dot
FAINTEST_INK = 0.003  # the width of a black line that holds as much ink as the faintest wall or hatching
SLIVER = 0.1  # of which a picture shows nothing of use
AROUND = 2  # that are looked at beyond a board, or beyond its plain marks

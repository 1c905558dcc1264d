"""Every prior, threshold and budget of the search for the right reading, but for those of `vision/levels.py`.

A *cost* is minus the natural logarithm of a probability: what costs 2.3 more is ten times less likely.
"""

# The search itself
MARGIN = 4.2  # a solvable reading that is no further behind the best one is a doubt
CELL_MARGIN = 3.0  # instead, for one that differs only in some cells, where the best one is unique
UNUSUAL = 5.0  # each oddity, such as a turn, clues by hand or stripped cells; and the most that moving an edge costs
WORK = 20_000  # for one grid, in cells solved
WORK_OF_COUNTING = (5, 3)  # where the areas' sum refutes a reading: so much, and one more for so many clues
WORK_OF_READING = 25  # a cell, against solving one
WORK_OF_WEIGHING = 4  # a cell again, in another pose
MOST_READ = WORK // (WORK_OF_READING + WORK_OF_WEIGHING)  # cells that may be stripped, or read in faint grids in vain
SLICES = 4  # of the SAT solver, after which a reading is undecided
MOVES = (-2, -1, 1, 2, 3)  # lines by which one edge may move
MOST_NAMES = 12  # numbers that are tried for one hidden clue

# The pose
FAINT_GRID = 3.0  # for each unit by which the grid's log odds fall short of FIRM_GRID; twice with no solution
FIRM_GRID = 4.5
UNSEEN_EDGES = 0.15  # of the cost of moving an edge, where a board shows badges but no lines

# A cell, in the light of the whole board
MOST_GUESSES = 6
MOST = 0.7  # the share that stands for the whole: of a patch's outline, a won board's cells or the largest board
MANY = 0.25  # the share of the cells or clues that is no accident: with a texture, icons or impossible shapes
FAINTEST_GUESS = 0.003  # probability: training leaves every wrong answer nearly this much
UNDERSIZED = 0.55  # of the board's usual number: smaller ink is mostly a dot or a size tag
SAME_SIZE = 0.2  # of the usual number, by which a number of the usual size may differ
SAME_COLOUR = 6.5  # grey levels
SHARPER = 1.7  # on the log odds of a hidden cell: training is full of faint covers, and real pictures are not
OWN_MARK = 0.4  # of the contrast of what cells share, from which a cell shows something of its own
CLUE_BELOW = 0.3  # the least probability of a clue under something that hides a cell

# The reading
MUDDLE = 10.0  # times the share of the marks that are not clearly clues
UNUSUAL_BOARD = 4.0  # badges on a board that is not square, or clues with neither a badge nor a number
SCRAPS = (12.0, 9.0, 7.0)  # for 0, 1 and 2 clues that say anything: so few fit by luck
UNREAD_CLUE = 0.7  # for each clue that is taken to be hidden, and again while the logic has not given its number

# Handwriting, in log odds
WRITES = 3.0  # added for each number if two are in a neat hand. Half of it is taken off if none is
LEAST_SPREAD = 0.008  # of the place, size and contrast of numbers that look alike

# Tesseract's opinion
MOST_OPINIONS = 12  # doubtful numbers; a board with more needs a better picture, not a second engine
DISSENT = {"auto": 0.3, "tesseract": 1.5}  # the chance of Tesseract's number, against that of the first guess

# The verdict. Undecided costs nothing: it is no evidence.
SEVERAL_SOLUTIONS = 3.0
UNSOLVABLE = 6.0  # the board is wrong, or misread beyond all guesses
WRONG_SUM = 3.0  # and times the logarithm of the factor by which the areas miss the board's

# No puzzle of ours
OTHER_GAME = 12.0
COUNTING_UP = 3.5  # on top of the reading's cost, for 1, 2, 3 and on, as in Zip. Other games' patterns are UNUSUAL
CROWDED = 1.2  # of the cells, which the numbers and their count exceed in Slitherlink

# Several boards
MOST_IN_VAIN = 6  # grids that give no puzzle, after which the scan ends
MOST_BOARDS = 60
TWIN_SCALES = 3  # finer scales that are scanned for a board whose outline shows beside the first one's

# A board that goes on out of sight, which can only be doubted
SHORT_CUT = 5  # cells: a longer cut leaves a puzzle the more seldom, the longer it is
BOLD_FRAME = 120.0  # grey levels, summed across it, by which a bold border outdoes the inner lines

# The player's position, in the networks' log odds
STRAY_WALL = 2.6  # from which a wall that the solution lacks is held against the player
STRUCK = -1.0  # from which a line may be struck out
FILLED_PATCH = 2.5  # for the outline of a solution's patch that an app has filled in, and against its inner lines
FAINTEST_FILL = 0.025  # of the light, by which the colours of two cells differ

# The ink on paper
INK_NOISE = 4.0  # times the usual difference between bare sides, which a wall must exceed too

"""Every prior, threshold and budget of the search for the right reading.

A *cost* is minus the natural logarithm of a probability: what costs 2.3 more is ten times less likely.
"""

# The search itself
MARGIN = 4.2  # a solvable reading that is no further behind the best one is a doubt
CELL_MARGIN = 3.0  # instead, for one that differs only in some cells, where the best one is unique
WORK = 20_000  # for one grid, in cells solved
WORK_OF_COUNTING = (5, 3)  # where the areas' sum refutes a reading: so much, and one more for so many clues
WORK_OF_READING = 25  # a cell, against solving one
WORK_OF_WEIGHING = 4  # a cell again, in another pose
SLICES = 4  # of the SAT solver, after which a reading is undecided
MOVES = (-2, -1, 1, 2, 3)  # lines by which one edge may move
MOST_BARE_LINES = 3  # by which a square may be larger than its badges need
MOST_STRIPPED = 650  # cells: stripping a larger board is more work than the search has
MOST_NAMES = 12  # numbers that are tried for one hidden clue

# The pose
FAINT_GRID = 3.0  # for each unit by which the grid's log odds fall short of FIRM_GRID; twice with no solution
FIRM_GRID = 4.5
LEAST_GRID = 2.25  # log odds below which it may be no grid at all
CLEAREST_EDGE = 5.0  # the most that it costs to move an edge, however plain it looks
UNSEEN_EDGES = 0.15  # of that cost, where a board shows badges but no lines
UNUSUAL_POSE = 5.0  # each: turned, clues by hand, badges that ask for no shape, cells that must be stripped

# A cell, in the light of the whole board
MOST_GUESSES = 6
PLAINLY = 0.9  # probability from which something is plain to see
MOST = 0.7  # the share that stands for the whole: of a patch's outline, a won board's cells or the largest board
FAINTEST_GUESS = 0.003  # probability: training leaves every wrong answer nearly this much
SURE_CLUE = 0.98  # probability
UNDERSIZED = 0.55  # of the board's usual number: smaller ink is mostly a dot or a size tag
TINY = 0.18  # cells: the size of a number that the network may take for a dot
SAME_SIZE = 0.2  # of the usual number, by which a number of the usual size may differ
TAG = 2.0  # log odds of a patch's size tag, for each such difference and for standing in the middle
DISCOUNT = 0.01  # on the odds of what the rest of the board speaks against
MOST_IMPOSSIBLE = 0.25  # of the shaped clues: with more such as "square 6", the shapes are only decoration
SAME_COLOUR = 14.0  # grey levels
SHARPER = 1.7  # on the log odds of a hidden cell: training is full of faint covers, and real pictures are not
TEXTURED = 0.25  # of the cells
OWN_MARK = 0.4  # of the contrast of what cells share, from which a cell shows something of its own
SCATTERED = 0.05  # probability of numbers too many to list, above which a blank may be a number under a pointer
CLUE_BELOW = 0.3  # the least probability of a clue under something that hides a cell

# The reading
MUDDLE = 10.0  # times the share of the marks that are not clearly clues
UNUSUAL_BOARD = 4.0  # badges on a board that is not square, or clues with neither a badge nor a number
QUESTION_MARK = (0.99, 0.6)  # a blank this sure, with so much of the usual contrast, is no half-covered number
SCRAPS = (12.0, 9.0, 7.0)  # for 0, 1 and 2 clues that say anything: so few fit by luck
WITH_ICONS = 0.3  # of the clues: if more have an icon beside the number, their shapes are doubted
UNREAD_CLUE = 0.7  # for each clue that is taken to be hidden, and again while the logic has not given its number

# Handwriting, in log odds
BOARDS_SAY = 0.25  # of the two networks': the board network sees a digit at only 16 pixels
WRITES = 3.0  # added for each number if two are clearly handwritten. Half of it is taken off if none is
LEAST_SPREAD = 0.008  # of the place, size and contrast of numbers that look alike
SHOWING_THROUGH = 0.22  # of the print's contrast, below which ink is on the page's other side

# Tesseract's opinion
MOST_OPINIONS = 12  # doubtful numbers; a board with more needs a better picture, not a second engine
AGREEMENT = 0.05  # what is left of the chance of other numbers when both engines see the same
DISSENT = {"auto": 0.3, "tesseract": 1.5}  # the chance of Tesseract's number, against that of the first guess

# The verdict. Undecided costs nothing: it is no evidence.
SEVERAL_SOLUTIONS = 3.0
MUTE_STRIP = 7.0  # clues that show no number take one whole side of the board
UNSOLVABLE = 6.0  # the board is wrong, or misread beyond all guesses
WRONG_SUM = 3.0  # and times the logarithm of the factor by which the areas miss the board's
FEWEST_CLUES = 5  # of which a pattern says anything

# No puzzle of ours
OTHER_GAME = 12.0
LOOKALIKE = 5.5  # on top of the reading's cost, for numbers that follow another game's pattern
COUNTING_UP = 3.5  # instead, for 1, 2, 3 and on, as in Zip
CROWDED = 1.2  # of the cells, which the numbers and their count exceed in Slitherlink

# Several boards
MOST_IN_VAIN = 6  # grids that give no puzzle, after which the scan ends
PATIENCE = 800  # cells of such grids, after which faint ones are passed over
MOST_BOARDS = 60
TWIN_SCALES = 3  # finer scales that are scanned for a board whose outline shows beside the first one's

# A board that goes on out of sight, which can only be doubted
OBLONG = 2.0  # added to the board network's log odds where more lines would make the board square
ODD_BORDER = 8.0  # and also where just that side lacks the frame
TOUCHED = 4.8  # or has another colour beyond it, which may also be a title bar or buttons
SHORT_CUT = 5  # cells: a longer cut leaves a puzzle the more seldom, the longer it is
ODD_COLOUR = 6.0  # grey levels
FRAME, BOLD_FRAME = 10.0, 120.0  # grey levels, summed across it, by which a border outdoes the inner lines
CUT = 0.17  # cells of a board beyond the picture's edge; a tight crop trims less
AT_EDGE = 0.1  # cells from the picture's edge, within which a side may be cut on a line

# The player's position, in the networks' log odds
FAINT, CLEAR, CERTAIN = -2.0, 2.0, 4.0  # from which a wall, a fill or a cover may be there, is, and surely is
STRAY_WALL = 2.6  # from which a wall that the solution lacks is held against the player
FAINT_STROKE = 2.8  # what is above FAINT, summed along such walls, makes them unread from this on
STRUCK = -1.0  # from which a line may be struck out
SCRAWL = 1.0  # and from which a cell holds a mark that keeps to no lines
FILLED_PATCH = 2.5  # for the outline of a solution's patch that an app has filled in, and against its inner lines
FAINTEST_FILL = 0.025  # of the light, by which the colours of two cells differ
VIVID = 0.1  # of the light, between the red, green and blue of a colour that a bare board would hardly have

# The ink on paper
FAINTEST_INK = 0.003  # cells: the width of a black line that holds as much as the faintest wall
INK_NOISE = 4.0  # times the usual difference between bare sides, which a wall must exceed too
THIN_STROKE = 0.3  # of the player's light walls, below which ink is a trace; a plain line has twice as much
SCRIBBLED_OUT = 1.7  # times their dark walls, from which a line may be scribbled out
ONLY_A_TRACE = 1.5  # log odds against a wall that would accuse the player, where it has no plain line

"""Every prior, threshold and budget of the search for the right reading.

A *cost* is minus the natural logarithm of a probability: what costs 2.3 more is ten times less likely.
"""

# The search itself
MARGIN = 4.2  # a solvable reading that is no further behind the best one is a doubt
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
FAINT_GRID = 2.0  # for each unit by which the grid's log odds fall short of FIRM_GRID; twice with no solution
FIRM_GRID = 4.5
LEAST_GRID = 2.25  # log odds below which it may be no grid at all
PLAIN_GRID = 3.0  # and above which it may be stripped
CLEAREST_EDGE = 5.0  # the most that it costs to move an edge, however plain it looks
LINE_MOVED = 0.5  # and for each line
UNSEEN_EDGES = 0.15  # of those two costs, where a board shows badges but no lines
OFF_CENTRE = 1.0  # there, for each line by which opposite margins differ: Patches are symmetric
CLUE_LEFT_OUT = 4.0  # for each clear clue outside the extent
TURNED = 5.0
MIRROR = 3.0  # on top of that
BY_HAND = 4.5  # the clues themselves are handwritten
STRIPPED = 5.0  # the app's own drawing misleads the cell network
DECORATIVE_SHAPES = 5.5  # clues look like badges, but ask for no shape

# The reading
MUDDLE = 10.0  # times the share of the marks that are not clearly clues
OBLONG_PATCHES = 4.0  # boards with badges are square
BLANK_CLUES = 3.5  # without badges, clues seldom lack a number
QUESTION_MARK = (0.99, 0.6)  # a blank this sure, with so much of the usual contrast, is no half-covered number
SCRAPS = (12.0, 9.0, 7.0)  # for 0, 1 and 2 clues that say anything: so few fit by luck
WITH_ICONS = 0.3  # of the clues: if more have an icon beside the number, their shapes are doubted
UNREAD_CLUE = 0.7  # for each clue that is taken to be hidden
UNNAMED = 1.0  # and again while the logic has not given its number
HIDDEN_SINGLE = 2.0  # a hidden clue's patch is one cell

# Handwriting, in log odds
BOARDS_SAY = 0.25  # of the two networks': the board network sees a digit at only 16 pixels
PLAINLY_PRINTED = -3.0
FAINTEST_CLUE = 0.02  # probability
SHOWING_THROUGH = (
    0.22  # of the clues' contrast, at its upper quartile, below which ink is probably on the page's other side
)
GHOST = 4.0  # that such ink is no clue

# Tesseract's opinion
MOST_OPINIONS = 12  # doubtful numbers; a board with more needs a better picture, not a second engine
AGREEMENT = 0.05  # what is left of the chance of other numbers when both engines see the same
DISSENT = {"auto": 0.3, "tesseract": 1.5}  # the chance of Tesseract's number, against that of the first guess

# The verdict. Undecided costs nothing: it is no evidence.
SEVERAL_SOLUTIONS = 3.0
MUTE_STRIP = 4.0  # clues that show no number take one whole side of the board
UNSOLVABLE = 6.0  # the board is wrong, or misread beyond all guesses
WRONG_SUM = 3.0  # and times the logarithm of the factor by which the areas miss the board's
ZERO_AREA = 1.5  # and for each 0 among areas
UNSOLVABLE_SCRAPS = 5.0  # and again with fewer clues than FEWEST_TO_MEND
FEWEST_TO_MEND = 5

# No puzzle of ours
OTHER_GAME = 12.0
LOOKALIKE = 5.5  # on top of the reading's cost, for numbers that follow another game's pattern
TELLING_PAIRS = 1.5  # and twice what is short of this, where few numbers could have broken that pattern
COUNTING_UP = 3.5  # the same for 1, 2, 3 and on, as in Zip
CROWDED = 1.2  # of the cells, which the numbers and their count exceed in Slitherlink
TILED = 0.7  # of a won board's cells that are seen to lie in filled rectangles, or of its patches if they are known

# The next picture of a board
PLAINLY = 0.9  # probability that a cell is uncovered, and holds what it did

# Several boards
EXPLAINED = 1.0  # taken off a grid's cost, times the logarithm of its area and of its cells
CUT_OFF = 1.5  # added where the picture has no room for a line beyond it
MOST_IN_VAIN = 6  # grids that give no puzzle, after which the scan ends
PATIENCE = 800  # cells of such grids, after which faint ones are passed over
MOST_BOARDS = 60
TWIN_SCALES = 3  # finer scales that are scanned for a board whose outline shows beside the first one's
ALIKE_IN_SIZE = 0.7  # of the largest board's area
BORDER_WITHIN = 2.5  # log odds of a wall, above the usual line's, from which a line may be two boards' borders

# A board that goes on out of sight, which can only be doubted
GOES_ON = 0.0  # log odds of the board network, above which it is a doubt
OBLONG = 1.4  # added to them where more lines would make the board square, as most are; taken off a square of badges
TOUCHED = (2.5, 9.5)  # added where a bar or a card reaches up to the board; the second where OBLONG is added too
TITLE_BAR = (0.5, 6.0)  # instead, for a bar at the top, where apps have their title
NO_FRAME = (2.5, 10.5)  # instead, and never less, where just that side lacks the frame
NO_ROOM = -5.0  # added where the picture shows a part of the next line, which would have to be both covered and cut
SHORT_CUT = 5  # cells; a cut of n cells leaves about 1.2 / n of generated boards solvable
OPEN_END = 0.1  # their least, where an oblong board meets the picture's edge with no frame
PART_OF_A_LINE = (0.45, 0.95)  # cells
CUT = 0.17  # cells of a board beyond the picture's edge; a tight crop trims less
AT_EDGE = (0.1, 0.3)  # cells from the picture's edge: within the first a side may be cut, beyond the second it is clear

# The player's position. The networks' say is in log odds, which weigh the same as costs.
RIGHT_PATCH = -0.3  # a rectangle of the solution: once the others enclose it, it needs no wall of its own
ONE_CLUE = 1.5  # any other that holds one clue
NOT_ONE_CLUE = 4.5
UNFILLED = 3.0  # a rectangle that is not filled, where others are
LOOSE_WALL = 2.0  # a wall that borders no rectangle
EXACT_COLOURS = 0.12  # of the cells have the very colour of the one above, unless it is a photo
TONE_STEP, SHADES = 4, 12  # levels between two colours that differ, and between a bare board's own shades
NUMBERS_TINT = 20  # and by which a large number changes its cell's
VIVID = 28  # levels between a colour's red, green and blue
OTHER_HUE = 9  # levels by which a coloured line differs from any shade of the colours around it
FEWEST_COLOURED = 4  # such lines,
SURE_WALL = 4.0  # unless most of them, or any other, are this sure already
ONE_COLOUR = 3.0  # taken off the lines within a right patch that has a colour of its own
FEW_BARE = 0.15  # of the cells
MOSTLY_BARE = 0.7  # of the unfilled cells: if fewer have one colour, none is known to be the board's
CLEAREST_WALL, CLEAREST_FILL = 8.0, 2.0  # no one line or cell decides
WALL_LEVELS = (-2.0, 0.0, 2.0)  # at which the board is cut into the rectangles that are weighed
OPEN_SIDE = -2.5  # a rectangle with a side that is less sure is none
SURE_SIDE = (0.4, 2.8)  # and one that may be a mistake is unread below this: with one clue, and without
STRAY_STROKE = 4.5  # summed along loose walls that the solution lacks, from which they are held against the player
FAINTEST_WALL = -2.0  # what is above this, summed along such a stroke,
FAINT_STROKE = 2.0  # makes it unread from this on
NOISY = 0.25  # of the cells: with more such walls, faint ones too, each must be twice as sure
UNCOVERED = -4.0  # below which nothing lies on a cell's lines, whatever is within them
LONG_LINES = 10  # at least so many are above OPEN_SIDE,
TIMID = 1.5  # and some of them, but fewer than half, above this:
ABOVE_PLAIN = 2.0  # then one that is this far above the board's plain line is as likely as not
SCRAWL = 1.0  # and from this on a cell holds a scrawl

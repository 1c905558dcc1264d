"""The most that an input may hold. docs/use.md lists these for users."""

MAX_SIDE = 100  # cells
MAX_NUMBER = 99_999
MAX_IMAGE_BYTES = 100 * 2**20
MAX_IMAGE_PIXELS = 120_000_000
MAX_COSTLY_PIXELS = (60_000_000, 30_000_000)  # with one trait that doubles a decoder's memory, and with several
WORKING_PIXELS = 20_000_000  # a larger image is shrunk to this at once; 100 × 100 cells keep over 20 pixels each
MAX_TEXT_BYTES = 16 * 2**20
MAX_TEXT_LINES = 250_000
MAX_PDF_PAGES = 200
PDF_PAGE_PIXELS = (
    3000  # the longer side at which a page is drawn, whatever its size; a coarser scan, down to half of it
)
ANSWERS_LABEL = "Patchlens answers "  # starts the label of a printed sheet's answer pages, where reading stops

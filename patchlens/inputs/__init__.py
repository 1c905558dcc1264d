"""Files as pictures: images of every format, and the pages of a PDF."""

"""Shows a board to people. `boards.py` and `marks.py` make a scene, which `svg.py`, `png.py` or `pdf.py` draws."""

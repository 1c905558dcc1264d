"""Shows a board to people. `screen_scenes.py` and `marks.py` make a scene, which is drawn as SVG, PNG or PDF."""

"""Puzzles on paper, as a vector PDF. Pure Python, as it also runs on the device."""

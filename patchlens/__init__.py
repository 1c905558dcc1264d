"""Reads and solves LinkedIn Patches, Shikaku and Sashikaku. Only the names in `__all__` are public."""

from patchlens.api import solve, solve_screenshot
from patchlens.solver.errors import InputError
from patchlens.solver.model import Puzzle
from patchlens.solver.result import Result

__all__ = ["InputError", "Puzzle", "Result", "solve", "solve_screenshot"]

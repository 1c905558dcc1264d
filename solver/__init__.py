"""Puzzles and their logic."""
